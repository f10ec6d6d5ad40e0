// The shipped programs as real processes: on pipes and at a terminal. harness/cli/verify.test.ts runs their fixtures.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { compileModule } from "../harness/program/module.ts";
import { PACKAGE_ROOT } from "../harness/system/paths.ts";
import { CLI, problemPath, until, workspace } from "../harness/testing/cli.ts";
import { lacks } from "../harness/testing/machine.ts";
import { SAVED_AS, SAVED_AS_UTF8 } from "../harness/testing/saved.ts";
import tileWorld from "./tile-world/problem.ts";

const SAMPLES = {
  hangman: "sample/whole-word",
  "rock-paper-scissors": "sample/overdraft",
  "tile-world": "seeded/seed-42",
};
const fixture = (problem, extension) =>
  readFileSync(join(PACKAGE_ROOT, "fixtures", problem, SAMPLES[problem] + extension), "utf8");
const compiledMain = (problem) => compileModule(problemPath(problem, "main.ts"));
/** With these options execa keeps the final newline, and a failure is a result and not an exception. */
const RAW_RESULT = { stripFinalNewline: false, reject: false };

// A wrong program must not exhaust the machine's memory. So every input here is finite, and every heap is capped.
vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=256");

test("judge test with no problem named judges the program of each problem in the suite", async () => {
  const w = workspace();
  for (const name of ["one", "two"]) {
    w.write({
      [`problems/${name}/problem.json`]: "{}",
      [`problems/${name}/main.ts`]: `console.log("${name}");`,
      [`fixtures/${name}/1.in`]: "",
      [`fixtures/${name}/1.out`]: `${name}\n`,
    });
  }
  const { stdout, exitCode } = await w.judge(["test", "--json"]);
  expect(JSON.parse(stdout).results).toMatchObject([
    { problem: "one", verdict: "AC", score: 100 },
    { problem: "two", verdict: "AC", score: 100 },
  ]);
  expect(exitCode).toBe(0);
});

test("a broken rule turns judge test red", async () => {
  const w = workspace();
  for (const part of ["problems", "fixtures"])
    cpSync(join(PACKAGE_ROOT, part, "tile-world"), w.path(`${part}/tile-world`), { recursive: true });
  const rules = "problems/tile-world/rules.ts";
  w.write({ [rules]: w.read(rules).replace("random() < PROBABILITY.trap", "random() < PROBABILITY.enemy") });
  expect(await w.test(["--case", "seeded"])).toMatchObject({ verdict: "WA", exitCode: 1 });
});

test("the three programs have the same streams.ts", () => {
  const [first, ...others] = Object.keys(SAMPLES).map((problem) =>
    readFileSync(problemPath(problem, "streams.ts"), "utf8"),
  );
  expect(others).toEqual([first, first]);
});

test("judge run lets a program open /dev/stdin", async () => {
  const w = workspace({
    "problems/echo/problem.json": "{}",
    "problems/echo/main.ts":
      'import { readFileSync } from "node:fs";\nconsole.log(readFileSync("/dev/stdin", "utf8"));',
    "fixtures/echo/1.in": "",
  });
  const input = SAVED_AS["Windows-1252"]("d’água");
  expect(await w.judge(["run", "echo"], { input })).toEqual({ stdout: "d’água", stderr: "", exitCode: 0 });
});

describe.each(Object.keys(SAMPLES))("%s", (problem) => {
  const [input, answer] = [fixture(problem, ".in"), fixture(problem, ".out")];

  test("has 20 cases or more", () => {
    const files = readdirSync(join(PACKAGE_ROOT, "fixtures", problem), { recursive: true });
    expect(files.filter((file) => file.endsWith(".in")).length).toBeGreaterThanOrEqual(20);
  });

  test("runs with tsx from a copy of its folder, without the teacher's files", async () => {
    const w = workspace();
    cpSync(problemPath(problem, ""), w.root, { recursive: true });
    for (const name of ["teacher", "submissions", "problem.ts"]) rmSync(w.path(name), { recursive: true });
    const { stdout } = await execa(join(PACKAGE_ROOT, "node_modules/.bin/tsx"), ["main.ts"], {
      cwd: w.root,
      input,
      ...RAW_RESULT,
    });
    expect(stdout).toBe(answer);
  });

  test("judge run prints its output and nothing else", async () => {
    expect(await workspace().judge(["run", problem], { input, ...RAW_RESULT })).toEqual({
      stdout: answer,
      stderr: "",
      exitCode: 0,
    });
  });

  test("judge run takes UTF-16 that comes a byte at a time", async () => {
    async function* trickle() {
      for (const byte of SAVED_AS["UTF-16 LE"](input))
        yield new Promise((done) => setTimeout(done, 1, Buffer.of(byte)));
    }
    expect((await workspace().judge(["run", problem], { stdin: trickle(), ...RAW_RESULT })).stdout).toBe(answer);
  });

  test("by itself takes UTF-8 with a BOM, and refuses UTF-16, saying what it expects", async () => {
    const run = async (save) =>
      execa(process.execPath, [await compiledMain(problem)], { input: save(input), ...RAW_RESULT });
    expect((await run(SAVED_AS_UTF8["UTF-8 with a BOM"])).stdout).toBe(answer);
    expect(await run(SAVED_AS["UTF-16 LE"])).toMatchObject({
      stdout: "",
      stderr: "line 1: found text in another encoding, expected UTF-8\n",
      exitCode: 2,
    });
  });

  test("ends quietly when nobody reads its output", async () => {
    const program = execa(process.execPath, [await compiledMain(problem)], { input, ...RAW_RESULT });
    program.stdout.destroy();
    expect(await program).toMatchObject({ stderr: "", exitCode: 0 });
  });

  test("answers bad input with one line on stderr and status 2", async () => {
    const result = await workspace().judge(["run", problem], { input: "1 \x1b[2J\n" });
    expect(result).toEqual({
      stdout: "",
      stderr: expect.stringMatching(/^line 1: found \P{C}+, expected \P{C}+$/u),
      exitCode: 2,
    });
  });

  test("refuses a very long line without waiting for its end, by itself and under judge run", async () => {
    for (const args of [[await compiledMain(problem)], [CLI, "run", problem]]) {
      const program = execa(process.execPath, args, RAW_RESULT);
      // The pipe stays open, so the line never ends. It is longer than the 1 MiB that judge run holds back to decode.
      program.stdin.write(Buffer.alloc(4_000_000));
      const { stderr, exitCode } = await program;
      expect([stderr, exitCode]).toEqual(["line 1: found a very long line, expected at most 10000 characters\n", 2]);
    }
  });
});

test("rock-paper-scissors ends at the 0 while the pipe is still open", async () => {
  const game = execa(process.execPath, [CLI, "run", "rock-paper-scissors"]);
  game.stdin.write("0\n0\n0\n");
  expect((await game).stdout).toMatch(/Empates: 0$/);
});

describe("tile-world", () => {
  const shell = async (script) =>
    execa("bash", ["-o", "pipefail", "-c", script, process.execPath, await compiledMain("tile-world")], RAW_RESULT);

  test("arrives whole through a slow pipe", async () => {
    expect(Number((await shell('"$0" "$1" 500 500 | (sleep 0.3; wc -l)')).stdout)).toBe(502);
  });

  test("ends quietly when the pipe is closed", async () => {
    expect(await shell('"$0" "$1" 1000 1000 | head -1 | wc -l')).toMatchObject({ stderr: "", exitCode: 0 });
  });

  test("makes no more rows once the pipe is closed", async () => {
    const { stderr } = await shell('"$0" "$1" --debug 1000 1000 42 | head -2');
    expect(stderr).toMatch(/^\(0,/m);
    expect(stderr).not.toMatch(/^\(999,/m);
  });

  test.each([
    ["swapped-size", "the first value is the number of rows"],
    ["hyphen-border", "an em dash (U+2014, not a hyphen)"],
    ["else-if", "an if of its own"],
    ["shared-draw", "Draw a new one for each item"],
    ["trap-rate", "traps is off. Check the probability: 0.3% is 0.003"],
    ["percent-as-fraction", "1% is 0.01"],
    ["reseeded", "seed the random generator once"],
  ])("the checker advises the wrong solution %s: %s", async (name, advice) => {
    const wrong = await compileModule(problemPath("tile-world", `submissions/wrong/${name}.ts`));
    const { stdout } = await execa(process.execPath, [wrong, "400", "600"]);
    expect(tileWorld.check("400 600\n", stdout).hint.en).toContain(advice);
  });

  test("gives another world each time without a seed, and --debug lists what the world holds", async () => {
    const [first, second] = await Promise.all(
      [1, 2].map(() => workspace().judge(["run", "tile-world", "--debug", "60", "60"])),
    );
    expect(first.stdout).not.toBe(second.stdout);
    const drawn = first.stdout
      .split("\n")
      .slice(1, -1)
      .flatMap((row, x) => [...row.matchAll(/[^| ]/g)].map((cell) => `(${x},${cell.index >> 1}) ${cell[0]}`));
    expect(first.stderr.split("\n").map((line) => line.replace(/ contem '.*', caráter/, ""))).toEqual(drawn);
  });
});

describe("hangman", () => {
  test.each([
    ["by itself", "UTF-8"],
    ["under judge run", "Windows-1252"],
    ["under judge run", "UTF-16 LE"],
  ])("%s, in %s, answers each guess before it reads the next, and reads nothing after the end", async (how, saved) => {
    const game = execa(
      process.execPath,
      how === "by itself" ? [await compiledMain("hangman")] : [CLI, "run", "hangman"],
    );
    let shown = "";
    game.stdout.on("data", (chunk) => {
      shown += chunk;
    });
    const start = SAVED_AS[saved]("pé\np\n");
    game.stdin.write(start);
    await until(() => shown.includes("Palavra: p _"));
    game.stdin.write(SAVED_AS[saved]("pé\np\né\n").subarray(start.length));
    expect((await game).stdout).toMatch(/Você ganhou! A palavra era pé\.$/);
  });

  test.skipIf(lacks("limits", "script")).each([
    ["SEGREDO\r", "Você ganhou!"],
    ["\x03", "Jogo interrompido."],
  ])("at a terminal prompts, does not echo the secret, and answers %j with %s", async (keys, ending) => {
    const game = execa("script", ["-qec", 'exec "$NODE" "$CLI" run hangman', "/dev/null"], {
      env: { NODE: process.execPath, CLI },
    });
    let screen = "";
    game.stdout.on("data", (chunk) => {
      screen += chunk;
    });
    await until(() => screen.includes("Palavra secreta"));
    game.stdin.write("segredo\r");
    await until(() => screen.includes("Palpite: "));
    expect(screen).not.toContain("segredo");
    game.stdin.write(keys);
    expect((await game).stdout).toContain(ending);
  });
});
