// How a checker or an interactor is given a case, and how it answers, in testlib's protocol and in Kattis's.

import { showsUncaughtException } from "../language/diagnostics/built-in.ts";
import type { Language } from "../language/language.ts";
import type { RunResult } from "../launch/launch.ts";
import { type Message, quoted } from "../message/message.ts";
import type { CaseData, ExternalChecker, Interactor } from "../problem/model.ts";
import { decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { CheckResult } from "./checker.ts";
import type { Rejection } from "./result.ts";

type Protocol = Pick<ExternalChecker | Interactor, "kind" | "protocol" | "fullPoints">;

/** The arguments, stdin and files of one run. */
export type RunInput = Pick<CaseData<Uint8Array>, "args" | "input" | "files">;

/** What a judging program gave a case, and the most that it may give. */
interface Points {
  points: number;
  most: number;
  /** The points may pass `most`, up to this many, where only the sum over a group's cases is bounded. */
  limit?: number;
}

/** The folder whose files are read after the run. */
export const FEEDBACK_FOLDER = "feedback";
/** What a testlib interactor writes for a checker to judge. */
export const INTERACTOR_OUTPUT = `${FEEDBACK_FOLDER}/output`;

const MESSAGE_FILE = `${FEEDBACK_FOLDER}/judgemessage.txt`;
const STUDENT_MESSAGE_FILE = `${FEEDBACK_FOLDER}/teammessage.txt`;
/** testlib's `_pc(n)` ends with status n, or with 50 + n in a build for TESTSYS. */
export const PERCENT_STATUS_BASES = [0, 50];
const EMPTY: Uint8Array = new Uint8Array();
const EXIT_STATUSES = {
  kattis: { accepted: 42, rejected: [43] },
  testlib: { accepted: 0, rejected: [1, 2, 4, 8] },
};

/** A checker is given the `output` to judge; an interactor is not. */
export function layOutCase({ kind, protocol }: Protocol, data: CaseData<Uint8Array>, output = EMPTY): RunInput {
  const { input, answer = EMPTY, checkerArgs = [] } = data;
  const files = new Map([
    ["case.in", input],
    ["case.ans", answer],
    [MESSAGE_FILE, EMPTY],
  ]);
  if (protocol === "kattis") {
    return { args: ["case.in", "case.ans", `${FEEDBACK_FOLDER}/`, ...checkerArgs], input: output, files };
  }
  const outputFile = kind === "interactor" ? INTERACTOR_OUTPUT : "case.out";
  return { args: ["case.in", outputFile, "case.ans"], input: EMPTY, files: files.set(outputFile, output) };
}

/** What a judging program decided, from the way that its run ended. `output` is what a checker was given to judge. */
export function readCheckResult(
  { kind: role, protocol, fullPoints = 1 }: Protocol,
  language: Pick<Language, "name" | "diagnostics"> | undefined,
  run: RunResult<Uint8Array>,
  data: CaseData<Uint8Array>,
  output = EMPTY,
): CheckResult {
  const { exitCode, signal, exceeded, fault, stderr, stdout, collected } = run;
  if (fault) return { fault: { code: "checker-error", role, detail: fault } };
  if (exceeded) return { fault: { code: "checker-stopped", role, limit: exceeded } };
  const channels = [collected.get(MESSAGE_FILE), stderr, role === "checker" ? stdout : undefined];
  const said = oneLine(channels.find((bytes) => bytes?.length));
  const rejection = (text: string): Message => (text ? quoted(text) : { code: "rejected", role });
  // A Kattis validator writes for the judges, and may give the answer away. It has another file for the student.
  const saidToStudent = protocol === "kattis" ? oneLine(collected.get(STUDENT_MESSAGE_FILE)) : said;
  const explained = (wording: (text: string) => Message): Rejection => ({
    message: wording(said || saidToStudent),
    studentMessage: saidToStudent === said ? undefined : wording(saidToStudent),
  });

  const given = protocol === "testlib" ? readTestlibPoints(run, fullPoints) : readKattisPoints(run, data);
  if (given) {
    const { points, most, limit = most } = given;
    // Points are printed rounded: 33.333333 is the whole of a case that is worth a third of 100.
    if (Math.abs(points - most) <= 1e-6 * most) return undefined;
    if (!(points >= 0 && points <= limit)) return { fault: { code: "checker-points", points, most: limit } };
    return { ...explained((text) => ({ code: "partial", points, most, said: text })), share: points / most };
  }
  const { accepted, rejected } = EXIT_STATUSES[protocol];
  if (exitCode === accepted) return undefined;
  // In several languages an uncaught exception gives status 1, which is also testlib's "wrong answer". A traceback that
  // the program printed, and the checker quoted, is not the checker's own.
  const showsCrash = (bytes: Uint8Array): boolean => showsUncaughtException(decodeOutput(bytes), language?.diagnostics);
  if (rejected.includes(exitCode ?? -1) && (!showsCrash(stderr) || showsCrash(output))) return explained(rejection);
  return { fault: { code: "checker-failed", role, language: language?.name, signal, status: exitCode, said } };
}

function oneLine(bytes = EMPTY): string {
  return excerpt(decodeOutput(bytes).trim(), 2, 2).replaceAll("\n", " | ");
}

/**
 * testlib gives points in two ways: `quitp` ends with status 7, and `_pc` with a status made from its percentage. Each
 * names the points at the start of stderr. Whatever follows may quote the program, so it must earn nothing.
 */
function readTestlibPoints({ exitCode, stderr }: RunResult<Uint8Array>, fullPoints: number): Points | undefined {
  const text = decodeOutput(stderr);
  const percent = Number(/^partially correct \((\d+)\)/.exec(text)?.[1]);
  if (PERCENT_STATUS_BASES.some((base) => exitCode === base + percent)) return { points: percent, most: 100 };
  const points = /^points (-?\d+(\.\d+)?)/.exec(text)?.[1];
  return exitCode === 7 && points !== undefined ? { points: Number(points), most: fullPoints } : undefined;
}

/** In a scoring package, a Kattis validator that accepts may leave the score, or a factor for it, in a file. */
function readKattisPoints(
  { exitCode, collected }: RunResult<Uint8Array>,
  { worth, scoreLimit }: CaseData<Uint8Array>,
): Points | undefined {
  if (exitCode !== EXIT_STATUSES.kattis.accepted || !worth) return undefined;
  const factor = collected.get(`${FEEDBACK_FOLDER}/score_multiplier.txt`);
  if (factor) return { points: Number.parseFloat(decodeOutput(factor)), most: 1 };
  const score = collected.get(`${FEEDBACK_FOLDER}/score.txt`);
  return score && { points: Number.parseFloat(decodeOutput(score)), most: worth, limit: scoreLimit };
}
