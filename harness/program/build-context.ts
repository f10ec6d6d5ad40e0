import { delimiter, dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { type BuildContext, type Language, type SourceTexts, succeeded } from "../language/language.ts";
import type { Toolchain } from "../language/toolchain.ts";
import { EMPTY_RUN_RESULT, type Invocation, type Limits, NO_INPUT, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { hashOf, recall, store } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import type { Files } from "../system/files.ts";
import { statOf } from "../system/files.ts";
import { SYSTEM_PATH } from "../system/tools.ts";

/** For each call of a tool. A build of many calls starts no new one once it has used three times as much CPU. */
export const BUILD_LIMITS: Limits = { timeLimit: 20, memoryLimit: 1024, outputLimit: 1 };

/** So that a set is printed in one order at every run. A `--command` may be in any language, so all programs get these. */
const HASH_SEEDS = { PYTHONHASHSEED: "0", PERL_HASH_SEED: "0", PERL_PERTURB_KEYS: "0" };

const toolchains = new Map<Language, Promise<Toolchain | undefined>>();

export function toolchainOf(language: Language): Promise<Toolchain | undefined> {
  return remember(toolchains, language, () => language.find());
}

/** Changes when the toolchain is replaced or upgraded, or gains or loses a package. */
export async function toolchainIdentity(language: Language): Promise<string> {
  const tools = await toolchainOf(language);
  return tools ? identityOf(tools) : "";
}

function identityOf({ tool, runtime, packages = [] }: Toolchain): string {
  const stats = statOf(tool);
  return [tool, runtime, stats?.size, stats?.mtimeMs, ...packages].join(" ");
}

/** Runs the steps of one build. With `cached`, a step that has succeeded before is not run again. */
export function openBuildContext(tools: Toolchain, runner: Runner, cached: boolean): BuildContext {
  let spentMs = 0;
  async function run(command: string[], inputs: SourceTexts | Files, keep?: RegExp): Promise<RunResult> {
    const files = asFiles(inputs);
    const key = hashOf(identityOf(tools), JSON.stringify(command), String(keep), ...[...files].flat());
    const kept = cached && recall(`builds/${key}`);
    if (kept) return deserialize(kept);
    if (spentMs > 3000 * BUILD_LIMITS.timeLimit) return { ...EMPTY_RUN_RESULT, exceeded: "cpu" };
    const request = { ...settingOf(tools), command, files, input: NO_INPUT, limits: BUILD_LIMITS };
    const facts = await runner.run({ ...request, collect: keep && "." });
    spentMs += facts.cpuMs ?? facts.wallMs ?? 0;
    const step = { ...facts, collected: new Map([...facts.collected].filter(([path]) => keep?.test(path))) };
    if (cached && succeeded(step)) store(`builds/${key}`, serialize(step));
    return step;
  }
  return { tools, run };
}

export function settingOf({ tool, mounts, env }: Toolchain): Pick<Invocation, "mounts" | "env"> {
  return { mounts, env: { ...environment(tool ? [dirname(tool)] : []), ...env } };
}

/** Small and fixed, so that neither the user's locale nor their secrets reach a program. */
export function environment(path: string[]): Record<string, string> {
  // Windows starts no program without the first, and no .cmd file without the other two.
  const { SystemRoot, ComSpec, PATHEXT } = process.env;
  const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const PATH = [...new Set([...path, ...SYSTEM_PATH])].join(delimiter);
  return {
    PATH,
    LANG: locale,
    LC_ALL: locale,
    TZ: "UTC",
    ...HASH_SEEDS,
    ...(SystemRoot ? { SystemRoot, ComSpec, PATHEXT } : {}),
  };
}

export function asFiles(files: SourceTexts | Files): Files {
  return new Map(
    [...files].map(([path, content]) => [path, typeof content === "string" ? Buffer.from(content) : content]),
  );
}
