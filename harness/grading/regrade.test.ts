import { cpSync, existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { execa } from "execa";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CLI, withOnlyTools, workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const program = (factor) => `console.log(String(${factor} * require("fs").readFileSync(0, "utf8")));`;
const CHECKER = `const [output, answer] = process.argv.slice(3).map((file) => Number(require("fs").readFileSync(file)));
process.exit(Math.abs(output - answer) <= require("./slack") ? 0 : 1);`;
const FILES = {
  "c/a/1.in": "1\n",
  "c/a/1.out": "2\n",
  "c/b/1.in": "3\n",
  "c/b/1.out": "6\n",
  "c/problem.json": '{ "checker": "check.js" }',
  "c/check.js": CHECKER,
  "c/slack.js": "module.exports = 0;",
  "class/ana.js": program(2),
  "class/bia/main.js": program('require("./factor")'),
  "class/bia/factor.js": "module.exports = 3;",
};

/** All but the figures, which differ from run to run. */
const marks = ({ students }) =>
  JSON.parse(JSON.stringify(students, (key, value) => (/Ms$|Mb$/.test(key) ? undefined : value)));

const small = fc.integer({ min: 1, max: 4 });
const SETTINGS = [
  {},
  { checker: "check.js" },
  { checker: "check.js", groups: { a: { points: 1, visible: true }, b: { points: 3, scoring: "all" } } },
  { compare: "tokens", ignoreExitStatus: true },
];
const write = (name, texts) => texts.map((text) => ({ [name]: text }));
const edit = fc.oneof(
  write("c/a/1.out", small.map(String)),
  write("c/b/1.in", small.map(String)),
  small.map((n) => ({ "c/b/2.in": `${n}`, "c/b/2.out": `${2 * n}` })),
  write(
    "c/problem.json",
    fc.constantFrom(...SETTINGS).map((each) => JSON.stringify(each)),
  ),
  write("c/check.js", fc.constantFrom(CHECKER, CHECKER.replace("<=", "<"))),
  write(
    "c/slack.js",
    small.map((n) => `module.exports = ${n};`),
  ),
  write(
    "class/ana.js",
    small.map((n) => `${program(2)} process.exitCode = ${n % 2};`),
  ),
  write(
    "class/bia/factor.js",
    small.map((n) => `module.exports = ${n};`),
  ),
  write(
    "out/overrides.csv",
    small.map((n) => `student,grade\n${n % 2 ? "ana" : "bia"},${n}\n`),
  ),
  fc.constantFrom("verdicts", "truncate"),
);

function damage(w, how) {
  for (const name of readdirSync(w.path("out/.judge/results"))) {
    const text = w.read(`out/.judge/results/${name}`);
    w.write({
      [`out/.judge/results/${name}`]: how === "truncate" ? text.slice(0, 99) : text.replaceAll('"WA"', '"AC"'),
    });
  }
}

// Each run is one long history of one folder, so a few of them make many comparisons.
const RUNS = Math.ceil(Number(process.env.PROPERTY_RUNS) / 200);

test("property: after any edits, grading again gives what a fresh folder gives", async () => {
  const histories = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(histories, async (history) => {
    const w = workspace(FILES);
    await grade(w);
    for (const edits of history) {
      for (const each of edits) typeof each === "string" ? damage(w, each) : w.write(each);
      rmSync(w.path("fresh"), { recursive: true, force: true });
      w.write({ "fresh/overrides.csv": w.read("out/overrides.csv") });
      const [again, fresh] = await Promise.all([grade(w), grade(w, [], { out: "fresh" })]);
      expect(marks(again)).toEqual(marks(fresh));
    }
  });
  await fc.assert(property, { numRuns: RUNS, unbiased: true, endOnFailure: true });
});

test.skipIf(lacks("limits"))(
  "an edit to what the checker imports, --rejudge and another launcher each judge the class again",
  async () => {
    const w = workspace(FILES);
    await grade(w);
    expect((await grade(w)).judged).toBe(0);
    w.write({ "c/slack.js": "module.exports = 1;" });
    expect(await grade(w)).toMatchObject({ judged: 2, moves: [{ key: "bia", from: 0, to: 50 }] });
    w.write({ "out/overrides.csv": "student,grade\nana,7\n" });
    expect(await grade(w, ["--rejudge"])).toMatchObject({ judged: 2, students: [{ grade: 7 }, { grade: 50 }] });
    const plain = { env: { JUDGE_LAUNCHER: "plain" } };
    expect(await grade(w, [], plain)).toMatchObject({ judged: 2, moves: [] });
    expect((await grade(w, [], plain)).judged).toBe(0);
  },
);

test("a program that differs from run to run is flagged, unless a checker allows many outputs", async () => {
  const w = workspace({ ...FILES, "class/ana.js": "console.log(100 + Math.random());" });
  const flags = async (...more) => (await grade(w, more)).students.map((each) => each.flags);
  expect([await flags("--compare", "lines"), await flags()]).toEqual([
    [["unstable"], []],
    [[], []],
  ]);
});

test("another lab's folder of the same name is refused, and the same one may be moved or copied", async () => {
  const w = workspace({ ...FILES, "lab5/c/1.in": "9\n", "lab5/c/1.out": "9\n" });
  const into = (problem) => grade(w, [], { problem, text: true });
  await into("./c");
  expect(await into("lab5/c")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("grades of c, not of lab5/c"),
  });
  cpSync(w.path("c"), w.path("copy"), { recursive: true });
  expect((await into("./copy")).exitCode).toBe(0);
  renameSync(w.path("copy"), w.path("lab5/copy"));
  w.write({ "lab5/copy/a/1.out": "3\n" });
  expect([(await into("lab5/copy")).exitCode, existsSync(w.path("out/grades.csv"))]).toEqual([0, true]);
});

test.skipIf(lacks("limits"))("the results name the limits that held, and stand only under the same ones", async () => {
  const w = workspace(FILES);
  expect(await grade(w, [], { env: { JUDGE_LAUNCHER: "plain" } })).toMatchObject({
    enforced: ["wall", "output"],
    notes: [expect.stringContaining("No case is visible"), expect.stringContaining("only the clock")],
  });
  expect(await grade(w)).toMatchObject({ judged: 2, enforced: expect.arrayContaining(["cpu", "memory"]) });
});

test.skipIf(lacks("limits", "C"))("under a low ulimit a crash is a judge error, and doctor says why", async () => {
  const deep = `#include <stdio.h>
    int down(int n) { volatile char pad[64]; pad[0] = 2; if (n) down(n - 1); return pad[0]; }
    int main() { printf("%d\\n", down(1000000)); }`;
  const w = workspace({ "c/1.in": "", "c/1.out": "2\n", "class/ana.c": deep });
  const limited = (command, env) =>
    execa("/bin/sh", ["-c", `ulimit -s 8192; "$0" "$1" ${command}`, process.execPath, CLI], {
      cwd: w.root,
      reject: false,
      env,
    });
  const { students } = JSON.parse((await limited("grade ./c class --out out --json --no-sandbox")).stdout);
  expect(students).toMatchObject([{ status: "judge-error", reason: expect.stringContaining("ulimit -s allows 8 MB") }]);
  expect((await limited("doctor", withOnlyTools())).stdout).toMatch(/✗ +limits +this shell's ulimit -s/);
  expect((await grade(w)).students).toMatchObject([{ score: 100 }]);
});

test("the students' pages are drawn again only when they, or what they show, have changed", async () => {
  const w = workspace({ "c/1.in": "1\n", "c/1.out": "2\n", "class/ana.js": program(2) });
  const page = "out/feedback/ana.html";
  async function redraws(...args) {
    const before = statSync(w.path(page)).mtimeMs;
    await grade(w, args);
    return statSync(w.path(page)).mtimeMs !== before;
  }
  await grade(w);
  expect(await redraws()).toBe(false);
  w.write({ [page]: "damaged" });
  expect(await redraws()).toBe(true);
  w.write({ "class/ana.js": program(3) });
  expect(await redraws()).toBe(true);
  expect(await redraws("--max-score", "20")).toBe(true);
  expect(await redraws("--max-score", "20", "--locale", "pt")).toBe(true);
});
