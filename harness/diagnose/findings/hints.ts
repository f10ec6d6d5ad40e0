// What can be said of the failed cases without running anything again.

import type { CaseJudge } from "../../judge/case.ts";
import { normalise } from "../../judge/compare.ts";
import { HUGE_NUMBER, type Idiom } from "../../language/diagnostics/diagnostics.ts";
import type { Message } from "../../message/message.ts";
import type { HintValues } from "../../message/output-hint.ts";
import { groupBy } from "../../system/collections.ts";
import { type CaseRun, failedRuns, MAX_KEPT_BYTES, type ProgramSource } from "./context.ts";
import { sitesOf } from "./location.ts";
import { digitsWanted, findRelation, type Mismatch } from "./relations.ts";

export interface Hint {
  message: Message & HintValues;
  /** A failed case that the hint is true of. */
  example: CaseRun;
}

/** Hints that say that only an output's format is wrong, so no fault need be sought behind them. */
const FORMAT_HINTS = new Set<Message["code"]>([
  "differs-only",
  "no-final-newline",
  "extra-final-newline",
  "trailing-space",
  "terminal-escapes",
  "extra-text",
  "decimals",
  "leading-zeros",
]);

/** A figure of one symbol, such as a triangle of stars. Its spacing is its shape, and no matter of format. */
const DRAWING = /^\s*([^\s\w])(?:\s*\1)+\s*$/;

/** With fewer cases than this, a program may print the same on all of them by chance. */
const MIN_CASES_FOR_SAME_OUTPUT = 3;

/** The failed cases' own hints, the commonest first. If no one hint covers all those cases, a relation that does goes first. */
export function findHints(judge: CaseJudge, caseRuns: CaseRun[], source: ProgramSource | undefined): Hint[] {
  const failed = failedRuns(caseRuns);
  const [firstFailed] = failed;
  if (!firstFailed) return [];
  const hinted = failed.filter(({ result }) => result.hint);
  const groups = groupBy(hinted, ({ result }) => JSON.stringify(result.hint)).sort((a, b) => b.length - a.length);
  const hints = groups.map((group): Hint => {
    const example = group[0] as CaseRun;
    const partly = (group.length < failed.length && example.result.verdict === "WA") || undefined;
    return { example, message: { ...inViewOfAnswers(example, failed), partly } };
  });
  const oneCoversAll = hinted.length === failed.length && hints.length === 1;
  const passed = caseRuns.filter(({ result }) => result.verdict === "AC");
  const relation = oneCoversAll ? undefined : findCommonRelation(judge, failed, passed);
  if (relation) hints.unshift({ message: relation, example: firstFailed });
  return hints.map(({ message, example }) => ({ example, message: withIdiom(message, source) }));
}

export function isAboutFormat(hint: Message | undefined): boolean {
  return hint !== undefined && FORMAT_HINTS.has(hint.code);
}

function findCommonRelation(
  { problem, onWindows }: CaseJudge,
  failed: CaseRun[],
  passed: CaseRun[],
): Hint["message"] | undefined {
  // Where a checker judges, the answer is only one of many, and an output's likeness to it means nothing.
  if (problem.judging.kind !== "comparison") return undefined;
  if (!failed.every(({ result, output }) => result.verdict === "WA" && output)) return undefined;
  const pairOf = ({ read, output }: CaseRun): Mismatch[] => {
    const { answer, comparison = problem.comparison } = read();
    if (!answer || !output) return [];
    return [{ expected: normalise(answer, comparison, onWindows), actual: normalise(output, comparison, onWindows) }];
  };
  const failedPairs = failed.flatMap(pairOf);
  const relation = findRelation(failedPairs, passed.length > 0);
  // The other relations speak of printing, which a function that returns a value does not do.
  const isOfValues = problem.calls === "value" || failed.some(({ result }) => result.message?.code === "wrong-value");
  if (isOfValues && relation !== "one-too-high" && relation !== "one-too-low") return undefined;
  if (relation) return { code: relation, digits: digitsWanted(relation, failedPairs) };
  if (!haveSameOutput(failedPairs)) return undefined;

  const allPairs = [...failedPairs, ...passed.flatMap(pairOf)];
  const hasEveryCase = allPairs.length === failed.length + passed.length;
  const answersVary = new Set(allPairs.map(({ expected }) => expected)).size > 1;
  const isEnough = hasEveryCase && answersVary && allPairs.length >= MIN_CASES_FOR_SAME_OUTPUT;
  return isEnough && haveSameOutput(allPairs) ? { code: "same-output" } : undefined;
}

/** A case's own hint, corrected where the kind of answer would make it mislead. */
function inViewOfAnswers(example: CaseRun, failed: CaseRun[]): Hint["message"] {
  const hint = example.result.hint as Message;
  const answerOf = ({ read }: CaseRun): string => new TextDecoder().decode(read().answer?.subarray(0, MAX_KEPT_BYTES));
  if (hint.code === "wrapped-number" && failed.some((each) => HUGE_NUMBER.test(answerOf(each)))) {
    return { ...hint, digits: null };
  }
  const isAboutSpacing = hint.code === "differs-only" && hint.aspect === "spacing";
  return isAboutSpacing && DRAWING.test(answerOf(example)) ? { code: "wrong-shape" } : hint;
}

function haveSameOutput(pairs: Mismatch[]): boolean {
  return pairs.every(({ actual }) => actual.trim() !== "" && actual === pairs[0]?.actual);
}

/** Adds the code that follows the hint in the program's language, such as `printf("%.2f", x)`. */
function withIdiom(hint: Message, source: ProgramSource | undefined): Message {
  if (!source) return hint;
  if (hint.code === "exit-status" || hint.code === "status-and-output") {
    return { ...hint, advice: hint.advice && withIdiom(hint.advice, source) };
  }
  const idiom = (source.diagnostics.idioms as Record<string, Idiom>)[hint.code];
  const { digits = 0 } = hint as HintValues;
  const { code } = sitesOf(source)[0];
  // The idiom for a lost fraction is a division.
  if (!idiom || digits === null || (hint.code === "lost-fraction" && !code.includes("/"))) return hint;
  return { ...hint, idiom: typeof idiom === "string" ? idiom : idiom({ digits, code }) } as Message;
}
