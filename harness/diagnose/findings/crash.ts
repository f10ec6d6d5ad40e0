import { findPitfall } from "../../language/diagnostics/built-in.ts";
import { type Diagnostics, INPUT_ENDED } from "../../language/diagnostics/diagnostics.ts";
import type { RunResult } from "../../launch/launch.ts";
import type { Fault } from "../../message/fault.ts";
import type { Finding } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { cleanToolOutput } from "../../text/output.ts";
import { buildInstrumented, type InstrumentedProgram } from "../instrument.ts";
import type { CaseRun, DiagnosisContext } from "./context.ts";
import { findingAt, frameOf, locateFrame, messageFrom, type SourceLocation } from "./location.ts";

const MAX_FRAMES = 64;

/** Runs a case that crashed again, and reads the runtime's report. */
export async function whyItCrashed(scene: DiagnosisContext, witness: CaseRun): Promise<Finding | undefined> {
  const probed = await buildInstrumented(scene, scene.clues.debugging ?? {});
  return probed && reportedBy(scene, probed, await probed.run(witness.read()), witness);
}

/** Runs a case that passed a limit again, and asks the program where it is when it is stopped. */
export async function whereItStopped(scene: DiagnosisContext, witness: CaseRun): Promise<Finding | undefined> {
  const { stopping } = scene.clues;
  // Where CPU time is not measured there is no supervisor, and nothing sends the signal.
  const probed = stopping && witness.result.cpuMs !== null && (await buildInstrumented(scene, stopping));
  if (!probed) return undefined;
  const data = witness.read();
  const facts = await probed.run(data);
  // A sanitizer may end the run first, at the fault that makes it endless.
  if (!facts.exceeded) return reportedBy(scene, probed, facts, witness);
  const said = cleanToolOutput(facts.stderr);
  const report = reportIn(said, scene.clues);
  const fault = messageFrom(scene.clues.crashes, report, witness.isShown);
  const place = ownPlace(scene, probed, report);
  if (fault?.code === "file-not-found") return findingAt(fault, place);
  if (witness.result.hint?.code === "waits") return findingAt(witness.result.hint, place);
  let code: Fault = "endless";
  if (said.includes(INPUT_ENDED)) code = "endless-after-input";
  else if (facts.inputRead !== null && facts.inputRead < data.input.length) code = "endless-before-input";
  return place && findingAt({ code }, place);
}

/** The fault that a run reports, if it reports one. */
export function reportedBy(
  scene: DiagnosisContext,
  probed: InstrumentedProgram,
  facts: RunResult,
  { result, isShown }: CaseRun,
): Finding | undefined {
  const report = facts.exceeded ? "" : reportIn(cleanToolOutput(facts.stderr), scene.clues);
  if (!report) return undefined;
  const place = ownPlace(scene, probed, report);
  const crashed = result.verdict === "RTE" || result.verdict === "MLE";
  const fault = messageFrom(scene.clues.crashes, report, isShown);
  // A checked build needs more stack than the judged one.
  if (fault?.code === "recursion" && !crashed) return undefined;
  if (fault && (place || crashed)) return findingAt(fault, place);
  const habit = findPitfall(report, scene.clues) && result.hint;
  const message: Message = habit ?? { code: "crash-line" };
  return result.verdict === "RTE" && place ? findingAt(message, place) : undefined;
}

function reportIn(stderr: string, { report, innermostLast }: Diagnostics): string {
  const starts = Array.from(stderr.matchAll(new RegExp(report, "gm")), ({ index }) => index);
  const start = innermostLast ? starts.at(-1) : starts[0];
  return start === undefined ? "" : stderr.slice(start);
}

/** The innermost frame that lies in the student's own source. */
function ownPlace(
  { clues, submission }: DiagnosisContext,
  { files }: InstrumentedProgram,
  report: string,
): SourceLocation | undefined {
  const frames = Array.from(report.matchAll(clues.frames), frameOf);
  const outward = clues.innermostLast ? frames.toReversed() : frames;
  for (const frame of outward.slice(0, MAX_FRAMES)) {
    const original = clues.original ? clues.original(frame, files) : frame;
    const place = original && locateFrame(submission, original);
    if (place) return place;
  }
  return undefined;
}
