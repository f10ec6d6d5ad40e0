import type { OverrideLine } from "../../grading/overrides.ts";
import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";
import { figures, shade, teacherPage } from "../page.ts";
import { verdictName } from "../verdicts.ts";
import { flagLines, ownFlagLines } from "./flags.ts";
import { anchorOf, studentPath } from "./links.ts";
import { shadeOf } from "./tags.ts";
import { programMarkup } from "./work.ts";

/** All that is known of one student, hidden cases too. */
export function studentPage(grading: Grading, row: StudentResult, overrideLine: OverrideLine): string {
  const { assignment } = grading;
  const { key, name, grade, team } = row;
  const about = [assignment.title, key, team && labels().team(team.name), labels().forTeacher].filter(Boolean);
  const facts = factsOf(row);
  const line = overrideLine({ student: key, grade });
  const body = markup`${navigation(grading, row)}
<h1>${name}</h1>
<p class="faint">${about.join(" · ")}</p>
${figures(marksOf(grading, row), assignment.isSingle ? groupsOf(row) : contents(row))}
${facts.length > 0 && markup`<section>${facts}</section>`}
${row.exercises.map((work) => exerciseSection(grading, row, work, overrideLine))}
${line && markup`<section><p>${labels().overrideStudent}</p><pre class="paste">${line}</pre></section>`}`;
  return teacherPage(`${name}: ${assignment.title}`, body);
}

function navigation({ students: rows }: Grading, row: StudentResult): Markup {
  const at = rows.indexOf(row);
  const step = (other: StudentResult | undefined, text: string): Markup | undefined =>
    other && markup`<a href="${studentPath(other)}" title="${other.name}">${text}</a>`;
  return markup`<nav><a href="../index.html">← ${labels().wholeClass}</a>
<a href="../feedback/${row.key}.html">${labels().feedback}</a>
${step(rows[at - 1], labels().previous)} ${step(rows[at + 1], labels().next)}</nav>`;
}

/** The grade, and the steps that led to it where there are any. */
function marksOf(
  { maxScore }: Grading,
  { status, grade, earned, penalty, adjustment }: StudentResult,
): [string, string][] {
  const names = labels().figures;
  if (grade === null) return [["–", classPageLabels().statuses[status]]];
  const steps: [string, string][] = [];
  if (penalty > 0) steps.push([`−${decimal(penalty)}%`, names.penalty]);
  if (adjustment !== 0) steps.push([`${adjustment > 0 ? "+" : "−"}${decimal(Math.abs(adjustment))}`, names.adjustment]);
  const before = earned === null ? grade : scaled(earned, maxScore);
  if (before !== grade) steps.unshift([decimal(before), names.earned]);
  return [[`${decimal(grade)} / ${decimal(maxScore)}`, names.grade], ...steps];
}

function groupsOf({ exercises: [work] }: StudentResult): Markup {
  const groups = work?.assessment?.result.groups.map(
    (group) => markup`<span class="${shade(group)}">${group.name} ${group.passed}/${group.total}</span>`,
  );
  return markup`<div class="contents">${groups}</div>`;
}

function contents({ exercises }: StudentResult): Markup {
  const links = exercises.map(
    (work) => markup`<a class="${shadeOf(work.score)}" href="#${anchorOf(work)}">${work.exercise.name}</a>`,
  );
  return markup`<div class="contents">${links}</div>`;
}

function factsOf(row: StudentResult): Markup[] {
  const { lateness, strays, note, reason, exercises } = row;
  const sentences = [
    !exercises.some((work) => work.reason === reason) && say(reason),
    lateness?.days === 0 && labels().inTime(lateness.sentAt, lateness.due),
    lateness && lateness.days > 0 && labels().late(lateness.sentAt, lateness.due, lateness.days),
    strays.length > 0 && labels().strays(strays.join(", ")),
    note && `${labels().note} ${note}`,
  ];
  return [...ownFlagLines(row), ...sentences.filter(Boolean).map((text) => markup`<p>${text}</p>`)];
}

function exerciseSection(
  grading: Grading,
  row: StudentResult,
  work: ExerciseResult,
  overrideLine: OverrideLine,
): Markup {
  const { exercise, status, score, reason, note, assessment } = work;
  const { isSingle } = grading.assignment;
  const outcome = assessment ? verdictName(assessment.result.verdict) : classPageLabels().statuses[status];
  const points = !isSingle && score !== null && labels().points(scaled(score, exercise.points), exercise.points);
  const line = !isSingle && overrideLine({ student: row.key, exercise: exercise.name, grade: `${score ?? 0}%` });
  return markup`<section id="${anchorOf(work)}">
<h2>${exercise.name} <span class="tag ${shadeOf(score)}">${outcome}</span> <small>${points}</small></h2>
${reason && markup`<p>${say(reason)}</p>`}
${flagLines(grading, row, work)}
${note && markup`<p>${labels().note} ${note}</p>`}
${programMarkup(work)}
${line && markup`<p class="faint">${labels().overrideExercise} <code class="paste">${line}</code></p>`}
</section>\n`;
}
