// What the forms of the review pages do. Each action reads its file afresh, changes only what it is about, and replaces
// the file whole. So it keeps what another tab, or a hand edit, has saved meanwhile.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { numberIn } from "../grading/gradebook/sheet.ts";
import type { TeacherDetails } from "../grading/judged.ts";
import {
  type Comment,
  type CommentUse,
  MARKS_FILE,
  type Marks,
  readMarks,
  type Target,
  writeMarks,
} from "../grading/marks-file.ts";
import { changeOverrides } from "../grading/overrides.ts";
import { OVERRIDE_FIELDS } from "../grading/overrides-cells.ts";
import { OVERRIDES_FILE } from "../grading/overrides-sheet.ts";
import { authorOf, type ExerciseResult, type Grading, type StudentResult } from "../grading/result.ts";
import { excerptAround } from "../message/finding.ts";
import { markingLabels as labels } from "../report/labels/marking.ts";
import { groupFindings } from "../report/teacher/causes.ts";
import { UserError } from "../system/errors.ts";
import type { ReviewState } from "./session.ts";

type Fields = Record<string, string | undefined>;

/** A form's fields, and what each of them held when the page was drawn. */
export interface Submitted {
  fields: Fields;
  was: Fields;
}

type MarksAction = (marks: Marks, submitted: Submitted, grading: Grading) => void;

/** The value was changed elsewhere after the page was drawn. */
export class Conflict extends UserError {}

const WHOLE_EXERCISE = { file: null, line: null, excerpt: [] };

const MARKS_ACTIONS = {
  comment(marks, { fields }, grading) {
    const { target, result } = findMarked(grading, fields);
    addUse(marks, { ...target, ...locate(result, fields), comment: findOrAddComment(marks, fields).id });
  },

  /** Comments once on each program that has a finding of one kind, at the finding's line. */
  commentOnFinding(marks, { fields }, grading) {
    const causes = groupFindings(grading).flat();
    const found = causes.filter(
      ({ kind, exercise }) => kind === fields.kind && [undefined, exercise.name].includes(fields.exercise),
    );
    if (found.length === 0) throw new Conflict(labels().gone);
    const comment = findOrAddComment(marks, fields).id;
    const hasIt = new Set(marks.uses.filter((use) => use.comment === comment).map(keyOf));
    for (const { student, exercise, finding } of found) {
      const target = targetOf(student, student.exercises.find((each) => each.exercise === exercise) as ExerciseResult);
      const { file, line, excerpt } = finding ?? WHOLE_EXERCISE;
      if (!hasIt.has(keyOf(target))) addUse(marks, { ...target, file, line, excerpt, comment });
      hasIt.add(keyOf(target));
    }
  },

  editComment(marks, { fields, was }) {
    const comment = findById(marks.comments, fields.id);
    requireUnchanged(was.text, comment.text);
    requireUnchanged(String(parseSignedPoints(was.points)), String(comment.points));
    Object.assign(comment, parseComment(fields));
  },

  deleteComment(marks, { fields: { id } }) {
    marks.comments = marks.comments.filter((comment) => comment.id !== id);
    marks.uses = marks.uses.filter((use) => use.comment !== id);
  },

  removeUse(marks, { fields: { id } }) {
    marks.uses = marks.uses.filter((use) => use.id !== id);
  },

  /** A stale comment that the teacher keeps goes on the line that the teacher names, or on the whole exercise. */
  keepUse(marks, { fields }, grading) {
    const { target, result } = findMarked(grading, fields);
    Object.assign(findById(marks.uses, fields.id), target, locate(result, fields));
  },

  manual(marks, { fields, was }, grading) {
    const { target } = findMarked(grading, fields);
    const earlier = marks.manual.find((mark) => keyOf(mark) === keyOf(target));
    requireUnchanged(String(parsePercent(was.percent) ?? ""), String(earlier?.percent ?? ""));
    const percent = fields.percent === was.percent ? parsePercent(was.percent) : parseNewMark(fields.percent);
    marks.manual = marks.manual.filter((mark) => mark !== earlier);
    if (percent !== undefined) marks.manual.push({ ...target, percent });
  },

  markTheRest(marks, { fields }, grading) {
    const percent = parseNewMark(fields.percent);
    if (percent === undefined) throw new UserError(labels().notPercent(""));
    const marked = new Set(marks.manual.map(keyOf));
    for (const { student, result } of leftToMark(grading, fields.exercise)) {
      const target = targetOf(student, result);
      if (!marked.has(keyOf(target))) marks.manual.push({ ...target, percent, toTheRest: true });
    }
  },

  unmarkTheRest(marks, { fields }) {
    marks.manual = marks.manual.filter(({ exercise, toTheRest }) => !toTheRest || exercise !== fields.exercise);
  },
} satisfies Record<string, MarksAction>;

export type Action = keyof typeof MARKS_ACTIONS | "override";

/** The change is on the disk when this returns. */
export function act(action: string, submitted: Submitted, state: ReviewState): void {
  if (action === "override") {
    override(submitted, state);
    return;
  }
  if (!Object.hasOwn(MARKS_ACTIONS, action)) throw new UserError(`there is no action ${action}`);
  const file = join(state.out, MARKS_FILE);
  const marks = readMarks(file);
  MARKS_ACTIONS[action as keyof typeof MARKS_ACTIONS](marks, submitted, state.grading);
  writeMarks(file, marks);
}

/** Sets only the cells that the teacher changed. */
function override({ fields, was }: Submitted, { out, cells, context }: ReviewState): void {
  const subject = { key: fields.student ?? "", exercise: fields.exercise };
  const changed = OVERRIDE_FIELDS.filter((field) => fields[field] !== undefined && fields[field] !== was[field]);
  for (const field of changed) {
    const cell = cells.find(
      (each) => each.field === field && each.key === subject.key && each.exercise === subject.exercise,
    );
    requireUnchanged(was[field], cell?.text ?? "");
  }
  const changes = Object.fromEntries(changed.map((field) => [field, fields[field]]));
  changeOverrides(join(out, OVERRIDES_FILE), subject, changes, context);
}

/** One member of each team, and each other student, who has a program in the exercise. */
export function authorsIn(
  { students }: Grading,
  exercise: string | undefined,
): { student: StudentResult; result: ExerciseResult }[] {
  const owners = new Set<string>();
  return students.flatMap((student) => {
    const result = student.exercises.find((each) => each.exercise.name === exercise);
    if (!result?.sourceVersion || owners.has(authorOf(student))) return [];
    owners.add(authorOf(student));
    return { student, result };
  });
}

/** Those whose share by hand is still to be given, or is stale. A grade that the teacher gave needs none. */
export function leftToMark(grading: Grading, exercise: string | undefined): ReturnType<typeof authorsIn> {
  return authorsIn(grading, exercise).filter(({ student, result: { marks, flags } }) => {
    const isOpen = marks.manual && (marks.manual.percent === undefined || marks.manual.isStale);
    return isOpen && !student.isGiven && !flags.includes("overridden");
  });
}

function targetOf(student: StudentResult, { exercise, sourceVersion }: ExerciseResult): Target {
  return { student: authorOf(student), exercise: exercise.name, source: sourceVersion };
}

function keyOf({ student, exercise }: Target): string {
  return JSON.stringify([student, exercise]);
}

/** The program that a form is about, which must still be the one that the page showed. */
function findMarked({ students }: Grading, fields: Fields): { target: Target; result: ExerciseResult } {
  const student = students.find(({ key }) => key === fields.student);
  const result = student?.exercises.find(({ exercise }) => exercise.name === fields.exercise);
  if (!student || !result || result.sourceVersion !== fields.source) throw new Conflict(labels().programChanged);
  return { target: targetOf(student, result), result };
}

function locate(result: ExerciseResult, { file, line = "" }: Fields): Pick<CommentUse, "file" | "line" | "excerpt"> {
  if (line.trim() === "") return WHOLE_EXERCISE;
  const files = result.teacherDetails?.().listing.files ?? [];
  const listed = files.find(({ path }) => path === file) ?? files[0];
  if (!listed?.lines[Number(line) - 1]) throw new UserError(labels().noSuchLine(line));
  return { file: listed.path, line: Number(line), excerpt: excerptAround(linesOf(listed).join("\n"), Number(line)) };
}

export function linesOf({ lines }: TeacherDetails["listing"]["files"][number]): string[] {
  return lines.map((pieces) => pieces.map(([, piece]) => piece).join(""));
}

/** A form that is sent twice adds its comment once. */
function addUse(marks: Marks, use: Omit<CommentUse, "id"> & Target): void {
  const isSame = (other: CommentUse): boolean =>
    (["student", "exercise", "source", "comment", "file", "line"] as const).every((key) => other[key] === use[key]);
  if (!marks.uses.some(isSame)) marks.uses.push({ id: randomUUID(), ...use } as CommentUse);
}

/** The same words with the same points are the same comment, whoever gets it. */
function findOrAddComment({ comments }: Marks, fields: Fields): Comment {
  const { text, points } = parseComment(fields);
  const known = comments.find((comment) => comment.text === text && comment.points === points);
  if (known) return known;
  const added = { id: randomUUID(), text, points };
  comments.push(added);
  return added;
}

function findById<Item extends { id: string }>(items: Item[], id: string | undefined): Item {
  const item = items.find((each) => each.id === id);
  if (!item) throw new Conflict(labels().gone);
  return item;
}

function requireUnchanged(seen: string | undefined, now: string): void {
  if ((seen ?? "").trim() !== now) throw new Conflict(labels().changedElsewhere(now));
}

function parseComment({ text = "", points }: Fields): Pick<Comment, "text" | "points"> {
  if (text.trim() === "") throw new UserError(labels().noText);
  return { text: text.trim(), points: parseSignedPoints(points) };
}

/** A number needs its sign, since a teacher who types 1 may well mean to take 1 off. */
function parseSignedPoints(typed = ""): number {
  const [, sign, digits] = /^\s*([+−–-]?)(.*)$/s.exec(typed) as string[];
  const size = typed.trim() === "" ? 0 : numberIn(digits);
  if (size === undefined || (size > 0 && !sign)) throw new UserError(labels().notPoints(typed));
  return sign === "+" || size === 0 ? size : -size;
}

/** A small number needs its % sign, since the teacher may have meant it as points. */
function parseNewMark(typed = ""): number | undefined {
  const percent = parsePercent(typed);
  if (percent && percent < 10 && !typed.includes("%")) throw new UserError(labels().maybePoints(typed.trim()));
  return percent;
}

function parsePercent(typed = ""): number | undefined {
  if (typed.trim() === "") return undefined;
  const percent = numberIn(typed.replace(/%\s*$/, ""));
  if (percent === undefined || percent > 100) throw new UserError(labels().notPercent(typed));
  return percent;
}
