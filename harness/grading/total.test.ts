import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { NO_MARKS } from "./marks-file.ts";
import { applyDecisions } from "./total.ts";

const DUE = "2026-03-02 23:59";
const NONE = { sameSource: [], similar: [], tooShort: [] };
const NO_COPIES = { exercises: [NONE, NONE], pairs: [], groups: [] };

const program = (score, more = {}) => ({ score, assessment: { result: {}, sourceHash: "hash", ...more } });
const scored = (score, more) => ({ status: "graded", reason: null, candidates: [program(score, more)], chosen: 0 });
const unjudged = (status, code) => ({ status, reason: { code }, candidates: [] });
const NOT_SENT = unjudged("no-submission", "not-sent");
const NO_FILE = unjudged("no-submission", "no-file");
const IN_DOUBT = { ...unjudged("needs-review", "other-program"), candidates: [program(0), program(50)], chosen: 0 };
const BROKEN = unjudged("judge-error", "no-toolchain");

/** A number stands for an exercise that was graded with that score. */
const student = (key, exercises, { late = false, ...times } = {}) => ({
  key,
  late,
  times,
  exercises: exercises.map((each) => (typeof each === "number" ? scored(each) : each)),
});
const judgedClass = (students, copies = NO_COPIES) => ({
  students,
  exercises: [{}, {}],
  copies,
});
const decisions = (overrides, { points = [1, 3], maxScore = 20, ...more } = {}) => ({
  assignment: {
    exercises: points.map((each, index) => ({ name: `ex${index + 1}`, points: each, problem: { settings: {} } })),
    ...more,
  },
  marks: NO_MARKS,
  maxScore,
  overrides: new Map(Object.entries(overrides)),
});
const inExercise = (name, override) => ({ exercises: new Map([[name, override]]) });

/** The result of Ana, in a lab where ex1 is worth 1 point, ex2 is worth 3, and grades are out of 20. */
function ana(exercises, { overrides = {}, settings, ...upload } = {}) {
  const judged = judgedClass([student("ana", exercises, upload)]);
  return applyDecisions(judged, decisions({ ana: overrides }, settings)).students[0];
}

describe("the total", () => {
  test("weighs each exercise by its points, and is scaled to the maximum", () => {
    expect(ana([100, 50])).toMatchObject({ status: "graded", earned: 62.5, score: 62.5, grade: 12.5, flags: [] });
  });

  test("counts an exercise that was not sent as 0", () => {
    expect(ana([NOT_SENT, 50])).toMatchObject({ status: "graded", reason: null, score: 37.5 });
  });

  test("is the maximum only with full marks in every exercise that has points", () => {
    expect(ana([99.99, 100])).toMatchObject({ score: 99.99, grade: 19.99 });
    expect(ana([0, 100], { settings: { points: [0, 1] } })).toMatchObject({ score: 100, grade: 20 });
  });

  test("is withheld while an exercise awaits review, which the reason names", () => {
    const reason = { code: "in-exercises", causes: [{ names: ["ex2"], reason: IN_DOUBT.reason }] };
    const result = ana([100, IN_DOUBT]);
    expect(result).toMatchObject({ status: "needs-review", reason, score: null, grade: null });
    expect(result.exercises[1]).toMatchObject({ score: null, assessment: undefined, sourceHash: "hash" });
  });

  test("is withheld for a judge error before a review, and one reason for all exercises is given once", () => {
    expect(ana([IN_DOUBT, BROKEN]).status).toBe("judge-error");
    expect(ana([BROKEN, BROKEN]).reason).toEqual(BROKEN.reason);
  });

  test("does not exist for a student who sent nothing", () => {
    expect(ana([NO_FILE, NO_FILE])).toMatchObject({ status: "no-submission", reason: NO_FILE.reason, grade: null });
  });
});

describe("lateness", () => {
  const settings = { due: DUE, latePenalty: 10 };

  test.each([
    ["2026-03-02 23:59:59", 0, 12],
    ["2026-03-03 00:04", 1, 10.8],
    ["2026-03-03 23:59", 1, 10.8],
    ["2026-03-04 00:00", 2, 9.6],
    ["2026-04-01 12:00", 30, 0],
  ])("work sent at %s is %i days late, and its 12 becomes %d", (sentAt, days, grade) => {
    const flags = days > 0 ? ["late"] : [];
    expect(ana([60, 60], { settings, sentAt })).toMatchObject({ earned: 60, lateness: { days }, grade, flags });
  });

  test.each([
    ["a number of days", { overrides: { extension: 2 } }, 1],
    ["a time", { overrides: { extension: "2026-03-05 12:00" } }, 0],
    ["one from the site", { ownDue: "2026-03-03 23:59" }, 2],
    ["one from the site that ends before the due time", { ownDue: "2026-03-01 23:59" }, 3],
    ["days on top of the site's", { overrides: { extension: 1 }, ownDue: "2026-03-03 23:59" }, 1],
    ["a time before the site's", { overrides: { extension: "2026-03-03 12:00" }, ownDue: "2026-03-09 23:59" }, 0],
  ])("an extension may be %s", (_, extension, days) => {
    expect(ana([100, 100], { settings, sentAt: "2026-03-05 10:00", ...extension }).lateness.days).toBe(days);
  });

  test("that rests on a time which cannot be read leaves the grade to the teacher", () => {
    const unreadDue = { settings, sentAt: "2026-03-05 10:00", unreadDue: "09/03" };
    const waits = (code) => ({ status: "needs-review", reason: { code, text: "09/03" }, grade: null, penalty: 0 });
    const gradeWith = (more) => ana([100, 100], { ...unreadDue, ...more }).grade;
    expect(ana([100, 100], unreadDue)).toMatchObject(waits("unread-due-time"));
    expect(ana([100, 100], { settings, unreadSentAt: "09/03" })).toMatchObject(waits("unread-sent-time"));
    const decided = [{ extension: 1 }, { extension: 3 }, { extension: "2026-03-04 23:59" }, { grade: 7 }];
    expect(decided.map((overrides) => gradeWith({ overrides }))).toEqual([null, 20, 18, 7]);
    expect([gradeWith({ sentAt: DUE }), gradeWith({ settings: { due: DUE } })]).toEqual([20, 20]);
  });

  test("with no time of sending, the site's mark raises the flag and costs nothing", () => {
    expect(ana([100, 100], { settings, late: true })).toMatchObject({ lateness: null, grade: 20, flags: ["late"] });
    expect(ana([100, 100], { settings, late: true, sentAt: DUE }).flags).toEqual([]);
  });
});

describe("an override", () => {
  const late = { settings: { due: DUE, latePenalty: 10 }, sentAt: "2026-03-03 10:00" };

  test("of the whole grade is final, even for late work that awaits review", () => {
    expect(ana([100, IN_DOUBT], { ...late, overrides: { grade: 15, note: "On paper." } })).toMatchObject({
      status: "graded",
      score: 75,
      grade: 15,
      penalty: 0,
      isGiven: true,
      note: "On paper.",
      flags: ["late", "overridden"],
    });
  });

  test("of one exercise is out of its points, ends its review, and still pays for lateness", () => {
    const result = ana([100, IN_DOUBT], { ...late, overrides: inExercise("ex2", { grade: 1.5, note: "Half." }) });
    expect(result).toMatchObject({ earned: 62.5, score: 56.25, grade: 11.25, isGiven: false });
    expect(result.exercises[1]).toMatchObject({ status: "graded", score: 50, note: "Half.", flags: ["overridden"] });
  });

  test.each([
    [-0.5, 8.5],
    [-20, 0],
    [20, 20],
  ])("that adjusts by %d comes after the penalty, and stays within the scale", (adjust, grade) => {
    expect(ana([50, 50], { ...late, overrides: { adjust } })).toMatchObject({ grade, flags: ["late", "overridden"] });
  });

  test("that adjusts grades a student who sent nothing, and none who awaits review", () => {
    expect(ana([NO_FILE, NO_FILE], { overrides: { adjust: 2 } })).toMatchObject({ status: "graded", grade: 2 });
    expect(ana([100, IN_DOUBT], { overrides: { adjust: 2 } })).toMatchObject({ status: "needs-review", grade: null });
  });

  test("with only a note changes no grade, and raises no flag", () => {
    expect(ana([100, 50], { overrides: { note: "Well done." } })).toMatchObject({ grade: 12.5, flags: [] });
  });
});

const COPIES = {
  exercises: [
    { sameSource: [["ana", ["bia"]]], similar: ["ana", "bia"], tooShort: ["rui"] },
    { ...NONE, similar: ["bia", "rui"] },
  ],
  pairs: [
    { students: ["ana", "bia"], isStrong: true, exercises: [{ index: 0 }] },
    { students: ["bia", "rui"], isStrong: true, exercises: [{ index: 1 }] },
  ],
  groups: [["ana", "bia", "rui"]],
};

test("copies raise their flags after all others, and a pair leads to its students' results", () => {
  const students = ["ana", "bia", "rui"].map((key) => student(key, [100, scored(50, { hardCoded: key === "ana" })]));
  const grading = applyDecisions(judgedClass(students, COPIES), decisions({ ana: { adjust: 1 } }));
  expect(grading.students.map(({ flags }) => flags)).toEqual([
    ["hard-coded", "overridden", "same-source", "similar"],
    ["similar"],
    ["similar"],
  ]);
  expect(grading.students[0].exercises.map(({ sameAs }) => sameAs)).toEqual([["bia"], []]);
  expect(grading.students[2].exercises.map(({ tooShort }) => tooShort)).toEqual([true, false]);
  const [, bia, rui] = grading.students;
  expect(grading.similarPairs[1].exercises).toEqual([{ results: [bia.exercises[1], rui.exercises[1]] }]);
  expect(grading.similarGroups).toEqual([grading.students]);
});

test("property: a decision leaves the judged class as it was, and changes no other student's result", () => {
  const exercise = fc.oneof(fc.nat(100), fc.constantFrom(NOT_SENT, IN_DOUBT, BROKEN));
  const override = fc.oneof(
    fc.record({ grade: fc.nat(20) }),
    fc.record({ adjust: fc.integer({ min: -20, max: 20 }), extension: fc.nat(3) }),
    fc.nat(3).map((grade) => inExercise("ex2", { grade })),
  );
  const asJson = (value) => JSON.stringify(value);
  fc.assert(
    fc.property(fc.tuple(exercise, exercise), override, (exercises, decision) => {
      const students = ["ana", "bia", "rui"].map((key) => student(key, exercises, { sentAt: "2026-03-04 10:00" }));
      const judged = judgedClass(students, COPIES);
      const untouched = structuredClone(judged);
      const grade = (overrides) => applyDecisions(judged, decisions(overrides, { due: DUE, latePenalty: 10 })).students;
      const before = asJson(grade({}));
      expect(JSON.parse(asJson(grade({ ana: decision }))).slice(1)).toEqual(JSON.parse(before).slice(1));
      expect(judged).toEqual(untouched);
      expect(asJson(grade({}))).toBe(before);
    }),
  );
});

test("decisions can be applied with nothing of Node's", () => {
  const entryPoints = [`${PACKAGE_ROOT}/harness/grading/total.ts`];
  const [bundle] = buildSync({ entryPoints, bundle: true, write: false, globalName: "total" }).outputFiles;
  const context = { judged: judgedClass([student("ana", [100, 50])]), decisions: decisions({}) };
  expect(runInNewContext(`${bundle.text}; total.applyDecisions(judged, decisions).students[0].grade`, context)).toBe(
    12.5,
  );
});
