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
  /** For searching and shrinking together. */
  seconds: number;
  /** The most inputs to look at in all. Unlike the time, it ends a search at the same place on any machine. */
  effort?: number;
  /** Inputs that must not be the find. */
  avoid?(input: string): boolean;
  onProgress?(tried: number, shrinking: boolean): void;
}

export interface StressResult {
  /** Inputs tried up to and including the first that failed. */
  runs: number;
  counterexample: GeneratedCaseResult | undefined;
  /** Time ran out: the search is incomplete, or the find may not be the smallest. */
  interrupted: boolean;
}

/** A run that reaches the time limit counts as this many inputs. */
const SLOW_RUN_EFFORT = 75;

/** Looks for a generated input that the program fails, and shrinks it. */
export async function stress(
  generator: Generator,
  contestant: BuiltSubmission,
  search: SearchOptions,
): Promise<StressResult> {
  const deadline = performance.now() + 1000 * search.seconds;
  const outcome: StressResult = { runs: 0, counterexample: undefined, interrupted: false };
  let effortLeft = search.effort ?? Number.POSITIVE_INFINITY;
  const trials = new Map<string, Promise<GeneratedCaseResult | undefined>>();

  async function attempt(generated: GeneratedInput): Promise<GeneratedCaseResult | undefined> {
    const trial = await generator.judgeOn(contestant, generated);
    const { verdict, message } = trial.result;
    if (verdict === "JE" && message) throw new Refusal(message);
    if (verdict === "TLE") effortLeft -= SLOW_RUN_EFFORT;
    return verdict === "AC" ? undefined : trial;
  }

  async function fails(generated: GeneratedInput): Promise<boolean> {
    outcome.interrupted ||= performance.now() > deadline || effortLeft-- <= 0;
    if (outcome.interrupted || search.avoid?.(generated.input) || !(await generator.isValid(generated))) return false;
    const failure = await remember(trials, keyOf(generated), () => attempt(generated));
    if (!outcome.counterexample) outcome.runs++;
    outcome.counterexample = failure ?? outcome.counterexample;
    search.onProgress?.(trials.size, outcome.counterexample !== undefined);
    return failure !== undefined;
  }

  for await (const drawn of generator.ascending(search.seed, search.runs)) {
    // A smaller input that the problem's own programs cannot take is no reason to lose the find.
    if (await fails(drawn)) await drawn.shrink((smaller) => fails(smaller).catch(() => false));
    if (outcome.counterexample || outcome.interrupted) return outcome;
  }
  if (outcome.runs === 0 && !search.avoid)
    throw new UserError("the generator gave no input that the validator accepts");
  return outcome;
}
