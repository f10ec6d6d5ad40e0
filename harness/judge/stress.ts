import * as fc from "fast-check";
import { hashOf, remember } from "../cache.ts";
import { UserError } from "../errors.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { CaseData } from "../problem/model.ts";
import type { Generator } from "./generated.ts";
import { type Contestant, type Judge, judgeCase } from "./judge.ts";
import type { CaseResult } from "./result.ts";

export interface Search {
  seed: number;
  /** Inputs to try before giving up. */
  runs: number;
  /** For searching and shrinking together. */
  seconds: number;
  /** Inputs that must not be the find. */
  avoid?(input: string): boolean;
  onProgress?(tried: number, shrinking: boolean): void;
}

export interface Counterexample {
  data: CaseData;
  output: Buffer;
  result: CaseResult;
}

export interface Outcome {
  /** Inputs tried up to and including the first that failed. */
  runs: number;
  counterexample: Counterexample | undefined;
  /** Time ran out: the search is incomplete, or the find may not be the smallest. */
  interrupted: boolean;
}

/** Looks for a generated input that the program fails, and shrinks it. */
export async function stress(
  judge: Judge,
  generator: Generator,
  contestant: Contestant,
  search: Search,
): Promise<Outcome> {
  const deadline = performance.now() + 1000 * search.seconds;
  const outcome: Outcome = { runs: 0, counterexample: undefined, interrupted: false };
  const trials = new Map<string, Promise<Counterexample | undefined>>();
  let fault: unknown;

  async function attempt(generated: GeneratedInput): Promise<Counterexample | undefined> {
    const data = await generator.caseFor(generated);
    const { result, output } = await judgeCase(judge, contestant, data);
    if (result.verdict === "JE") throw new UserError(result.message);
    return result.verdict === "AC" ? undefined : { data, output, result };
  }

  async function passes(generated: GeneratedInput): Promise<boolean> {
    outcome.interrupted ||= performance.now() > deadline;
    if (outcome.interrupted || fault || !generator.isValid(generated) || search.avoid?.(generated.input)) return true;
    if (!outcome.counterexample) outcome.runs++;
    const failure = await remember(trials, hashOf(generated.input, ...(generated.args ?? [])), () =>
      attempt(generated),
    );
    outcome.counterexample = failure ?? outcome.counterexample;
    search.onProgress?.(trials.size, outcome.counterexample !== undefined);
    return failure === undefined;
  }

  // To fast-check an exception is one more failing input, so ours are kept from it.
  const guarded = (generated: GeneratedInput): Promise<boolean> =>
    passes(generated).catch((error: unknown) => {
      fault = error;
      return true;
    });
  await fc.check(fc.asyncProperty(generator.inputs, guarded), {
    seed: search.seed,
    numRuns: search.runs,
    unbiased: true,
  });
  if (fault) throw fault;
  if (outcome.runs === 0 && !outcome.interrupted && !search.avoid) {
    throw new UserError(`${judge.problem.name}'s generator gave no input that its validator accepts`);
  }
  return outcome;
}
