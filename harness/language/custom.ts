import { isAbsolute, join } from "node:path";
import { EMPTY_RUN_RESULT, type RunResult } from "../launch/launch.ts";
import { namesIn } from "../system/files.ts";
import { stemOf } from "../system/paths.ts";
import { findTool, installationOf } from "../system/tools.ts";
import { cleanToolOutput } from "../text/output.ts";
import {
  type BuildAttempt,
  type BuildContext,
  type Language,
  outputOf,
  type SourceSet,
  succeeded,
} from "./language.ts";
import type { Toolchain } from "./toolchain.ts";

// A language that the teacher describes by its commands. There is no sample program to prove its tools with, so they
// are tried on an empty one: what fails in the very same words there is no fault of the real program.

const ENTRY = "{entry}";
/** The statuses of a shell or a loader that cannot find or start something. */
const NOT_STARTED = [126, 127];

export function customLanguage(id: string, extensions: string[], build: string[], run: string[]): Language {
  // A command may also start with what the build has made.
  const names = [build[0], run[0]].flatMap((word) => (word && (isAbsolute(word) || !/[/{]/.test(word)) ? word : []));
  const tools = [...new Set(names)].join(", ");
  return {
    id,
    name: id,
    extensions,
    find: async () => toolchainFor(names),
    install: {
      en: `install ${tools}, or mend "languages" in problem.json`,
      pt: `instale ${tools}, ou corrija "languages" no problem.json`,
    },
    build: (source, workshop) => buildWith(build, run, source, workshop),
  };
}

export function toolIsAtFault(real: RunResult, blank: RunResult | undefined): boolean {
  if (succeeded(real) || real.exceeded) return false;
  if (NOT_STARTED.includes(real.exitCode ?? 0)) return true;
  const [said, saidOfBlank] = [real, blank ?? EMPTY_RUN_RESULT].map((facts) =>
    cleanToolOutput(Buffer.from(outputOf(facts))),
  );
  return real.exitCode === blank?.exitCode && said !== "" && said === saidOfBlank;
}

function toolchainFor(names: string[]): Toolchain | undefined {
  const paths = names.flatMap((name) => findTool([name]) ?? []);
  if (paths.length < names.length) return undefined;
  // A compiler may keep its settings in a file such as /etc/fpc.cfg.
  const isSetting = (name: string): boolean => paths.some((path) => name.split(/[-.]/)[0] === stemOf(path));
  const settings = namesIn("/etc")
    .filter(isSetting)
    .map((name) => join("/etc", name));
  const [tool = "", runtime = tool] = paths;
  return { tool, runtime, mounts: [...paths.flatMap(installationOf), ...settings] };
}

async function buildWith(
  build: string[],
  run: string[],
  source: SourceSet,
  workshop: BuildContext,
): Promise<BuildAttempt> {
  const { entry, texts, named } = source;
  const filled = ([first = "", ...rest]: string[]): string[] => {
    const tool = /[/{]/.test(first) ? first : (findTool([first]) ?? first);
    return [tool, ...rest].map((word) => word.split(ENTRY).join(`./${entry}`));
  };
  const attempt = { wanting: false, command: () => filled(run), used: async () => named };
  if (build.length === 0) return { ...attempt, outcome: { ...EMPTY_RUN_RESULT, exitCode: 0 }, files: texts };
  const outcome = await workshop.run(filled(build), texts, /^[^.]/);
  const isWritten = Boolean(texts.get(entry)?.trim());
  const blank =
    !succeeded(outcome) && isWritten ? await workshop.run(filled(build), new Map([[entry, ""]])) : undefined;
  if (!toolIsAtFault(outcome, blank)) return { ...attempt, outcome, files: outcome.collected };
  return { ...attempt, outcome: { ...outcome, fault: outputOf(outcome).trim(), faultKind: "command" }, files: texts };
}
