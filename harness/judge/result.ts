import type { Limits } from "../launch/launch.ts";
import type { Finding } from "../message/finding.ts";
import type { Message } from "../message/message.ts";

export type Verdict = "JE" | "CE" | "OLE" | "MLE" | "TLE" | "RTE" | "WA" | "AC";

/** One program on one problem. Every text that came from a program has been escaped by `visible`. */
export interface Result {
  problem: string;
  program: string;
  verdict: Verdict;
  /** Out of 100; null after a judge error, or when only some of the cases were run. */
  score: number | null;
  /** The reason for a CE, or for a JE that is no single case's. */
  message?: Message;
  /** Every source rule that is broken, and then at most three causes, the likeliest first. */
  findings: Finding[];
  /** Why a person must decide whether the program keeps the source rules. */
  doubt?: Message;
  /** The file of the known mistake that the program behaves as. */
  mistake?: string;
  /** The program did something else when a failed case was run again. */
  unstable?: boolean;
  groups: GroupResult[];
  limits: Limits;
  cases: CaseResult[];
  /** Only `judge test` runs inputs that have no answer. The verdict and the score leave them out. */
  unjudged?: UnjudgedCase[];
}

export interface UnjudgedCase {
  name: string;
  output: string;
  stderr: string;
  /** How the run ended, if it crashed or passed a limit. */
  message?: Message;
}

/** Whether the program was only run on inputs with no answer, so that its verdict means nothing. */
export function isUnjudged({ verdict, cases, unjudged }: Result): boolean {
  return verdict === "AC" && cases.length === 0 && unjudged !== undefined;
}

/** The cause of a JE, whether it came before the cases or in one of them. */
export function judgeErrorOf({ message, cases }: Result): Message | undefined {
  return message ?? cases.find(({ verdict }) => verdict === "JE")?.message;
}

export interface GroupResult {
  name: string;
  points: number;
  earned: number;
  passed: number;
  total: number;
}

export interface CaseResult {
  name: string;
  group: string;
  visible: boolean;
  verdict: Verdict;
  cpuMs: number | null;
  wallMs: number | null;
  memoryMb: number | null;
  /** Why the case failed. The message may quote the case or the output, so students see it for visible cases only. */
  message?: Message;
  /** What a student is told in place of `message`, where that is for the teacher alone. */
  studentMessage?: Message;
  /** A hint quotes nothing, so it may be shown for a hidden case. */
  hint?: Message;
  /** The part of the case's points that a checker gave, if not the whole. It is above 1 only under a `scoreLimit`. */
  share?: number;
  /** Which form of the input this result is for, where tidying changes it. */
  inputForm?: "tidied" | "as-saved";
  /** Equal for two programs that did the same on this case. */
  behaviour: string;
  /** Only a case that was not accepted has evidence. */
  evidence?: Evidence;
  /** What an accepted run wrote to stderr, under `keepsStderr`. */
  stderr?: string;
}

/** Excerpts of a failed run, short enough to keep for thousands of cases. */
export interface Evidence {
  input: string;
  args: string[];
  stderr: string;
  /** Kept when a wrong output has no difference to show, as when a checker judged it. */
  output?: string;
  /** The answer beside the output, where the two were to be compared and the answer is short. */
  compared?: { answer: string; output: string };
  /** What the program and an interactor said to each other. */
  conversation?: string;
}

/** Why an output is not accepted. */
export interface Rejection {
  message: Message;
  studentMessage?: Message;
  hint?: Message;
  share?: number;
}

export function asStudentSees(caseResult: CaseResult): CaseResult {
  return { ...caseResult, message: caseResult.studentMessage ?? caseResult.message };
}
