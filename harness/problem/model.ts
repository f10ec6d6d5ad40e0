import type { LanguageSettings } from "../language/settings.ts";
import type { Limits } from "../launch/launch.ts";
import type { Locale } from "../message/locale.ts";
import type { Message } from "../message/message.ts";
import { UserError } from "../system/errors.ts";
import type { Mistake, Problem as ProblemCode } from "./contract.ts";

/** A problem with everything settled. Nothing in it tells whether it came from a suite, a folder or a Kattis package. */
export interface Problem {
  name: string;
  title: string;
  /** The language of its reports, unless the user asks for another. It changes no result. */
  locale?: Locale;
  /** Where its settings and statements lie. */
  folder: string;
  casesFolder: string;
  /** The zip that those two are a passing copy of. */
  archive?: string;
  limits: Limits;
  /** How an answer and an output are read, and compared unless `judging` says otherwise. */
  comparison: Comparison;
  judging: Judging;
  ignoreExitStatus: boolean;
  /** The flags and the allowed languages bind contestants only. */
  languageSettings: LanguageSettings;
  /** Put in the folder of every run. */
  files: NamedFile[];
  /** What the hand-out carries besides the visible cases. */
  handout: NamedFile[];
  groups: Group[];
  /** In the order in which they are judged. */
  cases: Case[];
  /** The path of its own program. */
  reference?: string;
  generator?: ProblemFunction<"generate"> | ProblemProgram;
  validator?: ProblemFunction<"validate"> | ProblemProgram;
  /** For a problem whose program is random: one right output, the same at every call. */
  answer?: ProblemCode["answer"];
  /** The paths of other right solutions. */
  accepted: string[];
  mistakes: KnownMistake[];
  /** Files and folders that a program under test must not see. */
  secrets: string[];
  /** It keeps the conventions of a suite: tidy inputs, exact goldens, a statement with the samples, no stray file. */
  isCurated: boolean;
  /** Settings that are probably slips. */
  warnings: Message[];
}

export type Judging = { kind: "comparison" } | ProblemFunction<"check"> | ExternalChecker | Interactor;

/** A function of a `problem.ts`, with the path of that file. */
export interface ProblemFunction<Part extends keyof ProblemCode> {
  kind: "function";
  part: Part;
  path: string;
  /** Its source, for an export that ships it alone. */
  text: string;
  call: NonNullable<ProblemCode[Part]>;
}

export interface ProblemProgram {
  kind: "program";
  path: string;
}

/** A file on the disk, with the relative path that its copy gets. */
export interface NamedFile {
  name: string;
  path: string;
}

export interface KnownMistake extends Omit<Mistake, "verdict"> {
  /** A `partial` solution must earn some of the points and not all. */
  verdict: Mistake["verdict"] | "partial";
  path: string;
}

export interface Comparison {
  mode: "exact" | "lines" | "tokens";
  absoluteTolerance?: number;
  relativeTolerance?: number;
  /** The habits of Kattis's default validator, which also treats integers as any other number. */
  kattis?: { ignoreCase: boolean; keepSpaces: boolean };
}

export interface ExternalChecker {
  kind: "checker";
  protocol: "testlib" | "kattis";
  path: string;
  /** What testlib's `quitp` gives for a wholly right output. */
  fullPoints?: number;
}

/** It talks with the program, and judges it. In testlib's protocol it may write an output for a checker to judge. */
export interface Interactor extends Omit<ExternalChecker, "kind"> {
  kind: "interactor";
  checker?: ExternalChecker;
}

export interface Group {
  name: string;
  points: number;
  /** `until-failure` is proportional, but counts no case after the first that fails. */
  scoring: "proportional" | "all" | "until-failure";
  /** It earns nothing unless every case of these groups passes. */
  requires?: string[];
  referenceOnly: boolean;
}

export interface Case {
  name: string;
  group: string;
  visible: boolean;
  inputFile: string;
  answerFile?: string;
  /** Where a missing answer belongs. */
  defaultAnswerFile: string;
  /** Put in the folder of this case's run. */
  files: NamedFile[];
  args: string[];
  /** A Kattis package can set both of these case by case. */
  comparison?: Comparison;
  checkerArgs?: string[];
  /** The score that a Kattis validator gives for a wholly right output. */
  worth?: number;
}

/** A case in memory: a fixture that has been read, or a generated one. `Bytes` is as in `RunResult`. */
export interface CaseData<Bytes = Buffer>
  extends Omit<Case, "inputFile" | "answerFile" | "defaultAnswerFile" | "files"> {
  input: Bytes;
  answer: Bytes | undefined;
  /** The problem's data files and the case's own. */
  files: Map<string, Bytes>;
  /** The same as they are on the disk, if tidying has changed what the program reads. */
  asSaved?: Pick<CaseData<Bytes>, "input" | "answer" | "files">;
}

export const DEFAULT_LIMITS: Limits = { timeLimit: 2, memoryLimit: 256, outputLimit: 32 };

/** The cases that lack an answer which this way of judging needs. */
export function casesWithoutAnswer({ judging, cases }: Pick<Problem, "judging" | "cases">): Case[] {
  return needsAnswers(judging) ? cases.filter(({ answerFile }) => answerFile === undefined) : [];
}

export function needsAnswers(judging: Judging): boolean {
  return judging.kind === "comparison" || (judging.kind === "checker" && judging.protocol === "kattis");
}

export function referencePath({ reference, name }: Pick<Problem, "reference" | "name">): string {
  if (!reference)
    throw new UserError(
      `${name} has no program of its own: name one with --solution, or with "solution" in problem.json`,
    );
  return reference;
}

/** The cases that other people's programs get. */
export function studentCases({ cases, groups }: Problem): Case[] {
  const ours = new Set(groups.filter((group) => group.referenceOnly).map((group) => group.name));
  return cases.filter(({ group }) => !ours.has(group));
}
