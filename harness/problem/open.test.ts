import { describe, expect, test } from "vitest";
import { reasonOf, say } from "../message/message.ts";
import { workspace } from "../testing/cli.ts";
import { judgeFiles } from "../testing/judge.ts";
import { SAVED_AS } from "../testing/saved.ts";
import { readCase } from "./case-data.ts";
import { openProblem } from "./open.ts";

const open = (files, options = {}) => openProblem(workspace(files).root, options);
const pairs = (...names) =>
  Object.fromEntries(
    names.flatMap((name) => [
      [`${name}.in`, ""],
      [`${name}.out`, ""],
    ]),
  );
const json = (settings) => ({ "problem.json": JSON.stringify(settings) });

test.each([
  [
    "Unicamp",
    { "arq01.in": "q", "arq01.out": "a", "lab.py": "", "a.out": "", "Makefile.in": "", "._arq02.in": "" },
    "arq01",
  ],
  ["Unicamp with a leftover", { "arq01.in": "q", "arq01.res": "a", "arq01.out": "leftover" }, "arq01"],
  ["online-judge-tools", { "test/sample-1.in": "q", "test/sample-1.out": "a" }, "test/sample-1"],
  [
    "Kattis",
    { "problem.yaml": "", "data/secret/g/1.in": "q", "data/secret/g/1.ans": "a", "data/invalid_input/1.in": "" },
    "secret/g/1",
  ],
  ["beecrowd", { "1.in": "q", "1.sol": "a" }, "1"],
  ["HackerRank", { "input/input00.txt": "q", "output/output00.txt": "a" }, "input00"],
  ["Windows", { "Ação.IN.txt": "q", "ac\u0327a\u0303o.out": "a" }, "Ação"],
])("the layout of %s is read", async (_, files, name) => {
  const problem = await open(files);
  expect(problem.cases.map((each) => readCase(problem, each))).toMatchObject([
    { name, input: Buffer.from("q"), answer: Buffer.from("a") },
  ]);
});

test.each(Object.entries(SAVED_AS))("files saved as %s reach a program as UTF-8 with LF", async (_, save) => {
  const text = "d’água\nmaçã\n";
  const problem = await open({
    "1.in": save(text),
    "1.out": save(text),
    "1.args": save('d\'água "a b"\n'),
    "problem.json": save('{\n"title": "Ação" // a comment\n}'),
  });
  expect(readCase(problem, problem.cases[0])).toMatchObject({
    input: Buffer.from(text),
    answer: Buffer.from(text),
    args: ["d'água", "a b"],
  });
  expect(problem.title).toBe("Ação");
});

test("exact leaves the bytes alone", async () => {
  const problem = await open({ "1.in": "a\r\n", "1.out": "" }, { compare: "exact" });
  expect(readCase(problem, problem.cases[0]).input.toString()).toBe("a\r\n");
});

test("cases come in natural order, weigh the same, and only samples are visible", async () => {
  const { cases, groups } = await open(pairs("10", "2", "sample/1", "z/1"));
  expect(cases.map(({ name, visible }) => [name, visible])).toEqual([
    ["2", false],
    ["10", false],
    ["sample/1", true],
    ["z/1", false],
  ]);
  expect(groups.map(({ points }) => points)).toEqual([2, 1, 1]);
});

test("groups take cases by glob, in the order declared, and options override the file", async () => {
  const groups = { hard: { points: 3, cases: ["arq1*"] }, easy: { points: 1, cases: "arq0?.in", visible: true } };
  const problem = await open(
    { ...pairs("arq01", "arq10"), ...json({ timeLimit: 5, memoryLimit: 64, groups }) },
    { timeLimit: 1 },
  );
  expect(problem.cases).toMatchObject([
    { name: "arq10", group: "hard", visible: false },
    { name: "arq01", group: "easy", visible: true },
  ]);
  expect(problem.limits).toMatchObject({ timeLimit: 1, memoryLimit: 64 });
});

test.each([
  [{ "notes.txt": "" }, "no cases in"],
  [{ ...pairs("1"), "2.in": "" }, "2.in has no answer file"],
  [{ ...pairs("1", "2"), "1.res": "" }, "2.in has no answer file"],
  [{ ...pairs("1"), "1.args": '"a b' }, "quote that is never closed"],
  [{ ...pairs("1"), "problem.json": "{" }, "is not valid JSON"],
  [{ ...pairs("1"), ...json({ timelimit: 1 }) }, 'unknown key "timelimit"'],
  [{ ...pairs("1"), ...json({ timeLimit: "2" }) }, 'timeLimit is "2", expected number'],
  [{ ...pairs("1"), ...json({ version: 2 }) }, "version is 2"],
  [{ ...pairs("a/1"), ...json({ groups: { a: { point: 1 } } }) }, 'unknown key "groups.a.point"'],
  [{ ...pairs("a/1", "b/1"), ...json({ groups: { a: {} } }) }, "b/1 is in none of the groups"],
  [{ ...pairs("a/1"), ...json({ groups: { a: {}, b: { points: 1 } } }) }, '"b" has no cases'],
  [{ ...pairs("1"), "right/main.py": "print(1)", ...json({ solution: "right", files: "right" }) }, "must not get"],
])("a faulty folder %# is refused by its cause", async (files, message) => {
  expect(await open(files).catch((error) => say(reasonOf(error)))).toMatch(message);
});

test("--compare replaces a problem's own checker, and then every case needs an answer", async () => {
  await expect(openProblem("tile-world", { compare: "tokens" })).rejects.toThrow("has no answer file");
});

describe("a Kattis package", () => {
  const DATA = { "data/secret/1.in": "", "data/secret/1.ans": "Yes 100\n" };
  const verdict = async (files, output) =>
    (await judgeFiles({ ...DATA, ...files, p: `#!/bin/sh\necho ${output}\n` }, ".")).verdict;

  test.each([
    ["", "'yes   100'", "AC"],
    ["", "yes 100.0", "WA"],
    ["case_sensitive", "yes 100", "WA"],
    ["space_change_sensitive", "'yes  100'", "WA"],
    ["float_relative_tolerance 0.02", "yes 101", "AC"],
    ["float_absolute_tolerance 0.02", "yes 101", "WA"],
  ])("with the flags %j, %s is %s", async (flags, output, expected) => {
    expect(await verdict({ "problem.yaml": `validator_flags: ${flags}` }, output)).toBe(expected);
  });

  test("of 2025-09 brings its limits, arguments and flags", async () => {
    const files = {
      "problem.yaml": "problem_format_version: 2025-09\nname: { pt: Olá }\nlimits: { time_limit: 1.5, memory: 512 }",
      "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '0.1']",
      "data/secret/1.yaml": "args: ['101']",
    };
    expect(await open({ ...DATA, ...files })).toMatchObject({
      title: "Olá",
      limits: { timeLimit: 1.5, memoryLimit: 512 },
    });
    expect(await verdict(files, "yes $1")).toBe("AC");
  });

  test("brings its output validator", async () => {
    const validator = `const fs = require("fs"); const [, , , answer, feedback, flag] = process.argv;
      fs.writeFileSync(feedback + "judgemessage.txt", flag + " " + fs.readFileSync(answer));
      process.exit(Number(fs.readFileSync(0)));`;
    const files = {
      ...DATA,
      "problem.yaml": "validation: custom\nvalidator_flags: strict",
      "output_validators/v/v.js": validator,
    };
    expect([await verdict(files, 42), await verdict(files, 0)]).toEqual(["AC", "JE"]);
    const rejected = await workspace({ ...files, p: "#!/bin/sh\necho 43\n" }).test([".", "p"]);
    expect(rejected.cases[0]).toMatchObject({ verdict: "WA", message: "strict Yes 100" });
  });

  test.each([
    ["problem_format_version: 2025-09\ntype: interactive", "no output validator"],
    ["problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]", "multi-pass"],
    ["type: scoring\nscoring: { objective: min }", "a score to minimise"],
    ["validator_flags: fuzzy", "flag fuzzy"],
    ["validation: custom", "output_validators/"],
  ])("with %j is refused by name", async (config, name) => {
    await expect(open({ ...DATA, "problem.yaml": config })).rejects.toThrow(name);
  });
});
