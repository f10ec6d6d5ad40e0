import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { execa } from "execa";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { openAssignment } from "../problem/assignment.ts";
import { CLI, until, workspace } from "../testing/cli.ts";
import { gradeWith } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const times = (factor) => `console.log(${factor} * require("fs").readFileSync(0, "utf8"));`;
const HALF = "console.log(3);";
const SETTINGS = { title: "Lab 2", exercises: { ex01: { points: 1 }, ex02: { points: 3 } }, compare: "tokens" };
const LAB = {
  "lab/assignment.json": JSON.stringify(SETTINGS),
  "lab/ex01/sample.in": "1\n",
  "lab/ex01/sample.out": "\n2\n",
  "lab/ex02/sample.in": "1\n",
  "lab/ex02/sample.out": "3\n",
  "lab/ex02/secret.in": "4242\n",
  "lab/ex02/secret.out": "12726\n",
};
const sent = (who, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${who}_assignsubmission_file/${name}`, text]));
const CLASS = {
  ...sent("Ana Sá_1", { "EX1.js": times(2), "lab/Exercicio 2.js": times(3) }),
  ...sent("Bia_2", { "ex02.js": HALF }),
  ...sent("Caio_3", { "ex01.js": times(2), "triplo.js": times(3) }),
};
const lab = (more) => workspace({ ...LAB, ...CLASS, ...more });

const grade = gradeWith({ problem: "./lab" }, ["--max-score", "10"]);
const grades = ({ students }) => students.map((each) => each.grade);

test("a lab gives one weighted total, and none while a stray file may be an exercise", async () => {
  const w = lab();
  const { students, exitCode, judged } = await grade(w);
  expect(students).toMatchObject([
    { score: 100, grade: 10, exercises: [{ name: "ex01", points: 1, program: "EX1.js" }, { verdict: "AC" }] },
    { status: "graded", score: 37.5, exercises: [{ status: "no-submission", score: 0 }, { score: 50 }] },
    { status: "needs-review", score: null, strays: ["triplo.js"], reason: expect.stringMatching(/^ex02: .*triplo.js/) },
  ]);
  expect([exitCode, judged]).toEqual([1, 5]);
  expect(w.read("out/grades.csv")).toMatch(/,exercise ex01,exercise ex02\n.*,1,3\n.*,0,1.5\n/);
  expect(w.read("out/feedback/bia-2.html")).toMatch(/3.75 \/ 10.*not sent.*1.5 of 3/s);
  expect(w.read("out/feedback/bia-2.html")).not.toMatch(/secret|4242/);

  const settled = async (...rows) => {
    w.write({ "out/overrides.csv": ["student,exercise,entry,grade,adjust", ...rows].join("\n") });
    return grades(await grade(w));
  };
  expect(await settled("caio-3,ex2,triplo.js,,", "bia-2,ex01,,50%,", "1,,,,-0.5")).toEqual([9.5, 5, 10]);
  expect(await settled("caio-3,,none,,", "bia-2,ex02,,3,", "1,,,,+2")).toEqual([10, 7.5, 2.5]);
});

test("after each edit, grading again judges only what changed, and gives what a fresh folder gives", async () => {
  const w = lab();
  const marks = ({ students }) => JSON.stringify(students, (key, value) => (/Ms$|Mb$/.test(key) ? undefined : value));
  const settings = (more) => ({ "lab/assignment.json": JSON.stringify({ ...SETTINGS, ...more }) });
  await grade(w);
  for (const [edit, judged] of [
    [sent("Ana Sá_1", { "EX1.js": `${times(2)} // again` }), 1],
    [{ "lab/ex02/secret.out": "3\n" }, 3],
    [settings({ exercises: { ex02: { points: 1 }, ex01: { points: 1 } } }), 0],
    [settings({ compare: "lines" }), 6],
  ]) {
    w.write(edit);
    rmSync(w.path("fresh"), { recursive: true, force: true });
    const [again, fresh] = await Promise.all([grade(w), grade(w, [], { out: "fresh" })]);
    expect([again.judged, marks(again)]).toEqual([judged, marks(fresh)]);
  }
});

test.each([
  ["*1", []],
  ["*2", []],
  ["sec*", ["secret"]],
  ["ex02", ["secret"]],
  ["*2/*", ["secret"]],
])("--show %s takes a wildcard for an exercise's name only before a slash", async (glob, shown) => {
  const w = lab({ "lab/ex01/1.in": "1\n", "lab/ex01/1.out": "2\n", "lab/ex01/2.in": "2\n", "lab/ex01/2.out": "4\n" });
  expect(await w.judge(["export", "lab", "--format", "student", "--out", "o", "--show", glob])).toMatchObject({
    exitCode: 0,
  });
  expect(["secret"].filter((name) => existsSync(w.path(`o/ex02/${name}.in`)))).toEqual(shown);
  expect(existsSync(w.path("o/ex01/2.in"))).toBe(glob === "*2");
});

test("verify takes a whole lab, and grade says when the solution fails an answer with the class", async () => {
  const w = lab({ "lab/ex02/right.js": times(3), "lab/ex02/problem.json": '{ "solution": "right.js" }' });
  const doubt = expect.stringMatching(/^ex02: the problem's own solution fails secret, /);
  expect((await grade(w)).notes).not.toContainEqual(doubt);
  w.write({ "lab/ex02/secret.out": "1\n" });
  expect((await grade(w)).notes).toContainEqual(doubt);
  const { stdout, exitCode } = await w.judge(["verify", "lab", "--json"]);
  expect([exitCode, JSON.parse(stdout).problems.at(-1)]).toMatchObject([1, { problem: "ex02", sound: false }]);
});

test("a copy is the same source whatever unused file lies beside it", async () => {
  const w = lab({
    ...sent("Caio_3", { "ex02.js": HALF }),
    "out/overrides.csv": "student,exercise,entry\ncaio-3,ex01,triplo.js",
  });
  const { students } = await grade(w);
  expect(students[1].exercises[1].sameAs).toEqual(["caio-3"]);
});

test("--student judges one student again, shows the hidden cases, and keeps the reports whole", async () => {
  const w = lab();
  await grade(w);
  const before = w.read("out/grades.csv");
  expect(await grade(w, ["--student", "Bia"])).toMatchObject({ judged: 1, exitCode: 0, students: [{ key: "bia-2" }] });
  const { stdout } = await w.judge("grade ./lab class --out out --no-sandbox --max-score 10 --student 2".split(" "));
  expect(stdout).toMatch(/WA secret.*4242.*ex01 +0 of 1 +not sent.*Bia \(bia-2\): 3.75 \/ 10/s);
  expect([w.read("out/grades.csv"), JSON.parse(w.read("out/results.json")).students.length]).toEqual([before, 3]);
});

test("lateness comes from the worksheet, and the marks go back with a summary and a page each", async () => {
  const sheet = (
    comment,
  ) => `Identificador,Nome completo,Status,Nota,Nota máxima,Última modificação (envio),Comentários de feedback
Participante 1,Ana Sá,Enviado,,20,"quarta-feira, 4 mar. 2026, 00:01","${comment}"
Participante 2,Bia,"Enviado - Extensão concedida até: sexta, 6 mar. 2026, 10:00",,20,"quinta, 5 mar. 2026, 10:00",Fale comigo
Participante 3,Caio,Enviado,,20,-,\n`;
  const w = lab({ "sheet.csv": sheet("") });
  const LATE = ["--due", "2026-03-02", "--late-penalty", "10%"];
  const unknown = await grade(w, LATE);
  expect([grades(unknown), unknown.notes]).toEqual([
    [10, 3.75, null],
    expect.arrayContaining([expect.stringMatching(/^nobody is penalised/)]),
  ]);

  const { students, notes } = await grade(w, [...LATE, "--gradebook", "sheet.csv"]);
  expect(students).toMatchObject([
    { earned: 100, penalty: 20, grade: 8, flags: ["late", "same-source"] },
    { penalty: 0, flags: [] },
    {},
  ]);
  expect(notes).toContainEqual(expect.stringMatching(/no time of submission is known: caio-3$/));
  expect(w.read("out/feedback/ana-sa-1.html")).toMatch(/10 \/ 10.*2 days late.*8 \/ 10/s);
  const summary = "[Automatic grading: ex01 100%, ex02 100%; 2 days late: 20% off]";
  expect(w.read("out/gradebook.csv")).toContain(`,16,20,"quarta-feira, 4 mar. 2026, 00:01","${summary}"\n`);
  expect(w.read("out/gradebook.csv")).toMatch(/,7.5,20,.*,Fale comigo\n.*,-,\n$/);
  const pages = unzipSync(readFileSync(w.path("out/feedback.zip")));
  expect(Object.keys(pages)).toEqual(["Ana Sá_1", "Bia_2"].map((who) => `${who}_assignsubmission_file_/feedback.html`));
  expect(Buffer.from(Object.values(pages)[1]).toString()).toBe(w.read("out/feedback/bia-2.html"));

  w.write({ "sheet.csv": sheet(`<p>${summary} Boa!</p>`), "out/overrides.csv": "student,extension\n1,1\n" });
  expect(grades(await grade(w, [...LATE, "--gradebook", "sheet.csv", "--locale", "pt"]))).toEqual([9, 3.75, null]);
  expect(w.read("out/gradebook.csv")).toContain(
    "<p>[Avaliação automática: ex01 100%, ex02 100%; 1 dia de atraso: desconto de 10%] Boa!</p>",
  );
});

test("one problem may be late too, by the time in a download's names", async () => {
  const w = workspace({ ...LAB, "class/Lab_ana_attempt_2026-03-03-00-00-10_a.js": times(2) });
  expect(grades(await grade(w, ["--due", "2026-03-02", "--late-penalty", "25"], { problem: "lab/ex01" }))).toEqual([
    7.5,
  ]);
});

test("an exercise's settings for one language keep the lab's for another", async () => {
  const w = workspace({
    ...LAB,
    "lab/assignment.json": '{ "languages": { "c": { "flags": "-Wall" }, "python": { "flags": "-B" } } }',
    "lab/ex01/problem.json": '{ "languages": { "python": { "flags": "-O" } } }',
  });
  const [{ problem }] = (await openAssignment(w.path("lab"), {})).exercises;
  expect(problem.languageSettings.languages).toEqual({ c: { flags: "-Wall" }, python: { flags: "-O" } });
});

test("a lab graded as one problem gets a suggestion, and a zip of it is graded once", async () => {
  const { "lab/assignment.json": _, ...cases } = LAB;
  const zip = zipSync(Object.fromEntries(Object.entries(cases).map(([name, text]) => [name, Buffer.from(text)])));
  const w = workspace({ "lab.zip": zip, ...sent("Bia_2", { "ex02.js": HALF }) });
  expect((await grade(w, [], { problem: "lab.zip" })).notes).toContainEqual(
    expect.stringContaining("add --assignment"),
  );
  const asLab = () => grade(w, ["--assignment", "--show", "ex02/secret"], { problem: "lab.zip" });
  expect([await asLab(), await asLab()]).toMatchObject([{ judged: 1, students: [{ score: 25 }] }, { judged: 0 }]);
  expect(w.read("out/feedback/bia-2.html")).toContain("4242");
});

test("--probe proposes cases by exercise, and names those that have no generator", async () => {
  const w = workspace({
    ...LAB,
    "lab/ex01/problem.json": '{ "generator": "gen.js", "solution": "ref.js" }',
    "lab/ex01/gen.js": "console.log(5);",
    "lab/ex01/ref.js": times(2),
    ...sent("Bia_2", { "ex01.js": "console.log(2);" }),
  });
  const { exposing, notes } = await grade(w, ["--probe", "1"]);
  expect(exposing).toEqual([{ file: expect.stringMatching(/^new-cases\/ex01\//), students: ["bia-2"] }]);
  expect([w.read(`out/${exposing[0].file}`), notes.join()]).toEqual([
    "5\n",
    expect.stringContaining("passed over ex02"),
  ]);
});

const settings = (more) => ({ "lab/assignment.json": JSON.stringify(more) });
const overrides = (text) => ({ "out/overrides.csv": text });

test.each([
  ["--entry a.js", {}, 'its own "entry"'],
  ["--late-penalty 10", {}, "needs a due time"],
  ["--student Zé", {}, 'nobody is called "Zé"'],
  ["", settings({ due: "02/03/2026" }), 'due is "02/03/2026", expected a time such as'],
  ["", settings({ exercises: { ex01: { point: 1 } } }), "the keys are points, entry, problem"],
  ["", settings({ exercises: { ex09: {} } }), '"ex09" has no folder'],
  ["", settings({ exercises: { ex01: {}, EX1: { problem: "ex02" } } }), "cannot tell ex01 from EX1"],
  ["", settings({ handout: "ex02/secret.out" }), "students must not get"],
  ["", overrides("student,entry\n1,a.js"), "say in the column exercise"],
  ["", overrides("student,exercise,grade\n1,ex01,2"), "from 0 to 1"],
  ["", overrides("student,entry,grade,note,excercise\n1,,1,,ex01"), 'it has "excercise"'],
  ["--due 2026-03-02", overrides("student,extension\n1,05/03/2026"), "a number of days, or a time"],
])("grade %s with %j is refused before anything is written", async (more, files, message) => {
  const w = lab(files);
  expect(await grade(w, more.split(" ").filter(Boolean))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(w.path("out/.judge"))).toBe(false);
});

describe("a student", () => {
  const mine = { ...LAB, "mine/ex2.js": HALF };

  test("checks the whole lab, one file or one case, under the assignment's settings", async () => {
    const w = workspace(mine);
    const { stdout, exitCode } = await w.judge(["test", "./lab", "mine"]);
    expect([stdout, exitCode]).toEqual([
      expect.stringMatching(/--case=ex02\/secret.*not sent.*Total: 37.5 \/ 100/s),
      1,
    ]);
    expect(await w.test(["./lab", "mine", "--case=ex02/sample"])).toMatchObject({
      exitCode: 0,
      cases: [{ name: "sample" }],
    });
    w.write({ "mine/ex1.js": times(2) });
    for (const from of ["./lab", "lab/ex01"]) expect((await w.judge(["test", from, "mine/ex1.js"])).exitCode).toBe(0);
    const whole = JSON.parse((await w.judge(["test", "./lab", "mine", "--json"])).stdout);
    expect(whole).toMatchObject({
      score: 62.5,
      results: [{ problem: "ex01" }, {}],
      exercises: [{ score: 100 }, { score: 50 }],
    });
  });

  test("who watches the lab is judged again on adding an exercise", async () => {
    const w = workspace(mine);
    const watching = execa(process.execPath, [CLI, "test", "./lab", "mine", "--watch"], { cwd: w.root, reject: false });
    let said = "";
    watching.stdout.on("data", (text) => (said += text));
    await until(() => said.includes("Total: 37.5"));
    w.write({ "mine/ex1.js": times(2) });
    await until(() => said.includes("Total: 62.5"));
    watching.kill();
    expect((await watching).isTerminated).toBe(true);
  });
});

describe("an assignment's export", () => {
  const send = (w, format, out) => w.judge(["export", "./lab", "--format", format, "--out", out]);

  test("for students is an assignment with no hidden case, and for Kattis is refused", async () => {
    const w = lab({ ...settings({ ...SETTINGS, handout: "lab.pdf" }), "lab/lab.pdf": "%PDF" });
    expect((await send(w, "student", "handout.zip")).exitCode).toBe(0);
    const names = Object.keys(unzipSync(readFileSync(w.path("handout.zip"))));
    expect(names.filter((name) => /secret|pdf/.test(name))).toEqual(["lab.pdf"]);
    const { stdout } = await w.judge(["test", "handout.zip", "class/Bia_2_assignsubmission_file"]);
    expect(stdout).toContain("Total: 75 / 100");
    expect((await send(w, "kattis", "k")).stderr).toContain("./lab is an assignment");
  });

  test.skipIf(lacks("sandbox"))("for Gradescope gives the total that grade gives", async () => {
    const w = workspace({ ...LAB, "auto/submission/ex2.js": HALF });
    await send(w, "gradescope", "auto/source");
    await execa(w.path("auto/source/run_autograder"));
    const { score, output, tests } = JSON.parse(w.read("auto/results/results.json"));
    expect([score, output]).toEqual([37.5, expect.stringContaining("ex01: not sent")]);
    const sum = (key) => tests.reduce((total, each) => total + each[key], 0);
    expect([sum("score"), sum("max_score")]).toEqual([37.5, 100]);
  });

  test.skipIf(lacks("limits", "nobody"))(
    "for Gradescope, with no sandbox, shows nothing that a hidden case left behind",
    async () => {
      const w = workspace({ "no-bwrap/bwrap": "#!/bin/sh\nexit 1\n", "shared/input": "" });
      const note = JSON.stringify(w.path("shared/input"));
      chmodSync(w.path("shared/input"), 0o666);
      w.write({
        ...LAB,
        ...settings({ exercises: { ex02: {}, ex01: {} } }),
        "auto/submission/ex2.js": `const fs = require("fs"); fs.writeFileSync(${note}, fs.readFileSync(0));`,
        "auto/submission/ex1.js": `console.log("saw", require("fs").readFileSync(${note}, "utf8"));`,
      });
      await send(w, "gradescope", "auto/source");
      w.write({
        "auto/run": w.read("auto/source/run_autograder").replace("/opt/judge/bin:", `${w.path("no-bwrap")}:`),
      });
      await execa(w.path("auto/run"));
      expect(w.read("shared/input")).toBe("4242\n");
      expect(w.read("auto/results/results.json")).toContain("saw 1");
      expect(w.read("auto/results/results.json")).not.toContain("4242");
    },
  );
});
