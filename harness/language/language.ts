import type { Limits, RunResult } from "../launch/launch.ts";
import type { Locale } from "../message/locale.ts";
import type { Message } from "../message/message.ts";
import type { Files } from "../system/files.ts";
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
}

export interface Language {
  /** Its name in problem.json. */
  id: string;
  name: string;
  /** Those of a file that can be the entry, in lower case. */
  extensions: string[];
  /** Those of the other files that a build may need, such as headers. */
  partExtensions?: string[];
  /** The names of files, of whatever extension, that a text asks for. */
  includes?(text: string): string[];
  /** Paths that an IDE or a build tool writes, which are never the program. */
  litter?: RegExp;
  /** Text that marks a file of unit tests. */
  unitTest?: RegExp;
  /** For proposing an entry where files are linked together: whether this one can start a program. */
  hasMain?(text: string): boolean;
  /** For proposing an entry where any file can be run: finds the import statements. */
  imports?: RegExp;
  /** Fits any file that could be a program after all, though another imports it or its `main` is under a condition. */
  mayStart?: RegExp;
  find(): Promise<Toolchain | undefined>;
  install: Record<Locale, string>;
  build(source: SourceSet, workshop: BuildContext): Promise<BuildAttempt>;
  /** Prints `ok`, under the strictest flags. It tells a broken toolchain from a broken program. */
  sample?: string;
  /** What its findings are made from. */
  diagnostics?: Diagnostics;
  /** A hint from a file's text, for a program that crashes or passes a limit. */
  caution?(text: string): Message | undefined;
}

export interface BuildContext {
  tools: Toolchain;
  /** The course's, in place of those that are only our choice. */
  flags?: string[];
  /** Runs one tool in a fresh folder of these files. Of the files that it leaves, those that `keep` fits come back. */
  run(command: string[], files: SourceTexts | Files, keep?: RegExp): Promise<RunResult>;
}

export interface BuildAttempt {
  /** The step that decides whether there is a program, and whose words explain it if there is none. */
  outcome: RunResult;
  /** Something was not found, so the files of the folder above might help. */
  wanting: boolean;
  /** What a run needs. */
  files: SourceTexts | Files;
  command(limits: Limits): string[];
  /** The offered paths that the toolchain took. */
  used(): Promise<string[]>;
}

export function succeeded({ fault, exceeded, exitCode }: RunResult): boolean {
  return fault === null && !exceeded && exitCode === 0;
}

export function outputOf({ stdout, stderr }: RunResult): string {
  return `${stdout}${stderr}`;
}
