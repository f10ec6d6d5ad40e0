import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";
import { shade } from "../page.ts";
import { verdictName } from "../verdicts.ts";
import { studentLink, studentPath } from "./links.ts";
import { flagTag, shadeOf } from "./tags.ts";

interface Column {
  heading: string | Markup;
  isNumber: boolean;
  cell(row: StudentResult): Markup;
}

/** The students, with a column for each exercise, or for each group of a single problem. sort.js brings it to life. */
export function grid({ assignment, students: rows }: Grading): Markup {
  const { columns: names, search, nobody } = labels();
  const columns: Column[] = [
    { heading: names.student, isNumber: false, cell: studentCell },
    { heading: names.grade, isNumber: true, cell: gradeCell },
    ...assignment.exercises.flatMap(assignment.isSingle ? problemColumns : exerciseColumn),
    { heading: names.flags, isNumber: false, cell: flagsCell },
  ];
  const header = columns.map(
    ({ heading, isNumber }) =>
      markup`<th scope="col" class="${isNumber && "number"}"><button type="button">${heading}</button></th>`,
  );
  const lines = rows.map(
    (row) => markup`<tr data-words="${wordsFor(row)}">${columns.map(({ cell }) => cell(row))}</tr>\n`,
  );
  return markup`<input id="search" type="search" placeholder="${search}" aria-label="${search}">
<div class="scroll grid"><table id="students"><thead><tr>${header}</tr></thead>\n<tbody>${lines}</tbody></table></div>
<p id="nobody" class="faint" hidden>${nobody}</p>`;
}

/** What the search box finds a student by. */
function wordsFor({ name, id, key, team, status, flags }: StudentResult): string {
  return [name, id, key, team?.name, status !== "graded" && labels().statuses[status], ...flags]
    .filter(Boolean)
    .join(" ");
}

function studentCell(row: StudentResult): Markup {
  return markup`<td data-value="${row.name}">${studentLink(row)} <small>${row.id !== row.name && row.id}</small></td>`;
}

function gradeCell({ grade }: StudentResult): Markup {
  return markup`<td class="number"><b>${grade !== null && decimal(grade)}</b></td>`;
}

function flagsCell({ flags, exercises, penalty }: StudentResult): Markup {
  const lost = penalty > 0 && markup`<small>−${decimal(penalty)}%</small>`;
  return markup`<td>${flags.map((flag) => flagTag(flag, exercises))}${lost}</td>`;
}

function problemColumns({ problem }: Exercise): Column[] {
  const verdictCell = ({ exercises: [work], status }: StudentResult): Markup => {
    const verdict = work?.assessment?.result.verdict;
    return verdict
      ? markup`<td><abbr title="${verdictName(verdict)}">${verdict}</abbr></td>`
      : markup`<td><small>${labels().statuses[status]}</small></td>`;
  };
  const groups = problem.groups.filter(({ points }) => points > 0);
  const groupColumns = groups.map(({ name, points }) =>
    pointsColumn(name, points, ({ exercises: [work] }) => {
      const group = work?.assessment?.result.groups.find((each) => each.name === name);
      if (!group) return markup`<td></td>`;
      return markup`<td class="number ${shade(group)}" title="${labels().casesPassed(group.passed, group.total)}">${decimal(group.earned)}</td>`;
    }),
  );
  return [{ heading: labels().columns.verdict, isNumber: false, cell: verdictCell }, ...groupColumns];
}

function exerciseColumn({ name, points }: Exercise, index: number): Column[] {
  const cell = (row: StudentResult): Markup => {
    const work = row.exercises[index] as ExerciseResult;
    const { score, status, assessment } = work;
    const title = assessment ? verdictName(assessment.result.verdict) : labels().statuses[status];
    if (status === "no-submission") return markup`<td class="number faint" data-value="" title="${title}">–</td>`;
    const value = score === null ? "" : scaled(score, points);
    const link = markup`<a href="${studentPath(row, work)}" title="${title}">${value === "" ? "?" : decimal(value)}</a>`;
    return markup`<td class="number ${shadeOf(score)}" data-value="${value}">${link}</td>`;
  };
  return [pointsColumn(name, points, cell)];
}

function pointsColumn(name: string, points: number, cell: Column["cell"]): Column {
  return { heading: markup`${name}<br><small>${labels().outOf(points)}</small>`, isNumber: true, cell };
}
