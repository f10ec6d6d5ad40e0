// What goes back to Moodle besides the grades.
import { crc32, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { type ExerciseResult, type Grading, marksCount, type StudentResult } from "../../grading/result.ts";
import { decimal } from "../../message/locale.ts";
import { ZIP_TIME } from "../../system/files.ts";
import { gradescopeLabels } from "../labels/export.ts";
import { COMMENT_STARTS, feedbackLabels as labels } from "../labels/student.ts";
import { absenceText, commentText, gradeChanges } from "../parts/grade-text.ts";
import { markup } from "../parts/markup.ts";
import { countPassed, penaltyText, verdictName } from "../parts/result-text.ts";

/** The number of that method in the zip format. */
const DEFLATE = 8;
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
    .map((student): [string, Buffer] => {
      // Moodle splits the folder's name at each underscore, and reads only the number.
      const name = student.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
      return [`${name}_${student.participant}_assignsubmission_file_/feedback.html`, readPage(student)];
    });
  return entries.length > 0 ? zipOf(entries) : undefined;
}

/** The last zip's pages, compressed. A decision changes few of them, and compressing a large class's again is slow. */
let compressedPages = new Map<string, { page: Buffer; compressed: Buffer }>();

function zipOf(pages: [name: string, page: Buffer][]): Uint8Array {
  const earlier = compressedPages;
  compressedPages = new Map();
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  for (const [filename, page] of pages) {
    const known = earlier.get(filename);
    const compressed = known?.page.equals(page) ? known.compressed : deflateRawSync(page);
    compressedPages.set(filename, { page, compressed });
    const file: ZipInputFile = { filename, size: page.length, crc: crc32(page), compression: DEFLATE, mtime: ZIP_TIME };
    zip.add(file);
    file.ondata?.(null, new Uint8Array(compressed), true);
  }
  zip.end();
  return Buffer.concat(chunks);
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

function notesOf(student: StudentResult): string[] {
  const { note, exercises } = student;
  const onExercises = exercises.flatMap((each) => {
    const { manual, comments } = each.marks;
    const counts = marksCount(student, each);
    const texts = [
      each.note,
      counts && manual?.percent !== undefined && labels().markedByHand(manual.percent, manual.share),
      ...comments.map(({ comment }) => commentText(comment, counts)),
    ];
    return texts.flatMap((text) => (text ? [each.exercise.label, text].filter(Boolean).join(": ") : []));
  });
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
