// How a checker or an interactor is given a case, and how it answers, in testlib's protocol and in Kattis's.

import { showsUncaughtException } from "../language/diagnostics/built-in.ts";
import type { Language } from "../language/language.ts";
import type { RunResult } from "../launch/launch.ts";
import { quoted } from "../message/message.ts";
import type { CaseData, ExternalChecker, Interactor } from "../problem/model.ts";
import { decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { CheckResult } from "./checker.ts";

type Protocol = Pick<ExternalChecker | Interactor, "kind" | "protocol" | "fullPoints">;

/** The arguments, stdin and files of one run. */
export type RunInput = Pick<CaseData<Uint8Array>, "args" | "input" | "files">;

/** What a judging program gave a case, and the most that it may give. */
interface Points {
  points: number;
  most: number;
  /** The judging program said "partially correct", so even the most points do not accept the output. */
  isPartial?: boolean;
}

/** The folder whose files are read after the run. */
export const FEEDBACK_FOLDER = "feedback";
/** What a testlib interactor writes for a checker to judge. */
export const INTERACTOR_OUTPUT = `${FEEDBACK_FOLDER}/output`;

const MESSAGE_FILE = `${FEEDBACK_FOLDER}/judgemessage.txt`;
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

/** What a judging program decided, from the way that its run ended. */
export function readCheckResult(
  { kind: role, protocol, fullPoints = 1 }: Protocol,
  language: Pick<Language, "name" | "diagnostics"> | undefined,
  run: RunResult<Uint8Array>,
  { worth }: CaseData<Uint8Array>,
): CheckResult {
  const { exitCode, signal, exceeded, fault, stderr, stdout, collected } = run;
  if (fault) return { fault: { code: "checker-error", role, detail: fault } };
  if (exceeded) return { fault: { code: "checker-stopped", role, limit: exceeded } };
  const channels = [collected.get(MESSAGE_FILE), stderr, role === "checker" ? stdout : undefined];
  const explanation = channels.find((bytes) => bytes?.length) ?? EMPTY;
  const said = excerpt(decodeOutput(explanation).trim(), 2, 2).replaceAll("\n", " | ");

  const points = protocol === "testlib" ? readTestlibPoints(run, fullPoints) : readKattisPoints(run, worth);
  if (points) return checkPoints(points, said);
  const { accepted, rejected } = EXIT_STATUSES[protocol];
  if (exitCode === accepted) return undefined;
  // In several languages an uncaught exception gives status 1, which is also testlib's "wrong answer".
  if (rejected.includes(exitCode ?? -1) && !showsUncaughtException(decodeOutput(stderr), language?.diagnostics)) {
    return { message: said ? quoted(said) : { code: "rejected", role } };
  }
  return { fault: { code: "checker-failed", role, language: language?.name, signal, status: exitCode, said } };
}

/**
 * testlib gives points in two ways, and names each on stderr. `quitp` ends with status 7. `_pc(n)` gives a percentage
 * and ends with status n, so by its status alone `_pc(0)` would mean "accepted".
 */
function readTestlibPoints({ exitCode, stderr }: RunResult<Uint8Array>, fullPoints: number): Points | undefined {
  const text = decodeOutput(stderr);
  const percent = /^partially correct \((\d+)\)/m.exec(text)?.[1];
  if (percent !== undefined) return { points: Number(percent), most: 100, isPartial: true };
  const points = /^points (-?\d+(\.\d+)?)/m.exec(text)?.[1];
  return exitCode === 7 && points !== undefined ? { points: Number(points), most: fullPoints } : undefined;
}

/** In a scoring package, a Kattis validator that accepts may leave the score, or a factor for it, in a file. */
function readKattisPoints({ exitCode, collected }: RunResult<Uint8Array>, worth?: number): Points | undefined {
  if (exitCode !== EXIT_STATUSES.kattis.accepted || !worth) return undefined;
  const factor = collected.get(`${FEEDBACK_FOLDER}/score_multiplier.txt`);
  if (factor) return { points: Number.parseFloat(decodeOutput(factor)), most: 1 };
  const score = collected.get(`${FEEDBACK_FOLDER}/score.txt`);
  return score && { points: Number.parseFloat(decodeOutput(score)), most: worth };
}

function checkPoints({ points, most, isPartial }: Points, said: string): CheckResult {
  // Points are printed rounded: 33.333333 is the whole of a case that is worth a third of 100.
  if (!isPartial && Math.abs(points - most) <= 1e-6 * most) return undefined;
  if (!(points >= 0 && points < most)) return { fault: { code: "checker-points", points, most } };
  return { message: { code: "partial", points, most, said }, share: points / most };
}
