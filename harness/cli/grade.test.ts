import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { unzipSync, zipSync } from "fflate";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { CLI, until, workspace } from "../testing/cli.ts";
import { gradeWith } from "../testing/grade.ts";
import { CHROMIUM, lacks } from "../testing/machine.ts";
import { casesOf } from "../testing/shipped.ts";

const CASES = {
  "c/sample/1.in": "1\n",
  "c/sample/1.out": "2\n",
  "c/secret/far.in": "73737\n",
  "c/secret/far.out": "147474\n",
};
const READ = 'const n = require("fs").readFileSync(0, "utf8");';
const RIGHT = `${READ} console.log(String(2 * n));`;
const HALF = 'console.log("2");';
/** Without a sandbox, these tests still run: their programs are our own. */
const SANDBOX = lacks("sandbox") ? ["--no-sandbox"] : [];

const grade = gradeWith({ sandbox: true, text: true });

describe("a class from a zip", () => {
  const files = {
    "=1+1_1_assignsubmission_file/a.js": RIGHT,
    "<img src=x onerror=alert(1)>_2_assignsubmission_file/<b>.js": 'console.log("<script>alert(1)</script>");',
    "João Conceição_3_assignsubmission_file/a.js": HALF,
    "Zé_4_assignsubmission_file/a.pdf": "",
    "Bia_5_assignsubmission_file/a.js": ") (",
    "Cópia_6_assignsubmission_file/outro.js": `\r\n${RIGHT.replace(" = ", "=")}\r\n`,
  };
  let [w, graded] = [];
  beforeAll(async () => {
    w = workspace({
      ...CASES,
      "turma.zip": zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))),
    });
    graded = await grade(w, ["--max-score", "15", "--excel"], { download: "turma.zip" });
  });

  test("gives everybody a row, and no zero to one who needs review", () => {
    expect(graded).toMatchObject({ exitCode: 1, version: 1, maxScore: 15, seed: 1 });
    expect(graded.by).toMatchObject({
      "joao-conceicao-3": {
        name: "João Conceição",
        id: "3",
        status: "graded",
        reason: null,
        verdict: "WA",
        score: 50,
        grade: 7.5,
        flags: [],
      },
      "ze-4": { status: "needs-review", reason: expect.stringContaining("a.pdf"), score: null, grade: null },
      "bia-5": { status: "graded", verdict: "CE", score: 0 },
      "copia-6": { score: 100, flags: ["same-source"], sameAs: ["1-1-1"] },
    });
  });

  test("has a grades.csv for a Portuguese Excel, in which a formula stays text", () => {
    expect(w.read("out/grades.csv")).toMatch(/^\ufeffkey;name;/);
    const rows = parse(w.read("out/grades.csv"), { delimiter: ";", bom: true, columns: true });
    expect(rows.find(({ id }) => id === "3").grade).toBe("7,5");
    expect(rows.find(({ id }) => id === "1").name).toBe("'=1+1");
  });

  test.skipIf(lacks("chromium"))("has pages that work offline in Chromium, sort, and keep markup as text", async () => {
    const browser = await chromium.launch({ executablePath: CHROMIUM });
    try {
      const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
      const surprises = [];
      page.on("dialog", () => surprises.push("dialog")).on("pageerror", (error) => surprises.push(error));
      page.on("console", (message) => surprises.push(message.text()));
      page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
      await page.goto(pathToFileURL(w.path("out/index.html")).href);
      expect(await page.locator("h2").allTextContents()).toEqual(
        expect.arrayContaining(["Needs review", "Grade distribution", "Hardest cases", "What to teach again"]),
      );
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
      for (const expected of [
        ["0", "0", "7.5", "15", "15", ""],
        ["15", "15", "7.5", "0", "0", ""],
      ]) {
        await page.getByRole("button", { name: "Grade" }).click();
        expect(await page.locator("#students td:nth-child(2)").allTextContents()).toEqual(expected);
      }
      await page.locator("#students").getByRole("link", { name: "<img src=x onerror=alert(1)>" }).click();
      for (const onward of ["What the student sees", undefined]) {
        expect(await page.locator("body").innerText()).toContain("<script>alert(1)</script>");
        expect([await page.locator("img, script").count(), surprises]).toEqual([0, []]);
        if (onward) await page.getByRole("link", { name: onward }).click();
      }
    } finally {
      await browser.close();
    }
  });
});

test.skipIf(lacks("sandbox"))(
  "feedback tells nothing of a hidden case, whatever the program does with it, until --show",
  async () => {
    const stash =
      'const fs = require("fs"); fs.appendFileSync("/tmp/seen", n); const all = fs.readFileSync("/tmp/seen", "utf8");';
    const w = workspace({
      "c/a-hidden.in": "73737\n",
      "c/a-hidden.out": "147474\n",
      "c/sample-1.in": "1\n",
      "c/sample-1.out": "2\n",
      "class/echo.js": `${READ} ${stash} console.log(all); console.error(all);`,
      "class/crash.js": `${READ} throw new Error(n);`,
    });
    const pages = () => ["echo", "crash"].map((key) => w.read(`out/feedback/${key}.html`));
    await grade(w);
    for (const page of pages())
      expect([page.includes("Case sample-1"), /73737|147474|a-hidden/.test(page)]).toEqual([true, false]);
    await grade(w, ["--show", "a-*"]);
    for (const page of pages()) expect(page).toContain("73737");
  },
);

test.skipIf(lacks("sandbox"))(
  "a student sees neither another's files nor the reports, and cannot spoil another's grade",
  async () => {
    const w = workspace({
      ...CASES,
      "class/rui.js": RIGHT,
      "class/killer.js": 'process.kill(process.ppid, "SIGKILL");',
    });
    const paths = JSON.stringify(["class/rui.js", "out", "c"].map(w.path));
    w.write({ "class/peek.js": `if (!${paths}.some(require("fs").existsSync)) { ${RIGHT} }` });
    expect((await grade(w)).by).toMatchObject({
      peek: { score: 100 },
      rui: { score: 100 },
      killer: { verdict: "RTE" },
    });
  },
);

test("grading again judges only what changed, keeps the overrides, and lists the scores that moved", async () => {
  const w = workspace({
    ...CASES,
    "class/ana.js": HALF,
    "class/bia/a.js": RIGHT,
    "class/bia/b.js": HALF,
    "class/rui.pdf": "",
    "class/gone.js": "",
  });
  expect((await grade(w, ["--max-score", "10"])).exitCode).toBe(1);
  w.write({
    "out/overrides.csv": "\ufeffstudent;entry;grade;note\r\nbia;a.js;;\r\nrui;;7,5;Entregue em papel\r\n",
    "out/feedback/mine.html": "mine",
  });
  rmSync(w.path("class/gone.js"));
  const second = await grade(w, ["--max-score", "10"]);
  expect(second).toMatchObject({
    exitCode: 0,
    by: { bia: { grade: 10 }, rui: { status: "graded", grade: 7.5, score: 75 } },
  });
  expect(second.stdout).toMatch(/0 programs judged now.*bia +bia +no score → 100/s);
  expect(readdirSync(w.path("out/feedback"))).toEqual(["ana.html", "bia.html", "mine.html", "rui.html"]);
  expect(w.read("out/feedback/rui.html")).toContain("Entregue em papel");

  w.write({
    "c/problem.json": '{ "groups": { "sample": { "points": 1, "visible": true }, "secret": { "points": 3 } } }',
  });
  expect((await grade(w, ["--max-score", "10"])).stdout).toMatch(/0 programs judged now.*ana +ana +50 → 25/s);
  w.write({ "c/secret/far.out": "2\n" });
  expect((await grade(w, ["--max-score", "10"])).by).toMatchObject({
    ana: { score: 100 },
    bia: { score: 25 },
    rui: { grade: 7.5 },
  });
});

test("after a kill the earlier reports are whole, and the same command carries on", async () => {
  const w = workspace({ ...CASES, "class/first.js": HALF });
  await grade(w);
  const before = w.read("out/results.json");
  w.write(Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`class/s${i}.js`, `${RIGHT} // ${i}`])));
  const harness = execa(process.execPath, [CLI, "grade", "./c", "class", "--out", "out", "--jobs", "1", ...SANDBOX], {
    cwd: w.root,
    reject: false,
  });
  // A stopped process would otherwise outlive a test that fails.
  onTestFinished(() => void harness.kill("SIGKILL"));
  const stored = () => readdirSync(w.path("out/.judge/results")).filter((name) => name.endsWith(".json")).length;
  await until(() => stored() > 2);
  harness.kill("SIGSTOP");
  expect((await grade(w)).stderr).toContain("is grading into out now");
  harness.kill("SIGKILL");
  await harness;
  expect(w.read("out/results.json")).toBe(before);
  const left = 13 - stored();
  expect(await grade(w, [], { text: false })).toMatchObject({ judged: left, students: { length: 13 } });
});

test("a folder with somebody else's files, or with another problem's grades, is left alone", async () => {
  const w = workspace({ ...CASES, "class/ana.js": RIGHT, "out/grades.csv": "mine" });
  expect(await grade(w)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("not from judge grade") });
  expect([readdirSync(w.path("out")), w.read("out/grades.csv")]).toEqual([["grades.csv"], "mine"]);
  rmSync(w.path("out/grades.csv"));
  await grade(w);
  expect((await grade(w, [], { problem: "./c/secret" })).stderr).toContain("holds the grades of c");
});

test("a missing toolchain gives no zero, and is tried again the next time", async () => {
  const w = workspace({ ...CASES, "class/ana.js": RIGHT, "class/rui.c": "int main() {}" });
  const broken = await grade(w, ["--no-sandbox"], { env: { PATH: "/nowhere" } });
  expect(broken).toMatchObject({
    exitCode: 2,
    by: {
      ana: { score: 100 },
      rui: { status: "judge-error", score: null, grade: null, reason: expect.stringContaining("gcc") },
    },
  });
  expect(readdirSync(w.path("out/.judge/results"))).toHaveLength(1);
});

test("--entry settles the program; an only program of another name is graded, unless it passes nothing", async () => {
  const w = workspace({
    ...CASES,
    "class/ana/lab.js": RIGHT,
    "class/ana/old.js": HALF,
    "class/bia/x.js": HALF,
    "class/rui/ex1.js": "1;",
  });
  expect((await grade(w, ["--entry", "lab.*"])).by).toMatchObject({
    ana: { score: 100 },
    bia: { score: 50 },
    rui: { status: "needs-review", reason: expect.stringContaining("--entry"), score: null },
  });
  expect(w.read("out/feedback/rui.html")).toContain("will look at what you sent.</p>");
});

test("a zero that another file could better goes to review, with both files named", async () => {
  const w = workspace({
    ...CASES,
    "class/ana.js": HALF,
    "class/bia/conferir.js": 'require("./lab");',
    "class/bia/lab.js": `if (require.main === module) ${HALF}`,
  });
  expect((await grade(w)).by.bia).toMatchObject({
    status: "needs-review",
    reason: "conferir.js passes nothing, but lab.js may be the program",
  });
});

test("each member of a Moodle team gets the team's mark, whoever has the team's number", async () => {
  const sheet = (a, b, c = a) =>
    `Identifier,Full name,Group,Grade,Maximum grade\nParticipant 11,Ana,Equipa A,${a},10\nParticipant 12,Bia,Equipa B,${b},10\nParticipant 13,Caio,Equipa A,${c},10\n`;
  const w = workspace({
    ...CASES,
    "book.csv": sheet("", ""),
    "class/Equipa A_12_assignsubmission_file/a.js": RIGHT,
    "class/Equipa B_13_assignsubmission_file/a.js": HALF,
  });
  expect((await grade(w, ["--gradebook", "book.csv"])).by["caio-13"]).toMatchObject({ score: 100, flags: [] });
  expect(w.read("out/gradebook.csv")).toBe(sheet(10, 5));
  w.write({ "out/overrides.csv": "student,grade\nCaio,70\nEquipa A,90\n" });
  await grade(w, ["--gradebook", "book.csv"]);
  expect(w.read("out/gradebook.csv")).toBe(sheet(9, 5, 7));
});

test("feedback.zip has one page for each Moodle team, under its group's id, with nothing of a single member's", async () => {
  const w = workspace({
    ...CASES,
    "book.csv": `Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)
Participant 11,Ana,Submitted - Extension granted until: 9 March 2026 10:00,D'Água & Cia,,10,4 March 2026 10:00
Participant 12,Bia,Submitted,D'Água & Cia,,10,4 March 2026 10:00
Participant 13,Caio,Submitted,Default group,,10,1 March 2026 10:00
Participant 14,Davi,No submission,Equipa B,,10,-`,
    "class/DÁgua amp; Cia_13_assignsubmission_file/main.js": RIGHT,
    "class/Default group_assignsubmission_file/a.js": HALF,
    "out/overrides.csv": "student,grade,note\nAna,77,Private.\nD'Água & Cia,,Shared.\nDavi,50,\n",
  });
  const { notes } = await grade(w, ["--gradebook", "book.csv", "--due", "2026-03-02"], { text: false });
  const pages = unzipSync(readFileSync(w.path("out/feedback.zip")));
  expect(Object.keys(pages)).toEqual(["D Água Cia_13_assignsubmission_file_/feedback.html"]);
  const text = Buffer.from(Object.values(pages)[0]).toString().split("</style>")[1];
  expect(text).toMatch(/<h1>D.+Água &amp; Cia<.*100 \/ 100.*whole team.*Shared/s);
  expect(text).not.toMatch(/Ana|Bia|Private|77|2026/);
  expect(notes).toContainEqual(expect.stringMatching(/hand out their pages from feedback\/: caio-13, davi-14$/));
});

/** Root reads any folder unless it gives up that right. Another user might not reach the checkout, or Node. */
const IS_ROOT = process.getuid?.() === 0;
const BOUND = IS_ROOT ? ["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search"] : [];
test.skipIf(process.platform === "win32" || (IS_ROOT && lacks("setpriv")))(
  "a folder that cannot be read sends only its student to review",
  async () => {
    const w = workspace({ ...CASES, "class/ana/a.js": RIGHT, "class/bia/a.js": RIGHT });
    chmodSync(w.path("class/bia"), 0);
    const [file, ...args] = [...BOUND, process.execPath, CLI, "grade", "./c", "class", "--out", "out", "--no-sandbox"];
    await execa(file, args, { cwd: w.root, reject: false });
    chmodSync(w.path("class/bia"), 0o755);
    expect(JSON.parse(w.read("out/results.json")).students).toMatchObject([
      { key: "ana", score: 100 },
      { key: "bia", status: "needs-review", reason: expect.stringContaining("bia cannot be read") },
    ]);
  },
);

test("a program that passes nothing gets no zero while a file that we cannot open may hold the work", async () => {
  const w = workspace({
    ...CASES,
    "class/ana/main.js": 'console.log("Olá");',
    "class/ana/trabalho.rar": "",
    "class/bia/main.js": HALF,
    "class/bia/trabalho.rar": "",
    ...Object.fromEntries(
      ["tar.xz", "tar.bz2", "novo", "pdf"].flatMap((kind) => [
        [`class/${kind}/main.js`, 'console.log("Olá");'],
        [`class/${kind}/trabalho.${kind}`, ""],
      ]),
    ),
  });
  expect((await grade(w)).by).toMatchObject({
    ana: { status: "needs-review", reason: "trabalho.rar cannot be opened, and main.js passes nothing" },
    "tar-xz": { status: "needs-review" },
    "tar-bz2": { status: "needs-review" },
    novo: { status: "needs-review" },
    pdf: { status: "graded", score: 0 },
    bia: { reason: "main.js does not pass everything, and trabalho.rar may hold a better program" },
  });
  w.write({ "out/overrides.csv": "student,entry\nana,main.js\n" });
  expect((await grade(w)).by.ana).toMatchObject({ status: "graded", score: 0 });
});

test("the summary gives the cause of each zero, and names an answer that lost its input", async () => {
  const w = workspace({
    ...CASES,
    "c/sample/2.out": "4\n",
    "c/a.out": "",
    "class/ana.js": `${RIGHT} process.exitCode = 1;`,
    "class/bia.js": ") (",
    "class/rui.js": HALF,
  });
  const { stdout } = await grade(w);
  expect(stdout).toMatch(
    /graded on 2 cases.*Scored 0.*\n +1× +RTE +The output was right.*\n +ana\n +1× +CE +SyntaxError[^\n]*\n +bia\n/s,
  );
  expect(stdout.match(/Note: .*/g)).toEqual(["Note: sample/2.out has no input, so it is not a case"]);
});

test("a gradebook gets the grades, zeros only when asked, and a list of the unmatched", async () => {
  const sheet = (ana, rui) =>
    `Student,ID,Section,Lab (1)\n    Points Possible,,,4.00\n"Sá, Ana",1,A,${ana}\n"Sá, Rui",2,A,${rui}\n"Sá, Zé",3,A,\n"Sá, Bia",4,A,EX\n`;
  const w = workspace({
    ...CASES,
    "book.csv": sheet("", ""),
    "class/saana_LATE_1_10_a.js": HALF,
    "class/saze_3_11_a.pdf": "",
    "class/outro_9_12_a.js": RIGHT,
  });
  const first = await grade(w, ["--gradebook", "book.csv"]);
  expect(first.stdout).toMatch(/Not found in the gradebook\n +outro-9/);
  expect(first.by).toMatchObject({
    "saana-1": { flags: ["late"], score: 50 },
    "sa-rui-2": { status: "no-submission", score: null },
  });
  expect(w.read("out/gradebook.csv")).toBe(sheet(2, ""));
  await grade(w, ["--gradebook", "book.csv", "--missing", "zero"]);
  expect([w.read("out/gradebook.csv"), w.read("book.csv")]).toEqual([sheet(2, 0), sheet("", "")]);
});

test("on a suite problem, hard-coded answers and a shipped solution are flagged, and feedback has a hint and a small input", async () => {
  const w = workspace();
  await w.judge(["new", "maior"]);
  const inputs = readdirSync(w.path("fixtures/maior"), { recursive: true }).filter((file) => file.endsWith(".in"));
  const table = Object.fromEntries(
    inputs.map((file) => [file, file.replace(/in$/, "out")].map((name) => w.read(`fixtures/maior/${name}`))),
  );
  w.write({
    "class/table.js": `${READ} console.log(${JSON.stringify(table)}[n]);`,
    "class/copy.js": w.read("problems/maior/submissions/wrong/starts-at-zero.js"),
    "class/honest.js": `${READ} console.log(String(Math.max(...n.split("\\n")[1].split(" "))));`,
  });
  expect((await grade(w, [], { problem: "maior" })).by).toMatchObject({
    table: { score: 100, flags: ["hard-coded"] },
    copy: { score: 85, flags: ["shipped-solution"] },
    honest: { score: 100, flags: [] },
  });
  expect(w.read("out/feedback/copy.html")).toMatch(
    /you start from 0.*A small input that your program fails.*<pre>\n1\n-1<\/pre>/s,
  );
});

test.skipIf(lacks("Python", "C"))("the made-up class gets the grades that the README shows", async () => {
  const results = await grade(casesOf("rock-paper-scissors"), ["--max-score", "10", "--no-diagnosis"], {
    download: join(PACKAGE_ROOT, "harness/sample/turma"),
  });
  expect(results.students.map(({ grade }) => grade)).toEqual([10, 9, 0, 8, 7.9, 6.02, null, 10, 0, 7.9]);
});
