// One student at the terminal.
import type { Assessment, AssignmentScore, ExerciseScore, Grading, StudentResult } from "../grading/result.ts";
import type { Summary } from "../grading/summary.ts";
import type { Result } from "../judge/result.ts";
import { decimal } from "../message/locale.ts";
import { say } from "../message/message.ts";
import { visible } from "../text/visible.ts";
import { changesTo, pointsOf } from "./feedback.ts";
import { ending, flagNames, list } from "./grading.ts";
import { gradingLabels as labels } from "./labels/terminal.ts";
import { paint, table } from "./style.ts";
import { drawResult } from "./terminal.ts";

/** What `grade --student` prints. It shows hidden cases, so it is for the teacher. */
export function drawAppeal(
  { assignment, maxScore }: Grading,
  row: StudentResult,
  summary: Summary,
  written: string[],
): string {
  const { name, key, grade, reason, flags, note, exercises, strays } = row;
  const results = exercises.flatMap(({ assessment }) =>
    assessment ? `${drawResult(withHiddenCases(assessment), { verbose: true })}\n` : [],
  );
  const facts = [...changesTo(row), flags.length > 0 && `${labels().flags}: ${flagNames(row)}`, note];
  const outcome = grade === null ? say(reason) : `${decimal(grade)} / ${decimal(maxScore)}`;
  return [
    ...results,
    ...(assignment.isSingle ? [] : [drawStandings(exercises, strays)]),
    `${paint("bold", visible(name))} (${key}): ${visible(outcome)}`,
    ...facts.flatMap((fact) => (fact ? `  ${visible(fact)}` : [])),
    ...ending(summary, written),
  ].join("\n");
}

export function drawOverview({ standings, strays, score: total }: AssignmentScore): string {
  return `\n${drawStandings(standings, strays)}\n${paint("bold", labels().total)}: ${total === null ? labels().noScore : `${decimal(total)} / 100`}`;
}

/** A line for each exercise of one student. */
function drawStandings(standings: ExerciseScore[], strays: string[]): string {
  const lines = standings.map((each) => [
    each.score === 100 ? paint("green", "✓") : paint("red", "✗"),
    ...[each.exercise.name, pointsOf(each), say(each.reason).replace(/\n.*/s, "")].map(visible),
  ]);
  return [
    table(lines, "  "),
    ...list(
      labels().strays,
      strays.map((path) => [path]),
    ),
    "",
  ].join("\n");
}

function withHiddenCases({ result, teacherDetails }: Assessment): Result {
  const hidden = new Map(teacherDetails().hidden);
  return {
    ...result,
    cases: result.cases.map((each) => ({ ...each, evidence: each.evidence ?? hidden.get(each.name) })),
  };
}
