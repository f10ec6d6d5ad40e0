// What goes back to Moodle besides the grades.
import { zipSync } from "fflate";
import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import { decimal } from "../../message/locale.ts";
import { ZIP_TIME } from "../../system/files.ts";
import { gradescopeLabels } from "../labels/export.ts";
import { COMMENT_STARTS, feedbackLabels as labels } from "../labels/student.ts";
import { absenceText, gradeChanges } from "../shared/grade-text.ts";
import { markup } from "../shared/markup.ts";
import { countPassed, penaltyText, verdictName } from "../shared/result-text.ts";

/** A pair of brackets with none inside, as in a note about `v[0]`. */
const INNER_PAIR = /\[[^[\]]*\]/.source;
const OUR_SUMMARY = new RegExp(`\\[(${COMMENT_STARTS.join("|")}): (${INNER_PAIR}|[^[\\]])*\\]`);

/** The zip for "Upload multiple feedback files in a zip". There is no zip if Moodle knows none of the graded students. */
export function feedbackZip(
  students: StudentResult[],
  readPage: (student: StudentResult) => Buffer,
): Uint8Array | undefined {
  const entries = students
    .filter(({ participant, status }) => participant && status === "graded")
    .map((student) => {
      // Moodle splits the folder's name at each underscore, and reads only the number.
      const name = student.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
      return [`${name}_${student.participant}_assignsubmission_file_/feedback.html`, readPage(student)];
    });
  return entries.length > 0 ? zipSync(Object.fromEntries(entries), { mtime: ZIP_TIME }) : undefined;
}

/**
 * The worksheet's comment, which Moodle shows as HTML. A teacher's own words in `oldComment` are kept. Our summary
 * stands in brackets, so that a later grading can find it in a sheet that was downloaded again, and renew it.
 */
export function worksheetComment(
  { assignment, maxScore }: Grading,
  student: StudentResult,
  oldComment: string,
): string {
  const { lateness, penalty, isGiven, exercises } = student;
  const scores = assignment.isSingle ? exercises.map(describeCases) : describeExercises(student);
  const parts = [
    ...(isGiven ? [labels().setByTeacher] : scores),
    lateness && penalty > 0 && labels().commentOnLateness(lateness.days, penalty),
    // Lateness has its shorter wording just above.
    ...gradeChanges({ ...student, lateness: null }, maxScore).map(({ sentence }) => sentence),
  ];
  // Moodle exports a comment without its tags, so a space keeps the lines apart there too.
  const html = markup`${[parts.filter(Boolean).join("; "), ...notesOf(student)].join("\n")}`.source.replaceAll(
    "\n",
    " <br>",
  );
  const summary = `[${labels().comment}: ${withPairedBrackets(html)}]`;
  if (OUR_SUMMARY.test(oldComment)) return oldComment.replace(OUR_SUMMARY, () => summary);
  // A teacher's own comment takes the summary's place, unless that holds a note: a team's page has no member's.
  return oldComment.trim() && notesOf(student).length === 0 ? oldComment : `${oldComment} ${summary}`.trim();
}

/** Moodle's export decodes entities, so a bracket that could be taken for the summary's own becomes a double one. */
function withPairedBrackets(html: string): string {
  const doubled: Record<string, string> = { "[": "&#10214;", "]": "&#10215;" };
  return html.replace(new RegExp(`${INNER_PAIR}|[[\\]]`, "g"), (found) => doubled[found] ?? found);
}

function notesOf({ note, exercises }: StudentResult): string[] {
  const onExercises = exercises.flatMap((each) => (each.note ? `${each.exercise.name}: ${each.note}` : []));
  return note ? [note, ...onExercises] : onExercises;
}

function describeExercises(student: StudentResult): string[] {
  const { exercises } = student;
  const scored = exercises.flatMap(({ exercise, score }) =>
    score === null ? [] : `${exercise.name} ${decimal(score)}%`,
  );
  const unsent = exercises.filter(({ status }) => status === "no-submission").map(({ exercise }) => exercise.name);
  return [scored.join(", "), unsent.length > 0 ? `${absenceText(student)}: ${unsent.join(", ")}` : ""];
}

function describeCases({ assessment }: ExerciseResult): string {
  if (!assessment) return labels().waiting["no-submission"];
  const { verdict, cases } = assessment.result;
  if (cases.length === 0) return verdictName(verdict);
  const passed = gradescopeLabels().casesPassed(countPassed(cases), cases.length);
  return [passed, penaltyText(assessment.result)].filter(Boolean).join("; ");
}
