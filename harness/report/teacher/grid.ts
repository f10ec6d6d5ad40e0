import { awaitsTeacher, type ExerciseResult, type Grading, type StudentResult } from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import type { Exercise } from "../../problem/assignment.ts";
import type { Group } from "../../problem/model.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { groupShade, scoreShade } from "../parts/result-markup.ts";
import { groupName, penaltyText, verdictName } from "../parts/result-text.ts";
import { flagName, flagTag, shownFlags } from "./flags.ts";
import { classSectionLink, studentLink, studentPath } from "./links.ts";
import { verdictOrStatus } from "./program.ts";

interface Column {
  heading: string | Markup;
  isNumber: boolean;
  cell(student: StudentResult): Markup;
}

/** The table of students in index.html. In the browser, grid.js sorts and searches it. */
export function studentGrid({ assignment, students }: Grading): Markup {
  const { columns: headings, search, nobody, skipGrid } = labels();
  const columns: Column[] = [
    { heading: headings.student, isNumber: false, cell: studentCell },
    { heading: headings.grade, isNumber: true, cell: gradeCell },
    ...assignment.exercises.flatMap(exerciseColumns),
    { heading: headings.flags, isNumber: false, cell: flagsCell },
  ];
  const header = columns.map(
    ({ heading, isNumber }) =>
      markup`<th scope="col" class="${isNumber && "number"}"><button type="button">${heading}</button></th>`,
  );
  const rows = students.map(
    (student) => markup`<tr ${searchAttributes(student)}>${columns.map(({ cell }) => cell(student))}</tr>\n`,
  );
  return markup`<input id="search" type="search" placeholder="${search}" aria-label="${search}" autocomplete="off" disabled>
<span class="skip">${classSectionLink("after-grid", skipGrid)}</span>
<div class="scroll grid"><table id="grid"><thead><tr>${header}</tr></thead>\n<tbody>${rows}</tbody></table></div>
<p id="nobody" class="faint" hidden>${nobody}</p><span id="after-grid"></span>`;
}

/** An exercise has one column. A single problem has one for its verdict, and one for each group that has points. */
function exerciseColumns({ label, points, problem }: Exercise, index: number): Column[] {
  if (label !== undefined) return [pointsColumn(label, points, (student) => exerciseCell(student, index))];
  const groups = problem.groups.filter((group) => group.points > 0);
  return [
    { heading: labels().columns.verdict, isNumber: false, cell: verdictCell },
    ...groups.map((group) => pointsColumn(groupName(group.name), group.points, (student) => groupCell(student, group))),
  ];
}

function pointsColumn(name: string, points: number, cell: Column["cell"]): Column {
  return { heading: markup`${name}<br><small>${labels().outOf(points)}</small>`, isNumber: true, cell };
}

/** What the search looks in. A flag is found by its code, as in grades.csv, and by its name on the page. */
function searchAttributes(student: StudentResult): Markup {
  const { name, id, key, team, status } = student;
  const flags = shownFlags(student);
  const names = [name, id, key, team?.name];
  const tags = [status !== "graded" && labels().statuses[status], ...flags, ...flags.map(flagName)];
  return markup`data-names="${names.filter(Boolean).join(" ")}" data-tags="${tags.filter(Boolean).join(" ")}"`;
}

function studentCell(student: StudentResult): Markup {
  const { name, id } = student;
  return markup`<td data-value="${name}">${studentLink(student)} <small>${id !== name && id}</small></td>`;
}

function gradeCell({ grade }: StudentResult): Markup {
  return markup`<td class="number"><b>${grade !== null && decimal(grade)}</b></td>`;
}

function exerciseCell(student: StudentResult, index: number): Markup {
  const exerciseResult = student.exercises[index] as ExerciseResult;
  const { exercise, score, status } = exerciseResult;
  const title = verdictOrStatus(student, exerciseResult);
  const isOpen = awaitsTeacher(exerciseResult) && !student.isGiven;
  if (status === "no-submission") return markup`<td class="number faint" data-value="" title="${title}">–</td>`;
  const points = score === null ? null : scaled(score, exercise.points);
  const link = markup`<a href="${studentPath(student, exercise)}" title="${title}">${points === null ? (isOpen ? "?" : "–") : decimal(points)}</a>`;
  return markup`<td class="number ${scoreShade(score)}" data-value="${points}">${link}</td>`;
}

function verdictCell({ exercises, status }: StudentResult): Markup {
  const result = exercises[0]?.assessment?.result;
  if (!result) return markup`<td><small>${labels().statuses[status]}</small></td>`;
  return markup`<td><abbr title="${verdictName(result.verdict)}">${result.verdict}</abbr> <small>${penaltyText(result)}</small></td>`;
}

function groupCell({ exercises }: StudentResult, { name }: Group): Markup {
  const group = exercises[0]?.assessment?.result.groups.find((each) => each.name === name);
  if (!group) return markup`<td></td>`;
  return markup`<td class="number ${groupShade(group)}" title="${labels().casesPassed(group.passed, group.total)}">${decimal(group.earned)}</td>`;
}

function flagsCell(student: StudentResult): Markup {
  const { penalty } = student;
  const penaltyNote = penalty > 0 && markup`<small>−${decimal(penalty)}%</small>`;
  return markup`<td>${shownFlags(student).map(flagTag)}${penaltyNote}</td>`;
}
