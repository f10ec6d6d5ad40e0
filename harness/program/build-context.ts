import { delimiter, dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { type BuildContext, type Language, type SourceTexts, succeeded } from "../language/language.ts";
import type { Toolchain } from "../language/toolchain.ts";
import { EMPTY_RUN_RESULT, type Invocation, NO_INPUT, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { hashOf, readCached, writeCached } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import type { Files } from "../system/files.ts";
import { statOf } from "../system/files.ts";
import { SYSTEM_PATH } from "../system/tools.ts";
import { BUILD_LIMITS } from "./failure.ts";

/** Fixed seeds make a set print in one order. Every program gets them, since a `--command` may be in any language. */
const HASH_SEEDS = { PYTHONHASHSEED: "0", PERL_HASH_SEED: "0", PERL_PERTURB_KEYS: "0" };

/** A compiler is several large processes, which are costly to measure, and its limits are far from what it needs. */
const BUILD_SAMPLE_SECONDS = 0.1;

const toolchains = new Map<Language, Promise<Toolchain | undefined>>();

export function toolchainOf(language: Language): Promise<Toolchain | undefined> {
  return remember(toolchains, language, () => language.findToolchain());
}

/** A text that changes when the toolchain is replaced or upgraded, or gains or loses a package. */
export async function toolchainIdentity(language: Language): Promise<string> {
  const tools = await toolchainOf(language);
  return tools ? identityOf(tools) : "";
}

function identityOf({ tool, runtime, packages = [] }: Toolchain): string {
  const stats = statOf(tool);
  return [tool, runtime, stats?.size, stats?.mtimeMs, ...packages].join(" ");
}

/** Runs the steps of one build. With `cached`, a step that has succeeded before is not run again. */
export function openBuildContext(tools: Toolchain, runner: Runner, cached: boolean): Omit<BuildContext, "scaffold"> {
  let spentMs = 0;
  async function run(command: string[], inputs: SourceTexts | Files, keep?: RegExp): Promise<RunResult> {
    const files = asFiles(inputs);
    const key = hashOf(identityOf(tools), JSON.stringify(command), String(keep), ...[...files].flat());
    const stored = cached && readCached(`builds/${key}`);
    if (stored) return deserialize(stored);
    if (spentMs > 3000 * BUILD_LIMITS.timeLimit) return { ...EMPTY_RUN_RESULT, exceeded: "cpu" };
    const request = { ...surroundingsOf(tools), command, files, input: NO_INPUT, limits: BUILD_LIMITS };
    const result = await runner.run({ ...request, collect: keep && ".", sampleSeconds: BUILD_SAMPLE_SECONDS });
    spentMs += result.cpuMs ?? result.wallMs ?? 0;
    const step = { ...result, collected: new Map([...result.collected].filter(([path]) => keep?.test(path))) };
    if (cached && succeeded(step)) writeCached(`builds/${key}`, serialize(step));
    return step;
  }
  return { tools, run };
}

/** The mounts and environment variables that a toolchain's tools, and the programs that it builds, run with. */
export function surroundingsOf({ tool, mounts, env }: Toolchain): Pick<Invocation, "mounts" | "env"> {
  return { mounts, env: { ...programEnvironment(tool ? [dirname(tool)] : []), ...env } };
}

/** A program's environment is small and fixed, so that neither the user's locale nor their secrets reach a program. */
export function programEnvironment(path: string[]): Record<string, string> {
  // Windows starts no program without SystemRoot, and no .cmd file without ComSpec and PATHEXT.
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
