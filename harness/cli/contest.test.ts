// A contestant's folder: the program beside its cases, a library elsewhere, and inputs with no answer.
import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

const CASE = { "a/1.in": "4\n", "a/1.out": "8\n" };
const DOUBLE = 'const x = +require("fs").readFileSync(0, "utf8"); console.error("x is " + x); console.log(2 * x);';

describe("a program beside its cases", () => {
  test("is found from its folder or its file, and the checker is not taken for it", async () => {
    const w = workspace({ ...CASE, "a/sol.js": DOUBLE, "a/main.js": "", "a/problem.json": '{ "checker": "main.js" }' });
    for (const operand of [".", "sol.js"]) {
      expect(await w.test([operand], { cwd: w.path("a") })).toMatchObject({
        problem: "a",
        program: "sol.js",
        score: 100,
      });
    }
  });

  test("keeps its own verdict beside a brute force that passes", async () => {
    const w = workspace({ "1.in": "", "1.out": "8\n", "main.js": "console.log(7);", "brute.js": "console.log(8);" });
    const { stdout, exitCode } = await w.judge(["test", "."]);
    expect([exitCode, stdout]).toEqual([1, expect.not.stringContaining("brute.js")]);
    expect(stdout).toMatch(/WA/);
  });

  test("is not what a bare `judge test` judges, as that says first", async () => {
    const bare = (files) => workspace(files).judge(["test", "--case", "zzz"]);
    expect((await bare({ "1.in": "", "main.c": "" })).stderr).toMatch(/^Note: .*not your program.*: judge test \.\n/);
    expect((await bare({ "notes.txt": "" })).stderr).not.toContain("Note");
  });
});

describe("an input with no answer", () => {
  const FILES = { ...CASE, "a/2.in": "9\n", "p.js": DOUBLE };

  test("is run and shown, and counts for nothing", async () => {
    const w = workspace(FILES);
    const { stdout, exitCode } = await w.judge(["test", "./a", "p.js"]);
    expect(stdout).toMatch(/2 has no answer.*Output:\s+18.*x is 9.*1\/1 cases, 1 input not judged, score 100/s);
    expect([exitCode, stdout.includes("x is 4")]).toEqual([0, false]);
    expect((await w.judge(["test", "./a", "p.js", "--verbose"])).stdout).toMatch(/AC 1\s+Standard error:\s+x is 4/);
  });

  test("gives no verdict by itself, even if the program crashes", async () => {
    const w = workspace({ ...FILES, "p.js": "console.log(1); process.exitCode = 3;", "b/1.in": "" });
    const unjudged = [{ name: "2", output: "1", message: expect.stringContaining("status 3") }];
    expect(await w.test(["./a", "p.js", "--case", "2"])).toMatchObject({ verdict: null, score: null, unjudged });
    const { stdout, stderr, exitCode } = await w.judge(["test", "./b", "p.js"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("has no answer file")]);
    expect(stdout).toMatch(/Output:\s+1\s+1 input not judged$/);
  });
});

describe("an author's library", () => {
  const USES_KIT = '#include <stdio.h>\n#include <kit/all>\nint main() { printf("%d", VALUE); }';

  test.skipIf(lacks("C"))("may have headers with no extension, in a folder above", async () => {
    const w = workspace({
      ...CASE,
      "a/p.c": USES_KIT,
      "kit/all": '#include "kit/value"',
      "kit/value": "#define VALUE 8",
    });
    expect((await w.test(["a/p.c"])).verdict).toBe("AC");
  });

  test.skipIf(lacks("C"))("is read again when it changes", async () => {
    const w = workspace({ ...CASE, "a/p.c": USES_KIT, "far/kit/all": "#define VALUE 8" });
    const verdict = async () => (await w.test(["a/p.c"], { env: { C_INCLUDE_PATH: "far" } })).verdict;
    expect(await verdict()).toBe("AC");
    w.write({ "far/kit/all": "#define VALUE 9" });
    expect(await verdict()).toBe("WA");
  });

  test.skipIf(lacks("Python"))("is on PYTHONPATH for test and all of stress, and never for grade", async () => {
    const uses = "from kit import VALUE\nprint(VALUE)\n";
    const w = workspace({ ...CASE, "class/ana/p.py": uses, "q.py": uses, "far/kit.py": "VALUE = 8" });
    const options = { env: { PYTHONPATH: w.path("far") } };
    expect((await w.test(["./a", "class/ana", "--ignore-prompts"], options)).verdict).toBe("AC");
    const stress = ["stress", "q.py", "--solution", "q.py", "--generator", "q.py", "--runs", "1"];
    expect((await w.judge(stress, options)).exitCode).toBe(0);
    const { stdout } = await w.judge(["grade", "./a", "class", "--out", "out", "--no-sandbox", "--json"], options);
    expect(JSON.parse(stdout).students).toMatchObject([{ verdict: "RTE" }]);
  });

  test.each(["p.ts", "p.mjs"])("may be an npm package, for %s", async (name) => {
    const w = workspace({
      ...CASE,
      [`a/${name}`]: 'import { value } from "@me/kit"; console.log(value);',
      "node_modules/@me/kit/package.json": '{ "type": "module", "exports": "./kit.js" }',
      "node_modules/@me/kit/kit.js": 'export { value } from "inner";',
      "node_modules/inner/index.js": "exports.value = 8;",
    });
    expect((await w.test([`a/${name}`])).verdict).toBe("AC");
  });
});

test("stress counts distinct inputs, and says how to seed a generator that repeats itself", async () => {
  const w = workspace({ same: "#!/bin/sh\necho 1\n", seeded: "#!/bin/sh\necho $1\n", p: "#!/bin/sh\ncat\n" });
  const stress = (...more) => w.judge(["stress", "p", "--solution", "p", "--runs", "6", "--generator", ...more]);
  expect(await stress("same")).toMatchObject({
    stdout: expect.stringContaining("No failure in 1 distinct input, of 6 generated"),
    stderr: expect.stringContaining("srand(atoi(argv[1]))"),
    exitCode: 0,
  });
  const { stdout, stderr } = await stress("seeded", "--json");
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ runs: 6, distinct: 6 }, ""]);
});
