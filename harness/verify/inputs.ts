import pMap from "p-map";
import { openGenerator } from "../diagnose/generated.ts";
import { openInputs } from "../diagnose/inputs.ts";
import { openValidator } from "../diagnose/validator.ts";
import { buildReference } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import type { Message } from "../message/message.ts";
import { inputName, readCase } from "../problem/case-data.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { Case } from "../problem/model.ts";
import { shorten } from "../text/visible.ts";
import type { Check } from "./check.ts";
import { about } from "./check.ts";

/** A generator that is a program costs a process for each input, so it is asked for fewer. */
const INPUTS_TO_GENERATE = { function: 200, program: 30 };
const MAX_LISTED = 3;

export async function checkInputs(judge: Judge): Promise<Check> {
  const { problem, runner } = judge;
  const { cases, validator, comparison, isCurated } = problem;
  const validate = openValidator(judge);
  const faultsOf = async (each: Case): Promise<Message[]> => {
    const { input, args, asSaved } = readCase(problem, each);
    const text = input.toString();
    const isTidy = (!asSaved || asSaved.input === input) && (text === "" || text.endsWith("\n"));
    const mustBeTidy = isCurated && comparison.mode !== "exact";
    const fault: Message | undefined =
      mustBeTidy && !isTidy ? { code: "untidy-input" } : await validate({ input: text, args });
    return fault ? [about(inputName(problem, each), fault)] : [];
  };
  const faults = (await pMap(cases, faultsOf, { concurrency: runner.jobs })).flat();
  return { name: "inputs", detail: { code: "inputs-checked", inputs: cases.length, validated: !!validator }, faults };
}

export async function checkGenerator(judge: Judge, seed: number): Promise<Check> {
  const { generator, validator, reference } = judge.problem;
  if (!generator) return { name: "generator", detail: { code: "no-generator" }, faults: [], skipped: true };
  const validate = openValidator(judge);
  const inputs = await openInputs(judge).sample(seed, INPUTS_TO_GENERATE[generator.kind]);
  const faults: Message[] = [];
  for (const generated of inputs) {
    const fault = faults.length < MAX_LISTED && (await validate(generated));
    if (fault) faults.push(about(JSON.stringify(shorten(generated.input, 80)), fault));
  }
  // Feedback and --seed rely on getting the same inputs again.
  const [first, second] = await Promise.all([1, 2].map(() => openInputs(judge).sample(seed, 2)));
  if (JSON.stringify(first) !== JSON.stringify(second)) faults.push({ code: "unseeded-generator" });
  if (reference && faults.length === 0) faults.push(...(await referenceFailures(judge, inputs.slice(0, MAX_LISTED))));
  return {
    name: "generator",
    detail: { code: "generator-checked", inputs: inputs.length, validated: !!validator },
    faults,
  };
}

async function referenceFailures(judge: Judge, inputs: GeneratedInput[]): Promise<Message[]> {
  const { problem } = judge;
  const generator = openGenerator(judge);
  const reference = { ...(await buildReference(judge)), isReference: false };
  // A reference that does not build is reported by `checkAnswers`.
  for (const generated of reference.built.kind === "failure" ? [] : inputs) {
    const detail = (await generator.judgeOn(reference, generated)).result.message;
    if (detail)
      return [{ code: "reference-fails", problem: problem.name, input: shorten(generated.input, 80), detail }];
  }
  return [];
}
