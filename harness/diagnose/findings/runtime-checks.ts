import type { ErrorPattern, RuntimeChecks } from "../../language/diagnostics/diagnostics.ts";
import type { RunResult } from "../../launch/launch.ts";
import { type Finding, placeless } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { buildInstrumented, courseFlags, type InstrumentedProgram, rebuild } from "../instrument.ts";
import type { CaseRun, DiagnosisContext } from "./context.ts";
import { reportedBy } from "./crash.ts";
import { findingAt, frameOf, locateFrame, messageFrom } from "./location.ts";

// For C and C++, where a fault need not crash: the compiler's warnings, the sanitizers, and unset variables.

const UNSET: Message = { code: "uninitialised" };

export interface Warnings {
  faults: Finding[];
  slips: Finding[];
  /** A variable that may have no value. It is told only if a run bears that out. */
  suspect?: Finding;
}

export async function warningsOf(scene: DiagnosisContext, checks: RuntimeChecks): Promise<Warnings> {
  const { submission, contestant } = scene;
  const { said } = await rebuild(submission, contestant.runner, checks.warnings, courseFlags(scene));
  const among = (signs: ErrorPattern[]): Finding[] =>
    [...said.matchAll(checks.warning)].flatMap((warning) => {
      const message = messageFrom(signs, warning.groups?.detail ?? "", true);
      const place = message && locateFrame(submission, frameOf(warning));
      return message && place ? findingAt(message, place) : [];
    });
  const unset = among(checks.maybeUnset);
  // A run cannot tell which of several variables is to blame, so then none is named.
  const isOne = new Set(unset.map(({ message }) => JSON.stringify(message))).size === 1;
  const suspect = isOne ? unset[0] : unset[0] && { ...unset[0], message: UNSET };
  return { faults: among(checks.faults), slips: among(checks.suspicions), suspect };
}

/**
 * Runs cases under the sanitizers, with unset variables full of a pattern, until one shows a fault. Only a run that
 * departs from the judged one, or a `suspect` variable, pays for the second build, in which they are zero.
 * Undefined when this machine can make no such build.
 */
export async function checkedRuns(
  scene: DiagnosisContext,
  checks: RuntimeChecks,
  witnesses: CaseRun[],
  suspect?: Finding,
): Promise<Finding[] | undefined> {
  const { probed, sanitized, fills } = (await bestBuild(scene, checks)) ?? {};
  if (!probed) return undefined;
  let zeroed: Promise<InstrumentedProgram | undefined> | undefined;
  for (const witness of witnesses) {
    const data = witness.read();
    const facts = await probed.run(data);
    const reported = reportedBy(scene, probed, facts, witness);
    const departs = reported !== undefined || !witness.output?.equals(facts.stdout);
    // An interactor need not say the same twice.
    if (fills && (departs || suspect) && !scene.judge.interactor) {
      zeroed ??= buildInstrumented(scene, checks.build(Boolean(sanitized), "zero"));
      const withZeros = await (await zeroed)?.run(data);
      const differs = withZeros && !isAlike(facts, withZeros);
      if (differs && isAlike(facts, await probed.run(data))) {
        return [suspect ?? { ...(reported ?? placeless(UNSET)), message: UNSET }];
      }
    }
    if (reported) return [reported];
    if (facts.exceeded) break;
  }
  return [];
}

/** A compiler may lack the sanitizers' libraries, or be too old to fill variables. */
async function bestBuild(
  scene: DiagnosisContext,
  checks: RuntimeChecks,
): Promise<{ probed: InstrumentedProgram; sanitized: boolean; fills: boolean } | undefined> {
  for (const [sanitized, fills] of [
    [true, true],
    [true, false],
    [false, true],
  ] as const) {
    const probed = await buildInstrumented(scene, checks.build(sanitized, fills ? "pattern" : undefined));
    if (probed) return { probed, sanitized, fills };
  }
  return undefined;
}

/** How far a stopped run got is a matter of chance. */
function isAlike(one: RunResult, other: RunResult): boolean {
  if (one.exceeded || other.exceeded) return Boolean(one.exceeded && other.exceeded);
  return one.exitCode === other.exitCode && one.stdout.equals(other.stdout);
}
