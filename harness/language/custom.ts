import { isAbsolute, join } from "node:path";
import { EMPTY_RUN_RESULT } from "../launch/launch.ts";
import { namesIn } from "../system/files.ts";
import { stemOf } from "../system/paths.ts";
import { findTool, installationOf } from "../system/tools.ts";
import type { BuildAttempt, BuildContext, Language, SourceSet } from "./language.ts";
import type { Toolchain } from "./toolchain.ts";

const ENTRY = "{entry}";

/** A language that the teacher describes in problem.json, by the words of its `build` and `run` commands. */
export function customLanguage(id: string, extensions: string[], build: string[], run: string[]): Language {
  // A command such as `./program` starts what the build has made, and so names no tool.
  const names = [build[0], run[0]].flatMap((word) => (word && (isAbsolute(word) || !/[/{]/.test(word)) ? word : []));
  const tools = [...new Set(names)].join(", ");
  return {
    id,
    name: id,
    extensions,
    findToolchain: async () => toolchainFor(names),
    install: {
      en: `install ${tools}, or mend "languages" in problem.json`,
      pt: `instale ${tools}, ou corrija "languages" no problem.json`,
    },
    build: (source, context) => buildWith(build, run, source, context),
  };
}

function toolchainFor(names: string[]): Toolchain | undefined {
  const paths = names.flatMap((name) => findTool([name]) ?? []);
  if (paths.length < names.length) return undefined;
  // A compiler may keep its settings in a file such as /etc/fpc.cfg.
  const isConfiguration = (name: string): boolean => paths.some((path) => name.split(/[-.]/)[0] === stemOf(path));
  const configuration = namesIn("/etc")
    .filter(isConfiguration)
    .map((name) => join("/etc", name));
  const [tool = "", runtime = tool] = paths;
  return { tool, runtime, mounts: [...paths.flatMap(installationOf), ...configuration] };
}

async function buildWith(
  build: string[],
  run: string[],
  { entry, texts, named }: SourceSet,
  context: BuildContext,
): Promise<BuildAttempt> {
  const fillIn = ([first = "", ...rest]: string[]): string[] => {
    const tool = /[/{]/.test(first) ? first : (findTool([first]) ?? first);
    return [tool, ...rest].map((word) => word.split(ENTRY).join(`./${entry}`));
  };
  const attempt = { isMissingFiles: false, command: () => fillIn(run), used: async () => named };
  if (build.length === 0) return { ...attempt, outcome: { ...EMPTY_RUN_RESULT, exitCode: 0 }, files: texts };
  const outcome = await context.run(fillIn(build), texts, /^[^.]/);
  return { ...attempt, outcome, files: outcome.collected };
}
