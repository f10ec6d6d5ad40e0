// The parts of index.html that count how the class did.
import { awaitsTeacher, countedScore, type ExerciseResult, type Grading } from "../../grading/result.ts";
import type { Result } from "../../judge/result.ts";
import { twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { studentCases } from "../../problem/model.ts";
import { sum } from "../../system/collections.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { type Figure, faintParagraph } from "../parts/page.ts";

const TALLEST_BAR_PIXELS = 170;
const MAX_CASES = 6;

export function classFigures({ students, maxScore }: Grading): Figure[] {
  const grades = students.flatMap(({ grade }) => grade ?? []).sort((a, b) => a - b);
  // The median is the mean of the one or two grades in the middle.
  const middleGrades = grades.slice(Math.floor((grades.length - 1) / 2), Math.floor(grades.length / 2) + 1);
  const meanText = (values: number[]): string => (values.length > 0 ? decimal(twoDecimals(meanOf(values))) : "–");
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

/** A bar for each tenth of the grade's scale, and an eleventh for the top grade alone. */
export function histogram({ students, maxScore }: Grading): Markup {
  const starts = Array.from({ length: 11 }, (_, bin) => twoDecimals((maxScore * bin) / 10));
  const grades = students.flatMap(({ grade }) => grade ?? []);
  const bins = starts.map((start, bin) => {
    const end = starts[bin + 1];
    const size = grades.filter((grade) => grade >= start && grade < (end ?? Infinity)).length;
    return { start, size, range: end === undefined ? decimal(start) : labels().range(start, end) };
  });
  const tallest = Math.max(1, ...bins.map(({ size }) => size));
  const bars = bins.map(({ start, size, range }) => {
    const height = Math.round((TALLEST_BAR_PIXELS * size) / tallest);
    return markup`<div title="${labels().scored(size, range)}">${size || ""}<i style="height:${height}px"></i>${decimal(start)}</div>`;
  });
  return markup`<div class="histogram">${bars}</div>`;
}

/** A row for each exercise of a lab, the lowest mean first. */
export function exerciseMeans({ assignment, students }: Grading): Markup {
  const exercises = assignment.exercises.map(({ name }, index) => {
    const all = students.map((student) => student.exercises[index] as ExerciseResult);
    // While an exercise waits for the teacher's mark, its program's own score stands in.
    const scored = all.map((each) => ({ ...each, score: each.score ?? each.assessment?.result.score ?? null }));
    const counted = scored.filter((each) => countedScore(each) !== null);
    const mean = counted.length > 0 ? meanOf(counted.map((each) => countedScore(each) ?? 0)) : undefined;
    return { name, counted, mean };
  });
  exercises.sort((a, b) => (a.mean ?? 100) - (b.mean ?? 100));
  const rows = exercises.map(({ name, counted, mean }) => {
    const counts = [
      counted.filter(({ score }) => score === 100),
      counted.filter(({ assessment }) => assessment?.result.verdict === "CE"),
      counted.filter(({ status }) => status === "no-submission"),
    ].map(({ length }) => markup`<td class="number">${length}</td>`);
    const percent = mean === undefined ? "–" : `${Math.round(mean)}%`;
    return markup`<tr><td>${name}</td><td class="number bar" style="--share:${mean ?? 0}%">${percent}</td>${counts}</tr>\n`;
  });
  const [first, ...others] = labels().exerciseColumns;
  const header = markup`<tr><th>${first}</th>${others.map((text) => markup`<th class="number">${text}</th>`)}</tr>`;
  return markup`<div class="scroll"><table>${header}${rows}</table></div>${faintParagraph(labels().howMeansCount)}`;
}

/** The cases that the largest share of programs fail. A program that does not compile fails them all. */
export function hardestCases({ assignment, students }: Grading): Markup {
  const cases = assignment.exercises.flatMap(({ label, problem }, index) => {
    const results = students.flatMap(({ exercises }) => exercises[index]?.assessment?.result ?? []);
    const passed = results.map(passedCases);
    return studentCases(problem).map(({ name }) => {
      const failing = passed.filter((names) => !names.has(name)).length;
      return { name: label ? `${label} · ${name}` : name, failing, programs: results.length };
    });
  });
  const failed = cases.filter(({ failing }) => failing > 0);
  failed.sort((a, b) => b.failing / b.programs - a.failing / a.programs);
  const rows = failed
    .slice(0, MAX_CASES)
    .map(
      ({ name, failing, programs }) =>
        markup`<tr><td>${name}</td><td class="number faint">${labels().failing(failing, programs)}</td></tr>\n`,
    );
  if (rows.length === 0) return faintParagraph(labels().noFailure);
  return markup`<table>${rows}</table>${failed.length > MAX_CASES && faintParagraph(labels().moreCases(failed.length - MAX_CASES))}`;
}

function passedCases({ cases }: Result): Set<string> {
  return new Set(cases.filter(({ verdict }) => verdict === "AC").map(({ name }) => name));
}

function meanOf(values: number[]): number {
  return sum(values) / values.length;
}
