// The parts of index.html that group the class by what went wrong. The largest group comes first, so that one remark
// in class can help many students.
import type { Grading } from "../../grading/result.ts";
import type { CaseResult } from "../../judge/result.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { groupBy } from "../../system/collections.ts";
import { naturalOrder } from "../../text/names.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { faintParagraph } from "../parts/page.ts";
import { locationMarkup, reasonMarkup } from "../parts/result-markup.ts";
import { firstLine } from "../parts/result-text.ts";
import {
  type Cause,
  countStudents,
  gradedPrograms,
  groupFindings,
  groupZeros,
  largestFirst,
  type NonEmpty,
  type StudentProgram,
} from "./causes.ts";
import type { Controls } from "./controls.ts";
import { studentPath } from "./links.ts";
import { preview } from "./program.ts";

/** The groups after these are folded into one item. */
const GROUPS_IN_VIEW = 6;

/** A group for each kind of finding. The largest is open, to show an example of its code. */
export function commonestMistakes(grading: Grading, { cause }: Controls): Markup {
  const items = groupFindings(grading).map((causes, index) => {
    const size = countStudents(causes);
    return causeItem(
      causes,
      sizeBadge(size, labels().studentCount(size)),
      index === 0,
      cause?.(causes[0].kind, causes.length),
    );
  });
  const unexplained = gradedPrograms(grading).filter(({ result }) => result.verdict !== "AC" && !result.findings[0]);
  if (items.length + unexplained.length === 0) return faintParagraph(labels().noFailure);
  const rest = markup`<details class="item">${groupSummary(countStudents(unexplained), labels().unexplained)}${nameList(unexplained)}</details>`;
  return markup`${faintParagraph(labels().howMistakesCount)}${foldTail(items)}${unexplained.length > 0 && rest}`;
}

export function zerosByCause(grading: Grading): Markup | false {
  const items = groupZeros(grading).map((causes) =>
    causeItem(causes, sizeBadge(causes.length, labels().programCount(causes.length))),
  );
  return items.length > 0 && markup`${faintParagraph(labels().whyZeros)}${foldTail(items)}`;
}

/** Programs that do the same on every case most likely have the same fault, whether or not we can name it. */
export function sameWrongOutputs(grading: Grading): Markup | false {
  const wrong = gradedPrograms(grading).filter(({ result }) => result.cases.some(({ verdict }) => verdict === "WA"));
  const behaviourOf = ({ exercise, result }: StudentProgram): string =>
    [exercise.name, ...result.cases.map(({ behaviour }) => behaviour)].join();
  const groups = largestFirst(wrong, behaviourOf).filter((members) => members.length > 1);
  const items = groups.map((members) => {
    const [{ exercise, result }] = members;
    const failed = result.cases.filter(({ verdict }) => verdict !== "AC");
    const example = failed.find(({ verdict }) => verdict === "WA") as CaseResult;
    const heading = inExercise(exercise, labels().failAlike(failed.length, result.cases.length));
    const title = markup`${heading}${preview(`${example.name}: ${firstLine(example.message)}`)}`;
    return markup`<details class="item">${groupSummary(members.length, title)}${reasonMarkup(example.message)}${nameList(members)}</details>\n`;
  });
  return items.length > 0 && foldTail(items);
}

/** Puts the exercise's label, if it has one, before a text: "ex01 · sample/1". */
export function inExercise({ label }: Exercise, text: string): string {
  return label === undefined ? text : `${label} · ${text}`;
}

/** The heading of a group of students, which starts with their number. */
export function groupSummary(students: number, title: string | Markup): Markup {
  return markup`<summary>${sizeBadge(students, labels().studentCount(students))} <span>${title}</span></summary>`;
}

function sizeBadge(size: number, meaning: string): Markup {
  return markup`<b class="size" title="${meaning}">${size}</b>`;
}

/** The commonest wording of a cause, with one program's line as an example, and then who has each wording. */
function causeItem(causes: NonEmpty<Cause>, badge: Markup, isOpen = false, control?: Markup | false): Markup {
  const wordings = largestFirst(causes, ({ text }) => text);
  const [[example], ...others] = wordings as NonEmpty<NonEmpty<Cause>>;
  const exercises = [...new Set(causes.flatMap(({ exercise }) => exercise.label ?? []))].sort(naturalOrder);
  const details = [others.length > 0 && labels().andTheLike, exercises.join(", ")].filter(Boolean).join(" · ");
  const lists = wordings.map(
    (alike, index) => markup`${index > 0 && markup`<p>${alike[0].text}</p>`}${nameList(alike)}`,
  );
  return markup`<details class="item"${isOpen && " open"}><summary>${badge} <span>${example.text}${preview(details)}</span></summary>
${example.finding && locationMarkup(example.finding)}${lists}${control}</details>\n`;
}

function foldTail(items: Markup[]): Markup {
  const tail = items.slice(GROUPS_IN_VIEW);
  if (tail.length < 2) return markup`${items}`;
  const summary = markup`<summary class="faint">${labels().moreGroups(tail.length)}</summary>`;
  return markup`${items.slice(0, GROUPS_IN_VIEW)}<details class="item">${summary}${tail}</details>`;
}

/** Each student once. The name leads to the code, at the finding's line, and so does each further exercise's label. */
function nameList(programs: (StudentProgram & Partial<Cause>)[]): Markup {
  const items = groupBy(programs, ({ student }) => student.key).map((own) => {
    const links = own.map(({ student, exercise, result, finding }, index) => {
      const path = studentPath(student, exercise, finding && result.findings.indexOf(finding));
      return markup`<a href="${path}">${index === 0 && student.name} <small>${exercise.label}</small></a> `;
    });
    return markup`<li>${links}</li>`;
  });
  return markup`<ul class="names">${items}</ul>`;
}
