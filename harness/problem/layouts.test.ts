import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { readCase } from "./case-data.ts";
import { openProblem } from "./open.ts";

const LITTER = { "input.c": "", "output.c": "", "README.md": "", "notes.txt": "", "in.h": "", "out.h": "" };

test.each([
  ["BOCA", "input/A_1", "output/A_1", "A_1"],
  ["OBI", "1/in1", "1/out1", "1/in1"],
  ["many courses", "in/1.txt", "out/1.txt", "1"],
  ["Mooshak", "T1/input.txt", "T1/output.txt", "T1"],
  ["Polygon", "tests/01", "tests/01.a", "tests/01"],
  ["competitest.nvim", "sum_input0.txt", "sum_output0.txt", "sum_input0"],
  ["an olympiad", "X.INP", "X.OUT", "X"],
  ["another olympiad", "I.1", "O.1", "I.1"],
  ["a course in Portuguese", "Entradas/entrada1.txt", "Saídas/saida1.txt", "entrada1"],
  ["names in camel case", "caso1Input.txt", "caso1Output.txt", "caso1Input"],
  ["a name that has the word twice", "in/sum-in-range.txt", "out/sum-in-range.txt", "sum-in-range"],
])("the layout of %s is read", async (_, input, answer, name) => {
  const problem = await openProblem(workspace({ ...LITTER, [input]: "q", [answer]: "a" }).root, {});
  expect(problem.cases.map((each) => readCase(problem, each))).toMatchObject([
    { name, input: Buffer.from("q"), answer: Buffer.from("a") },
  ]);
});

test("a scratch input.txt and output.txt beside real cases are no case", async () => {
  const w = workspace({ "1.in": "", "1.out": "", "input.txt": "", "output.txt": "" });
  expect((await openProblem(w.root, {})).cases).toMatchObject([{ name: "1" }]);
});

test("a saved find joins the cases of another layout", async () => {
  const w = workspace({ "input/A_1": "", "output/A_1": "", "stress-0a.in": "", "stress-0a.out": "" });
  expect((await openProblem(w.root, {})).cases).toMatchObject([{ name: "A_1" }, { name: "stress-0a" }]);
});

test("a case with no answer stops a grading, and the error's command writes the answer", async () => {
  const w = workspace({ "c/in/1.txt": "1\n", "c/out/1.txt": "1\n", "c/in/2.txt": "2\n", p: "#!/bin/sh\ncat\n" });
  const { stderr } = await w.judge(["grade", "./c", ".", "--out", "graded"]);
  expect(stderr).toMatch(/c\/in\/2\.txt has no answer file.*: judge verify c --update --solution right\.c$/);
  expect((await w.judge(["verify", "c", "--update", "--solution", "p"])).exitCode).toBe(0);
  expect(w.read("c/out/2.txt")).toBe("2\n");
});

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test("a zip of cases serves as its folder does, and grading again from it judges nothing", async () => {
  const w = workspace({
    "lab.zip": zip({
      "lab/1.in": "1\n",
      "lab/1.out": "1\n",
      "lab/problem.json": '{ "timeLimit": 7 }',
      "__MACOSX/._1.in": "",
    }),
    "class/ana.js": "process.stdin.pipe(process.stdout);",
  });
  expect(await w.test(["lab.zip", "class"])).toMatchObject({ problem: "lab", score: 100, limits: { timeLimit: 7 } });
  expect((await grade(w, [], { problem: "lab.zip" })).judged).toBe(1);
  expect((await grade(w, [], { problem: "lab.zip" })).judged).toBe(0);
});

test.each([
  [zip({ "2.in": "" }), /lab\.zip\/2\.in has no answer file.*Once the zip is unpacked/],
  [zip({ "1.in": "", "../1.out": "" }), /\.\.\/1\.out is a link, or points outside it/],
  ["Rar!", /another kind of file/],
])("a faulty zip of cases (%#) is refused by its cause", async (bytes, message) => {
  expect((await workspace({ "lab.zip": bytes, "p.js": "" }).judge(["test", "lab.zip", "p.js"])).stderr).toMatch(
    message,
  );
});

test("a hand-out written among the cases adds none", async () => {
  const w = workspace({ "sample.in": "", "sample.out": "" });
  await w.judge(["export", ".", "--format", "student", "--out", "alunos"]);
  expect([w.read("alunos/sample.in"), (await openProblem(w.root, {})).cases.length]).toEqual(["", 1]);
});
