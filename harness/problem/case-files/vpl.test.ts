import { describe, expect, test } from "vitest";
import { scoreOf } from "../../judge/score.ts";
import { say } from "../../message/message.ts";
import { workspace } from "../../testing/cli.ts";
import { openAssignment } from "../assignment.ts";
import { readCase } from "../case-data.ts";
import { findLostCases } from "../cases.ts";
import { openProblem } from "../open.ts";
import { readVpl } from "./vpl.ts";

const open = (files, named = ".", options = {}) => openProblem(workspace(files).path(named), options);
const refusal = (opening) =>
  opening.then(
    () => "opened",
    (error) => say(error.reason) || error.message,
  );
const casesWith = (...reductions) =>
  reductions.map((each) => `case=\n${each ? `Grade reduction = ${each}\n` : ""}output=1\n`).join("");

describe("VPL's file", () => {
  test("has keys in any spelling, values of several lines, alternatives and comments", () => {
    const text = `A comment.
CASE = first
Program Arguments = -n "a b"
Fail message = Try 0
In put = 1
x = 2
output=a
fail message = text
Output = "b"
case=
input end = END
input=output=3
4END
output=/c/`;
    expect(readVpl(text, "f").cases).toEqual([
      {
        title: "first",
        input: " 1\nx = 2\n",
        answer: 'a\nfail message = text\noutput= "b"\n',
        args: ["-n", "a b"],
        visible: false,
        failMessage: "Try 0",
      },
      { title: "", input: "output=3\n4", answer: "/c/\n", visible: true },
    ]);
  });

  test.each([
    ["case=a\nVariation = x\noutput=1", 'line 2: "Variation" is not supported'],
    ["Expected exit code = 1\noutput=1", 'line 1: "Expected exit code" is not supported'],
    ["program to run = /bin/sh\noutput=1", 'line 1: "program to run" is not supported'],
    ["output=1\ncase=b\ninput=1", 'line 2: this case has no "output"'],
    ["grade reduction = 1,5\noutput=1", 'line 1: the grade reduction is "1,5"'],
    ["Nothing here.", "holds no case"],
  ])("%j is refused", async (text, reason) => {
    expect(await refusal(open({ "a.cases": text }))).toContain(reason);
  });

  test("gives cases in its own order, with names that files can have, however it was saved", async () => {
    const text = "case=z/../é?\ninput=é\noutput=1\ncase=A\noutput=2\ncase=a\noutput=3\ncase=\noutput=4\n";
    const saved = Buffer.from(text.replaceAll("\n", "\r\n"), "latin1");
    const problem = await open({ "Soma.VPL.txt": saved, "other.cases": "output=0" }, "Soma.VPL.txt");
    expect(problem.name).toBe("Soma");
    expect(problem.cases.map(({ name }) => name)).toEqual(["z-é", "A", "a-3", "4"]);
    expect(readCase(problem, problem.cases[0])).toMatchObject({
      input: Buffer.from("é\n"),
      answer: Buffer.from("1\n"),
    });
  });

  test.each([
    [["", "", "", ""], "WA AC AC AC", 75],
    [["10%", "", "", ""], "WA WA AC AC", 65],
    [["100%", "100%"], "AC WA", 0],
    [["10%", "20%"], "WA WA", 70],
    [["10%", "20%"], "CE CE", 0],
    [["0%", "20%"], "WA AC", 100],
    [["1.5", "2"], "WA AC", 85],
    [["25", "75"], "WA AC", 75],
    [["1.5", "2"], "AC WA", 90, 20],
  ])("the reductions %j and the verdicts %s score %d", async (reductions, verdicts, score, vplMaxGrade) => {
    const problem = await open({
      "a.cases": casesWith(...reductions),
      "problem.json": JSON.stringify({ vplMaxGrade }),
    });
    const results = problem.cases.map((each, index) => ({ ...each, verdict: verdicts.split(" ")[index] }));
    expect(scoreOf(problem.groups, results).score).toBe(score);
    const isAssumed = !vplMaxGrade && /\d$/.test(reductions[0]);
    expect(problem.warnings.map(({ code }) => code)).toEqual(isAssumed ? ["assumed-max-grade"] : []);
  });
});

describe("a folder", () => {
  test("with pairs of files keeps to them, and says so", async () => {
    const problem = await open({ "1.in": "", "1.out": "", "a.cases": "output=1" });
    expect(problem).toMatchObject({ cases: [{ name: "1" }], comparison: { mode: "lines" } });
    expect(say(problem.warnings[0])).toContain("a.cases is not read");
  });

  test("with several files of cases has a group for each", async () => {
    const { cases } = await open({ "sample.doctest": ">>> f()\n1\n", "more.doctest": ">>> f()\n1\n" });
    expect(cases.map(({ group, visible }) => [group, visible])).toEqual([
      ["more", false],
      ["sample", true],
    ]);
  });

  test.each([
    [{ "q.xml": '<quiz><question type="coderunner">' }, ".", "q.xml is CodeRunner's XML"],
    [{ "q.xml": '<quiz><question type="coderunner">' }, "q.xml", "q.xml is CodeRunner's XML"],
    [{ "pom.xml": "<project>" }, ".", "no cases in"],
    [{ ".github/classroom/autograding.json": "{}" }, ".", "autograding.json is GitHub Classroom's"],
    [{ "vpl_evaluate.sh": "" }, ".", "is a custom evaluator"],
    [{ "a.cases": "output=1", "b.doctest": ">>> 1\n1\n" }, ".", "two formats, a.cases and b.doctest"],
    [{ "a.cases": "output=1", "problem.json": '{ "files": "*" }' }, ".", "no cases in"],
    [{ "a.cases": "fail message=no\noutput=1", "problem.json": '{ "handout": "*" }' }, ".", "students must not get"],
  ])("with %j is refused", async (files, named, reason) => {
    expect(await refusal(open(files, named))).toContain(reason);
  });
});

describe("a flat folder", () => {
  const pairs = (...names) =>
    Object.fromEntries(names.flatMap((name) => [`${name}.in`, `${name}.out`]).map((file) => [file, "1"]));
  const split = (files) => openAssignment(workspace(files).root, { assignment: true });
  const outline = ({ exercises }) =>
    exercises.map(({ name, problem }) => `${name}: ${problem.cases.map((each) => each.name)}`);

  test("is split by its files of cases and by its cases' names", async () => {
    const files = {
      ...pairs("somar1", "somar10", "ex1_1", "ex2_1", "q1a", "q1b"),
      "somar1.files/d.txt": "",
      "somar1.args": "x",
    };
    const assignment = await split({ ...files, "dobro.cases": "output=1", "assignment.json": '{ "timeLimit": 7 }' });
    expect(outline(assignment)).toEqual([
      "dobro: 1",
      "ex1: ex1_1",
      "ex2: ex2_1",
      "q1: q1a,q1b",
      "somar: somar1,somar10",
    ]);
    const problems = assignment.exercises.map(({ problem }) => problem);
    expect(problems.map(({ comparison, limits }) => comparison.mode + limits.timeLimit)).toEqual([
      "vpl7",
      ...Array(4).fill("lines7"),
    ]);
    expect(problems[4].cases[0]).toMatchObject({ args: ["x"], files: [{ name: "d.txt" }] });
    expect(problems.flatMap(findLostCases)).toEqual([]);
  });

  test("gives the exercises that assignment.json lists", async () => {
    const listing = '{ "exercises": { "b": { "points": 3 }, "c": { "problem": "x.cases" } } }';
    const files = { ...pairs("a1", "b1"), "x.cases": "output=1", "assignment.json": listing };
    expect(outline(await split(files))).toEqual(["b: b1", "c: 1"]);
  });

  test("is refused if its names tell no exercises apart, or leave a case out", async () => {
    expect(await refusal(split(pairs("test1", "test2")))).toContain("has no exercise");
    expect(await refusal(split(pairs("a1", "b1", "3")))).toContain("3.in is not named for any exercise");
    expect(await refusal(split({ ...pairs("a1", "b1"), "c1.in": "" }))).toContain("c1.in has no answer");
  });
});
