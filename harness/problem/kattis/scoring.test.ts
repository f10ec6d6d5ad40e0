import { expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { grade } from "../../testing/grade.ts";
import { judgeFiles } from "../../testing/judge.ts";

/** The program echoes its input, so it passes the cases that are marked + and fails those marked -. */
function packageOf(marks, files) {
  const cases = Object.entries(marks).flatMap(([group, signs]) =>
    [...signs].flatMap((sign, index) => [
      [`k/data/${group}/${index}.in`, "+\n"],
      [`k/data/${group}/${index}.ans`, `${sign}\n`],
    ]),
  );
  const own = Object.entries(files).map(([name, text]) => [`k/${name}`, text]);
  return { ...Object.fromEntries([...cases, ...own]), p: "#!/bin/sh\ncat\n" };
}
const judged = (marks, files) => judgeFiles(packageOf(marks, files), "k");
const scoreOf = async (marks, files) => (await judged(marks, files)).score;

const LEGACY = {
  "problem.yaml": "type: scoring",
  "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
  "data/secret/a/testdata.yaml": "accept_score: 40\ngrader_flags: min",
  "data/secret/b/testdata.yaml": "accept_score: 20\non_reject: break",
};
const CURRENT = {
  "problem.yaml": "problem_format_version: 2025-09\ntype: scoring",
  "data/secret/a/test_group.yaml": "max_score: 40",
  "data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum",
};
const draftGroup = (score, aggregation = "min") => `scoring: { score: ${score}, aggregation: ${aggregation} }`;
const DRAFT = {
  "problem.yaml": CURRENT["problem.yaml"],
  "data/secret/testdata.yaml": "scoring: { aggregation: sum }",
  "data/secret/a/testdata.yaml": draftGroup(30),
  "data/secret/b/testdata.yaml": draftGroup(70),
};

test.each([
  ["a draft's scoring map gives each group its score", DRAFT, "+", "++", "+-+", 30],
  ["a sample earns nothing", LEGACY, "-", "++", "+++", 100],
  ["min is all or nothing", LEGACY, "+", "+-", "+++", 60],
  ["break ends a group at its first failure", LEGACY, "+", "++", "+-+", 60],
  [
    "break above ends the later groups",
    { ...LEGACY, "data/secret/testdata.yaml": "on_reject: break" },
    "+",
    "+-",
    "+++",
    0,
  ],
  ["a group of 2025-09 is pass or fail, unless it sums", CURRENT, "-", "+-", "+-+", 40],
  [
    "require_pass holds a group back",
    { ...CURRENT, "data/secret/b/test_group.yaml": "max_score: 60\nrequire_pass: secret/a" },
    ...["+", "-+", "+++", 0],
  ],
])("%s", async (_, files, sample, a, b, score) => {
  expect(await scoreOf({ sample, "secret/a": a, "secret/b": b }, files)).toBe(score);
});

test.each([
  ["score.txt", "12.5", 25],
  ["score.txt", "50", 100],
  ["score.txt", "51", null],
  ["score_multiplier.txt", "0.5", 50],
])("a validator that writes %s with %s for each of two cases gives %s", async (file, text, score) => {
  const run = `#!/bin/sh\necho ${text} >"$3${file}"; exit 42\n`;
  expect(
    await scoreOf({ secret: "++" }, { "problem.yaml": CURRENT["problem.yaml"], "output_validator/run": run }),
  ).toBe(score);
});

test.each([
  [{ ...LEGACY, "data/secret/a/testdata.yaml": "grader_flags: max" }, "the grader flag max, in data/secret/a"],
  [{ ...LEGACY, "data/secret/testdata.yaml": "grader_flags: min" }, "the grader flag min over groups"],
  [{ ...DRAFT, "data/secret/a/testdata.yaml": draftGroup(30, "sum") }, `"scoring" map that may sum its score`],
  [{ ...CURRENT, "data/secret/a/test_group.yaml": "max_score: unbounded" }, "a score with no maximum, in secret/a"],
  [
    { "problem.yaml": "problem_format_version: 2025-09\nconstants: { n: 5 }", "output_validator/v.py": "N = {{n}}" },
    "its constants put into output_validator",
  ],
])("what cannot be judged is refused by name (%#)", async (files, name) => {
  await expect(judged({ "secret/a": "+", "secret/b": "+" }, files)).rejects.toThrow(name);
});

test("a group that is held back holds back those that require it", async () => {
  const files = {
    ...CURRENT,
    "data/secret/b/test_group.yaml": "max_score: 30\nrequire_pass: secret/a",
    "data/secret/c/test_group.yaml": "max_score: 30\nrequire_pass: secret/b",
  };
  expect(await scoreOf({ "secret/a": "-", "secret/b": "+", "secret/c": "+" }, files)).toBe(0);
});

test.each([
  [70, 30, 100, ["AC", "AC"]],
  [70, 10, 80, ["AC", "WA"]],
  [101, 0, null, ["JE", "WA"]],
])("a legacy validator may share a group's range unequally: %i and %i give %s", async (a, b, score, verdicts) => {
  const result = await judged(
    { secret: "+-" },
    {
      "problem.yaml": "type: scoring\nvalidation: custom score",
      "data/secret/testdata.yaml": "range: 0 100",
      "output_validators/v/run": `#!/bin/sh\nif grep -q + "$2"; then echo ${a}; else echo ${b}; fi >"$3score.txt"; exit 42\n`,
    },
  );
  expect(result).toMatchObject({ score, cases: verdicts.map((verdict) => ({ verdict })) });
});

test("a student reads the validator's teammessage.txt, and only the teacher its judgemessage.txt", async () => {
  const run = `#!/bin/sh
echo the answer is 42 >"$3judgemessage.txt"; grep -q + "$1" && echo try a larger number >"$3teammessage.txt"; exit 43`;
  const w = workspace({
    "c/problem.yaml": "problem_format_version: 2025-09",
    "c/output_validator/run": run,
    ...{ "c/data/sample/1.in": "+", "c/data/sample/1.ans": "", "c/data/sample/2.in": "-", "c/data/sample/2.ans": "" },
    "class/ana.js": "",
  });
  const { by } = await grade(w);
  expect(by.ana.cases.map(({ message }) => message)).toEqual(["the answer is 42", "the answer is 42"]);
  expect(w.read("out/feedback/ana.html")).toContain("try a larger number");
  expect(w.read("out/feedback/ana.html")).not.toContain("the answer is 42");
});

test("verify holds rejected/ to any failure, and brute_force/ to one that is no wrong answer", async () => {
  const programs = { "right.js": "console.log(1)", "wrong.js": "console.log(2)", "crash.js": "throw 1" };
  const w = workspace({
    "k/problem.yaml": "problem_format_version: 2025-09",
    ...{ "k/data/secret/1.in": "", "k/data/secret/1.ans": "1\n", "k/submissions/accepted/a.js": programs["right.js"] },
  });
  for (const [name, text] of Object.entries(programs)) {
    w.write({ [`k/submissions/rejected/r-${name}`]: text, [`k/submissions/brute_force/b-${name}`]: text });
  }
  const { stdout } = await w.judge(["verify", "./k"]);
  expect(stdout.match(/gets \w+, not [\w-]+/g)).toEqual([
    "gets AC, not rejected",
    "gets AC, not brute-force",
    "gets WA, not brute-force",
  ]);
});
