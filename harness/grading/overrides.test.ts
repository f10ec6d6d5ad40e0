import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { say } from "../message/message.ts";
import { workspace } from "../testing/cli.ts";
import { SAVED_AS } from "../testing/saved.ts";
import { newSheet } from "./gradebook/sheet.ts";
import { NO_MARKS } from "./marks-file.ts";
import { changeOverrides, overridesIn } from "./overrides.ts";
import { OVERRIDE_COLUMNS, readOverridesSheet } from "./overrides-sheet.ts";
import { decisionNotes } from "./summary.ts";
import { applyDecisions } from "./total.ts";

const saved = (content) => workspace({ "overrides.csv": content }).path("overrides.csv");

describe("overrides.csv", () => {
  const student = (key, name, id) => ({ key, name, id });
  const students = [student("joao-1", "João Sá", "1"), student("ana-2", "Ana", "2"), student("ana-3", "Ana", "3")];
  const context = { students, maxScore: 10, assignment: { exercises: [], isSingle: true } };
  const read = (file) => Object.fromEntries(overridesIn(readOverridesSheet(file), context).overrides);

  test.each(Object.entries(SAVED_AS))("is read as Excel saves it in %s", (_, save) => {
    expect(
      read(saved(save('Student;Entry;Grade;Note\njoao sá;;7,5;"não; sim"\n;;;\n2;lab.py\nana-3;;50%;\n'))),
    ).toEqual({
      "joao-1": { grade: 7.5, note: "não; sim" },
      "ana-2": { entry: "lab.py" },
      "ana-3": { grade: 5 },
    });
  });

  test.each([
    ["a column of the teacher's own", "turma,student,entry,grade,note\nA,2,,3,", "which are not read: turma"],
    ["two columns that mean the same", "student,entry,grade,note,nota\n2,,3,,4", "which are not read: nota"],
    ["a cell under no heading", "student,grade,,\n2,3,,seen", "row 2: a cell under no heading is not read"],
  ])("may have %s, and says what it does not read", (_, content, note) => {
    const { overrides, notes } = overridesIn(readOverridesSheet(saved(content)), context);
    expect(overrides.get("ana-2")).toEqual({ grade: 3 });
    expect(notes.map((each) => say(each))).toEqual([expect.stringContaining(note)]);
  });

  test("may have a title, and rows that sorting put above the header", () => {
    expect(read(saved("Lab 4,March\nana-2,3\nstudent,grade\n1,4"))).toEqual({
      "ana-2": { grade: 3 },
      "joao-1": { grade: 4 },
    });
  });

  test.each([
    ["student,grade\nRui,1", 'row 2: no student is called "Rui"'],
    ["student,grade\nAna,1", "could be ana-2 or ana-3"],
    ["student,grade\n1,11", "expected a number from 0 to 10"],
    ["student,grade\n1,sete", 'the grade is "sete"'],
    ["student,grade\n1,7,a", "more cells"],
    ["student,grade\n1,7,5", "write 7.5"],
    ["student,entry,grade,note\n1,,7,5", '7,5 is ambiguous, since a comma also ends a cell; write 7.5 or "7,5"'],
    ["student,entry,grade,note\n1,7,5", "7,5 is ambiguous"],
    ["student,grade\n1,1\njoao-1,2", "row 3: row 2 already has the grade of joao-1"],
    ["student,grade,adjust\n1,,1\n1,2,", "row 3: a grade is final"],
    ["student,grades\n1,1", 'it has "grades"'],
    ["student,grade,nota\n1,1,2", 'it has "nota"'],
    ["PK\x03\x04", "save it as CSV"],
  ])("%j is refused", (content, message) => {
    expect(() => read(saved(content))).toThrow(message);
  });

  test("is changed in place, and keeps the teacher's separator, columns and other rows", () => {
    const file = saved(Buffer.from("Turma;Aluno;Ficheiro;Nota;Comentário\r\nA;João Sá;;7,5;\r\n;2;;3;\r\n", "latin1"));
    changeOverrides(file, { key: "joao-1" }, { note: "=Łukasz; ok\nsim", grade: "", adjust: "-0.5" }, context);
    changeOverrides(file, { key: "ana-2" }, { grade: "" }, context);
    changeOverrides(file, { key: "ana-3" }, { entry: "b.py" }, context);
    expect(readFileSync(file, "utf8")).toBe(
      '\ufeffTurma;Aluno;Ficheiro;Nota;Comentário;adjust\r\nA;João Sá;;;"\'=Łukasz; ok\nsim";-0.5\r\n;ana-3;b.py;;;\r\n',
    );
    expect(read(file)).toEqual({ "joao-1": { note: "=Łukasz; ok\nsim", adjust: -0.5 }, "ana-3": { entry: "b.py" } });
  });

  test("is left as it was by a change that is refused", () => {
    const file = saved("student,grade\n1,7\n");
    expect(() => changeOverrides(file, { key: "joao-1" }, { note: "Hi", grade: "11" }, context)).toThrow("0 to 10");
    expect(readFileSync(file, "utf8")).toBe("student,grade\n1,7\n");
  });
});

const DUE = "2026-03-02 23:59";
const EXERCISES = ["ex1", "ex2"].map((name) => ({ name, points: 1, problem: { settings: {} } }));
const NO_COPIES = { sameSource: [], similar: [], tooShort: [] };
const TWO_DAYS_LATE = { sentAt: "2026-03-04 10:00" };

/** Ana and Bia are the team `duo`, and Rui is alone. Each earned 15 of 20, and loses 10% a day. */
function grade(rows, times = TWO_DAYS_LATE) {
  const assignment = { exercises: EXERCISES, isSingle: false, due: DUE, latePenalty: 10 };
  const exercises = [100, 50].map((score) => ({
    status: "graded",
    candidates: [{ score, assessment: { result: {} } }],
    chosen: 0,
  }));
  const students = ["ana", "bia", "rui"].map((key) => {
    const team = key === "rui" ? undefined : { key: "duo", name: "Duo" };
    return { key, name: key, team, times, row: { times }, gradebookIndex: 0, exercises };
  });
  const table = [OVERRIDE_COLUMNS, ...rows.map((row) => row.split(","))];
  const sheet = { ...newSheet(table, true), file: "overrides.csv", headerIndex: 0, columns: OVERRIDE_COLUMNS };
  const { overrides, notes } = overridesIn(sheet, { assignment, maxScore: 20, students });
  const judged = {
    students,
    exercises: [{}, {}],
    copies: { exercises: [NO_COPIES, NO_COPIES], pairs: [], groups: [] },
  };
  const grading = applyDecisions(judged, { assignment, maxScore: 20, overrides, marks: NO_MARKS });
  return {
    students: grading.students,
    grades: grading.students.map((student) => student.grade),
    notes: [...notes, ...decisionNotes(grading, judged)].map((note) => say(note)),
  };
}

describe("the cells of a student and of the team", () => {
  test.each([
    [
      ["duo,,17", "bia,,,See me."],
      [17, 17, 12],
    ],
    [
      ["duo,,,,,2", "bia,,,Great defence.,,,+1"],
      [15, 16, 12],
    ],
    [
      ["duo,,17", "bia,,,,,,-2"],
      [17, 15, 12],
    ],
    [
      ["duo,,100%,,ex2", "bia,,,Neat.,ex2"],
      [16, 16, 12],
    ],
    [
      ["rui,,,,,1", "rui,,,,,,1"],
      [12, 12, 14.5],
    ],
  ])("%j all take effect", (rows, grades) => {
    expect(grade(rows)).toMatchObject({ grades, notes: [] });
  });

  test("give a member both notes, and the others only the team's", () => {
    const notes = grade(["bia,,,See me.", "duo,,,Good."]).students.map(({ note }) => note);
    expect(notes).toEqual(["Good.", "Good.\nSee me.", null]);
  });

  test.each([
    [["rui,maior.c,0%,,ex1"], 4, "row 2: the entry does not count for rui, since the grade in row 2 outranks it"],
    [["rui,,9.6,,,2"], 9.6, "row 2: the extension does not count for rui, since the grade in row 2"],
    [["rui,,1,,ex2", "rui,,9"], 9, "row 2: the grade does not count for rui, since the grade in row 3"],
    [["duo,,17", "ana,,1,,ex2"], 17, "row 3: the grade does not count for ana, since the grade in row 2"],
    [["duo,,17", "ana,,12"], 12, "row 2: the grade does not count for ana, since the grade in row 3"],
    [["duo,,,,,,1", "ana,,,,,,2"], 14, "row 2: the adjust does not count for ana, since the adjust in row 3"],
    [["duo,,,,,2", "ana,,,,,1"], 15, "row 3: the extension does not count for ana, since the extension in row 2"],
    [["duo,,9,,,2"], 9, "the extension does not count for ana, bia,"],
    [["rui,,,,,0"], 12, "row 2: the extension gives no more time to rui"],
    [["rui,,,,,,10"], 20, "does not count in full, since a grade stays within the scale: rui"],
    [["duo,,19", "ana,,,,,,2"], 20, "does not count in full, since a grade stays within the scale: ana"],
    [["rui", "ana"], 12, "rows 2, 3: a student is named, and nothing is decided"],
    [["ana,,,,2"], 12, "row 2: a student is named, and nothing is decided"],
  ])("%j give %d, and say: %s", (rows, expected, note) => {
    const { grades, notes } = grade(rows);
    expect([grades[rows[0].startsWith("rui") ? 2 : 0], notes]).toEqual([expected, [expect.stringContaining(note)]]);
  });

  test("are refused if an extension ends before the due time", () => {
    expect(() => grade(["ana,,,,,2025-03-05"])).toThrow(
      "row 2: the extension ends at 2025-03-05 23:59, which is before the due time",
    );
  });

  test("are said not to shorten the site's due time, nor it the class's", () => {
    expect(grade(["rui,,,,,2026-03-03"], { ...TWO_DAYS_LATE, ownDue: "2026-03-09 23:59" })).toMatchObject({
      grades: [15, 15, 15],
      notes: [expect.stringContaining("gives no more time to rui"), expect.stringContaining("counts for nobody")],
    });
    expect(grade([], { sentAt: DUE, ownDue: "2026-03-01 12:00" })).toMatchObject({
      grades: [15, 15, 15],
      notes: [expect.stringContaining("the class's counts")],
    });
  });
});

describe("property", () => {
  const who = fc.constantFrom("ana", "bia", "rui", "duo");
  const day = fc.integer({ min: 3, max: 9 }).map((each) => `2026-03-0${each} 12:00`);
  const row = (make, value) => fc.tuple(who, value).map(([key, cell]) => `${key},${make(cell)}`);
  const note = row((exercise) => `,,Seen.,${exercise}`, fc.constantFrom("", "ex1"));
  const extension = row((cell) => `,,,,${cell}`, fc.oneof(fc.nat(4), day));
  const others = [
    row((cell) => `,${cell}`, fc.nat(20)),
    row((cell) => `,${cell}%,,ex2`, fc.nat(100)),
    row((cell) => `,,,,,${cell}`, fc.constantFrom(-20, -1, 2, 20)),
  ];
  const times = fc.record({ sentAt: day, ownDue: day, unreadDue: fc.constant("9/3") }, { requiredKeys: ["sentAt"] });
  const rowsOf = (...kinds) => fc.array(fc.oneof(...kinds), { maxLength: 5 });
  const anyRows = rowsOf(note, extension, ...others);
  function attempt(rows, siteTimes) {
    try {
      return grade(rows, siteTimes);
    } catch (error) {
      if (/keep one of the two/.test(error.message)) return undefined;
      throw error;
    }
  }
  /** Holds a law on the class before and after a row is added, wherever the rows do not contradict each other. */
  function holdsOnAdding(added, law) {
    fc.assert(
      fc.property(anyRows, added, times, (rows, newRow, siteTimes) => {
        const after = attempt([...rows, newRow], siteTimes);
        fc.pre(after !== undefined);
        law(grade(rows, siteTimes), after);
      }),
    );
  }

  test("a note changes no grade", () => {
    holdsOnAdding(note, (before, after) => expect(after.grades).toEqual(before.grades));
  });

  test("an extension never lowers a grade", () => {
    holdsOnAdding(extension, (before, after) => {
      for (const [index, each] of after.grades.entries()) {
        if (each !== null) expect(each).toBeGreaterThanOrEqual(before.grades[index] ?? 0);
      }
    });
  });

  test("a new grade, extension or adjustment changes a result or is answered, unless a student awaits review", () => {
    holdsOnAdding(fc.oneof(extension, ...others), (before, after) => {
      fc.pre(!after.grades.includes(null));
      expect(JSON.stringify(after)).not.toBe(JSON.stringify(before));
    });
  });

  test("the order of the rows does not matter", () => {
    const orders = anyRows.chain((rows) =>
      fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
    );
    fc.assert(
      fc.property(orders, times, (both, siteTimes) => {
        const [first, second] = both.map((rows) =>
          JSON.parse(JSON.stringify(attempt(rows, siteTimes)?.students ?? "refused")),
        );
        expect(second).toEqual(first);
      }),
    );
  });
});
