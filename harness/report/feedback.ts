import type { ExerciseResult, ExerciseScore, Grading, StudentResult } from "../grading/result.ts";
import type { Result } from "../judge/result.ts";
import { scaled, twoDecimals } from "../judge/score.ts";
import { FOR_STUDENTS } from "../message/grading.ts";
import { decimal } from "../message/locale.ts";
import { say } from "../message/message.ts";
import { programDetails } from "./feedback-program.ts";
import { feedbackLabels as labels } from "./labels/student.ts";
import { type Markup, markup } from "./markup.ts";
import { bullets, figures, page, section, shade } from "./page.ts";
import { verdictName } from "./verdicts.ts";

const MAX_STRAYS = 50;

/**
 * One student's page. Of a hidden case it tells the verdict and nothing else: not its name, message, exit status, time
 * or memory, all of which a program could use to spell out the input. Flags stay with the teacher.
 */
export function feedbackPage(grading: Grading, row: StudentResult): string {
  const { title, isSingle } = grading.assignment;
  const result = isSingle ? row.exercises[0]?.assessment?.result : undefined;
  const body = markup`<h1>${row.name}</h1>
<p class="faint">${title}${result && ` · ${result.program}`}</p>
${standing(grading, row, result)}
${row.note && section(labels().fromTeacher, markup`<p>${row.note}</p>`)}
${isSingle ? row.exercises.map((work) => programDetails(work, true)) : [overview(row), row.exercises.map(chapter)]}`;
  return page(`${row.name}: ${title}`, body, { narrow: true });
}

/** The grade, with the one before it where lateness or the teacher has changed it. */
function standing({ maxScore }: Grading, row: StudentResult, result: Result | undefined): Markup {
  const { status, reason, grade, earned, penalty, adjustment, isGiven } = row;
  if (status !== "graded") return markup`<section><p>${labels().ungraded[status]}${ownReason(reason)}.</p></section>`;
  const outOfMax = (value: number | null): string => `${decimal(value ?? 0)} / ${decimal(maxScore)}`;
  const pairs: [string, string][] = [[outOfMax(grade), isGiven ? labels().overridden : labels().grade]];
  if (penalty > 0 || adjustment !== 0) pairs.push([outOfMax(scaled(earned ?? 0, maxScore)), labels().earned]);
  const changes = changesTo(row).join(" ");
  return markup`${figures([...pairs, ...verdictFigure(result)])}${changes && markup`<section><p>${changes}</p></section>`}`;
}

/** Sentences on what stands between the programs' score and the grade. */
export function changesTo({ lateness, penalty, adjustment }: StudentResult): string[] {
  const sentences: string[] = [];
  if (lateness?.days) sentences.push(labels().late(lateness.sentAt, lateness.due, lateness.days));
  if (penalty > 0) sentences.push(labels().penalty(penalty));
  if (adjustment !== 0) sentences.push(labels().adjusted(twoDecimals(adjustment)));
  return sentences;
}

function ownReason(reason: StudentResult["reason"]): string {
  return reason && FOR_STUDENTS.has(reason.code) ? `: ${say(reason)}` : "";
}

function overview({ exercises, strays }: StudentResult): Markup {
  const lines = exercises.map((work, index) => {
    const { name } = work.exercise;
    const link = hasChapter(work) ? markup`<a href="#exercise-${index + 1}">${name}</a>` : name;
    return markup`<tr><td>${link}</td><td class="number ${shadeOf(work)}">${pointsOf(work)}</td><td>${outcomeOf(work)}</td></tr>\n`;
  });
  const header = markup`<tr><th>${labels().exercise}</th><th class="number">${labels().columns.points}</th><th>${labels().outcome}</th></tr>`;
  const listed = strays.length > 0 && markup`<p>${labels().strays}</p>${bullets(strays.slice(0, MAX_STRAYS))}`;
  return section(labels().exercises, markup`<div class="scroll"><table>${header}\n${lines}</table></div>${listed}`);
}

function shadeOf({ status, score }: ExerciseResult): string {
  if (status === "no-submission") return "none";
  return score === null ? "" : shade({ passed: score, total: 100 });
}

/** Empty while there is no score yet. */
export function pointsOf({ status, score, exercise: { points } }: Omit<ExerciseScore, "reason">): string {
  return score === null && status !== "no-submission" ? "" : labels().outOf(scaled(score ?? 0, points), points);
}

function outcomeOf({ status, reason, flags, assessment }: ExerciseResult): string {
  if (status === "no-submission") return labels().waiting[status];
  if (status !== "graded") return labels().waiting[status] + ownReason(reason);
  return flags.includes("overridden") || !assessment ? labels().setByTeacher : verdictName(assessment.result.verdict);
}

/** An exercise that is simply right needs no more than its line in the table. */
function hasChapter({ note, assessment }: ExerciseResult): boolean {
  const isFaulty = assessment && (assessment.result.verdict !== "AC" || assessment.counterexample);
  return Boolean(note || isFaulty || assessment?.result.findings.length);
}

function chapter(work: ExerciseResult, index: number): Markup | false {
  if (!hasChapter(work)) return false;
  const { exercise, note, assessment } = work;
  return markup`<br><h2 id="exercise-${index + 1}">${exercise.name} <small>${assessment?.result.program}</small></h2>
${note && section(labels().fromTeacher, markup`<p>${note}</p>`)}
${programDetails(work, false)}`;
}

function verdictFigure(result: Result | undefined): [string, string][] {
  return result ? [[result.verdict, verdictName(result.verdict)]] : [];
}
