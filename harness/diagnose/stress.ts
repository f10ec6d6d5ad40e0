import type { BuiltSubmission } from "../judge/built-submission.ts";
import { Refusal } from "../message/message.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { type GeneratedCaseResult, type Generator, keyOf } from "./generated.ts";

export interface SearchOptions {
  seed: number;
  /** Inputs to try before giving up. */
  runs: number;
  /** The time for searching and shrinking together. */
  seconds: number;
  /** The most inputs to look at in all. Unlike the time, this limit ends a search at the same place on any machine. */
  effort?: number;
  /** Inputs that must not be given as the counterexample. */
  avoid?(input: string): boolean;
  onProgress?(tried: number, shrinking: boolean): void;
}

export interface StressResult {
  /** Inputs tried up to and including the first that failed. */
  runs: number;
  /** How many of those differ from each other. */
  distinct: number;
  counterexample: GeneratedCaseResult | undefined;
  /** Time ran out: the search is incomplete, or the counterexample may not be the smallest. */
  interrupted: boolean;
}

/** A run that reaches the time limit counts as this many inputs. */
const SLOW_RUN_EFFORT = 75;

/** Looks for a generated input that the program fails, and shrinks it. */
export async function stress(
  generator: Generator,
  builtSubmission: BuiltSubmission,
  options: SearchOptions,
): Promise<StressResult> {
  const deadline = performance.now() + 1000 * options.seconds;
  const result: StressResult = { runs: 0, distinct: 0, counterexample: undefined, interrupted: false };
  let effortLeft = options.effort ?? Number.POSITIVE_INFINITY;
  const failures = new Map<string, Promise<GeneratedCaseResult | undefined>>();

  async function findFailure(generated: GeneratedInput): Promise<GeneratedCaseResult | undefined> {
    const judged = await generator.judgeOn(builtSubmission, generated);
    const { verdict, message } = judged.result;
    if (verdict === "JE" && message) throw new Refusal(message);
    if (verdict === "TLE") effortLeft -= SLOW_RUN_EFFORT;
    return verdict === "AC" ? undefined : judged;
  }

  async function fails(generated: GeneratedInput): Promise<boolean> {
    result.interrupted ||= performance.now() > deadline || effortLeft-- <= 0;
    if (result.interrupted || options.avoid?.(generated.input) || !(await generator.isValid(generated))) return false;
    const failure = await remember(failures, keyOf(generated), () => findFailure(generated));
    if (!result.counterexample) {
      result.runs++;
      result.distinct = failures.size;
    }
    result.counterexample = failure ?? result.counterexample;
    options.onProgress?.(failures.size, result.counterexample !== undefined);
    return failure !== undefined;
  }

  for await (const drawn of generator.ascending(options.seed, options.runs)) {
    // A smaller input that the problem's own programs cannot take is no reason to lose the counterexample.
    if (await fails(drawn)) await drawn.shrink((smaller) => fails(smaller).catch(() => false));
    if (result.counterexample || result.interrupted) return result;
  }
  if (result.runs === 0 && !options.avoid)
    throw new UserError("the generator gave no input that the validator accepts");
  return result;
}
