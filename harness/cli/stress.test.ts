import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { problemPath, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

const RPS = "rock-paper-scissors";
const PYTHON = readFileSync(problemPath(RPS, "submissions/accepted/solution.py"), "utf8");

async function stress(w, ...args) {
  const { stdout, exitCode } = await w.judge(["stress", ...args, "--json"]);
  return { ...JSON.parse(stdout), exitCode };
}

test.skipIf(lacks("Python"))(
  "a fault in one branch of one sign pair is found, shrunk to one small round, and saved",
  async () => {
    const faulty = PYTHON.replace("forca1 * fator > forca2:", 'forca1 * fator > forca2 - (sinal1 == "Tesoura"):');
    const w = workspace({ "p.py": faulty });
    const found = await stress(w, RPS, "p.py", "--seed", "1", "--save", "finds");
    expect(found).toMatchObject({
      version: 1,
      seed: 1,
      exitCode: 1,
      hints: [],
      counterexample: { verdict: "WA", args: [] },
    });
    expect(found.counterexample.input).toMatch(/^\d\n\d\nTesoura \d Pedra \d \d\n0\n$/);
    expect((await w.test(["./finds", "p.py"])).verdict).toBe("WA");
    expect((await w.test(["./finds", problemPath(RPS, "main.ts")])).verdict).toBe("AC");
  },
);

test("a seed repeats a search, and a known mistake gets its hint", async () => {
  const run = () => stress(workspace(), RPS, problemPath(RPS, "submissions/wrong/tie-to-weaker.ts"), "--seed", "2");
  const found = await run();
  expect(found.hints).toEqual([expect.stringContaining("ties to the weaker sign")]);
  expect(await run()).toEqual(found);
});

test("a right program has no counterexample after the runs asked for", async () => {
  const found = await stress(workspace(), "hangman", problemPath("hangman", "main.ts"), "--runs", "10");
  expect(found).toMatchObject({ runs: 10, counterexample: null, interrupted: false, exitCode: 0 });
});

test("--max-time ends a search", async () => {
  const found = await stress(
    workspace(),
    "hangman",
    problemPath("hangman", "main.ts"),
    "--runs",
    "100000",
    "--max-time",
    "0,5",
  );
  expect(found).toMatchObject({ counterexample: null, interrupted: true });
});

test("a checker's finding serves as the hint, and arguments are part of the find", async () => {
  const found = await stress(
    workspace(),
    "tile-world",
    problemPath("tile-world", "submissions/wrong/swapped-size.ts"),
    "--seed",
    "1",
  );
  expect(found.counterexample.args.toSorted()).toEqual(["1", "2"]);
  expect(found.hints).toEqual([expect.stringContaining("number of rows")]);
});

test("a program that does not compile is not called right", async () => {
  expect(await stress(workspace({ "p.js": ") (" }), RPS, "p.js")).toMatchObject({ verdict: "CE", exitCode: 1 });
});

test("the command that repeats a search has the options that were given, and finds the same input", async () => {
  const w = workspace({
    "gen.js": "console.log(process.argv[2]);",
    "right.js": 'console.log(require("fs").readFileSync(0, "utf8"));',
    "wrong.js": "console.log(-1);",
  });
  const given = "--solution right.js --generator gen.js --runs 300 --no-diagnosis".split(" ");
  const { stdout } = await w.judge(["stress", "wrong.js", ...given]);
  const words = /judge (stress .*)/.exec(stdout)[1].split(" ");
  expect(words).toEqual(["stress", "wrong.js", ...given, "--seed", expect.stringMatching(/^\d+$/)]);
  expect((await w.judge(words)).stdout).toBe(stdout);
});
