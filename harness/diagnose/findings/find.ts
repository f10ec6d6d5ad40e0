import type { CaseJudge } from "../../judge/case.ts";
import type { Verdict } from "../../judge/result.ts";
import { type Finding, findingWithoutLocation, MAX_FINDINGS } from "../../message/finding.ts";
import type { BuildFailure } from "../../program/compile.ts";
import { groupBy } from "../../system/collections.ts";
import { quotable } from "../../text/visible.ts";
import { findCallSlips, hasCallSlip } from "./call-slips.ts";
import { type CaseRun, type DiagnosisContext, failedRuns, inputOf, type ProgramSource } from "./context.ts";
import { explainCrash, explainDeadlock, explainStop } from "./crash.ts";
import { findHints, isAboutFormat } from "./hints.ts";
import { findingAt, frameOf, locateFrame, locateName, matchMessage, sitesOf } from "./location.ts";
import { locateHints } from "./printing-line.ts";
import { readWarnings, runWithChecks, type Warnings } from "./runtime-checks.ts";
import { findTrap, withTrap } from "./traps.ts";

/** How many failed cases are run under the sanitizers. */
const MAX_CHECKED_CASES = 4;

/** Hints that only describe the effect of a fault. They are dropped once the fault itself is found. */
const SYMPTOMS = new Set([
  "flush",
  "no-output",
  "same-output",
  "not-utf8",
  "prints-eof",
  "status-and-output",
  "control-character",
]);

/** The likely causes of the failures among `caseRuns`, the likeliest first. */
export async function findCauses(judge: CaseJudge, context: DiagnosisContext, caseRuns: CaseRun[]): Promise<Finding[]> {
  if (caseRuns.some(hasCallSlip)) {
    const others = caseRuns.filter((caseRun) => !hasCallSlip(caseRun));
    return [...(await findCallSlips(judge, context, caseRuns)), ...(await findCauses(judge, context, others))];
  }
  const { source } = context;
  const hints = findHints(judge, caseRuns, source);
  const isOnlyFormat = hints.some(({ message }) => isAboutFormat(message) && !message.partly);
  const unexplained = isOnlyFormat ? [] : failedRuns(caseRuns).filter(({ result }) => !isAboutFormat(result.hint));
  const { faults, suspicions } = await findFaults(context, unexplained);
  const input = inputOf(unexplained[0]);
  const causes = likeliest(faults).slice(0, MAX_FINDINGS - 1);
  const trap = causes.length === 0 && unexplained.length > 0 && findTrap(source, "unexplained", input);
  if (trap) causes.push(trap);
  // A compiler's suspicion, such as a stray `;`, often explains a cause that has no line, such as unset memory.
  if (causes.length === 1 && causes[0]?.line === null) causes.unshift(...suspicions.slice(0, 1));
  const hasCause = causes.length > 0;
  const usefulHints = hints.filter(({ message }) => !hasCause || !SYMPTOMS.has(message.code));
  const locatedHints = await locateHints(context, usefulHints.slice(0, MAX_FINDINGS - causes.length));
  const findings = hasCause ? [...causes, ...locatedHints] : [...locatedHints, ...suspicions.slice(0, 1)];
  return findings.map((finding) => withTrap(source, finding, input));
}

export function explainBuildFailure(source: ProgramSource | undefined, failure: BuildFailure): Finding[] {
  const error = source && findFirstError(source, failure);
  if (error) return [withTrap(source, error)];
  return failure.hint ? [findingWithoutLocation(failure.hint)] : [];
}

/** Looks for a memory error in a program that passed every case. */
export async function findSilentFaults(context: DiagnosisContext, caseRuns: CaseRun[]): Promise<Finding[]> {
  const { checks } = context.source.diagnostics;
  if (!checks) return [];
  const { faults, maybeUnset } = await readWarnings(context, checks);
  const unset = faults.find(({ message }) => message.code === "uninitialised");
  const found = await runWithChecks(context, checks, caseRuns, unset ?? maybeUnset);
  if (!found) return [findingWithoutLocation({ code: "memory-unchecked" })];
  return found.length > 0 ? [...found, findingWithoutLocation({ code: "forgiven" })] : [];
}

/** The first few findings, one of each kind. Within a kind, a finding that has a line is preferred. */
export function likeliest(findings: Finding[]): Finding[] {
  const kindOf = ({ message }: Finding): string => (message.code === "quoted" ? JSON.stringify(message) : message.code);
  const kinds = groupBy(findings, kindOf);
  return kinds.flatMap((kind) => kind.find(({ line }) => line !== null) ?? kind.slice(0, 1)).slice(0, MAX_FINDINGS);
}

/** Only the first error of a build is explained, since the later ones often follow from it. */
function findFirstError(source: ProgramSource, { message, hint }: BuildFailure): Finding | undefined {
  if (message.code !== "quoted" || typeof message.text !== "string") return undefined;
  const { firstError, compileErrors } = source.diagnostics;
  const error = firstError.exec(message.text);
  if (!error) return undefined;
  const detail = error.groups?.detail ?? "";
  const site = locateFrame(source, frameOf(error)) ?? sitesOf(source)[0];
  const explanation = hint ?? matchMessage(compileErrors, detail, site, true);
  if (site.line) return findingAt(explanation ?? { code: "compile-error", detail: quotable(detail) }, site);
  // A linker gives no line, but the name that it misses leads to one.
  return (
    explanation && findingAt(explanation, locateName(source, "name" in explanation ? explanation.name : "") ?? site)
  );
}

/** What the compiler's warnings and further runs show. The cheapest step comes first, and ends the search if it finds a fault. */
async function findFaults(context: DiagnosisContext, failed: CaseRun[]): Promise<Warnings> {
  const { checks } = context.source.diagnostics;
  const withVerdict = (...verdicts: Verdict[]): CaseRun[] =>
    failed.filter(({ result }) => verdicts.includes(result.verdict));
  const deadlocked = failed.find(({ result }) => result.hint?.code === "flush");
  const deadlock = deadlocked && (await explainDeadlock(context, deadlocked));
  if (deadlock) return { faults: [deadlock], suspicions: [] };
  const stopped = withVerdict("TLE", "OLE").find(({ result }) => result.hint?.code !== "flush");

  if (!checks) {
    // A recursion with no end may fill the memory before the stack.
    const [crashed] = [...withVerdict("RTE"), ...withVerdict("MLE")];
    const stop = stopped && (await explainStop(context, stopped));
    const crash = crashed && (await explainCrash(context, crashed));
    return { faults: [crash, stop].filter((fault) => fault !== undefined), suspicions: [] };
  }

  const toCheck = [...withVerdict("RTE", "MLE"), ...withVerdict("WA")].slice(0, MAX_CHECKED_CASES);
  if (!stopped && toCheck.length === 0) return { faults: [], suspicions: [] };
  const warnings = await readWarnings(context, checks);
  if (warnings.faults.length > 0) return warnings;
  const stop = stopped && (await explainStop(context, stopped));
  if (stop) return { ...warnings, faults: [stop] };
  if (toCheck.length === 0) return warnings;
  return { ...warnings, faults: (await runWithChecks(context, checks, toCheck, warnings.maybeUnset)) ?? [] };
}
