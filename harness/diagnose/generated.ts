import pMap from "p-map";
import { type BuiltSubmission, buildReference, referenceOutput, toRunnable } from "../judge/built-submission.ts";
import { type JudgedCase, judgeOneRun } from "../judge/case.ts";
import type { Judge } from "../judge/judge.ts";
import { NO_INPUT } from "../launch/launch.ts";
import { type Message, Refusal } from "../message/message.ts";
import { generatedCase } from "../problem/case-data.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import { type CaseData, needsAnswers } from "../problem/model.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import { shorten } from "../text/visible.ts";
import { type Inputs, openInputs } from "./inputs.ts";
import { openValidator } from "./validator.ts";

/** A problem's generated inputs, with the means to judge them. */
export interface Generator extends Inputs {
  isValid(generated: GeneratedInput): Promise<boolean>;
  /** The valid inputs of a sample, without repeats. */
  validSample(seed: number, count: number): Promise<GeneratedInput[]>;
  /** Makes the answer for an input. */
  caseOf(generated: GeneratedInput): Promise<CaseData>;
  /** Judges a program on one input. */
  judgeOn(builtSubmission: BuiltSubmission, generated: GeneratedInput): Promise<GeneratedCaseResult>;
}

export interface GeneratedCaseResult extends JudgedCase {
  data: CaseData;
}

/** Answers and the validator's decisions are remembered, because a whole class gets the same inputs. */
const MAX_REMEMBERED = 5000;

export function openGenerator(judge: Judge): Generator {
  const { problem } = judge;
  const inputs = openInputs(judge);
  const validate = openValidator(judge);
  const answers = new Map<string, Promise<Buffer>>();
  const objections = new Map<string, Promise<Message | undefined>>();
  let reference: Promise<BuiltSubmission> | undefined;

  async function makeAnswer(data: CaseData): Promise<Buffer> {
    const input = data.input.toString();
    if (problem.answer) return Buffer.from(problem.answer(input));
    // An interactor needs no answer, and a checker may not.
    if (judge.interactor || (!problem.reference && !needsAnswers(problem.judging))) return NO_INPUT;
    reference ??= buildReference(judge);
    const builtReference = await reference;
    const { output, failure: detail } = await referenceOutput(judge, builtReference, data);
    if (!detail) return output;
    if (builtReference.built.kind === "failure")
      throw new Refusal({ code: "reference-unbuilt", problem: problem.name, detail });
    throw new Refusal({ code: "reference-fails", problem: problem.name, input: shorten(input, 200), detail });
  }

  function rememberedAnswer(data: CaseData): Promise<Buffer> {
    if (answers.size > MAX_REMEMBERED) answers.clear();
    return remember(answers, hashOf(data.input, ...data.args), () => makeAnswer(data));
  }

  async function isValid(generated: GeneratedInput): Promise<boolean> {
    if (objections.size > MAX_REMEMBERED) objections.clear();
    return (await remember(objections, keyOf(generated), () => validate(generated))) === undefined;
  }

  return {
    ...inputs,
    isValid,
    async validSample(seed, count) {
      const distinct = [...new Map((await inputs.sample(seed, count)).map((each) => [keyOf(each), each])).values()];
      const valid = await pMap(distinct, isValid, { concurrency: judge.runner.jobs });
      return distinct.filter((_, index) => valid[index]);
    },
    async caseOf(generated) {
      const data = generatedCase(problem, generated);
      return { ...data, answer: await rememberedAnswer(data) };
    },
    async judgeOn(builtSubmission, generated) {
      const data = generatedCase(problem, generated);
      const pendingAnswer = rememberedAnswer(data);
      const judging = judgeOneRun(judge, toRunnable(judge, builtSubmission), data, [pendingAnswer]);
      const [judged, answer] = await Promise.all([judging, pendingAnswer]);
      return { ...judged, data: { ...data, answer } };
    },
  };
}

export function keyOf({ input, args = [] }: GeneratedInput): string {
  return hashOf(input, ...args);
}
