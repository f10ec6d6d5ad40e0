// A problem that uses every setting keeps, in each export, those that are declared as carried.
import { basename } from "node:path";
import { expect, test } from "vitest";
import { openProblem } from "../problem/open.ts";
import { PROGRAM_KEYS, SETTING_KEYS } from "../problem/settings.ts";
import { workspace } from "../testing/cli.ts";

const FOR_STUDENTS = {
  version: 1,
  title: "Soma",
  locale: "pt",
  timeLimit: 7,
  memoryLimit: 300,
  outputLimit: 3,
  compare: "tokens",
  tolerance: 0,
  ignoreCase: true,
  ignorePrompts: true,
  checker: "check.js",
  interactor: "talk.js",
  checkerPoints: 5,
  ignoreExitStatus: true,
  files: ["data.txt"],
  include: ["lista.h"],
  languages: { shell: { extensions: [".shell"], run: "sh {entry}" } },
  allowedLanguages: ["javascript"],
  sourceRules: [{ forbid: "goto", penalty: 10 }],
};
const FOR_THE_TEACHER = {
  solution: "right.js",
  generator: "generate.js",
  validator: "validate.js",
  mistakes: [{ file: "wrong.js" }],
  manual: 20,
  handout: "starter.txt",
  vplMaxGrade: 20,
  groups: { all: { cases: "*", visible: true, points: 3 } },
};

async function exported(format) {
  const programs = ["check", "talk", "right", "generate", "validate", "wrong"];
  const w = workspace({
    "lab/problem.json": JSON.stringify({ ...FOR_STUDENTS, ...FOR_THE_TEACHER }),
    "lab/1.in": "1\n",
    "lab/1.out": "1\n",
    "lab/data.txt": "data",
    "lab/lista.h": "int f(int);",
    "lab/starter.txt": "start here",
    ...Object.fromEntries(programs.map((name) => [`lab/${name}.js`, `process.title = "${name}";`])),
  });
  const ran = await w.judge(["export", "./lab", "--format", format, "--out", "out"]);
  expect(ran).toMatchObject({ exitCode: 0, stderr: "" });
  return w;
}

// A function exercise can have no interactor, so its exports are tested in cli/calls.test.ts.
test("the problem of these tests uses every other setting", () => {
  expect([...Object.keys({ ...FOR_STUDENTS, ...FOR_THE_TEACHER }), "calls"].sort()).toEqual(SETTING_KEYS.toSorted());
});

test("a hand-out opens with the same settings, but for the teacher's own", async () => {
  const w = await exported("student");
  const { settings } = await openProblem(w.path("out"), {});
  for (const key of PROGRAM_KEYS) if (settings[key]) settings[key] = basename(settings[key]);
  expect(settings).toEqual(FOR_STUDENTS);
  expect(w.read("out/starter.txt")).toBe("start here");
});

test("an autograder has the same settings, and no path of the teacher's machine", async () => {
  const w = await exported("gradescope");
  const manifest = w.read("out/manifest.json");
  const [{ problem }] = JSON.parse(manifest).exercises;
  const { checker, interactor, files, include, ...values } = FOR_STUDENTS;
  expect(problem.settings).toEqual({ ...values, groups: FOR_THE_TEACHER.groups, vplMaxGrade: 20 });
  expect(problem).toMatchObject({
    judging: { path: `interactor/${interactor}`, checker: { path: `checker/${checker}` } },
    files: files.map((name) => ({ name })),
    include: include.map((name) => ({ name })),
    handout: [],
  });
  expect(manifest).not.toContain(basename(w.root));
});
