import type { Assessment, ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import { asStudentSees, type CaseResult, type Result } from "../../judge/result.ts";
import { scaled } from "../../judge/score.ts";
import { FOR_STUDENTS } from "../../message/grading.ts";
import { type Message, say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { shellCommand } from "../../system/command-line.ts";
import { feedbackLabels as labels } from "../labels/student.ts";
import { describeGradeChanges, gradeText, pointsText } from "../shared/grade-text.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { bullets, type Figure, faintParagraph, figureRow, page, section } from "../shared/page.ts";
import { failureMarkup, findingMarkup, groupShade, scoreShade } from "../shared/result-markup.ts";
import { failureTally, verdictName } from "../shared/result-text.ts";

const MAX_STRAYS = 50;
const MAX_FAILURES = 20;

/**
 * The page that one student receives. Of a hidden case it tells the verdict and nothing else: not its name, message,
 * exit status, time or memory, all of which a program could use to spell out the input. Flags stay with the teacher.
 */
export function feedbackPage({ assignment, maxScore }: Grading, student: StudentResult): string {
  const [onlyExercise] = assignment.isSingle ? student.exercises : [];
  const result = onlyExercise?.assessment?.result;
  const details = onlyExercise
    ? programDetails(onlyExercise.exercise, onlyExercise.assessment)
    : [exerciseTable(student), student.exercises.map(exerciseDetails)];
  const body = markup`<h1>${student.name}</h1>
<p class="faint">${assignment.title}${result && ` · ${result.program}`}</p>
${gradeSummary(student, maxScore, result)}
${noteSection(student.note)}
${details}`;
  return page(`${student.name}: ${assignment.title}`, body, { narrow: true });
}

/** The grade, beside what the programs earned if lateness or the teacher has changed it. */
function gradeSummary(student: StudentResult, maxScore: number, result: Result | undefined): Markup {
  const { status, reason, grade, earned, penalty, adjustment, isGiven } = student;
  if (status !== "graded") return markup`<section><p>${withReason(labels().ungraded[status], reason)}.</p></section>`;
  const figures: Figure[] = [[gradeText(grade ?? 0, maxScore), isGiven ? labels().overridden : labels().grade]];
  if (penalty > 0 || adjustment !== 0) {
    figures.push([gradeText(scaled(earned ?? 0, maxScore), maxScore), labels().earned]);
  }
  if (result) figures.push([result.verdict, verdictName(result.verdict)]);
  const changes = describeGradeChanges(student).join(" ");
  return markup`${figureRow(figures)}${changes && markup`<section><p>${changes}</p></section>`}`;
}

/** Adds the reason to the text, unless it is a reason for the teacher alone. */
function withReason(text: string, reason: Message | null): string {
  return reason && FOR_STUDENTS.has(reason.code) ? `${text}: ${say(reason)}` : text;
}

function noteSection(note: string | null): Markup | undefined {
  return note ? section(labels().fromTeacher, markup`<p>${note}</p>`) : undefined;
}

function exerciseTable({ exercises, strays }: StudentResult): Markup {
  const header = markup`<tr><th>${labels().exercise}</th><th class="number">${labels().columns.points}</th><th>${labels().outcome}</th></tr>`;
  const table = markup`<div class="scroll"><table>${header}\n${exercises.map(exerciseRow)}</table></div>`;
  const strayList = strays.length > 0 && markup`<p>${labels().strays}</p>${bullets(strays.slice(0, MAX_STRAYS))}`;
  return section(labels().exercises, markup`${table}${strayList}`);
}

function exerciseRow(exerciseResult: ExerciseResult, index: number): Markup {
  const { exercise, status, score } = exerciseResult;
  const name = hasDetails(exerciseResult)
    ? markup`<a href="#exercise-${index + 1}">${exercise.name}</a>`
    : exercise.name;
  const shownScore = status === "no-submission" ? 0 : score;
  const points = markup`<td class="number ${shownScore !== null && scoreShade(shownScore)}">${pointsText(exerciseResult)}</td>`;
  return markup`<tr><td>${name}</td>${points}<td>${outcomeText(exerciseResult)}</td></tr>\n`;
}

function outcomeText({ status, reason, flags, assessment }: ExerciseResult): string {
  if (status === "no-submission") return labels().waiting[status];
  if (status !== "graded") return withReason(labels().waiting[status], reason);
  return flags.includes("overridden") || !assessment ? labels().setByTeacher : verdictName(assessment.result.verdict);
}

/** An exercise that is simply right needs no more than its row in the table. */
function hasDetails({ note, assessment }: ExerciseResult): boolean {
  if (note) return true;
  if (!assessment) return false;
  const { result, counterexample } = assessment;
  return result.verdict !== "AC" || result.findings.length > 0 || counterexample !== undefined;
}

function exerciseDetails(exerciseResult: ExerciseResult, index: number): Markup | undefined {
  if (!hasDetails(exerciseResult)) return undefined;
  const { exercise, note, assessment } = exerciseResult;
  return markup`<br><h2 id="exercise-${index + 1}">${exercise.name} <small>${assessment?.result.program}</small></h2>
${noteSection(note)}
${programDetails(exercise, assessment)}`;
}

function programDetails(exercise: Exercise, assessment: Assessment | undefined): Markup | undefined {
  if (!assessment) return undefined;
  const { result, counterexample } = assessment;
  const failed = result.cases.filter(({ visible, verdict }) => visible && verdict !== "AC");
  // Where the page has a table of exercises, an exercise's lone group needs no table of its own.
  const needsTable = exercise.label === undefined || result.groups.length > 1;
  return markup`${result.verdict === "CE" && section(labels().doesNotCompile, markup`<pre>${say(result.message)}</pre>`)}
${result.findings.length > 0 && section(labels().hints, result.findings.map(findingMarkup))}
${needsTable ? section(labels().byGroup, groupTable(result)) : groupLines(result)}
${counterexample && failureSection(labels().counterexample, counterexample)}
${failed.slice(0, MAX_FAILURES).map((each) => failureSection(labels().caseNamed(each.name), each))}
${failed.length > MAX_FAILURES && faintParagraph(labels().moreFailures(failed.length - MAX_FAILURES))}`;
}

function groupLines(result: Result): Markup[] {
  return result.groups.map((group) => {
    const passed = `${labels().columns.passed}: ${labels().outOf(group.passed, group.total)}`;
    return faintParagraph([passed, failureTally(result, group)].filter(Boolean).join("; "));
  });
}

function groupTable(result: Result): Markup {
  const rows = result.groups.map((group) => {
    const points = group.points > 0 ? labels().outOf(group.earned, group.points) : labels().noPoints;
    const cases = markup`<td class="number ${groupShade(group)}">${labels().outOf(group.passed, group.total)}</td>`;
    return markup`<tr><td>${group.name}</td>${cases}<td class="number">${points}</td><td class="faint">${failureTally(result, group)}</td></tr>\n`;
  });
  const { columns } = labels();
  const header = markup`<tr><th>${columns.group}</th><th class="number">${columns.passed}</th><th class="number">${columns.points}</th><th>${columns.failures}</th></tr>`;
  return markup`<div class="scroll"><table>${header}\n${rows}</table></div>`;
}

function failureSection(title: string, caseResult: CaseResult): Markup {
  const heading = markup`${title} <span class="tag none">${verdictName(caseResult.verdict)}</span>`;
  return section(heading, failureMarkup(asStudentSees(caseResult), { quoteArguments: shellCommand }));
}
