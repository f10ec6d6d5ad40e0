import type { ExerciseScore } from "../../grading/result.ts";
import type { Result, Verdict } from "../../judge/result.ts";
import { rulePenalty } from "../../judge/score.ts";
import { type Message, say } from "../../message/message.ts";
import { sum } from "../../system/collections.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { firstLine } from "../parts/result-text.ts";
import { failureText, findingText } from "../terminal/result.ts";

interface Test {
  name: string;
  /** An exercise that has no score has its status here. */
  verdict: Verdict | ExerciseScore["status"] | "source-rule";
  message?: Message;
  details: string;
  wallMs: number | null;
}

/** The JUnit XML report: a suite for each problem, and a test for each case. An exercise with no score is a failure. */
export function junit(results: Result[], exerciseScores: ExerciseScore[] = []): string {
  const testsByProblem = new Map(results.map((result) => [result.problem, testsOf(result)]));
  for (const { exercise, status, reason } of exerciseScores) {
    if (!reason) continue;
    const test = { name: "submission", verdict: status, message: reason, details: say(reason), wallMs: null };
    testsByProblem.set(exercise.problem.name, [...(testsByProblem.get(exercise.problem.name) ?? []), test]);
  }
  const suites = [...testsByProblem].map(
    ([problem, tests]) =>
      markup`  <testsuite name="${problem}" ${totalAttributes(tests)}>\n${tests.map((test) => testCase(problem, test))}  </testsuite>\n`,
  );
  const totals = totalAttributes([...testsByProblem.values()].flat());
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n${suites}</testsuites>\n`.source;
}

/** A failed build is one failed test, and so is each source rule that costs marks. */
function testsOf({ cases, verdict, message, findings }: Result): Test[] {
  if (cases.length === 0) return [{ name: "build", verdict, message, details: say(message), wallMs: null }];
  const broken = findings.filter((finding) => rulePenalty([finding]) > 0);
  const ruleTests = broken.map((finding, index): Test => {
    const name = `source rule ${index + 1}`;
    return { name, verdict: "source-rule", message: finding.message, details: findingText(finding), wallMs: null };
  });
  return [...cases.map((each) => ({ ...each, details: failureText(each) })), ...ruleTests];
}

function totalAttributes(tests: Test[]): Markup {
  const errors = tests.filter(({ verdict }) => verdict === "JE").length;
  const failures = tests.filter(({ verdict }) => verdict !== "AC").length - errors;
  const time = sum(tests.map(({ wallMs }) => wallMs ?? 0)) / 1000;
  return markup`tests="${tests.length}" failures="${failures}" errors="${errors}" time="${time}"`;
}

function testCase(problem: string, { name, verdict, message, details, wallMs }: Test): Markup {
  const opening = markup`    <testcase classname="${problem}" name="${name}"${wallMs !== null && markup` time="${wallMs / 1000}"`}`;
  if (verdict === "AC") return markup`${opening}/>\n`;
  const tag = verdict === "JE" ? "error" : "failure";
  const failure = markup`<${tag} type="${verdict}" message="${firstLine(message)}">${details}</${tag}>`;
  return markup`${opening}>\n      ${failure}\n    </testcase>\n`;
}
