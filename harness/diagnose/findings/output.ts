import { normalise } from "../../judge/compare.ts";
import type { Judge } from "../../judge/judge.ts";
import type { Language } from "../../language/language.ts";
import type { Message } from "../../message/message.ts";
import type { HintValues, Relation } from "../../message/output-hint.ts";
import { groupBy } from "../../system/collections.ts";
import type { CaseRun } from "./context.ts";
import { type Pair, relationOf } from "./relations.ts";

/** Something to say of the failed cases that needs no run, with a case that shows it. */
export interface Remark {
  message: Message & HintValues;
  witness: CaseRun;
}

/** Each of these is all that is wrong with an output, so no fault need be sought behind it. */
const OF_FORM = new Set<Message["code"]>([
  "differs-only",
  "no-final-newline",
  "extra-final-newline",
  "trailing-space",
  "terminal-escapes",
  "extra-text",
  "decimals",
  "leading-zeros",
]);

const MIN_ALIKE = 3;

export function isOfForm(message: Message | undefined): boolean {
  return message !== undefined && OF_FORM.has(message.code);
}

/** The cases' own hints, the commonest first, unless one relation holds on all of them and says more. */
export function remarksOn(judge: Judge, failed: CaseRun[], passed: CaseRun[], language?: Language): Remark[] {
  const hinted = failed.filter(({ result }) => result.hint);
  const groups = groupBy(hinted, ({ result }) => JSON.stringify(result.hint)).sort((a, b) => b.length - a.length);
  const remarks = groups.map((group): Remark => {
    const witness = group[0] as CaseRun;
    const partly = (group.length < failed.length && witness.result.verdict === "WA") || undefined;
    return { witness, message: { ...(witness.result.hint as Message), partly } };
  });
  const isExplained = hinted.length === failed.length && remarks.length === 1;
  const relation = isExplained ? undefined : relationAmong(judge, failed, passed);
  const related: Remark[] = relation ? [{ message: { code: relation }, witness: failed[0] as CaseRun }] : [];
  return [...related, ...remarks].map(({ message, witness }) => ({ witness, message: advisedIn(language, message) }));
}

/** Where a checker judges, the answer is only one of many, and an output's likeness to it means nothing. */
function relationAmong({ problem }: Judge, failed: CaseRun[], passed: CaseRun[]): Relation | undefined {
  if (problem.judging.kind !== "comparison") return undefined;
  const pairOf = ({ read, output }: CaseRun): Pair[] => {
    const { answer, comparison = problem.comparison } = read();
    return answer && output ? [{ expected: normalise(answer, comparison), actual: normalise(output, comparison) }] : [];
  };
  if (!failed.every(({ result, output }) => result.verdict === "WA" && output)) return undefined;
  const pairs = failed.flatMap(pairOf);
  const relation = relationOf(pairs, passed.length > 0);
  if (relation || !isConstant(pairs)) return relation;
  const all = [...pairs, ...passed.flatMap(pairOf)];
  const isComplete = all.length === failed.length + passed.length;
  const isVaried = new Set(all.map(({ expected }) => expected)).size > 1;
  return isComplete && isVaried && all.length >= MIN_ALIKE && isConstant(all) ? "same-output" : undefined;
}

function isConstant(pairs: Pair[]): boolean {
  return pairs.every(({ actual }) => actual.trim() !== "" && actual === pairs[0]?.actual);
}

function advisedIn(language: Language | undefined, message: Message): Message {
  if (message.code === "exit-status" || message.code === "status-and-output")
    return { ...message, advice: message.advice && advisedIn(language, message.advice) };
  const idiom = (language?.diagnostics?.idioms as Record<string, string> | undefined)?.[message.code];
  return idiom ? ({ ...message, idiom } as Message) : message;
}
