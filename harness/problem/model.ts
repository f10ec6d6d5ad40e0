import type { CallMode } from "../language/calls/records.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Limits } from "../launch/launch.ts";
import type { Locale } from "../message/locale.ts";
import type { Message } from "../message/message.ts";
import { UserError } from "../system/errors.ts";
import type { Mistake, Problem as ProblemCode } from "./contract.ts";
import type { CompareMode, FileListKey, Settings } from "./settings.ts";

/**
 * The files that each list of globs in problem.json matches. `files` are put in the folder of every run, and `handout`
 * is what students get besides the visible cases.
 */
export type FileLists = Record<FileListKey, NamedFile[]>;

/** A problem with everything settled. Nothing in it tells whether it came from a suite, a folder or a Kattis package. */
export interface Problem extends FileLists {
  name: string;
  title: string;
  /** The language of reports, unless the user asks for another. */
  locale?: Locale;
  /** The folder of problem.json and the statements. */
  folder: string;
  casesFolder: string;
  /** The zip that was unpacked into a temporary `folder`, if the problem came as one. */
  archive?: string;
  /** The settings in force: the options over problem.json, over the assignment's defaults. */
  settings: Settings;
  limits: Limits;
  /** How an answer and an output are read, and compared unless `judging` says otherwise. */
  comparison: Comparison;
  judging: Judging;
  ignoreExitStatus: boolean;
  /** In a function exercise, each case's input is code that calls the program's functions. */
  calls?: CallMode;
  /** The compiler flags and the allowed languages apply to students' programs, and not to the problem's own. */
  languageSettings: LanguageSettings;
  groups: Group[];
  /** In the order in which they are judged. */
  cases: Case[];
  /** The path of the problem's own right program. */
  reference?: string;
  generator?: ProblemFunction<"generate"> | ProblemProgram;
  validator?: ProblemFunction<"validate"> | ProblemProgram;
  /** For a problem whose program is random: one right output, the same at every call. */
  answer?: ProblemCode["answer"];
  /** The paths of other right solutions. */
  accepted: string[];
  mistakes: KnownMistake[];
  /** Files and folders that a program under test must not see. secrets.ts decides which they are. */
  secrets: string[];
  /** The problem keeps a suite's conventions: tidy inputs, exact answers, a statement with the samples, no stray file. */
  isCurated: boolean;
  /** Warnings about settings that are probably mistaken, such as a tolerance of 5. */
  warnings: Message[];
}

export type Judging = { kind: "comparison" } | ProblemFunction<"check"> | ExternalChecker | Interactor;

/** A function of a `problem.ts`, with the path of that file. */
export interface ProblemFunction<Part extends keyof ProblemCode> {
  kind: "function";
  part: Part;
  path: string;
  /** The function's source, for a hand-out, which must not have the rest of the file. */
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
  /**
   * Three more come from a Kattis package. A `partial` solution earns some of the points and not all, a `rejected` one
   * fails in any way, and a `brute-force` one fails without ever giving a wrong answer.
   */
  verdict: Mistake["verdict"] | "partial" | "rejected" | "brute-force";
  path: string;
}

export interface Comparison {
  mode: CompareMode;
  absoluteTolerance?: number;
  relativeTolerance?: number;
  ignoreCase?: boolean;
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

/** An interactor talks with the program and judges it. In testlib's protocol it may write an output for a checker. */
export interface Interactor extends Omit<ExternalChecker, "kind"> {
  kind: "interactor";
  checker?: ExternalChecker;
}

export interface Group {
  name: string;
  points: number;
  /** `until-failure` is proportional, but counts no case after the first that fails. */
  scoring: "proportional" | "all" | "until-failure";
  /** The names of groups that must pass whole before this group earns anything. */
  requires?: string[];
  referenceOnly: boolean;
  /** The part of the group's points that failing a case takes off, by its name, where that is not an equal share. */
  reductions?: [name: string, share: number][];
}

export interface Case {
  name: string;
  group: string;
  visible: boolean;
  /** Where the input and the answer are kept. Only case-data.ts reads them, since one file may hold many cases. */
  inputFile: string;
  answerFile?: string;
  /** The texts of a case that shares its file with others. */
  held?: { input: string; answer: string };
  /** Where `verify --update` writes the answer, if there is none. */
  defaultAnswerFile: string;
  /** Put in the folder of this case's run. */
  files: NamedFile[];
  args: string[];
  /** A Kattis package can set the comparison and the checker's arguments case by case. */
  comparison?: Comparison;
  checkerArgs?: string[];
  /** The score that a Kattis validator gives for a wholly right output. */
  worth?: number;
  /** The most that the validator may give, where the group bounds only the sum. `worth` is then an equal part of it. */
  scoreLimit?: number;
  /** The teacher's hint for a wrong output on this case. */
  failMessage?: string;
}

/** A case in memory: a fixture that has been read, or a generated one. `Bytes` is as in `RunResult`. */
export interface CaseData<Bytes = Buffer>
  extends Omit<Case, "inputFile" | "answerFile" | "defaultAnswerFile" | "held" | "files"> {
  input: Bytes;
  answer: Bytes | undefined;
  /** The problem's data files and the case's own. */
  files: Map<string, Bytes>;
  /** The bytes as they are on the disk, if converting them to UTF-8 with LF changed what the program reads. */
  asSaved?: Pick<CaseData<Bytes>, "input" | "answer" | "files">;
}

/** A case of VPL may have several right outputs. This text separates them in its answer, which is saved as one file. */
export const VPL_ALTERNATIVE = "\noutput=";

export const DEFAULT_LIMITS: Limits = { timeLimit: 2, memoryLimit: 256, outputLimit: 32 };

export function comparisonOf({ compare: mode = "lines", tolerance, ignoreCase, ignorePrompts }: Settings): Comparison {
  if (mode === "exact" && tolerance !== undefined) throw new UserError("an exact comparison can have no tolerance");
  if (mode === "exact" && ignoreCase) throw new UserError("an exact comparison cannot ignore letter case");
  if (mode === "transcript" && ignorePrompts)
    throw new UserError("a transcript shows the prompts, so they cannot be ignored");
  return { mode, absoluteTolerance: tolerance, relativeTolerance: tolerance, ignoreCase };
}

/** None is returned if the way of judging needs no answers. */
export function casesWithoutAnswer({ judging, cases }: Pick<Problem, "judging" | "cases">): Case[] {
  return needsAnswers(judging) ? cases.filter(({ answerFile }) => answerFile === undefined) : [];
}

/** The problem with only the cases that can be judged. */
export function withAnsweredCases(problem: Problem): Problem {
  const unanswered = new Set(casesWithoutAnswer(problem));
  return { ...problem, cases: problem.cases.filter((each) => !unanswered.has(each)) };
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

/** The cases that students' programs get, both visible and hidden. */
export function studentCases({ cases, groups }: Problem): Case[] {
  const referenceOnlyNames = new Set(groups.filter((group) => group.referenceOnly).map((group) => group.name));
  return cases.filter(({ group }) => !referenceOnlyNames.has(group));
}
