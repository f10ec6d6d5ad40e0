import type { Conversation } from "../launch/converse.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Message } from "../message/message.ts";
import type { CaseData } from "../problem/model.ts";
import type { BuildFailure } from "../program/compile.ts";
import { hashOf } from "../system/cache.ts";
import type { BuiltSubmission, Run } from "./built-submission.ts";
import { runCase } from "./built-submission.ts";
import { compare, normalise } from "./compare.ts";
import { evidenceOf } from "./evidence.ts";
import type { Judge } from "./judge.ts";
import type { JudgingProgram } from "./judging-program.ts";
import { INTERACTOR_OUTPUT } from "./judging-program.ts";
import type { CaseResult } from "./result.ts";
import type { CheckResult } from "./verdict.ts";
import { decideVerdict } from "./verdict.ts";

export interface JudgedCase {
  result: CaseResult;
  output: Buffer;
}

/**
 * Judges a program on one case. Its files are first tidied to UTF-8 with LF. But a course may have made its answers
 * from the files as they were saved, so a program that fails gets those too, and passes if it is right on either.
 */
export async function judgeCase(judge: Judge, contestant: BuiltSubmission, data: CaseData): Promise<JudgedCase> {
  const tidied = await judgeForm(judge, contestant, data, [data.answer]);
  if (!data.asSaved || contestant.built.kind === "failure") return tidied;
  if (tidied.result.verdict !== "AC" && tidied.result.verdict !== "JE") {
    const saved = { ...data, ...data.asSaved };
    const second = await judgeForm(judge, contestant, saved, [saved.answer, data.answer]);
    if (second.result.verdict === "AC") return { ...second, result: { ...second.result, inputForm: "as-saved" } };
  }
  return { ...tidied, result: { ...tidied.result, inputForm: "tidied" } };
}

/** One run, whose output may fit any of the answers. An answer may still be in the making while the program runs. */
export async function judgeForm(
  judge: Judge,
  contestant: BuiltSubmission,
  data: CaseData,
  pendingAnswers: (Buffer | undefined | Promise<Buffer>)[],
): Promise<JudgedCase> {
  const { name, group, visible } = data;
  const { built } = contestant;
  const { interactor } = judge;
  if (built.kind === "failure") return unjudged(data, built);
  if (interactor?.kind === "failure") {
    return unjudged(data, {
      kind: "failure",
      verdict: "JE",
      message: { code: "checker-unbuilt", role: "interactor", detail: interactor.message },
    });
  }
  const { limits, comparison, ignoreExitStatus } = judge.problem;
  const running = runCase(contestant, built, data, limits, interactor?.request(data));
  const [facts, answers] = await Promise.all([running, Promise.all(pendingAnswers)]);
  const { cpuMs, wallMs, memoryMb, stdout, conversation } = facts;
  const review =
    (interactor && conversation && interactorReview(interactor, conversation, data)) ??
    (await outputReview(judge, contestant, data, answers, facts));
  const decision = decideVerdict(facts, review, limits, built.language?.diagnostics, ignoreExitStatus);
  const { verdict } = decision;
  const measured = { name, group, visible, verdict, cpuMs, wallMs, memoryMb, behaviour: verdict };
  if (verdict === "AC") return { result: measured, output: stdout };
  const isStuck = verdict === "TLE" && conversation !== undefined && conversation.bothWaiting !== false;
  const flush: Message | undefined = isStuck ? { code: "flush", idiom: built.language?.diagnostics?.flush } : undefined;
  const hint = flush ?? decision.hint ?? (["RTE", "TLE", "MLE", "OLE"].includes(verdict) ? built.caution : undefined);
  const behaviour = verdict === "WA" ? hashOf(normalise(stdout, comparison)) : verdict;
  const evidence = evidenceOf(data, facts, decision);
  // Cloning cuts the excerpts loose: V8 would otherwise keep each whole output alive behind its slices.
  return { result: structuredClone({ ...measured, ...decision, hint, behaviour, evidence }), output: stdout };
}

function unjudged({ name, group, visible }: CaseData, { verdict, message, hint }: BuildFailure): JudgedCase {
  const unmeasured = { cpuMs: null, wallMs: null, memoryMb: null };
  return {
    result: { name, group, visible, verdict, message, hint, ...unmeasured, behaviour: verdict },
    output: NO_INPUT,
  };
}

/** Kattis's order: the interactor's own failure, then its rejection if it ended first, and only then the program's end. */
function interactorReview(referee: JudgingProgram, { interactor, first }: Conversation, data: CaseData): CheckResult {
  const review = referee.interpret(interactor, data);
  if (!review) return undefined;
  return { ...review, isFinal: "fault" in review || (first === "interactor" && review.share === undefined) };
}

async function outputReview(
  judge: Judge,
  { isReference }: BuiltSubmission,
  data: CaseData,
  answers: (Buffer | undefined)[],
  { exceeded, exitCode, stdout, conversation }: Run,
): Promise<CheckResult> {
  if (exceeded !== null || exitCode === null) return undefined;
  const output = conversation ? (conversation.interactor.collected.get(INTERACTOR_OUTPUT) ?? NO_INPUT) : stdout;
  const mustBeExact = isReference && judge.problem.isCurated && !conversation;
  let review: CheckResult;
  for (const answer of answers) {
    const inexact = mustBeExact && answer ? compare(answer, output, { mode: "exact" }) : undefined;
    review = inexact ?? (await judge.check({ ...data, answer }, output));
    if (!review) break;
  }
  return review;
}
