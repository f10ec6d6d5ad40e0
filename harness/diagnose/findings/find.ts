import type { BuiltSubmission } from "../../judge/built-submission.ts";
import type { Judge } from "../../judge/judge.ts";
import type { Verdict } from "../../judge/result.ts";
import { type Finding, MAX_FINDINGS, placeless } from "../../message/finding.ts";
import { groupBy } from "../../system/collections.ts";
import { firstError } from "./compile-error.ts";
import { type CaseRun, type DiagnosisContext, diagnosisContextOf } from "./context.ts";
import { whereItStopped, whyItCrashed } from "./crash.ts";
import { isOfForm, remarksOn } from "./output.ts";
import { withPrinters } from "./printer.ts";
import { checkedRuns, warningsOf } from "./runtime-checks.ts";

/** How many failed cases are run under the sanitizers. */
const CHECKED_CASES = 4;
/** These are no news once the fault behind them is known. */
const SYMPTOMS = new Set([
  "no-output",
  "same-output",
  "not-utf8",
  "prints-eof",
  "status-and-output",
  "control-character",
]);

/**
 * The likely causes of a failure, the likeliest first. The steps go from the cheap to the dear, and end at the first
 * that explains it. With `mayRun` false, nothing is built or run.
 */
export async function findCauses(
  judge: Judge,
  contestant: BuiltSubmission,
  witnesses: CaseRun[],
  mayRun: boolean,
): Promise<Finding[]> {
  const { submission, built } = contestant;
  if (built.kind === "failure") {
    const error = firstError(submission, built) ?? (built.hint && placeless(built.hint));
    return error ? [error] : [];
  }
  // A visible case comes first, because a finding may quote it.
  const ordered = witnesses.toSorted((a, b) => Number(b.result.visible) - Number(a.result.visible));
  const failed = ordered.filter(({ result }) => result.verdict !== "AC");
  const passed = ordered.filter(({ result }) => result.verdict === "AC");
  if (failed.length === 0) return [];
  const remarks = remarksOn(judge, failed, passed, built.language);
  const scene = mayRun ? diagnosisContextOf(judge, contestant) : undefined;
  if (!scene) return remarks.map(({ message }) => placeless(message));

  const isAllForm = remarks.some(({ message }) => isOfForm(message) && !message.partly);
  const unexplained = isAllForm ? [] : failed.filter(({ result }) => !isOfForm(result.hint));
  const { faults, slips } = await faultsIn(scene, unexplained);
  const causes = likeliest(faults).slice(0, MAX_FINDINGS - 1);
  const news = remarks.filter(({ message }) => causes.length === 0 || !SYMPTOMS.has(message.code));
  const printed = await withPrinters(scene, news.slice(0, MAX_FINDINGS - causes.length));
  return [...causes, ...printed, ...(causes.length === 0 ? slips.slice(0, 1) : [])];
}

/** A memory error in a program that passed every case. */
export async function findForgiven(
  judge: Judge,
  contestant: BuiltSubmission,
  witnesses: CaseRun[],
): Promise<Finding[]> {
  const scene = diagnosisContextOf(judge, contestant);
  const checks = scene?.clues.checks;
  if (!scene || !checks) return [];
  const { faults, suspect } = await warningsOf(scene, checks);
  const unset = faults.find(({ message }) => message.code === "uninitialised");
  const found = await checkedRuns(scene, checks, witnesses, unset ?? suspect);
  if (!found) return [placeless({ code: "memory-unchecked" })];
  return found.length > 0 ? [...found, placeless({ code: "forgiven" })] : [];
}

/** One finding of each kind. One that has a place is worth more than one that has none. */
export function likeliest(findings: Finding[]): Finding[] {
  const kindOf = ({ message }: Finding): string => (message.code === "quoted" ? JSON.stringify(message) : message.code);
  const kinds = groupBy(findings, kindOf);
  return kinds.flatMap((kind) => kind.find(({ line }) => line !== null) ?? kind.slice(0, 1)).slice(0, MAX_FINDINGS);
}

/** What the compiler and further runs show. `slips` are worth a look only when no fault is found. */
async function faultsIn(scene: DiagnosisContext, failed: CaseRun[]): Promise<{ faults: Finding[]; slips: Finding[] }> {
  const { checks } = scene.clues;
  const having = (...verdicts: Verdict[]): CaseRun[] =>
    failed.filter(({ result }) => verdicts.includes(result.verdict));
  // Where two programs wait for each other, the hint says all that there is to say.
  const [stopped] = having("TLE", "OLE").filter(({ result }) => result.hint?.code !== "flush");
  const ended = [...having("RTE", "MLE"), ...(checks ? having("WA") : [])];
  if (!stopped && ended.length === 0) return { faults: [], slips: [] };

  const warnings = checks && (await warningsOf(scene, checks));
  if (warnings?.faults.length) return warnings;
  const faults = stopped ? [await whereItStopped(scene, stopped)] : [];
  if (checks && !faults[0] && ended.length > 0) {
    faults.push(...((await checkedRuns(scene, checks, ended.slice(0, CHECKED_CASES), warnings?.suspect)) ?? []));
  }
  const [crashed] = having("RTE");
  if (!checks && crashed) faults.unshift(await whyItCrashed(scene, crashed));
  return { faults: faults.filter((fault) => fault !== undefined), slips: warnings?.slips ?? [] };
}
