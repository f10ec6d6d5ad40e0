import { totalOf } from "../../grading/total.ts";
import { asStudentSees, type Result } from "../../judge/result.ts";
import { scaled, twoDecimals } from "../../judge/score.ts";
import { type Message, say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { gradescopeLabels as labels } from "../../report/labels/export.ts";
import { feedbackLabels } from "../../report/labels/student.ts";
import { failureTally, outcomeName, penaltyText } from "../../report/parts/result-text.ts";
import { failureText, findingText } from "../../report/terminal/result.ts";
import { sum } from "../../system/collections.ts";
import { visible } from "../../text/visible.ts";
import type { Manifest } from "./autograder.ts";

/** Gradescope's results.json. The student sees all of it, so hidden cases appear only as counts. */
export interface Results {
  score: number;
  output: string;
  tests: GradescopeTest[];
}

interface GradescopeTest {
  name: string;
  score: number;
  max_score: number;
  status: "passed" | "failed";
  output: string;
  visibility: "visible";
}

/** Gradescope would otherwise read some of these fields as HTML. */
const AS_TEXT = {
  output_format: "text",
  test_output_format: "text",
  test_name_format: "text",
  stdout_visibility: "hidden",
};

export type Outcome = { exercise: Exercise } & ({ result: Result; doubt?: Message } | { reason: Message });

/** Each exercise gets its share of `maxScore`. In an assignment, a test's name starts with its exercise's. */
export function resultsOf(outcomes: Outcome[], strays: string[], { isSingle, maxScore }: Manifest): Results {
  const points = sum(outcomes.map(({ exercise }) => exercise.points));
  const parts = outcomes.map((outcome) => {
    const share = isSingle ? maxScore : twoDecimals((outcome.exercise.points * maxScore) / points);
    const results =
      "result" in outcome
        ? resultsOfProgram(outcome.result, outcome.doubt, share)
        : resultsWithoutProgram(outcome.reason, share);
    return { name: visible(outcome.exercise.name), results };
  });
  if (isSingle && parts[0]) return parts[0].results;
  const scores = outcomes.map((each) => ({ ...each, score: "result" in each ? each.result.score : null }));
  const lines = parts.map(({ name, results }) => `${name}: ${results.output}`);
  if (strays.length > 0) lines.push(`${feedbackLabels().strays} ${visible(strays.join(", "))}`);
  return {
    score: scaled(totalOf(scores), maxScore),
    output: lines.join("\n"),
    ...AS_TEXT,
    tests: parts.flatMap(({ name, results }) =>
      results.tests.map((each) => ({ ...each, name: `${name}: ${each.name}` })),
    ),
  };
}

function resultsOfProgram(result: Result, doubt: Message | undefined, maxScore: number): Results {
  const { program, score, message, findings, groups, cases } = result;
  const points = sum(groups.map((group) => group.points));
  const share = (value: number): number => twoDecimals((value * maxScore) / points);
  const groupTests = groups.map((group) => {
    const output = [labels().casesPassed(group.passed, group.total), failureTally(result, group)]
      .filter(Boolean)
      .join("; ");
    return {
      ...unscoredTest(group.name, group.passed === group.total, output),
      score: share(group.earned),
      max_score: share(group.points),
    };
  });
  const caseTests = cases
    .map(asStudentSees)
    .flatMap((each) =>
      each.visible ? unscoredTest(labels().caseNamed(each.name), each.verdict === "AC", failureText(each)) : [],
    );
  const lost = twoDecimals(scaled(score ?? 0, maxScore) - sum(groupTests.map((test) => test.score)));
  const penalty = score !== null && penaltyText(result);
  const penaltyTests = penalty ? [{ ...unscoredTest(penalty, false, ""), score: lost }] : [];
  const lines = [`${visible(program)}: ${outcomeName(result)}`, say(message), ...findings.map(findingText)];
  if (doubt && doubt !== message) lines.push(visible(say(doubt)));
  return {
    score: scaled(score ?? 0, maxScore),
    output: lines.filter(Boolean).join("\n"),
    ...AS_TEXT,
    tests: [...groupTests, ...penaltyTests, ...caseTests],
  };
}

/** Gradescope has no way to say "not graded". The student sees the reason at once, and can submit again. */
function resultsWithoutProgram(reason: Message, maxScore: number): Results {
  const output = reason.code === "not-sent" ? say(reason) : labels().nothingGraded(visible(say(reason)));
  return {
    score: 0,
    output,
    ...AS_TEXT,
    tests: [{ ...unscoredTest(labels().submission, false, output), max_score: maxScore }],
  };
}

function unscoredTest(name: string, passed: boolean, output: string): GradescopeTest {
  return {
    name: visible(name),
    score: 0,
    max_score: 0,
    status: passed ? "passed" : "failed",
    output,
    visibility: "visible",
  };
}
