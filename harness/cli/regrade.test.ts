import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const program = (expression) => `const n = Number(require("fs").readFileSync(0)); console.log(String(${expression}));`;
const CASES = { "c/a/1.in": "1\n", "c/a/1.out": "2\n", "c/b/1.in": "3\n", "c/b/1.out": "6\n" };
const FILES = {
  ...CASES,
  "class/ana.js": program("2 * n"),
  "class/bia/main.js": program("n + 1"),
  "class/bia/old.js": program("n + 7"),
};
/** Chooses the better of Bia's two programs. */
const ENTRY = ["--entry", "main.*"];
const ACCEPT_ALL = "#!/bin/sh\nexit 0\n";
const worksheet = (...rows) => ["Identifier,Full name,Status,Grade,Maximum Grade", ...rows, ""].join("\n");

/** Runs `judge regrade`. `loaded` tells whether the judged class was loaded, since judging replaces its file. */
async function regrade(w, args = [], { out = "out", ...options } = {}) {
  const written = () => statSync(w.path(`${out}/.judge/class.json`), { bigint: true, throwIfNoEntry: false })?.mtimeNs;
  const before = written();
  const ran = await w.judge(["regrade", w.path(out), "--json", ...args], options);
  const json = JSON.parse(ran.stdout || "{}");
  return { ...json, ...ran, grades: json.students?.map((each) => each.grade), loaded: written() === before };
}

async function graded(files, args = [], options = {}) {
  const w = workspace(files);
  expect((await grade(w, [...(files["class/bia/old.js"] ? ENTRY : []), ...args], options)).stderr).toBe("");
  return w;
}

let usualGrading = null;

/** A copy of `FILES` and of their one grading. */
async function copyOfGraded() {
  usualGrading ??= graded(FILES);
  const w = workspace();
  cpSync((await usualGrading).root, w.root, { recursive: true });
  return w;
}

/** The bytes of every file that a grading publishes. */
function published(w, out) {
  return Object.fromEntries(
    filesUnder(w.path(out)).map((name) => [name, readFileSync(w.path(`${out}/${name}`), "latin1")]),
  );
}

/** Grades into a new folder. It gets the overrides, and the programs' own results, whose timings no two runs share. */
async function gradeAfresh(w, args, options) {
  rmSync(w.path("fresh"), { recursive: true, force: true });
  for (const name of ["overrides.csv", ".judge/results"]) {
    cpSync(w.path(`out/${name}`), w.path(`fresh/${name}`), { recursive: true });
  }
  await grade(w, args, { ...options, out: "fresh" });
  return published(w, "fresh");
}

describe("the stored command", () => {
  test("is repeated from anywhere after the folders have moved together, and shown first", async () => {
    const files = { ...FILES, check: ACCEPT_ALL, "sheet.csv": worksheet("Participant 1,Ana,,,5") };
    const w = await graded(files, [
      "--max-score",
      "10",
      "--checker",
      "check",
      "--gradebook",
      "sheet.csv",
      "--locale=pt",
    ]);
    mkdirSync(w.path("moved"));
    for (const name of ["c", "class", "out", "check", "sheet.csv"]) renameSync(w.path(name), w.path(`moved/${name}`));
    rmSync(w.path("moved/out/gradebook.csv"));
    symlinkSync(w.path("moved/out"), w.path("link"));

    expect(await regrade(w, [], { out: "link", cwd: workspace().root })).toMatchObject({
      exitCode: 0,
      grades: [10, 10],
    });
    expect(w.read("moved/out/gradebook.csv")).toBe(worksheet("Participant 1,Ana,,5,5"));
    expect((await regrade(w, ["--locale", "en"], { out: "moved/out" })).stderr.split("\n")).toEqual([
      "Grading again with: judge grade ./moved/c ./moved/class --out moved/out --checker moved/check --max-score 10 " +
        "--entry 'main.*' --gradebook moved/sheet.csv --no-sandbox --locale en",
      "There is no sandbox, so students' code runs with all your rights. --sandbox turns it on.",
    ]);
  });

  test("takes up the options given to regrade, apart from those about one call", async () => {
    const w = await graded(FILES, ["--max-score", "10", "--ignore", "main.js", "--locale", "pt"]);
    expect(await regrade(w)).toMatchObject({ grades: [10, null], stderr: expect.stringMatching(/^Nova avaliação/) });
    const given = ["--max-score", "100", "--ignore", "old.js", "--rejudge"];
    expect(await regrade(w, given)).toMatchObject({ grades: [100, 50], judged: 2 });
    expect(await regrade(w)).toMatchObject({ grades: [100, 50], judged: 0, loaded: true });
    expect(await regrade(w, ["--student", "ana"])).toMatchObject({ grades: [100], judged: 1 });
  });

  test("stays as it was when regrade is refused", async () => {
    const w = await copyOfGraded();
    expect(await regrade(w, ["--max-score", "10", "--checker", "nowhere"])).toMatchObject({ exitCode: 2 });
    expect(await regrade(w, ["--max-score", "10", "--student", "nobody"])).toMatchObject({ exitCode: 2 });
    expect(await regrade(w)).toMatchObject({ grades: [100, 50] });
  });

  test.skipIf(lacks("sandbox"))("loses its --no-sandbox to --sandbox", async () => {
    const w = await copyOfGraded();
    expect(await regrade(w, ["--sandbox"])).toMatchObject({ sandboxed: true, judged: 3 });
    expect(await regrade(w)).toMatchObject({ sandboxed: true, stderr: expect.not.stringContaining("sandbox") });
  });

  test("names the same suite's problem, whichever suite is the current folder", async () => {
    const suite = (answer) => ({
      "problems/p/problem.json": "{}",
      "fixtures/p/1.in": "1\n",
      "fixtures/p/1.out": answer,
    });
    const w = await graded({ ...suite("2\n"), "class/ana.js": program("2 * n") }, [], { problem: "p" });
    expect(await regrade(w, [], { cwd: workspace(suite("3\n")).root })).toMatchObject({ grades: [100], loaded: true });
  });

  test.each([
    ["a release's", { command: undefined }, "was graded by a version that stored no options; run judge grade"],
    ["a newer", { version: 2 }, "was written by a newer version"],
    ["a damaged", { command: { problem: 1 } }, "has damaged options"],
    ["a wrong value in a", { options: ["--max-score", "ten"] }, "cannot be used: option '--max-score <n>'"],
    ["an unknown option in a", { options: ["--colour"] }, "--colour is not expected"],
    ["another folder in a", { options: ["--out", "elsewhere"] }, "--out is not expected"],
  ])("%s manifest is refused", async (_, { options, ...fields }, reason) => {
    const command = { problem: "../c", download: "../class", options };
    const w = workspace({ ...FILES, "out/.judge/grading.json": JSON.stringify({ version: 1, command, ...fields }) });
    expect(await regrade(w)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(reason) });
    expect(readdirSync(w.path("out"))).toEqual([".judge"]);
  });

  test("a folder with no grading is refused, and a release's is regraded once grade has run on it", async () => {
    const w = workspace(FILES);
    expect(await regrade(w)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("holds no grading") });
    w.write({ "out/.judge/grading.json": '{ "version": 1, "problem": "c" }' });
    await grade(w, ENTRY);
    expect(await regrade(w)).toMatchObject({ grades: [100, 50], loaded: true });
  });
});

describe("the judged class", () => {
  test("is loaded in a copy of its folders", async () => {
    expect(await regrade(await copyOfGraded())).toMatchObject({ loaded: true, judged: 0, grades: [100, 50] });
  });

  test("is loaded after any decision but an entry, and gives the bytes of a fresh grading", async () => {
    const padding = Array.from({ length: 30 }, (_, n) => `const v${n} = ${n} ${"+-*/"[n % 4]} Math.abs(${n + 7});`);
    const long = (name) => `${padding.join("\n")}\n${program("n === 100 ? 0 : 2 * n")} // ${name}`;
    const sent = (who, name, text) => ({ [`class/${who}_assignsubmission_file/${name}`]: text });
    const args = [...ENTRY, "--probe", "5", "--gradebook", "sheet.csv", "--show", "a/1"];
    const w = await graded(
      {
        ...CASES,
        "c/problem.json": '{ "solution": "ref", "generator": "gen" }',
        "c/ref": "#!/bin/sh\nread n; echo $((2 * n))\n",
        "c/gen": "#!/bin/sh\necho $((101 - $2))\n",
        "sheet.csv": worksheet(...["Ana", "Bia", "Eva", "Rui"].map((name, n) => `Participant ${n + 1},${name},,,10`)),
        ...sent("Ana_1", "lab.js", long("Ana")),
        ...sent("Bia_2", "lab.js", long("Bia")),
        ...sent("Rui_4", "main.js", program("0")),
        ...sent("Rui_4", "other.js", program("n + 1")),
      },
      args,
    );
    w.write({ "out/overrides.csv": "student,grade,note,adjust\nrui,7,Seen.,\nbia,,,-1\n" });
    const changes = ["--max-score", "20", "--excel", "--missing", "zero", "--due", "2026-03-02", "--locale", "pt"];
    const again = await regrade(w, changes);
    expect(again).toMatchObject({ loaded: true, grades: [20, 19, null, 7], similar: [{}], exposing: [{}] });
    const files = published(w, "out");
    expect(Object.keys(files)).toEqual(expect.arrayContaining(["feedback.zip", again.exposing[0].file]));
    expect(files).toEqual(await gradeAfresh(w, [...args, ...changes]));
  });

  test("keeps the score of each candidate that was tried", async () => {
    const w = await graded(
      { ...CASES, "class/rui/main.js": program("0"), "class/rui/other.js": program("n + 1") },
      ENTRY,
    );
    const [{ exercises }] = JSON.parse(w.read("out/.judge/class.json")).value.judged.students;
    const candidates = [
      { label: expect.stringContaining("main.js"), score: 0 },
      { label: expect.stringContaining("other.js"), score: 50 },
    ];
    expect(exercises).toMatchObject([{ status: "needs-review", candidates }]);
  });

  const settings = (more) => ({ "c/problem.json": JSON.stringify(more) });
  test.each([
    ["an answer", { "c/b/1.out": "4\n" }, [], [50, 100]],
    ["a new case", { "c/b/2.in": "1\n", "c/b/2.out": "2\n" }, [], [100, 66.67]],
    ["the groups' points", settings({ groups: { a: { points: 3 }, b: { points: 1 } } }), [], [100, 75]],
    ["a setting", { ...settings({ checker: "check" }), "c/check": ACCEPT_ALL }, [], [100, 100]],
    ["a program, but not its size", { "class/ana.js": program("1 + n") }, [], [50, 50]],
    ["the class", { "class/rui.js": program("n + 3") }, [], [100, 50, 50]],
    ["an entry", { "out/overrides.csv": "student,entry\nbia,old.js\n" }, [], [100, 0]],
    ["--entry", {}, ["--entry", "old.*"], [100, null]],
    ["--ignore", {}, ["--ignore", "main.js"], [100, null]],
    ["--checker", { check: ACCEPT_ALL }, ["--checker", "check"], [100, 100]],
    [
      "--gradebook",
      { "g.csv": worksheet("Participant 1,Ana,,,5", "Participant 2,Eva,,,5") },
      ["--gradebook", "g.csv"],
      [100, 50, null],
    ],
    ["--time-limit", {}, ["--time-limit", "5"], [100, 50]],
    ["--show", {}, ["--show", "b/1"], [100, 50]],
    ["--seed", {}, ["--seed", "2"], [100, 50]],
    ["--no-diagnosis", {}, ["--no-diagnosis"], [100, 50]],
  ])("is judged again after a change to %s", async (_, files, args, grades) => {
    const w = await copyOfGraded();
    w.write(files);
    expect(await regrade(w, args)).toMatchObject({ loaded: false, grades });
    expect(await regrade(w)).toMatchObject({ loaded: true, grades });
  });

  test("is judged again after a change to the reference, the hand-out or --probe", async () => {
    const gen = "#!/bin/sh\necho $2\n";
    const problem = { solution: "ref.js", handout: ["start.js"] };
    const w = await graded({ ...FILES, ...settings(problem), "c/ref.js": program("n * 2"), "c/start.js": "", gen });
    w.write({ "c/ref.js": FILES["class/ana.js"] });
    expect((await regrade(w)).students[0].flags).toEqual(["shipped-solution"]);
    w.write({ "c/start.js": "// Write here." });
    expect(await regrade(w)).toMatchObject({ loaded: false, judged: 0 });
    await regrade(w, ["--generator", "gen"]);
    expect(await regrade(w, ["--probe", "2"])).toMatchObject({ loaded: false, exposing: [] });
  });

  test("is judged again after a change to an exercise's entry, but not to its points", async () => {
    const lab = (a, b) => ({ "c/assignment.json": JSON.stringify({ exercises: { a, b } }) });
    const uploads = {
      "class/ana/a.js": program("2"),
      "class/ana/twice.js": program("6"),
      "class/bia/a.js": program("2"),
    };
    const w = await graded({ ...CASES, ...lab({}, {}), ...uploads });
    w.write(lab({ points: 3 }, {}));
    expect(await regrade(w)).toMatchObject({ loaded: true, grades: [null, 75] });
    w.write({ "out/overrides.csv": "student,entry\nana,none\n" });
    expect(await regrade(w)).toMatchObject({ loaded: false, grades: [75, 75] });
    w.write(lab({ points: 3 }, { entry: "twice.*" }));
    expect(await regrade(w)).toMatchObject({ loaded: false, grades: [100, 75] });
  });

  test("is judged again after a zip is replaced by one of the same size", async () => {
    const zip = (factor) => ({
      "class.zip": zipSync({ "ana.js": Buffer.from(program(`${factor} * n`)) }, { level: 0 }),
    });
    const w = await graded({ ...CASES, ...zip(2) }, [], { download: "class.zip" });
    expect(await regrade(w)).toMatchObject({ loaded: true, grades: [100] });
    w.write(zip(3));
    expect(await regrade(w)).toMatchObject({ loaded: false, grades: [0] });
  });

  test("is judged again after a toolchain is replaced", async () => {
    const interpreter = (factor) => ({ tool: `#!/bin/sh\nread n; echo $((${factor} * n))\n` });
    const w = workspace({ ...CASES, ...interpreter(2), "class/ana.own": "twice" });
    w.write(settings({ languages: { own: { extensions: [".own"], run: `${w.path("tool")} {entry}` } } }));
    await grade(w);
    expect(await regrade(w)).toMatchObject({ loaded: true, grades: [100] });
    w.write(interpreter(33));
    expect(await regrade(w)).toMatchObject({ loaded: false, grades: [0] });
  });

  test.skipIf(lacks("limits"))("is judged again under another launcher", async () => {
    const w = await copyOfGraded();
    expect(await regrade(w, [], { env: { JUDGE_LAUNCHER: "plain" } })).toMatchObject({ loaded: false, judged: 3 });
  });

  test("is judged again by a harness with other code", async () => {
    const w = await copyOfGraded();
    const copy = workspace();
    for (const name of ["package.json", "harness"])
      cpSync(`${PACKAGE_ROOT}/${name}`, copy.path(name), { recursive: true });
    for (const name of ["node_modules", "problems", "fixtures"])
      symlinkSync(`${PACKAGE_ROOT}/${name}`, copy.path(name));
    const withCopy = { ...w, judge: (args) => execa(process.execPath, [copy.path("harness/dist/cli.cjs"), ...args]) };
    expect(await regrade(withCopy)).toMatchObject({ loaded: true });
    copy.write({ "harness/judge/score.ts": `${copy.read("harness/judge/score.ts")}\n` });
    expect(await regrade(withCopy)).toMatchObject({ loaded: false, judged: 3 });
  });

  test.each([
    ["the program", { "class/rui.js": program("7") }, "judge-error"],
    ["a second candidate", { "class/rui/main.js": program("0"), "class/rui/other.js": program("7") }, "needs-review"],
  ])("is judged again after a judge error on %s", async (_, upload, status) => {
    const w = workspace({ ...CASES, ...upload });
    const mended = w.path("mended");
    w.write({ "tools/check": `#!/bin/sh\ngrep -q 7 "$2" || exit 1\n[ -e ${mended} ] || exit 3\n` });
    expect((await grade(w, [...ENTRY, "--checker", "tools/check"])).by.rui.status).toBe(status);
    w.write({ mended: "" });
    expect(await regrade(w)).toMatchObject({ loaded: false, judged: 1 });
    expect(await regrade(w)).toMatchObject({ loaded: true });
  });

  test("is judged again if it is damaged, or if a program's own result is lost", async () => {
    const w = await copyOfGraded();
    w.write({ "out/.judge/class.json": w.read("out/.judge/class.json").replaceAll('"score":50', '"score":90') });
    expect(await regrade(w)).toMatchObject({ loaded: false, judged: 0, grades: [100, 50] });
    rmSync(w.path(`out/.judge/results/${readdirSync(w.path("out/.judge/results"))[0]}`));
    expect(await regrade(w)).toMatchObject({ loaded: false, judged: 1, grades: [100, 50] });
  });
});

describe("an appeal changes nobody else", () => {
  const refusal = (text) => ({ exitCode: 2, stderr: expect.stringContaining(text) });

  test("under other options it is refused with the right command, and with a wider edit until the class is graded", async () => {
    const w = await graded({ ...FILES, "class/rui.js": program("2 * n") }, ["--max-score", "10"]);
    const before = published(w, "out");
    expect(await grade(w, [...ENTRY, "--student", "ana"])).toMatchObject(refusal("judge regrade out --student ana"));
    w.write({ "out/overrides.csv": "student,grade\nana,7\nbia,9\n" });
    expect(await regrade(w, ["--student", "ana"])).toMatchObject(refusal("would also change the grade of bia;"));
    expect(published(w, "out")).toEqual({ ...before, "overrides.csv": w.read("out/overrides.csv") });
    w.write({ "out/overrides.csv": "student,grade\nana,7\n" });
    expect(await regrade(w, ["--student", "ana"])).toMatchObject({ exitCode: 0, grades: [7] });
  });

  test("a student with the same program is not moved by a decision that waits", async () => {
    const w = await graded({ ...CASES, "class/ana.js": program("2 * n"), "class/gil.js": program("2 * n") });
    w.write({ "out/overrides.csv": "student,grade\ngil,2\n" });
    expect(await regrade(w, ["--student", "ana"])).toMatchObject(refusal("would also change the grade of gil;"));
  });

  test("in a folder that stored no options, a wrong scale is refused and not stored", async () => {
    const w = await graded(FILES, ["--max-score", "10"]);
    const { command: _, ...manifest } = JSON.parse(w.read("out/.judge/grading.json"));
    w.write({ "out/.judge/grading.json": JSON.stringify(manifest) });
    expect(await grade(w, [...ENTRY, "--student", "ana"])).toMatchObject(refusal("which was --max-score 10"));
    expect(JSON.parse(w.read("out/.judge/grading.json"))).toEqual(manifest);
  });
});
