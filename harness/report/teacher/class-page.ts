import type { Grading, SimilarPair, StudentResult } from "../../grading/result.ts";
import { twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { savedName } from "../../problem/case-data.ts";
import { sum } from "../../system/collections.ts";
import { joinWords } from "../../system/command-line.ts";
import { readPackageFile } from "../../system/paths.ts";
import { decodeOutput } from "../../text/output.ts";
import { excerpt } from "../../text/visible.ts";
import { resultLabels } from "../labels/result.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { bullets, type Figure, faintParagraph, figureRow, section, teacherPage } from "../shared/page.ts";
import { sectionMarkup } from "../shared/result-markup.ts";
import { excerptText } from "../shared/result-text.ts";
import { describeFlags } from "./flags.ts";
import { studentGrid } from "./grid.ts";
import { pairLink, pairsWithPages, studentLink } from "./links.ts";
import { commonestMistakes, groupSummary, hardestCases, inExercise, sameWrongOutputs } from "./mistakes.ts";

const TALLEST_BAR_PIXELS = 150;
const MAX_DECODED_BYTES = 2 ** 20;

/** index.html, the page about the whole class. The page shows hidden cases, so it is for the teacher alone. */
export function classPage(grading: Grading): string {
  const { assignment, students } = grading;
  const body = markup`<h1>${assignment.title}</h1>
${faintParagraph(subtitle(grading))}
${figureRow(classFigures(grading))}
${reviewSection(students)}
<div class="columns">
${section(labels().distribution, histogram(students))}
${section(labels().hardest, hardestCases(grading))}
</div>
${section(labels().students, studentGrid(grading))}
<div class="columns">
${section(labels().mistakes, commonestMistakes(grading))}
${section(labels().sameOutputs, sameWrongOutputs(grading))}
</div>
${missingCasesSection(grading)}
${similarSection(grading)}
${flagsSection(students)}`;
  const script = readPackageFile("harness/report/teacher/grid.js");
  return teacherPage(labels().title(assignment.title), body, { script, base: "review/" });
}

/** The subtitle gives the limits only if every exercise has the same ones. */
function subtitle({ assignment: { name, title, exercises }, sandboxed }: Grading): string {
  const limits = new Set(
    exercises.map(({ problem }) => labels().limits(problem.limits.timeLimit, problem.limits.memoryLimit)),
  );
  const parts = [name !== title && name, limits.size === 1 && [...limits][0], !sandboxed && labels().noSandbox];
  return [...parts, labels().forTeacher].filter(Boolean).join(" · ");
}

function classFigures({ students, maxScore }: Grading): Figure[] {
  const grades = students.flatMap(({ grade }) => grade ?? []).sort((a, b) => a - b);
  // The median is the mean of the one or two grades in the middle.
  const middleGrades = grades.slice(Math.floor((grades.length - 1) / 2), Math.floor(grades.length / 2) + 1);
  const names = labels().figures;
  return [
    [students.length, names.students],
    [grades.length, names.graded],
    [students.filter(awaitsTeacher).length, names.waiting],
    [students.filter(({ status }) => status === "no-submission").length, names.absent],
    [meanText(grades), labels().mean(maxScore)],
    [meanText(middleGrades), names.median],
  ];
}

function meanText(grades: number[]): string {
  return grades.length > 0 ? decimal(twoDecimals(sum(grades) / grades.length)) : "–";
}

function awaitsTeacher({ status }: Pick<StudentResult, "status">): boolean {
  return status === "needs-review" || status === "judge-error";
}

function reviewSection(students: StudentResult[]): Markup | false {
  const items = students.filter(awaitsTeacher).map((student) => {
    const link = studentLink(student, student.exercises.find(awaitsTeacher)?.exercise);
    return markup`${link} <small>${student.key}</small>: ${say(student.reason)}`;
  });
  return items.length > 0 && section(labels().review, [bullets(items), faintParagraph(labels().howToReview)]);
}

/** A bar for each ten points of score, and an eleventh for a score of exactly 100. */
function histogram(students: StudentResult[]): Markup {
  const scores = students.flatMap(({ score }) => score ?? []);
  const bins = Array.from({ length: 11 }, (_, bin) => scores.filter((score) => Math.floor(score / 10) === bin).length);
  const tallest = Math.max(1, ...bins);
  const bars = bins.map((size, bin) => {
    const range = bin === 10 ? "100" : labels().range(10 * bin, 10 * bin + 10);
    const height = Math.round((TALLEST_BAR_PIXELS * size) / tallest);
    return markup`<div title="${labels().scored(size, range)}">${size || ""}<i style="height:${height}px"></i>${10 * bin}</div>`;
  });
  return markup`<div class="histogram">${bars}</div>`;
}

/** The generated inputs that expose the programs flagged `fails-generated`. */
function missingCasesSection({ exposing = [], students }: Grading): Markup | false {
  const items = exposing.map(({ data, students: keys, exercise }) => {
    const exposed = students.filter(({ key }) => keys.includes(key));
    return markup`<details open>${groupSummary(exposed.length, inExercise(exercise, savedName(data)))}
${data.args.length > 0 && excerptBlock(resultLabels().arguments, Buffer.from(joinWords(data.args)))}
<div class="columns">${excerptBlock(resultLabels().input, data.input)}${data.answer && excerptBlock(labels().answer, data.answer)}</div>
<ul class="names">${exposed.map((student) => markup`<li>${studentLink(student)}</li>`)}</ul></details>\n`;
  });
  return items.length > 0 && section(labels().missingCases, markup`<p>${labels().howToAddCases}</p>${items}`);
}

function excerptBlock(title: string, bytes: Uint8Array): Markup {
  const text = excerpt(decodeOutput(bytes.subarray(0, MAX_DECODED_BYTES)));
  return markup`<div>${sectionMarkup([title, excerptText(text)])}</div>`;
}

/** First the pairs that are alike in several exercises, and then the pairs of each exercise. */
function similarSection(grading: Grading): Markup | false {
  const pairs = pairsWithPages(grading);
  if (pairs.length === 0) return false;
  const recurring = pairs.filter(({ exercises }) => exercises.length > 1);
  const byExercise = grading.assignment.exercises.map(({ name, label }) => {
    const onlyHere = pairs.filter(({ exercises }) =>
      exercises.every(({ results }) => results[0].exercise.name === name),
    );
    return pairRows(grading, label, onlyHere);
  });
  const unlisted = grading.similarPairs.length - pairs.length;
  const content = markup`<div class="scroll"><table id="pairs">${pairRows(grading, labels().recurring, recurring)}${byExercise}</table></div>
<p class="faint">${unlisted > 0 && labels().morePairs(unlisted)} ${labels().caution}</p>`;
  return section(labels().similar, content);
}

function pairRows(grading: Grading, heading: string | undefined, pairs: SimilarPair[]): Markup {
  const rows = pairs.map((pair) => {
    const names = pair.students.map((student) => markup`<td>${studentLink(student)}</td>`);
    const links = pair.exercises.map((each) => markup`<span class="tag part">${pairLink(grading, pair, each)}</span> `);
    return markup`<tr>${names}<td>${links}</td></tr>\n`;
  });
  return markup`${heading && rows.length > 0 && markup`<tr><th colspan="3" scope="rowgroup">${heading}</th></tr>`}${rows}`;
}

function flagsSection(students: StudentResult[]): Markup | false {
  const items = students.flatMap((student) => {
    const remarks = describeFlags(student);
    if (student.note) remarks.push(`${labels().note} ${student.note}`);
    return remarks.length > 0 ? markup`${studentLink(student)}: ${remarks.join("; ")}` : [];
  });
  return items.length > 0 && section(labels().flagsAndNotes, [bullets(items), faintParagraph(labels().caution)]);
}
