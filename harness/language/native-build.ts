import { dirname, posix } from "node:path";
import type { RunResult } from "../launch/launch.ts";
import { MB } from "../system/files.ts";
import { stemOf, WINDOWS } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";
import { prerequisitesIn } from "./dependency-file.ts";
import {
  type BuildAttempt,
  type BuildContext,
  type Language,
  outputOf,
  type SourceSet,
  type SourceTexts,
  succeeded,
} from "./language.ts";
import { EXE } from "./toolchain.ts";

// How C and C++ are built. The entry is linked with an archive of the other files, from which the linker takes only
// what is needed. So a draft, an old copy or a file that another one includes does no harm.

const PROGRAM = `program${EXE}`;
const INCLUDE = /(?<=^[ \t]{0,80}#[ \t]{0,80}include[ \t]{0,80}")[^"\n/][^"\n]*(?=")/gm;
const ANY_INCLUDE = /(?<=^[ \t]{0,80}#[ \t]{0,80}include[ \t]{0,80}["<])[^">\n]+/gm;
const NO_HEADER = /fatal error: .*(No such file|file not found)/;
const NO_SYMBOL = /undefined (reference|symbol)/i;

/** Windows gives a program a stack of 1 or 2 MB, and a printf that lacks %zu and %Lf. */
const AS_ON_LINUX = [`-Wl,--stack,${256 * MB}`, "-D__USE_MINGW_ANSI_STDIO=1"];

/** The driver's main is linked before the solution's. Apple's linker lacks this flag. */
const KEEP_FIRST_MAIN = process.platform === "darwin" ? [] : ["-Wl,--allow-multiple-definition"];

/** One source file, and the result of compiling it. */
interface Unit {
  path: string;
  object: string;
  outcome: RunResult;
  /** The paths that the compiler read: the file itself, and those that it includes. */
  read: string[];
}

export function includedNames(text: string): string[] {
  return (text.match(ANY_INCLUDE) ?? []).map((path) => path.replace(/.*[\\/]/, ""));
}

export async function buildNative(
  { entry, driven, texts: originals }: SourceSet,
  { tools, flags, run }: BuildContext,
  language: Language,
  standard: string,
  dialect: string[],
): Promise<BuildAttempt> {
  const texts = fixIncludesForLinux(originals);
  // Templates for contests read a local file unless ONLINE_JUDGE is defined.
  const compiler = [tools.tool, "-DONLINE_JUDGE", "-pipe", ...(WINDOWS ? AS_ON_LINUX : [])];
  // These flags go after the inputs, where a linker flag works too. Clang would warn of one in a step that does not
  // link.
  const isClang = process.platform === "darwin" || tools.tool.includes("clang");
  const compilerFlags = [...(flags ?? [standard, "-O2", "-w"]), ...(isClang ? ["-Qunused-arguments"] : [])];
  const isUnit = (path: string): boolean => language.extensions.includes(posix.extname(path).toLowerCase());
  const headers = [...texts.keys()].filter((path) => !isUnit(path));
  // Under a driver, a file with a main is no other program: it may be a helper with a test of its own.
  const isHelper = (path: string, text: string): boolean =>
    path !== entry && path !== driven && isUnit(path) && (driven !== undefined || !language.hasMain?.(text));
  const others = [...texts].filter(([path, text]) => isHelper(path, text));

  async function compile(path: string, object: string, lastArguments: string[]): Promise<Unit> {
    const input = ["-MD", "-MF", "read.d", ...dialect, `./${path}`, "-x", "none", "-o", object, ...compilerFlags];
    const compileSearching = (flag: string, folders: string[]): Promise<RunResult> => {
      const search = [...new Set(folders)].map((folder) => `${flag}./${folder}`);
      return run(
        [...compiler, ...search, ...input, ...lastArguments],
        texts,
        /^(read\.d|program(\.exe)?|unit-\d+\.o)$/,
      );
    };
    const folders = [...texts.keys()].map(posix.dirname);
    let outcome = await compileSearching("-iquote", folders);
    // Some projects write <list.h> for a header of their own. The system's headers still come first.
    if (headers.length > 0 && NO_HEADER.test(outputOf(outcome))) {
      outcome = await compileSearching("-idirafter", [...folders, ...folders.map(posix.dirname)]);
    }
    return { path, object, outcome, read: prerequisitesIn(outcome.collected.get("read.d")?.toString() ?? "") };
  }

  /** Each of `required` is linked whole. Of the `members`, the linker takes those that it needs. */
  async function link(required: Unit[], members: Unit[]): Promise<BuildAttempt> {
    const files = new Map(members.flatMap(({ outcome }) => [...outcome.collected]));
    const archiver = findTool(["ar"], [dirname(tools.tool)]) ?? "ar";
    const objects = members.map(({ object }) => object);
    const archive =
      objects.length > 0 ? await run([archiver, "rcs", "others.a", ...objects], files, /\.a$/) : undefined;
    if (archive && !succeeded(archive)) return attemptOf(archive, []);
    const inputs = new Map([
      ...required.flatMap(({ outcome }) => [...outcome.collected]),
      ...(archive?.collected ?? []),
    ]);
    // -t twice makes the linker list the members that it takes.
    const command = [
      ...compiler,
      ...required.map(({ object }) => object),
      ...(driven ? KEEP_FIRST_MAIN : []),
      ...(archive ? ["others.a", "-Wl,-t,-t"] : []),
      "-o",
      PROGRAM,
      ...compilerFlags,
      "-lm",
    ];
    const linked = await run(command, inputs, /^program/);
    const taken = members.filter(({ object }) => linked.stdout.includes(object));
    return attemptOf({ ...linked, stdout: Buffer.alloc(0) }, [...required, ...taken]);
  }

  if (others.length === 0 && !driven) {
    const whole = await compile(entry, PROGRAM, ["-lm"]);
    return attemptOf(whole.outcome, [whole]);
  }
  const main = await compile(entry, "unit-0.o", ["-c"]);
  if (!succeeded(main.outcome)) return attemptOf(main.outcome, []);
  const required = [main];
  if (driven && !main.read.includes(driven)) {
    const solution = await compile(driven, "unit-00.o", ["-c"]);
    if (!succeeded(solution.outcome)) return attemptOf(solution.outcome, []);
    required.push(solution);
  }
  const ownHeaders = headers.filter((path) => required.some(({ read }) => read.includes(path)));
  const alone = await link(required, []);
  // The entry may link alone and still need the others: its own header may declare a function that the C library has
  // too.
  if (others.length === 0 || (succeeded(alone.outcome) && ownHeaders.length === 0)) return alone;

  const units: Unit[] = [];
  for (const [path] of others) units.push(await compile(path, `unit-${units.length + 1}.o`, ["-c"]));
  const broken = units.filter(({ outcome }) => !succeeded(outcome));
  // A broken list.c beside list.h is the error to show, even if an old copy could stand in for it.
  const needed = broken.find(({ path }) =>
    ownHeaders.some((header) => stemOf(header).toLowerCase() === stemOf(path).toLowerCase()),
  );
  if (needed) return succeeded(alone.outcome) ? alone : attemptOf(needed.outcome, []);
  const isIncluded = (unit: Unit): boolean => units.some((other) => other !== unit && other.read.includes(unit.path));
  const members = units.filter((unit) => !broken.includes(unit) && !isIncluded(unit));
  const all = await link(required, members);
  // If a missing symbol occurs in a file that did not compile, that file's error is the one to show.
  const missing = Array.from(outputOf(all.outcome).matchAll(/reference to [`'‘](\w+)/g), ([, name]) => `\\b${name}\\b`);
  const culprit = broken.find(({ path }) => missing.some((name) => texts.get(path)?.match(name)));
  return culprit ? attemptOf(culprit.outcome, []) : all;
}

function attemptOf(outcome: RunResult, units: Unit[]): BuildAttempt {
  return {
    outcome,
    isMissingFiles: NO_HEADER.test(outputOf(outcome)) || NO_SYMBOL.test(outputOf(outcome)),
    files: new Map([...outcome.collected].filter(([path]) => path === PROGRAM)),
    command: () => [`./${PROGRAM}`],
    used: async () => units.flatMap(({ read }) => read),
  };
}

/** Respells each `#include` to match the file's name, since Windows accepts backslashes and any letter case. */
function fixIncludesForLinux(texts: SourceTexts): SourceTexts {
  const names = [...texts.keys()].flatMap((path) => path.split("/"));
  const asOnDisk = (name: string): string =>
    names.includes(name) ? name : (names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
  const fixInclude = (include: string): string =>
    include
      .split(/[\\/]+/)
      .map(asOnDisk)
      .join("/");
  return new Map(Array.from(texts, ([path, text]) => [path, text.replace(INCLUDE, fixInclude)]));
}
