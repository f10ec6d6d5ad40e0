import * as fc from "fast-check";
import pMap from "p-map";
import type { Judge } from "../judge/judge.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { Problem, ProblemFunction, ProblemProgram } from "../problem/model.ts";
import { remember } from "../system/collections.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { decodeText } from "../text/decode.ts";
import { shrinkText } from "./shrink.ts";
import { openProgramRunner } from "./validator.ts";

/** A problem's generated inputs. The same seed gives the same inputs. */
export interface Inputs {
  /** Inputs of all sizes. */
  sample(seed: number, count: number): Promise<GeneratedInput[]>;
  /** Inputs from the smallest up, since a small counterexample is easy to read and takes few runs to shrink. */
  ascending(seed: number, count: number): AsyncGenerator<ShrinkableInput>;
}

export interface ShrinkableInput extends GeneratedInput {
  /** Tries smaller inputs, going on from each one that still fails. */
  shrink(fails: FailureTest): Promise<void>;
}

export type FailureTest = (generated: GeneratedInput) => Promise<boolean>;

/** A fast-check arbitrary cannot be asked for a size, so its inputs are drawn this many at a time, and sorted. */
const BATCH_SIZE = 150;
const LARGEST_SIZE = 100;
/** After a failure, this many more inputs of that size or less are drawn, in search of a shorter one. */
const EXTRA_DRAWS = 40;
const MAX_REMEMBERED = 1000;

export function openInputs(judge: Judge): Inputs {
  const generator = requireGenerator(judge.problem);
  return generator.kind === "program"
    ? programInputs(judge, generator)
    : arbitraryInputs(judge.problem.name, generator);
}

export function requireGenerator({ name, generator }: Problem): ProblemFunction<"generate"> | ProblemProgram {
  if (generator) return generator;
  throw new UserError(`${name} has no generator: name one with --generator, or with "generator" in problem.json`);
}

function programInputs(judge: Judge, generator: ProblemProgram): Inputs {
  const run = openProgramRunner(judge, generator, false);
  // A whole class gets the same inputs.
  const known = new Map<string, Promise<GeneratedInput>>();
  const draw = (seed: number, size: number): Promise<GeneratedInput> => {
    if (known.size > MAX_REMEMBERED) known.clear();
    const args = [String(seed % 2 ** 31), String(size)];
    return remember(known, args.join(" "), async () => ({ input: decodeText((await run(args, NO_INPUT)).stdout) }));
  };
  // Most faults show on small inputs, so the sizes grow slowly at first.
  const sizeAt = (index: number, count: number): number =>
    1 + Math.floor((LARGEST_SIZE - 1) * (index / Math.max(1, count - 1)) ** 2);

  async function shrink(found: GeneratedInput, seed: number, size: number, fails: FailureTest): Promise<void> {
    let shortest = found.input;
    for (let index = 0; index < EXTRA_DRAWS; index++) {
      const other = await draw(seed + index, 1 + Math.floor((size * index) / EXTRA_DRAWS));
      if (other.input.length < shortest.length && (await fails(other))) shortest = other.input;
    }
    // Without a validator, nothing tells whether an edited input is still one that the statement allows.
    if (judge.problem.validator) await shrinkText(shortest, (input) => fails({ input }));
  }

  return {
    sample(seed, count) {
      const largestFirst = Array.from({ length: count }, (_, index) => count - 1 - index);
      return pMap(largestFirst, (index) => draw(seed + index, sizeAt(index, count)), {
        concurrency: judge.runner.jobs,
      });
    },
    async *ascending(seed, count) {
      for (let index = 0; index < count; index++) {
        const size = sizeAt(index, count);
        const generated = await draw(seed + index, size);
        yield { ...generated, shrink: (fails) => shrink(generated, seed + count, size, fails) };
      }
    },
  };
}

function arbitraryInputs(name: string, generator: ProblemFunction<"generate">): Inputs {
  const arbitrary = (): fc.Arbitrary<GeneratedInput> =>
    generator.call(fc).map((generated) => {
      if (typeof generated?.input === "string") return generated;
      throw new Error("it must give objects of the form { input: string, args?: string[] }");
    });

  async function sample(seed: number, numRuns: number): Promise<GeneratedInput[]> {
    try {
      return fc.sample(arbitrary(), { seed, numRuns, unbiased: true });
    } catch (error) {
      throw new UserError(`${name}'s generator failed: ${messageOf(error)}`);
    }
  }

  /** fast-check shrinks only what it has drawn itself, so it is made to draw the input at `index` again. */
  async function shrink(seed: number, index: number, fails: FailureTest): Promise<void> {
    const property = fc.asyncProperty(arbitrary(), async (generated) => !(await fails(generated)));
    await fc.check(property, { seed, path: String(index), numRuns: 1, unbiased: true });
  }

  return {
    sample,
    async *ascending(firstSeed, count) {
      for (let drawn = 0; drawn < count; drawn += BATCH_SIZE) {
        const seed = firstSeed + drawn * 7919;
        const batch = await sample(seed, Math.min(BATCH_SIZE, count - drawn));
        const shortestFirst = [...batch.entries()].sort(([, a], [, b]) => a.input.length - b.input.length);
        for (const [index, each] of shortestFirst) yield { ...each, shrink: (fails) => shrink(seed, index, fails) };
      }
    },
  };
}
