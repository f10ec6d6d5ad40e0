import type { Grading, StudentResult } from "../grading/result.ts";
import { twoDecimals } from "../judge/score.ts";
import { decimal } from "../message/locale.ts";
import { say } from "../message/message.ts";
import { sum } from "../system/collections.ts";
import { readOwnFile } from "../system/paths.ts";
import { classPageLabels as labels } from "./labels/teacher.ts";
import { type Markup, markup } from "./markup.ts";
import { bullets, figures, section, teacherPage } from "./page.ts";
import { grid } from "./review/grid.ts";
import { byFinding, byOutput, hardestCases } from "./review/groups.ts";
import { studentLink } from "./review/links.ts";
import { flaggedSection, missingCasesSection, similarSection } from "./review/suspicions.ts";

const BAR_PIXELS = 150;

/** index.html. It shows hidden cases, so it is for the teacher alone. */
export function classPage(grading: Grading): string {
  const { assignment, maxScore, students: rows } = grading;
  const grades = rows.flatMap(({ grade }) => grade ?? []).sort((a, b) => a - b);
  const middle = [Math.floor((grades.length - 1) / 2), Math.floor(grades.length / 2)].map((at) => grades[at] ?? 0);
  const mean = (values: number[]): string => (grades.length ? decimal(twoDecimals(sum(values) / values.length)) : "–");
  const waiting = rows.filter(awaitsTeacher);
  const body = markup`<h1>${assignment.title}</h1>
<p class="faint">${conditionsOf(grading)}</p>
${figures([
  [rows.length, labels().figures.students],
  [grades.length, labels().figures.graded],
  [waiting.length, labels().figures.waiting],
  [rows.filter(({ status }) => status === "no-submission").length, labels().figures.absent],
  [mean(grades), labels().mean(maxScore)],
  [mean(middle), labels().figures.median],
])}
${waiting.length > 0 && section(labels().review, review(waiting))}
<div class="columns">
${section(labels().distribution, histogram(rows))}
${section(labels().hardest, hardestCases(grading))}
</div>
${section(labels().students, grid(grading))}
<div class="columns">
${section(labels().mistakes, byFinding(grading))}
${section(labels().sameOutputs, byOutput(grading))}
</div>
${missingCasesSection(grading)}
${similarSection(grading)}
${flaggedSection(grading)}`;
  const script = readOwnFile("harness/report/sort.js");
  return teacherPage(labels().title(assignment.title), body, { script, base: "review/" });
}

function conditionsOf({ assignment: { name, title, exercises }, sandboxed }: Grading): string {
  const limits = new Set(
    exercises.map(({ problem }) => labels().limits(problem.limits.timeLimit, problem.limits.memoryLimit)),
  );
  const parts = [name !== title && name, limits.size === 1 && [...limits][0], !sandboxed && labels().noSandbox];
  return [...parts, labels().forTeacher].filter(Boolean).join(" · ");
}

function awaitsTeacher({ status }: Pick<StudentResult, "status">): boolean {
  return status === "needs-review" || status === "judge-error";
}

function review(rows: StudentResult[]): Markup {
  const items = rows.map(
    (row) =>
      markup`${studentLink(row, row.exercises.find(awaitsTeacher))} <small>${row.key}</small>: ${say(row.reason)}`,
  );
  return markup`${bullets(items)}<p class="faint">${labels().howToReview}</p>`;
}

function histogram(rows: StudentResult[]): Markup {
  const scores = rows.flatMap(({ score }) => score ?? []);
  const bins = Array.from({ length: 11 }, (_, bin) => scores.filter((score) => Math.floor(score / 10) === bin).length);
  const tallest = Math.max(1, ...bins);
  const bars = bins.map((size, bin) => {
    const range = bin === 10 ? "100" : labels().range(10 * bin, 10 * bin + 10);
    const height = Math.round((BAR_PIXELS * size) / tallest);
    return markup`<div title="${labels().scored(size, range)}">${size || ""}<i style="height:${height}px"></i>${10 * bin}</div>`;
  });
  return markup`<div class="histogram">${bars}</div>`;
}
