// The parts of index.html that group the class by what went wrong. The largest group comes first, so that one remark
// in class can help many students.
import type { Grading, StudentResult } from "../../grading/result.ts";
import type { CaseResult, Result } from "../../judge/result.ts";
import { say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { groupBy } from "../../system/collections.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { faintParagraph } from "../shared/page.ts";
import { reasonMarkup } from "../shared/result-markup.ts";
import { firstLine, verdictName } from "../shared/result-text.ts";
import { studentLink } from "./links.ts";
import { preview } from "./program.ts";

interface JudgedProgram {
  student: StudentResult;
  exercise: Exercise;
  result: Result;
}

const MAX = { groups: 12, wordings: 50, names: 200, cases: 6 };

/** A group for each kind of finding. Findings of one kind differ in details such as a name, so each wording is listed. */
export function commonestMistakes(grading: Grading): Markup {
  const failing = judgedPrograms(grading).filter(({ result }) => result.verdict !== "AC" || result.findings.length > 0);
  const mistakes = failing.flatMap((program) => causesOf(program.result).map((cause) => ({ ...program, ...cause })));
  const items = largestGroups(mistakes, ({ kind }) => kind, MAX.groups).map((members) => {
    const wordings = largestGroups(members, ({ text }) => text, MAX.wordings);
    const hasSeveral = wordings.length > 1;
    const title = markup`${wordings[0]?.[0]?.text}${hasSeveral && preview(labels().andTheLike)}`;
    const lists = wordings.map((alike) => markup`${hasSeveral && markup`<p>${alike[0]?.text}</p>`}${nameList(alike)}`);
    return groupItem(members, title, lists);
  });
  return items.length > 0 ? markup`${items}` : faintParagraph(labels().noMistake);
}

/** Programs that do the same on every case most likely have the same fault, whether or not we can name it. */
export function sameWrongOutputs(grading: Grading): Markup {
  const wrong = judgedPrograms(grading).filter(({ result }) => result.cases.some(({ verdict }) => verdict === "WA"));
  const behaviourOf = ({ exercise, result }: JudgedProgram): string =>
    [exercise.name, ...result.cases.map(({ behaviour }) => behaviour)].join();
  const groups = largestGroups(wrong, behaviourOf, MAX.groups).filter((members) => countStudents(members) > 1);
  const items = groups.map((members) => {
    const { exercise, result } = members[0] as JudgedProgram;
    const failed = result.cases.filter(({ verdict }) => verdict !== "AC");
    const example = failed.find(({ verdict }) => verdict === "WA") as CaseResult;
    const heading = inExercise(exercise, labels().failAlike(failed.length, result.cases.length));
    const title = markup`${heading}${preview(`${example.name}: ${firstLine(example.message)}`)}`;
    return groupItem(members, title, [reasonMarkup(example.message), nameList(members)]);
  });
  return items.length > 0 ? markup`${items}` : faintParagraph(labels().noSameOutputs);
}

export function hardestCases(grading: Grading): Markup {
  const ran = judgedPrograms(grading).filter(({ result }) => result.cases.length > 0);
  const failures = ran.flatMap((program) => {
    const failed = program.result.cases.filter(({ verdict }) => verdict !== "AC");
    return failed.map(({ name }) => ({ ...program, caseName: inExercise(program.exercise, name) }));
  });
  const rows = largestGroups(failures, ({ caseName }) => caseName, MAX.cases).map((members) => {
    const [first] = members;
    const attempts = ran.filter(({ exercise }) => exercise === first?.exercise).length;
    return markup`<tr><td>${first?.caseName}</td><td class="number faint">${labels().failing(members.length, attempts)}</td></tr>\n`;
  });
  return rows.length > 0 ? markup`<table>${rows}</table>` : faintParagraph(labels().noFailure);
}

/** Puts the exercise's label, if it has one, before a text: "ex01 · sample/1". */
export function inExercise({ label }: Exercise, text: string): string {
  return label === undefined ? text : `${label} · ${text}`;
}

/** The heading of a group of students, which starts with their number. */
export function groupSummary(students: number, title: string | Markup): Markup {
  return markup`<summary><b class="size" title="${labels().studentCount(students)}">${students}</b> <span>${title}</span></summary>`;
}

function judgedPrograms({ students }: Grading): JudgedProgram[] {
  return students.flatMap((student) =>
    student.exercises.flatMap(({ exercise, assessment }) =>
      assessment ? { student, exercise, result: assessment.result } : [],
    ),
  );
}

function causesOf({ findings, verdict }: Result): { kind: string; text: string }[] {
  if (findings.length === 0) {
    const text = verdict === "CE" ? labels().compileError : labels().unexplained(verdictName(verdict));
    return [{ kind: verdict, text }];
  }
  // The hints that a problem's author wrote all have the code "quoted", so their words tell them apart.
  return findings.map(({ message }) => ({
    kind: message.code === "quoted" ? say(message) : message.code,
    text: say(message),
  }));
}

/** Groups the programs by a key, and keeps the `limit` groups that have the most students. */
function largestGroups<T extends JudgedProgram>(programs: T[], keyOf: (program: T) => string, limit: number): T[][] {
  return groupBy(programs, keyOf)
    .map((members) => ({ members, size: countStudents(members) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, limit)
    .map(({ members }) => members);
}

function countStudents(programs: JudgedProgram[]): number {
  return new Set(programs.map(({ student }) => student)).size;
}

function groupItem(members: JudgedProgram[], title: Markup, content: Markup[]): Markup {
  return markup`<details>${groupSummary(countStudents(members), title)}${content}</details>\n`;
}

function nameList(programs: JudgedProgram[]): Markup {
  const items = programs
    .slice(0, MAX.names)
    .map(
      ({ student, exercise }) => markup`<li>${studentLink(student, exercise)} <small>${exercise.label}</small></li>`,
    );
  return markup`<ul class="names">${items}${programs.length > MAX.names && markup`<li>…</li>`}</ul>`;
}
