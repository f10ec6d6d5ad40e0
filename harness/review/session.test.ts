// What `judge review` leaves in the folder, whatever else changes it meanwhile.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { until, workspace } from "../testing/cli.ts";
import { gradeWith } from "../testing/grade.ts";
import { startReview } from "../testing/review.ts";

const folderOf = (name, id) => `class/${name}_${id}_assignsubmission_file`;
const [ANA, BIA, RUI] = ["ana-1", "bia-2", "rui-3"];
const FILES = {
  "c/1.in": "",
  "c/1.out": "1\n",
  "c/problem.json": '{ "manual": 50 }',
  [`${folderOf("Ana", 1)}/p.js`]: "// Ana\nconsole.log(1);\n",
  [`${folderOf("Bia", 2)}/p.js`]: "// Bia\nconsole.log(null.x);\n",
  [`${folderOf("Rui", 3)}/a.js`]: "console.log(1);\n",
  [`${folderOf("Rui", 3)}/b.js`]: "console.log(2);\n",
  "sheet.csv": `Identifier,Full name,Grade,Maximum grade,Feedback comments\n${["Ana", "Bia", "Rui"].map((name, index) => `Participant ${index + 1},${name},,10,\n`).join("")}`,
};
const grade = gradeWith({}, ["--max-score", "10", "--gradebook", "sheet.csv"]);

async function reviewed() {
  const w = workspace(FILES);
  await grade(w);
  const review = await startReview(w);
  onTestFinished(() => review.stop());
  const on = async (student) => ({ student, exercise: "c", source: await review.sourceOf(student, "c") });
  return { w, review, on, csv: () => w.read("out/grades.csv") };
}

test("property: after any decisions, the files to upload are those of a fresh grading", async () => {
  const { w, review, on } = await reviewed();
  const student = fc.constantFrom(ANA, BIA, RUI);
  const comment = { text: fc.constantFrom("Good.", "Mau; já viu?"), points: fc.constantFrom("", "-1", "+0,5") };
  const cells = fc.constantFrom(
    { grade: "7" },
    { adjust: "-2" },
    { note: "=Ok" },
    { entry: "a.js" },
    { entry: "b.js" },
  );
  const change = fc.oneof(
    fc.tuple(fc.constant("override"), student, cells),
    fc.tuple(fc.constant("comment"), student, fc.record({ ...comment, line: fc.constantFrom("", "1") })),
    fc.tuple(fc.constant("manual"), student, fc.record({ percent: fc.constantFrom("0", "80") })),
    fc.tuple(fc.constantFrom("markTheRest", "unmarkTheRest"), student, fc.constant({ percent: "100" })),
    fc.tuple(fc.constant("by hand"), student, fc.constantFrom("", "3")),
  );
  const uploads = (out) =>
    ["grades.csv", "gradebook.csv", "feedback.zip"]
      .map((name) => w.path(`${out}/${name}`))
      .map((path) => existsSync(path) && readFileSync(path, "latin1"));
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(change, { minLength: 4, maxLength: 8 }), async (changes) => {
    for (const [action, key, fields] of changes) {
      if (action === "by hand") w.write({ "out/overrides.csv": `student,grade\n${key},${fields}\n` });
      else await review.save(action, { ...(action === "override" ? { student: key } : await on(key)), ...fields });
    }
    await review.get("grades.csv");
    const kept = ["overrides.csv", "marks.json"].filter((name) => existsSync(w.path(`out/${name}`)));
    rmSync(w.path("fresh"), { recursive: true, force: true });
    w.write(Object.fromEntries(kept.map((name) => [`fresh/${name}`, w.read(`out/${name}`)])));
    await grade(w, [], { out: "fresh" });
    expect(uploads("out")).toEqual(uploads("fresh"));
    seen.add(w.read("out/grades.csv"));
  });
  await fc.assert(property, { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 40), endOnFailure: true });
  expect(seen.size).toBeGreaterThan(2);
});

test("marks on a source that has changed are stale: kept, shown with their old line, and awaiting the teacher", async () => {
  const { w, review, on } = await reviewed();
  const before = await on(ANA);
  await review.save("manual", { ...before, percent: "100" });
  await review.save("comment", { ...before, line: "2", text: "Name this number.", points: "-1" });
  expect((await grade(w)).by[ANA].grade).toBe(9);

  w.write({ [`${folderOf("Ana", 1)}/p.js`]: "\n// Ana\nconsole.log(1);\n" });
  const { by, notes } = await grade(w);
  expect(by[ANA]).toMatchObject({ status: "needs-review", grade: null, comments: [{ line: 2, stale: true }] });
  expect(notes).toContainEqual(expect.stringMatching(/keep or remove each comment.*ana-1/));
  expect(await review.get(`review/${ANA}.html`)).toMatch(/p\.js:2.*<mark class="part">console\.log\(1\);<.*Stale/s);
  expect(await review.save("comment", { ...before, text: "On the old page." })).toMatchObject({ status: 409 });

  expect(await review.get(`review/${ANA}.html`)).toMatch(
    /data-action="keepUse"(?:(?!<\/form>).)*name="line" value="3"/s,
  );
  const [{ id }] = JSON.parse(w.read("out/marks.json")).uses;
  await review.save("keepUse", { ...(await on(ANA)), id, line: "3" });
  await review.save("manual", { ...(await on(ANA)), percent: "100" }, { percent: "100" });
  expect((await grade(w)).by[ANA]).toMatchObject({ grade: 9, comments: [{ line: 3, stale: false }] });
});

test("a decision made while a grading has the folder is saved, and reaches the files afterwards", async () => {
  const { w, review, csv } = await reviewed();
  const waiting = `const fs = require("fs"); fs.writeFileSync(${JSON.stringify(w.path("started"))}, "");
const timer = setInterval(() => fs.existsSync(${JSON.stringify(w.path("go"))}) && clearInterval(timer), 20);`;
  w.write({ [`${folderOf("Bia", 2)}/p.js`]: waiting });
  const running = grade(w, ["--time-limit", "30"]);
  await until(() => existsSync(w.path("started")));
  expect(await review.save("override", { student: ANA, grade: "6" })).toMatchObject({ status: 200 });
  expect(await review.get(`review/${ANA}.html`)).toMatch(/may be out of date: process \d+ is grading.*6 \/ 10/s);
  w.write({ go: "" });
  expect((await running).by[ANA].grade).toBe(6);
  await review.save("override", { student: BIA, grade: "2" });
  expect(csv()).toMatch(/ana-1,Ana,1,graded,60,6,.*\nbia-2,Bia,2,graded,20,2,/);
});

test("a request needs the secret and this machine's name, and gets nothing but the grading's pages", async () => {
  const { w, review } = await reviewed();
  const { hostname, port, pathname } = new URL(review.root);
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      request({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode)).end(),
    );
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf(`${pathname}grades.csv`)).toBe(200);
  for (const path of ["/", "/grades.csv", `${pathname.slice(0, -2)}/grades.csv`])
    expect(await statusOf(path)).toBe(403);
  for (const headers of [{ host: `other.example:${port}` }, { origin: "null" }]) {
    expect(await statusOf(`${pathname}grades.csv`, headers)).toBe(403);
  }
  for (const path of ["../sheet.csv", "..%2fsheet.csv", ".judge/class.json", w.path("sheet.csv")]) {
    expect(await statusOf(pathname + path)).toBe(404);
  }
});

test("a damaged marks.json is named and never replaced, and a disk that refuses a save says so", async () => {
  const { w, review, on } = await reviewed();
  const mark = { ...(await on(ANA)), percent: "1%" };
  w.write({ "out/marks.json": '{ "version": 1, "comments": [' });
  expect(await review.save("manual", mark)).toMatchObject({
    status: 400,
    text: expect.stringContaining("marks.json cannot be read"),
  });
  expect(await grade(w)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("marks.json cannot be read") });
  expect(w.read("out/marks.json")).toBe('{ "version": 1, "comments": [');
  rmSync(w.path("out/marks.json"));
  mkdirSync(w.path("out/marks.json"));
  expect(await review.save("manual", mark)).toMatchObject({
    status: 400,
    text: expect.stringMatching(/cannot write .*marks\.json/),
  });
});

test("a folder that holds no grading is refused", async () => {
  expect(await workspace().judge(["review", "out"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("holds no grading"),
  });
});
