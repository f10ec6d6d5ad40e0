import type { Grading, Status, StudentResult } from "../grading/result.ts";
import type { Move, Summary } from "../grading/summary.ts";
import type { Result } from "../judge/result.ts";
import { twoDecimals } from "../judge/score.ts";
import { decimal } from "../message/locale.ts";
import { say } from "../message/message.ts";
import { studentCases } from "../problem/model.ts";
import { shorten, visible } from "../text/visible.ts";
import { gradingLabels as labels } from "./labels/terminal.ts";
import { flagName } from "./review/tags.ts";
import { paint, table } from "./style.ts";
import { drawNote } from "./terminal.ts";

const UNGRADED = ["judge-error", "needs-review", "no-submission"] as const;

const MAX_CAUSE = 110;

/** What `grade` prints when it has finished. */
export function drawGrading({ assignment, students: rows }: Grading, summary: Summary, written: string[]): string {
  const { name, exercises, isSingle } = assignment;
  const withStatus = (wanted: Status): StudentResult[] => rows.filter(({ status }) => status === wanted);
  const cases = exercises.flatMap(({ problem }) => studentCases(problem)).length;
  const graded = labels().graded(withStatus("graded").length, rows.length, cases);
  const scope = isSingle ? graded : `${graded} ${labels().ofExercises(exercises.length)}`;
  const sources = summary.layouts.map((layout) => (layout === "by hand" ? labels().byHand : layout));
  const forEach = (cells: (row: StudentResult) => string[]): string[][] =>
    rows.map((row) => [row.key, ...cells(row)]).filter(([, first]) => first);
  return [
    `${paint("bold", visible(name))}: ${scope} (${sources.join(", ")}); ${labels().judgedNow(summary.judged)}`,
    ...UNGRADED.flatMap((status) =>
      list(
        labels().ungraded[status],
        withStatus(status).map(({ key, reason }) => [key, say(reason).replace(/\n.*/s, "")]),
      ),
    ),
    ...list(
      labels().zeros,
      rows.flatMap((row) => zeroLines(row, isSingle)),
    ),
    ...list(
      labels().strays,
      forEach(({ strays }) => [shorten(strays.join(", "), MAX_CAUSE)]),
    ),
    ...list(labels().penalised, forEach(penaltyCells)),
    ...list(
      labels().flags,
      forEach((row) => [flagNames(row)]),
    ),
    ...list(
      labels().unmatched,
      summary.unmatched.map(({ key, name }) => [key, name]),
    ),
    ...ending(summary, written),
  ].join("\n");
}

export function ending({ moves, notes }: Summary, written: string[]): string[] {
  return [
    ...list(
      labels().moves,
      moves?.map(({ key, name, from, to }) => [key, name, `${score(from)} → ${score(to)}`]) ?? [],
    ),
    ...(moves?.length === 0 ? [`\n${labels().noMove}`] : []),
    ...notes.map((note) => `\n${drawNote(note)}`),
    `\n${labels().wrote(visible(written.join(", ")))}`,
  ];
}

export function list(heading: string, lines: string[][]): string[] {
  const cells = lines.map((line) => line.map(visible));
  return lines.length > 0 ? [`\n${paint("bold", heading)}\n${table(cells, "  ")}`] : [];
}

export function flagNames({ flags, exercises }: StudentResult): string {
  return flags.map((flag) => flagName(flag, exercises)).join(", ");
}

function penaltyCells({ lateness, penalty, earned }: StudentResult): string[] {
  if (!lateness || penalty === 0) return [];
  const change = earned === null ? "" : `${score(earned)} → ${score(twoDecimals(earned * (1 - penalty / 100)))}`;
  return [lateness.sentAt, `-${decimal(penalty)}%`, change];
}

function score(value: Move["from"]): string {
  if (value === undefined) return labels().absent;
  return value === null ? labels().noScore : decimal(value);
}

function zeroLines({ key, isGiven, exercises }: StudentResult, isSingle: boolean): string[][] {
  return exercises.flatMap(({ exercise, score, flags, assessment }) => {
    if (score !== 0 || !assessment || isGiven || flags.includes("overridden")) return [];
    const { result } = assessment;
    return [[key, ...(isSingle ? [] : [exercise.name]), result.verdict, causeOf(result)]];
  });
}

function causeOf({ verdict, findings, message, cases }: Result): string {
  const lines = say(message ?? cases.find((each) => each.verdict === verdict)?.message).split("\n");
  // An error that we cannot explain is shorter in the compiler's own words.
  const explained = findings.find((each) => each.message.code !== "compile-error");
  const cause =
    say(explained?.message) || lines.find((line) => /error|undefined|multiple/i.test(line)) || lines[0] || "";
  return shorten(cause.trim(), MAX_CAUSE);
}

/** Programs taken from an earlier grading cost no time, so the pace is that of those judged now. */
export function drawProgress(done: number, total: number, judged: number, seconds: number): string {
  const left = Math.ceil(((total - done) * seconds) / judged);
  const estimate = left >= 120 ? `${Math.round(left / 60)} min` : `${left} s`;
  return `${labels().progress(done, total)}${judged > 1 ? `, ${labels().timeLeft(estimate)}` : ""}`;
}
