import {
  awaitsTeacher,
  type ExerciseResult,
  type Grading,
  marksCount,
  type StudentResult,
} from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import type { Finding } from "../../message/finding.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { onlyOne } from "../../system/collections.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { commentText, gradeText, markSteps } from "../parts/grade-text.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { type Figure, faintParagraph, figureRow, teacherPage } from "../parts/page.ts";
import { groupShade, noteMarkup, scoreShade } from "../parts/result-markup.ts";
import { groupName, outcomeName } from "../parts/result-text.ts";
import type { Controls } from "./controls.ts";
import { decisionsMarkup, describeDecisions } from "./decisions.ts";
import { exerciseFlagLines, flagTag, shownFlags } from "./flags.ts";
import { classLink, exerciseAnchor, findingAnchor, studentPath } from "./links.ts";
import { programMarkup, type Remark, remarkMarkup, verdictOrStatus } from "./program.ts";

/** The teacher's page about one student. The page shows all that is known, hidden cases too. */
export function studentPage(grading: Grading, student: StudentResult, controls: Controls): string {
  const { assignment, maxScore } = grading;
  const { key, name, team, exercises } = student;
  const subtitle = [assignment.title, key, team && labels().team(team.name), labels().forTeacher].filter(Boolean);
  const remarks = remarksOn(grading, student);
  const body = markup`${controls.bar}${navigation(grading, student)}
<h1>${name}</h1>
${faintParagraph(subtitle.join(" · "))}
${figureRow(gradeFigures(student, maxScore), markup`<div class="contents">${exercises.map(contentsEntry)}</div>`)}
${remarks.length > 0 && markup`<section>${decisionsMarkup(remarks)}</section>`}
${mostUrgentFirst(exercises).map((each) => exerciseSection(grading, student, each, controls))}
${controls.student(student)}`;
  return teacherPage(`${name}: ${assignment.title}`, body, controls.frame);
}

function navigation({ students }: Grading, student: StudentResult): Markup {
  const index = students.indexOf(student);
  const linkTo = (other: StudentResult | undefined, text: string): Markup | undefined =>
    other && markup`<a href="${studentPath(other)}" title="${other.name}">${text}</a>`;
  return markup`<nav>${classLink()}
<a href="../feedback/${student.key}.html">${labels().feedback}</a>
${linkTo(students[index - 1], labels().previous)} ${linkTo(students[index + 1], labels().next)}</nav>`;
}

/** The grade, and the steps that led to it where there are any. */
function gradeFigures({ status, grade, earned, penalty, adjustment }: StudentResult, maxScore: number): Figure[] {
  if (grade === null) return [["–", classPageLabels().statuses[status]]];
  const names = labels().figures;
  const figures: Figure[] = [[gradeText(grade, maxScore), names.grade]];
  const earnedGrade = earned === null ? grade : scaled(earned, maxScore);
  if (earnedGrade !== grade) figures.push([decimal(earnedGrade), names.earned]);
  if (penalty > 0) figures.push([`−${decimal(penalty)}%`, names.penalty]);
  if (adjustment !== 0) {
    figures.push([`${adjustment > 0 ? "+" : "−"}${decimal(Math.abs(adjustment))}`, names.adjustment]);
  }
  return figures;
}

/** A link to the exercise's section. A single problem has only one section, so its groups are listed instead. */
function contentsEntry({ exercise, score, assessment }: ExerciseResult): Markup | Markup[] | undefined {
  if (exercise.label !== undefined) {
    return markup`<a class="${scoreShade(score)}" href="#${exerciseAnchor(exercise)}">${exercise.label}</a>`;
  }
  return assessment?.result.groups.map(
    (group) =>
      markup`<span class="${groupShade(group)}">${groupName(group.name)} ${group.passed}/${group.total}</span>`,
  );
}

/** What concerns the student, and no exercise in particular. */
function remarksOn(grading: Grading, student: StudentResult): string[] {
  const { lateness, strays, reason, exercises } = student;
  const isShownInExercise = reason?.code === "in-exercises" || exercises.some((each) => each.reason === reason);
  const sentences = [
    !isShownInExercise && say(reason),
    lateness?.days === 0 && labels().inTime(lateness.sentAt, lateness.due),
    ...describeDecisions(grading, student),
    strays.length > 0 && labels().strays(strays.join(", ")),
  ];
  return sentences.filter((sentence): sentence is string => Boolean(sentence));
}

/** The exercises that wait for the teacher, then those that failed, those not sent, and those with full marks. */
function mostUrgentFirst(exercises: ExerciseResult[]): ExerciseResult[] {
  const rank = (each: ExerciseResult): number => {
    if (awaitsTeacher(each)) return 0;
    if (each.status === "no-submission") return 2;
    return each.score === 100 ? 3 : 1;
  };
  return exercises.toSorted((a, b) => rank(a) - rank(b));
}

/** In a lab, an exercise that has nothing to mend is folded. A link to it unfolds it, since the anchor lies inside. */
export function exerciseSection(
  grading: Grading,
  student: StudentResult,
  exerciseResult: ExerciseResult,
  controls: Controls,
  isAlone = false,
): Markup {
  const { exercise, status, score, reason, assessment, teacherDetails } = exerciseResult;
  // A single problem has no label. Its points and its override are the student's own, which the page already shows.
  const { label } = exercise;
  const points = label && score !== null && labels().points(scaled(score, exercise.points), exercise.points);
  const hasComments = exerciseResult.marks.comments.length > 0;
  const isFolded = !isAlone && !hasComments && label !== undefined && (score === 100 || status === "no-submission");
  const tags = shownFlags(exerciseResult).map(flagTag);
  const comments = commentRemarks(student, exerciseResult, controls);
  const programs =
    assessment && teacherDetails
      ? programMarkup(assessment, teacherDetails(), [...findingRemarks(student, exerciseResult, controls), ...comments])
      : [comments.map(remarkMarkup), candidatesMarkup(student, exerciseResult, controls)];
  return markup`<section><details class="exercise" data-id="${exerciseAnchor(exercise)}"${!isFolded && " open"}>
<summary><h2>${exercise.name} <span class="tag ${scoreShade(score)}">${verdictOrStatus(student, exerciseResult)}</span> <small>${points}</small> ${tags}</h2></summary>
<div id="${exerciseAnchor(exercise)}">
${reason && markup`<p class="lines-kept">${say(reason)}</p>`}
${exerciseFlagLines(grading, student, exerciseResult)}
${markSteps(student, exerciseResult).map(({ sentence }) => faintParagraph(sentence))}
${controls.exercise(student, exerciseResult)}
${programs}
</div></details></section>\n`;
}

/** The class's page links to these findings, so they get anchors. */
function findingRemarks(student: StudentResult, result: ExerciseResult, controls: Controls): Remark[] {
  return (result.assessment?.result.findings ?? []).map((finding, index) => ({
    ...findingRemark(finding, controls.finding?.(student, result, finding)),
    id: findingAnchor(result.exercise, index),
  }));
}

function findingRemark(finding: Finding, control?: Markup | false): Remark {
  return { ...finding, shade: "part", content: markup`${say(finding.message)}${control}` };
}

/** A stale comment stands apart from the source, with its line as it was. */
function commentRemarks(student: StudentResult, result: ExerciseResult, controls: Controls): Remark[] {
  return result.marks.comments.map((placed) => {
    const { comment, use, isStale } = placed;
    const counts = marksCount(student, result);
    const isOutranked = comment.points !== 0 && !counts && result.score !== null;
    const text = markup`${noteMarkup(commentText(comment, counts))}${isOutranked && faintParagraph(labels().pointsOutranked)}`;
    const content = markup`${isStale && markup`<p><b>${labels().staleComment}</b></p>`}${text}${controls.comment?.(student, result, placed)}`;
    return { ...use, id: undefined, isStale, shade: "comment", content };
  });
}

/** Each file that may be the program, with the score that it would get. Several are folded, so that their scores stand together. */
function candidatesMarkup(
  student: StudentResult,
  { exercise, status, candidates }: ExerciseResult,
  controls: Controls,
): Markup[] {
  const ranked = candidates.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1));
  return ranked.map(({ label, score, assessment, teacherDetails }) => {
    const details = teacherDetails();
    const files = details.listing.files.map(({ path }) => path);
    const outcome = [score !== null && `${decimal(score)}%`, outcomeName(assessment.result)].filter(Boolean);
    // An entry cannot choose between readings that differ only in a helper, or settle a doubt about the source rules.
    const canBeChosen =
      status === "needs-review" &&
      !student.isGiven &&
      !assessment.result.doubt &&
      onlyOne(candidates.filter((each) => each.label === label));
    return markup`<details class="item candidate"${candidates.length === 1 && " open"}>
<summary><b>${label}</b> <span class="tag ${scoreShade(score)}">${outcome.join(" · ")}</span> <small>${files.length > 1 && files.join(", ")}</small></summary>
${programMarkup(
  assessment,
  details,
  assessment.result.findings.map((each) => findingRemark(each)),
)}</details>${canBeChosen && controls.candidate(student, exercise, label)}\n`;
  });
}
