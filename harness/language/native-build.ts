// How C and C++ are built, here and in the practice page. The entry is linked with an archive of the other files, from
// which the linker takes only what is needed. So a draft, an old copy or a file that another one includes does no harm.
import { posix } from "node:path";
import type { RunResult } from "../launch/launch.ts";
import { prerequisitesIn } from "./dependency-file.ts";
import { outputOf, type SourceSet, type SourceTexts, succeeded } from "./language.ts";
import { withoutComments } from "./outline.ts";

const INCLUDE = /(?<=^[ \t]{0,80}#[ \t]{0,80}include[ \t]{0,80}")[^"\n/][^"\n]*(?=")/gm;
const ANY_INCLUDE = /(?<=^[ \t]{0,80}#[ \t]{0,80}include[ \t]{0,80}["<])[^">\n]+/gm;
const NO_HEADER = /fatal error: .*(No such file|file not found)/;
const NO_SYMBOL = /undefined (reference|symbol)/i;

/** A compiler of C or of C++, with the tools that go with it. */
export interface NativeTools<Bytes> {
  /** The extensions of the files that it compiles. */
  extensions: string[];
  /** The command that starts it. */
  compiler: string[];
  isClang: boolean;
  /** The flags that choose the language, and the one for its standard, which a course's `flags` replace. */
  dialect: string[];
  standard: string;
  flags?: string[];
  archiver(): string;
  /** Whether the linker can take the driver's main, and pass over the solution's. */
  keepsFirstMain: boolean;
  /** The name of the file to make. */
  program: string;
  run(command: string[], files: SourceTexts | Map<string, Bytes>, keep: RegExp): Promise<RunResult<Bytes>>;
}

export interface NativeBuild<Bytes> {
  /** The step that decides whether the build succeeded. It has collected the program. */
  outcome: RunResult<Bytes>;
  isMissingFiles: boolean;
  /** The paths that the compiler read for the program. */
  used: string[];
}

/** One source file, and the result of compiling it. */
interface Unit<Bytes> {
  path: string;
  object: string;
  outcome: RunResult<Bytes>;
  /** The paths that the compiler read: the file itself, and those that it includes. */
  read: string[];
}

export function includedNames(text: string): string[] {
  return (text.match(ANY_INCLUDE) ?? []).map((path) => path.replace(/.*[\\/]/, ""));
}

/** A `main` under `#if` may be a helper's own test, which the build leaves out. */
export function hasMain(text: string): boolean {
  let depth = 0;
  for (const [token] of withoutComments(text).matchAll(/#[ \t]*(?:if|endif)|\bmain\s*\(/g)) {
    if (token.startsWith("#")) depth += token.endsWith("endif") ? -1 : 1;
    else if (depth === 0) return true;
  }
  return false;
}

export async function buildNative<Bytes extends Uint8Array>(
  { entry, driven, texts: originals }: Omit<SourceSet, "named">,
  tools: NativeTools<Bytes>,
): Promise<NativeBuild<Bytes>> {
  const { extensions, isClang, dialect, standard, flags, program, run } = tools;
  const texts = fixIncludesForLinux(originals);
  // Templates for contests read a local file unless ONLINE_JUDGE is defined.
  const compiler = [...tools.compiler, "-DONLINE_JUDGE", "-pipe"];
  // These flags go after the inputs, where a linker flag works too. Clang would warn of one in a step that does not
  // link.
  const compilerFlags = [...(flags ?? [standard, "-O2", "-w"]), ...(isClang ? ["-Qunused-arguments"] : [])];
  const isUnit = (path: string): boolean => extensions.includes(posix.extname(path).toLowerCase());
  const headers = [...texts.keys()].filter((path) => !isUnit(path));
  // Under a driver, a file with a main is no other program: it may be a helper with a test of its own.
  const isHelper = (path: string, text: string): boolean =>
    path !== entry && path !== driven && isUnit(path) && (driven !== undefined || !hasMain(text));
  const others = [...texts].filter(([path, text]) => isHelper(path, text));

  async function compile(path: string, object: string, lastArguments: string[]): Promise<Unit<Bytes>> {
    const input = ["-MD", "-MF", "read.d", ...dialect, `./${path}`, "-x", "none", "-o", object, ...compilerFlags];
    const compileSearching = (flag: string, folders: string[]): Promise<RunResult<Bytes>> => {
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
    return { path, object, outcome, read: prerequisitesIn(new TextDecoder().decode(outcome.collected.get("read.d"))) };
  }

  /** Each of `required` is linked whole. Of the `members`, the linker takes those that it needs. */
  async function link(required: Unit<Bytes>[], members: Unit<Bytes>[]): Promise<NativeBuild<Bytes>> {
    const files = new Map(members.flatMap(({ outcome }) => [...outcome.collected]));
    const objects = members.map(({ object }) => object);
    const archive =
      objects.length > 0 ? await run([tools.archiver(), "rcs", "others.a", ...objects], files, /\.a$/) : undefined;
    if (archive && !succeeded(archive)) return attemptOf(archive, []);
    const inputs = new Map([
      ...required.flatMap(({ outcome }) => [...outcome.collected]),
      ...(archive?.collected ?? []),
    ]);
    // -t twice makes the linker list the members that it takes.
    const command = [
      ...compiler,
      ...required.map(({ object }) => object),
      ...(driven && tools.keepsFirstMain ? ["-Wl,--allow-multiple-definition"] : []),
      ...(archive ? ["others.a", "-Wl,-t,-t"] : []),
      "-o",
      program,
      ...compilerFlags,
      "-lm",
    ];
    const linked = await run(command, inputs, /^program/);
    const taken = members.filter(({ object }) => new TextDecoder().decode(linked.stdout).includes(object));
    return attemptOf({ ...linked, stdout: linked.stdout.subarray(0, 0) as Bytes }, [...required, ...taken]);
  }

  if (others.length === 0 && !driven) {
    const whole = await compile(entry, program, ["-lm"]);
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

  const units: Unit<Bytes>[] = [];
  for (const [path] of others) units.push(await compile(path, `unit-${units.length + 1}.o`, ["-c"]));
  const broken = units.filter(({ outcome }) => !succeeded(outcome));
  const stemOf = (path: string): string => posix.parse(path).name.toLowerCase();
  // A broken list.c beside list.h is the error to show, even if an old copy could stand in for it.
  const needed = broken.find(({ path }) => ownHeaders.some((header) => stemOf(header) === stemOf(path)));
  if (needed) return succeeded(alone.outcome) ? alone : attemptOf(needed.outcome, []);
  const isIncluded = (unit: Unit<Bytes>): boolean =>
    units.some((other) => other !== unit && other.read.includes(unit.path));
  const members = units.filter((unit) => !broken.includes(unit) && !isIncluded(unit));
  const all = await link(required, members);
  // If a missing symbol occurs in a file that did not compile, that file's error is the one to show.
  const missing = Array.from(
    outputOf(all.outcome).matchAll(/(?:reference to .|symbol: )(\w+)/g),
    ([, name]) => `\\b${name}\\b`,
  );
  const culprit = broken.find(({ path }) => missing.some((name) => texts.get(path)?.match(name)));
  return culprit ? attemptOf(culprit.outcome, []) : all;
}

function attemptOf<Bytes extends Uint8Array>(outcome: RunResult<Bytes>, units: Unit<Bytes>[]): NativeBuild<Bytes> {
  return {
    outcome,
    isMissingFiles: NO_HEADER.test(outputOf(outcome)) || NO_SYMBOL.test(outputOf(outcome)),
    used: units.flatMap(({ read }) => read),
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
