import type { Instrumentation } from "../../language/diagnostics/diagnostics.ts";
import type { Language } from "../../language/language.ts";
import { NO_INPUT } from "../../launch/launch.ts";
import type { Runner } from "../../launch/runner.ts";
import { DEFAULT_LIMITS } from "../../problem/model.ts";
import { fromText } from "../../program/submission.ts";
import { rebuild } from "./probe.ts";

/** Whether each tool that a language's findings need beyond its compiler works here. Undefined if they need none. */
export async function findingTools(
  { diagnostics: clues, sample, extensions }: Language,
  runner: Runner,
): Promise<{ sanitizers: boolean; filling: boolean } | undefined> {
  if (!clues?.checks || !sample) return undefined;
  const works = async (probe: Instrumentation): Promise<boolean> => {
    const { program } = await rebuild(fromText(`sample${extensions[0]}`, sample), runner, probe);
    const usual = program?.invoke(DEFAULT_LIMITS);
    if (!usual) return false;
    const env = { ...usual.env, ...probe.env };
    return (await runner.run({ ...usual, env, input: NO_INPUT, limits: DEFAULT_LIMITS })).exitCode === 0;
  };
  return {
    sanitizers: await works(clues.checks.build(true)),
    filling: await works(clues.checks.build(false, "pattern")),
  };
}
