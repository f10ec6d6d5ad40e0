// What users stored with a release, and what their scripts rely on, keeps working.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "./system/paths.ts";
import { withOnlyTools, workspace } from "./testing/cli.ts";
import { lacks } from "./testing/machine.ts";

/** `grading` is the command that wrote the release's `grades/`, and `sheets` are the spreadsheets in there. */
const RELEASES = [
  {
    name: "release-1",
    grading: "grade maior class --out grades --max-score 10 --no-sandbox",
    sheets: ["grades.csv"],
  },
  {
    name: "release-2",
    grading: "grade ./lab class --out grades --max-score 10 --gradebook worksheet.csv --no-sandbox",
    sheets: ["grades.csv", "gradebook.csv"],
  },
];

/** The fields of a student, or of one of a student's exercises, whose values must not change. */
const MARKS = "key name status verdict score grade flags note hints earned penalty adjustment lateness".split(" ");

/** Stored texts that were untrue or left out the teacher's note, with what is said instead. */
const CORRECTED = {
  "The program printed nothing. The answer goes to standard output.":
    "The program printed nothing. Check why it does not reach a line that prints, or has nothing to print there.",
  "[Automatic grading: ex01 100%, ex02 100%, ex03 100%; Your teacher took off 0.5 points.]":
    "[Automatic grading: ex01 100%, ex02 100%, ex03 100%; Your teacher took off 0.5 points. <br>No comments.]",
  "[Automatic grading: ex01 50%, ex02 75%; not sent: ex03; 1 day late: 10% off]":
    "[Automatic grading: ex01 50%, ex02 75%; none of the files sent counts: ex03; 1 day late: 10% off <br>ex02: Right but for large numbers.]",
};

function marksOf(student) {
  const marks = Object.fromEntries(Object.entries(student).filter(([field]) => MARKS.includes(field)));
  if (marks.hints) marks.hints = marks.hints.map((hint) => CORRECTED[hint] ?? hint);
  return student.exercises ? { ...marks, exercises: student.exercises.map(marksOf) } : marks;
}

/** Every value's path and type, such as ".results[].score:number". */
function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((each) => fieldsOf(each, `${path}[]`));
  if (value === null || typeof value !== "object") return [`${path}:${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`));
}

describe.each(RELEASES)("$name", ({ name, grading, sheets }) => {
  const folder = join(PACKAGE_ROOT, "harness/testdata", name);
  const { flags, calls } = JSON.parse(readFileSync(join(folder, "surface.json"), "utf8"));

  function copyOfRelease() {
    const w = workspace();
    cpSync(folder, w.root, { recursive: true });
    return w;
  }

  test.each(Object.entries(flags))("judge %s keeps its flags", async (command, released) => {
    const { stdout } = await workspace().judge([command, "--help"]);
    for (const flag of released.split(" | ")) expect(stdout).toContain(`  ${flag} `);
  });

  /** Makes one of the release's calls, checks its exit status and JSON fields, and returns the JSON. */
  async function call(w, command) {
    const { status, fields } = calls.find((each) => each.command === command);
    const env = command === "doctor" ? withOnlyTools("gcc", "as", "ld") : {};
    const { stdout, stderr, exitCode } = await w.judge([...command.split(" "), "--json"], { env });
    expect(exitCode, stderr).toBe(status);
    const json = JSON.parse(stdout);
    const printed = new Set(fieldsOf(json));
    expect(fields.split(" ").filter((field) => !printed.has(field))).toEqual([]);
    return json;
  }

  const commands = calls.map(({ command }) => command).filter((command) => command !== grading);
  test.skipIf(lacks("limits")).each(commands)("judge %s keeps its exit status and JSON fields", async (command) => {
    await call(copyOfRelease(), command);
  });

  test.skipIf(lacks("limits"))("the grading folder is graded again with its overrides, and no mark moves", async () => {
    const w = copyOfRelease();
    const students = () => JSON.parse(w.read("grades/results.json")).students;
    const rows = (cast) => sheets.map((sheet) => parse(w.read(`grades/${sheet}`), { columns: true, cast }));
    const corrected = (cell) => CORRECTED[cell] ?? cell;
    const before = { students: students(), rows: rows(corrected), overrides: w.read("grades/overrides.csv") };

    expect((await call(w, grading)).moves).toEqual([]);
    expect(students()).toMatchObject(before.students.map(marksOf));
    expect(rows()).toMatchObject(before.rows);
    expect(w.read("grades/overrides.csv")).toBe(before.overrides);
  });
});
