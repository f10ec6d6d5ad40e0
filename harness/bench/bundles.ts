import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { PYTHON } from "../language/python.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { type Job, measure, memoryRow, type Row, shell, timeRow } from "./measure.ts";

/** How much more memory ten times the work may take and still count as flat. */
const FLAT = 1.25;

interface Workload {
  problem: string;
  /** The size of the largest input that the statement allows, in words. */
  name: string;
  /** An input that is `times` times as large as that one. */
  input(times: number): string;
  /**
   * A shell command that checks the output. By default the output must equal that of the shipped solution in Python.
   */
  check?(times: number): string;
}

const WORKLOADS: Workload[] = [
  { problem: "rock-paper-scissors", name: "100,000 rounds", input: (times) => game(100_000 * times) },
  {
    problem: "hangman",
    name: "1,000 guesses",
    input: (times) => `${"ab".repeat(50)}\n${`${"ba".repeat(50)}\n`.repeat(1000 * times)}`,
  },
  {
    problem: "tile-world",
    name: "300,000 cells",
    input: (times) => `${500 * times} 600\n`,
    // The right number of rows, and items in 2.1% to 2.5% of the cells.
    check: (times) => `[ $(grep -c '^|' stdout) = ${500 * times} ]; items=$(tr -cd '!-/' <stdout | wc -c)
      ((items > 6300 * ${times} && items < 7500 * ${times}))`,
  },
];

export async function bundles(folder: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { problem, name, input, check } of WORKLOADS) {
    const home = join(PACKAGE_ROOT, "problems", problem);
    const solution = `"${(await PYTHON.findToolchain())?.tool}" "${join(home, "submissions/accepted/solution.py")}"`;
    const job = (times: number): Job => {
      const file = `${problem}-${times}.in`;
      writeFileSync(join(folder, file), input(times));
      const sameAsPython = `[ -f ${file}.out ] || ${solution} <${file} >${file}.out; cmp ${file}.out stdout`;
      return { command: `node ${problem}.js <${file}`, check: check?.(times) ?? sameAsPython };
    };
    await shell(folder, `judge bundle ${problem}`);
    const { largest, tenfold } = await measure(folder, 5, { largest: job(1), tenfold: job(10) });
    const { timeLimit } = JSON.parse(readFileSync(join(home, "problem.json"), "utf8"));
    rows.push(
      timeRow(name, largest, "the time limit", { seconds: timeLimit, mb: 0 }, 0.2),
      memoryRow(`10 times ${name}`, tenfold, name, largest.mb, FLAT),
    );
  }
  return rows;
}

function game(rounds: number): string {
  const sign = fc.constantFrom("Pedra", "Papel", "Tesoura");
  const force = fc.integer({ min: 1, max: 100 });
  const round = fc
    .tuple(sign, force, sign, force, fc.integer({ min: 1, max: 5 }))
    .map((values) => `${values.join(" ")}\n`);
  const block = fc.sample(round, { seed: 1, numRuns: 10_000, unbiased: true });
  return `1000000000\n1000000000\n${block.join("").repeat(rounds / block.length)}0\n`;
}
