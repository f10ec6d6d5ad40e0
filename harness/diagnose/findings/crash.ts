import { findPitfall } from "../../language/diagnostics/built-in.ts";
import { type Diagnostics, INPUT_ENDED, type Site } from "../../language/diagnostics/diagnostics.ts";
import type { RunResult } from "../../launch/launch.ts";
import type { Fault } from "../../message/fault.ts";
import { type Finding, findingWithoutLocation } from "../../message/finding.ts";
import { cleanToolOutput } from "../../text/output.ts";
import { constructsAt, findStuckLoop } from "./constructs.ts";
import {
  type CaseRun,
  type DiagnosisContext,
  type InstrumentedProgram,
  inputOf,
  type ProgramSource,
} from "./context.ts";
import { atOffset, findingAt, frameOf, locateFrame, matchMessage, sitesOf } from "./location.ts";

const MAX_FRAMES = 64;

/** Runs a case that crashed again, and reads the runtime's report. */
export async function explainCrash(context: DiagnosisContext, caseRun: CaseRun): Promise<Finding | undefined> {
  const { source } = context;
  const program = await context.instrument(source.diagnostics.debugging ?? {});
  return program && readReportedFault(source, program, await program.run(caseRun.read()), caseRun);
}

/** Runs a case that passed a limit again, and has the program report the line that it is on when it is stopped. */
export async function explainStop(context: DiagnosisContext, caseRun: CaseRun): Promise<Finding | undefined> {
  const { source } = context;
  const { stopping, crashes } = source.diagnostics;
  const { cpuMs, hint } = caseRun.result;
  // Where CPU time is not measured there is no supervisor, and nothing sends the stop signal.
  const program = stopping && cpuMs !== null && (await context.instrument(stopping));
  if (!program) return undefined;
  const data = caseRun.read();
  const run = await program.run(data);
  // A sanitizer may end the run first, at the fault that makes it endless.
  if (!run.exceeded) return readReportedFault(source, program, run, caseRun);

  const stderr = cleanToolOutput(run.stderr);
  const report = extractReport(stderr, source.diagnostics);
  const sites = locateReport(source, program, report);
  const [innermost = sitesOf(source)[0]] = sites;
  const fault = matchMessage(crashes, report, innermost, caseRun.isShown);
  if (fault?.code === "file-not-found") return findingAt(fault, innermost);
  if (hint?.code === "waits") return findingAt(hint, innermost);
  for (const site of sites) {
    const stuck = findStuckLoop(site);
    if (stuck) return findingAt({ code: "stuck-loop", name: stuck.variables.join(", ") }, atOffset(site, stuck.start));
  }
  let code: Fault = "endless";
  if (stderr.includes(INPUT_ENDED)) code = "endless-after-input";
  else if (run.inputRead !== null && run.inputRead < data.input.length) code = "endless-before-input";
  // The loop may be in a function that called the one that was stopped.
  const site = sites.find((each) => constructsAt(each).includes("loop")) ?? sites[0];
  return site && findingAt({ code }, site);
}

/** Tells apart the two reasons for which a program and its interactor wait for each other. */
export async function explainDeadlock(context: DiagnosisContext, caseRun: CaseRun): Promise<Finding | undefined> {
  const { unbuffering, flush } = context.source.diagnostics;
  const program = unbuffering && (await context.instrument(unbuffering));
  if (!program) return undefined;
  const { exceeded } = await program.run(caseRun.read());
  return findingWithoutLocation(exceeded === "wall" ? { code: "reads-too-soon" } : { code: "unflushed", idiom: flush });
}

/** The fault that an instrumented run reports on stderr, if it reports one. */
export function readReportedFault(
  source: ProgramSource,
  program: InstrumentedProgram,
  run: RunResult<Uint8Array>,
  caseRun: CaseRun,
): Finding | undefined {
  const { result, isShown } = caseRun;
  const { diagnostics } = source;
  const report = run.exceeded ? "" : extractReport(cleanToolOutput(run.stderr), diagnostics);
  if (!report) return undefined;
  const [site = sitesOf(source)[0]] = locateReport(source, program, report);
  const crashedWhenJudged = result.verdict === "RTE" || result.verdict === "MLE";
  const fault = matchMessage(diagnostics.crashes, report, { ...site, input: inputOf(caseRun) }, isShown);
  // An instrumented build needs more stack, so it may overflow where the program itself does not.
  if (fault?.code === "recursion" && !crashedWhenJudged) return undefined;
  if (fault && (site.line || crashedWhenJudged)) return findingAt(fault, site);
  if (result.verdict !== "RTE" || !site.line) return undefined;
  const pitfallHint = findPitfall(report, diagnostics) && result.hint;
  return findingAt(pitfallHint ?? { code: "crash-line" }, site);
}

/** The innermost line of the student's own in the report of a run that crashed. */
export function locateCrash(
  source: ProgramSource,
  program: InstrumentedProgram,
  run: RunResult<Uint8Array>,
): Site | undefined {
  return locateReport(source, program, extractReport(cleanToolOutput(run.stderr), source.diagnostics))[0];
}

/** Leaves out what the program itself wrote to stderr before the runtime's report. */
function extractReport(stderr: string, { report, innermostLast }: Diagnostics): string {
  const starts = Array.from(stderr.matchAll(new RegExp(report, "gm")), ({ index }) => index);
  const start = innermostLast ? starts.at(-1) : starts[0];
  return start === undefined ? "" : stderr.slice(start);
}

/** The frames that lie in the student's own source, the innermost first. */
function locateReport(source: ProgramSource, program: InstrumentedProgram, report: string): Site[] {
  const { diagnostics } = source;
  const frames = Array.from(report.matchAll(diagnostics.frames), frameOf);
  const innermostFirst = diagnostics.innermostLast ? frames.toReversed() : frames;
  return innermostFirst.slice(0, MAX_FRAMES).flatMap((frame) => {
    const original = diagnostics.original ? diagnostics.original(frame, program.files) : frame;
    return (original && locateFrame(source, original)) ?? [];
  });
}
