import type { Limits, RunResult } from "../launch/launch.ts";
import type { Locale } from "../message/locale.ts";
import type { Message } from "../message/message.ts";
import type { Files } from "../system/files.ts";
import type { CallMode } from "./calls/records.ts";
import type { Diagnostics } from "./diagnostics/diagnostics.ts";
import type { Toolchain } from "./toolchain.ts";

/** Text files by relative paths with forward slashes. */
export type SourceTexts = Map<string, string>;

/** An entry file and the neighbours that its toolchain may take. Some of them may have nothing to do with it. */
export interface SourceSet {
  entry: string;
  /** The entry first, then the likeliest. */
  texts: SourceTexts;
  /** The entry, the files whose names occur in it, those whose names occur in them, and so on. */
  named: string[];
  /** If the entry is the teacher's driver: the solution's own entry, which must be built too. */
  driven?: string;
}

/** The new texts of the files that must change. Undefined means that the driver asks for nothing of a solution. */
export type DriverEdits = [path: string, text: string][] | undefined;

export interface Language {
  /** The language's name in problem.json. */
  id: string;
  name: string;
  /** The extensions of a file that can be the entry, in lower case. */
  extensions: string[];
  /** The extensions of the other files that a build may need, such as headers. */
  partExtensions?: string[];
  /** The names of the files that a source asks for, as with `#include "list.h"`, whatever their extension. */
  includes?(text: string): string[];
  /** Paths that an IDE or a build tool writes, which are never the program. */
  ignoredPaths?: RegExp;
  /** Text that marks a file of unit tests. */
  unitTest?: RegExp;
  /** Whether a file can start a program. It serves to find the entry in a language whose files are linked together. */
  hasMain?(text: string): boolean;
  /** Matches import statements. It serves to find the entry in a language where any file can be run. */
  imports?: RegExp;
  /** Matches a file that could still be the entry, though another imports it or its `main` is under an `#if`. */
  mayStart?: RegExp;
  findToolchain(): Promise<Toolchain | undefined>;
  /** What to tell a user whose machine lacks the toolchain. */
  install: Record<Locale, string>;
  build(source: SourceSet, context: BuildContext): Promise<BuildAttempt>;
  /** The edits by which the teacher's `driver`, one of the source's files, can start the program in place of the entry. */
  fitDriver?(source: SourceSet, driver: string, context: DriverContext): DriverEdits | Promise<DriverEdits>;
  /**
   * A program that prints `ok`, even under the strictest flags. It tells a broken toolchain from a broken submission.
   */
  sample?: string;
  /** Whether `build` can make a program for the scaffold's `calls`. */
  isCallable?: boolean;
  /** How to read the language's error reports. */
  diagnostics?: Diagnostics;
  /** A hint from a file's text, for a program that crashes or passes a limit. */
  caution?(text: string): Message | undefined;
}

/**
 * What a problem puts around the source of each of its solutions. It is plain data, so that it can be hashed as JSON.
 * `scaffoldOf` makes it.
 */
export interface Scaffold {
  /** The teacher's files, which are built with the solution's own. */
  include: IncludedFile[];
  /** The headers that students were given. Each is built with a solution that has no file of its name. */
  givenHeaders?: IncludedFile[];
  /** Our driver loads the solution and the teacher's files, and runs the code that it gets as its input. */
  calls?: CallMode;
  /** The text that a Python program gives to `input()` is not printed. */
  ignorePrompts?: boolean;
}

export interface IncludedFile {
  name: string;
  text: string;
}

export const NO_SCAFFOLD: Scaffold = { include: [] };

export interface BuildContext {
  tools: Toolchain;
  /** Here `include` has only this language's files, each named by its path in the source set. */
  scaffold: Scaffold;
  /** The course's compiler flags, which replace the language's defaults but not the flags that a build needs. */
  flags?: string[];
  /**
   * Runs one tool in a fresh folder that holds these files. Afterwards, the files whose paths match `keep` are
   * collected.
   */
  run(command: string[], files: SourceTexts | Files, keep?: RegExp): Promise<RunResult>;
}

/** As much of a `BuildContext` as fitting a driver needs, which the practice page has too. */
export interface DriverContext {
  tools: Pick<Toolchain, "tool">;
  scaffold: Scaffold;
  run(command: string[], files: SourceTexts): Promise<RunResult<Uint8Array>>;
}

export interface BuildAttempt {
  /** The step that decides whether the build succeeded. If it failed, its output is the compile error. */
  outcome: RunResult;
  /** The toolchain did not find a file or a name, so the files of the folder above might help. */
  isMissingFiles: boolean;
  /** The files that a run of the program needs. */
  files: SourceTexts | Files;
  command(limits: Limits): string[];
  /** Variables that a run needs, besides the toolchain's. */
  env?: Record<string, string>;
  /** The paths in the source set that the toolchain took. */
  used(): Promise<string[]>;
}

export function succeeded({ fault, exceeded, exitCode }: RunResult<Uint8Array>): boolean {
  return fault === null && !exceeded && exitCode === 0;
}

export function outputOf({ stdout, stderr }: RunResult<Uint8Array>): string {
  return new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
}

/**
 * Builds with a compiler that takes every file it is given, so that a draft or an old copy among `all` can break the
 * build. If `all` fails, this tries the files that the entry names, and then the entry alone. `fewest` returns the
 * smallest of those three sets that builds.
 */
export async function compileSubsets(
  all: string[],
  { entry, named }: SourceSet,
  compile: (paths: string[]) => Promise<RunResult>,
  unknownName: RegExp,
): Promise<{ outcome: RunResult; fewest(): Promise<string[]> }> {
  const namedOnly = all.filter((path) => named.includes(path));
  let outcome = await compile(all);
  for (const paths of [namedOnly, [entry]]) {
    if (succeeded(outcome) || paths.length === all.length) continue;
    const smaller = await compile(paths);
    // A name that is unknown only in the smaller set was in a file left out, so the earlier error is the real one.
    if (!unknownName.test(outputOf(smaller))) outcome = smaller;
  }
  async function fewest(): Promise<string[]> {
    for (const paths of [[entry], namedOnly]) if (succeeded(await compile(paths))) return paths;
    return all;
  }
  return { outcome, fewest };
}
