// What goes back to Moodle besides the grades.
import { zipSync } from "fflate";
import type { ExerciseResult, Grading, StudentResult } from "../grading/result.ts";
import { decimal } from "../message/locale.ts";
import { changesTo } from "./feedback.ts";
import { gradescopeLabels } from "./labels/export.ts";
import { COMMENT_STARTS, feedbackLabels as labels } from "./labels/student.ts";
import { markup } from "./markup.ts";
import { verdictName } from "./verdicts.ts";

const OUR_COMMENT = new RegExp(`\\[(${COMMENT_STARTS.join("|")}): [^\\]]*\\]`);

/** For "Upload multiple feedback files in a zip". Undefined when Moodle knows none of the graded students. */
export function feedbackZip(rows: StudentResult[], pageOf: (row: StudentResult) => Buffer): Uint8Array | undefined {
  const entries = rows
    .filter(({ participant, status }) => participant && status === "graded")
    .map((row) => {
      // Moodle splits the folder's name at each underscore, and reads only the number.
      const words = row.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
      return [`${words}_${row.participant}_assignsubmission_file_/feedback.html`, pageOf(row)];
    });
  return entries.length > 0 ? zipSync(Object.fromEntries(entries)) : undefined;
}

/**
 * The worksheet's comment, which Moodle shows as HTML. A teacher's own words are kept. Our summary stands in brackets,
 * so that a later grading can find it in a sheet that was downloaded again, and renew it.
 */
export function commentOn({ assignment }: Grading, row: StudentResult, held: string): string {
  const { lateness, penalty, isGiven, exercises } = row;
  const scores = assignment.isSingle ? exercises.map(verdictOf) : scoresOf(exercises);
  const parts = [
    ...(isGiven ? [labels().setByTeacher] : scores),
    lateness && penalty > 0 && labels().commentOnLateness(lateness.days, penalty),
    ...changesTo({ ...row, lateness: null, penalty: 0 }),
  ];
  const summary = `[${labels().comment}: ${markup`${parts.filter(Boolean).join("; ")}`.source.replaceAll("]", ")")}]`;
  return held.trim() ? held.replace(OUR_COMMENT, () => summary) : summary;
}

function scoresOf(exercises: ExerciseResult[]): string[] {
  const scored = exercises.flatMap(({ exercise, score }) =>
    score === null ? [] : `${exercise.name} ${decimal(score)}%`,
  );
  const unsent = exercises.filter(({ score }) => score === null).map(({ exercise }) => exercise.name);
  return [scored.join(", "), unsent.length > 0 ? `${labels().waiting["no-submission"]}: ${unsent.join(", ")}` : ""];
}

function verdictOf({ assessment }: ExerciseResult): string {
  if (!assessment) return labels().waiting["no-submission"];
  const { verdict, cases } = assessment.result;
  const passed = cases.filter((each) => each.verdict === "AC").length;
  return cases.length > 0 ? gradescopeLabels().casesPassed(passed, cases.length) : verdictName(verdict);
}
