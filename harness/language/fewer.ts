import type { RunResult } from "../launch/launch.ts";
import { outputOf, type SourceSet, succeeded } from "./language.ts";

/**
 * For a compiler that takes every file that it is given. A draft or an old copy among `all` is met by trying only the
 * files that the entry names, and then the entry alone. `fewest` finds the first of these, from the other end, that builds.
 */
export async function compileSubsets(
  all: string[],
  { entry, named }: SourceSet,
  compile: (paths: string[]) => Promise<RunResult>,
  unknownName: RegExp,
): Promise<{ outcome: RunResult; fewest(): Promise<string[]> }> {
  const fewer = all.filter((path) => named.includes(path));
  let outcome = await compile(all);
  for (const paths of [fewer, [entry]]) {
    if (succeeded(outcome) || paths.length === all.length) continue;
    const smaller = await compile(paths);
    // A name that is unknown only now was in a file left out, so the earlier error is the real one.
    if (!unknownName.test(outputOf(smaller))) outcome = smaller;
  }
  async function fewest(): Promise<string[]> {
    for (const paths of [[entry], fewer]) if (succeeded(await compile(paths))) return paths;
    return all;
  }
  return { outcome, fewest };
}
