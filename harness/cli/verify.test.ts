import { rmSync } from "node:fs";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { problemNames } from "../problem/suite.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { SHIPPED, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

async function verify(w, ...args) {
  const { stdout, exitCode } = await w.judge(["verify", ...args, "--json"]);
  const [report] = JSON.parse(stdout).problems;
  return { ...report, exitCode, faults: report.checks.flatMap(({ faults }) => faults) };
}

async function fresh() {
  const w = workspace();
  expect((await w.judge(["new", "maior"])).exitCode).toBe(0);
  return w;
}

describe.each(problemNames(PACKAGE_ROOT))("%s", (problem) => {
  let report = {};
  beforeAll(async () => {
    report = await verify(workspace(), problem);
  });

  test("is sound", () => {
    expect(report).toMatchObject({ faults: [], sound: true, exitCode: 0 });
  });

  if (!SHIPPED.includes(problem)) return;

  test("has six known mistakes or more", () => {
    expect(report.catches.length).toBeGreaterThanOrEqual(6);
  });

  test.skipIf(lacks("Python", "C", "Java", "C#"))("has two independent solutions, and both were judged", () => {
    expect(report.checks.filter(({ name, skipped }) => name.startsWith("accepted/") && !skipped)).toHaveLength(2);
  });
});

describe("a new problem", () => {
  const append = (file, text) => (w) => w.write({ [file]: w.read(file) + text });

  test("is sound in an empty folder, and is never made over another", async () => {
    const w = await fresh();
    expect((await w.judge(["verify"])).stdout).toMatch(/starts-at-zero\.js +· +· +1\n.*The problem is sound/s);
    expect(await w.judge(["new", "maior"])).toMatchObject({
      exitCode: 2,
      stderr: "judge: problems/maior exists already",
    });
    expect((await w.judge(["new", "../fora"])).exitCode).toBe(2);
  });

  test.each([
    ["an invalid input", append("fixtures/maior/positive/one-number.in", "\n"), "positive/one-number.in: expected n"],
    ["an input with CRLF", (w) => w.write({ "fixtures/maior/positive/one-number.in": "1\r\n7\r\n" }), "LF line ends"],
    [
      "a golden that is off by a blank line",
      append("fixtures/maior/positive/one-number.out", "\n"),
      "positive/one-number: WA",
    ],
    ["an orphaned answer", (w) => w.write({ "fixtures/maior/positive/lost.out": "" }), "lost.out belongs to no case"],
    [
      "an undeclared wrong solution",
      (w) => w.write({ "problems/maior/submissions/wrong/x.js": "" }),
      "x.js is not among",
    ],
    ["a wrong accepted solution", (w) => w.write({ "problems/maior/submissions/accepted/x.js": "" }), "WA"],
    [
      "a mistake that no case catches",
      (w) => rmSync(w.path("fixtures/maior/negative/all-negative.in")),
      "gets AC, not WA",
    ],
    [
      "a mistake caught only without points",
      (w) =>
        w.write({
          "problems/maior/problem.json": '{ "groups": { "sample": {}, "positive": { "points": 1 }, "negative": {} } }',
        }),
      "only cases with no points",
    ],
    [
      "a stale example",
      (w) =>
        w.write({ "problems/maior/README.pt.md": w.read("problems/maior/README.pt.md").replace("4 9 2", "4 9 3") }),
      "README.pt.md: its example differs",
    ],
  ])("with %s is not sound", async (_, spoil, fault) => {
    const w = await fresh();
    spoil(w);
    const { faults, exitCode } = await verify(w);
    expect([exitCode, faults.join("\n")]).toEqual([1, expect.stringContaining(fault)]);
  });

  test("with a generator that throws is not sound, even with no validate, and the other problems are still checked", async () => {
    const w = await fresh();
    w.write({ "problems/maior/problem.ts": "export default { generate: (fc) => fc.intger() };" });
    await w.judge(["new", "outro"]);
    await w.judge(["new", "quebrado"]);
    w.write({ "problems/quebrado/problem.json": "{" });
    const { stdout, exitCode } = await w.judge(["verify"]);
    expect(stdout).toMatch(/intger.*is not sound.*outro.*is sound.*not valid JSON.*is not sound/s);
    expect(exitCode).toBe(1);
  });

  test("has its goldens rewritten only by --update, which shows the change", async () => {
    const w = await fresh();
    w.write({ "fixtures/maior/positive/one-number.out": "8\n", "fixtures/maior/positive/twins.in": "2\n5 5\n" });
    expect((await verify(w)).faults).toEqual(["positive/twins.out is missing; --update writes it"]);
    expect(w.read("fixtures/maior/positive/one-number.out")).toBe("8\n");
    expect(await w.judge(["verify", "--update"])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/-8\n +\+7\n.*\+5\n +2 goldens rewritten/s),
    });
    expect(w.read("fixtures/maior/positive/twins.out")).toBe("5\n");
  });
});

describe("a lab is opened as test opens it", () => {
  // The solution's output is right only by the lab's default comparison.
  const exercise = (folder) => ({
    [`${folder}/1.in`]: "",
    [`${folder}/1.out`]: "1\n2\n",
    [`${folder}/right.js`]: "console.log(1, 2);",
    [`${folder}/problem.json`]: '{ "solution": "right.js" }',
  });
  const SOUND = { problem: "ex01", faults: [], exitCode: 0 };

  test("when it is zipped", async () => {
    const files = { "assignment.json": '{ "compare": "tokens" }', ...exercise("ex01") };
    const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
    expect(await verify(workspace({ "lab.zip": zip }), "lab.zip")).toMatchObject(SOUND);
  });

  test("when an exercise's problem lies elsewhere, also after --update", async () => {
    const settings = { compare: "tokens", exercises: { a: { problem: "../bank/ex01" } } };
    const w = workspace({ "lab/assignment.json": JSON.stringify(settings), ...exercise("bank/ex01") });
    expect(await verify(w, "./lab")).toMatchObject(SOUND);
    w.write({ "bank/ex01/2.in": "" });
    expect(await verify(w, "./lab", "--update")).toMatchObject(SOUND);
    expect(w.read("bank/ex01/2.out")).toBe("1 2\n");
  });

  test("with --assignment", async () => {
    const w = workspace(exercise("lab/ex01"));
    expect(await verify(w, "./lab", "--assignment", "--compare", "tokens")).toMatchObject(SOUND);
  });
});
