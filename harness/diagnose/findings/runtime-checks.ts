// Findings for C and C++, where a fault need not crash: the compiler's warnings, the sanitizers, and unset variables.

import type { ErrorPattern, RuntimeChecks } from "../../language/diagnostics/diagnostics.ts";
import type { RunResult } from "../../launch/launch.ts";
import type { Finding } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { areSameBytes } from "../../text/output.ts";
import type { CaseRun, DiagnosisContext, InstrumentedProgram } from "./context.ts";
import { readReportedFault } from "./crash.ts";
import { findingAt, frameOf, locateFrame, matchMessage, sitesOf } from "./location.ts";

export interface Warnings {
  /** Certain bugs, and code that only may be one. */
  faults: Finding[];
  suspicions: Finding[];
  /** A variable that may have no value. The student is told only if a run shows that some variable has none. */
  maybeUnset?: Finding;
}

interface CheckedBuild {
  program: InstrumentedProgram;
  sanitized: boolean;
  /** Variables start with a known pattern, through `-ftrivial-auto-var-init`. */
  fillsVariables: boolean;
}

const UNSET: Message = { code: "uninitialised" };

/** The best comes first. A compiler may lack the sanitizers' libraries, or be too old to fill variables. */
const CHECKED_BUILDS = [
  { sanitized: true, fillsVariables: true },
  { sanitized: true, fillsVariables: false },
  { sanitized: false, fillsVariables: true },
];

export async function readWarnings(context: DiagnosisContext, checks: RuntimeChecks): Promise<Warnings> {
  const output = await context.compilerOutput(checks.warnings);
  const findingsFor = (patterns: ErrorPattern[]): Finding[] =>
    [...output.matchAll(checks.warning)].flatMap((warning) => {
      const site = locateFrame(context.source, frameOf(warning));
      const message = site && matchMessage(patterns, warning.groups?.detail ?? "", site, true);
      return message ? findingAt(message, site) : [];
    });
  const unset = findingsFor(checks.maybeUnset);
  const variables = new Set(unset.map(({ message }) => "name" in message && message.name));
  let [maybeUnset] = unset;
  // A run cannot tell which of several variables is to blame, so then none is named.
  if (maybeUnset && variables.size > 1) maybeUnset = { ...maybeUnset, message: UNSET };
  return { faults: findingsFor(checks.faults), suspicions: findingsFor(checks.suspicions), maybeUnset };
}

/**
 * Runs cases under the sanitizers until one shows a fault. The result is undefined if no checked build can be made.
 *
 * Unset variables are filled with a pattern. If the program does something else when they are filled with zeros, it
 * reads one of them. The build with zeros is made only when there is a reason: a `maybeUnset` warning, or a run that
 * differs from the one that was judged.
 */
export async function runWithChecks(
  context: DiagnosisContext,
  checks: RuntimeChecks,
  caseRuns: CaseRun[],
  maybeUnset?: Finding,
): Promise<Finding[] | undefined> {
  const build = await makeCheckedBuild(context, checks);
  if (!build) return undefined;
  const { program, sanitized, fillsVariables } = build;
  let zeroFilled: Promise<InstrumentedProgram | undefined> | undefined;
  for (const caseRun of caseRuns) {
    const data = caseRun.read();
    const run = await program.run(data);
    const reported = readReportedFault(context.source, program, run, caseRun);
    const printsAsWhenJudged = !reported && caseRun.output && areSameBytes(caseRun.output, run.stdout);
    // An interactor need not say the same twice, so two runs with one cannot be compared.
    if (fillsVariables && (!printsAsWhenJudged || maybeUnset) && !context.isInteractive) {
      zeroFilled ??= context.instrument(checks.build(sanitized, "zero"));
      const runWithZeros = await (await zeroFilled)?.run(data);
      const differs = runWithZeros && !areAlike(run, runWithZeros);
      // A program that is random differs from itself too.
      if (differs && areAlike(run, await program.run(data))) {
        // The compiler's warning has the best line. Failing that, the sanitizer's line serves, or else none does.
        const unset = findingAt(UNSET, sitesOf(context.source)[0]);
        return [maybeUnset ?? { ...unset, ...reported, message: unset.message }];
      }
    }
    if (reported) return [reported];
    // A program that passes a limit here would probably take as long on every other case.
    if (run.exceeded) break;
  }
  return [];
}

async function makeCheckedBuild(context: DiagnosisContext, checks: RuntimeChecks): Promise<CheckedBuild | undefined> {
  for (const { sanitized, fillsVariables } of CHECKED_BUILDS) {
    const program = await context.instrument(checks.build(sanitized, fillsVariables ? "pattern" : undefined));
    if (program) return { program, sanitized, fillsVariables };
  }
  return undefined;
}

/** Two runs that both passed a limit count as alike, because how far each got is a matter of chance. */
function areAlike(one: RunResult<Uint8Array>, other: RunResult<Uint8Array>): boolean {
  if (one.exceeded || other.exceeded) return Boolean(one.exceeded && other.exceeded);
  return one.exitCode === other.exitCode && areSameBytes(one.stdout, other.stdout);
}
