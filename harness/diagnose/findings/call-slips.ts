// The findings of a function exercise. A case's hint names the slip, and this finds its line.
import { findSlippedStep } from "../../judge/calls/check.ts";
import { type CallStep, readReport } from "../../judge/calls/report.ts";
import type { CaseJudge } from "../../judge/case.ts";
import { type CallMode, TRACE_REQUEST } from "../../language/calls/records.ts";
import type { Site } from "../../language/diagnostics/diagnostics.ts";
import { definitionsIn, type KeywordDefinition, namesCalledIn } from "../../language/outline.ts";
import { isCallSlip } from "../../message/call.ts";
import type { Finding } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { groupBy, onlyOne } from "../../system/collections.ts";
import { folded } from "../../text/names.ts";
import { decodeOutput } from "../../text/output.ts";
import { quotable } from "../../text/visible.ts";
import { type CaseRun, type DiagnosisContext, failedRuns, type ProgramSource } from "./context.ts";
import { locateCrash } from "./crash.ts";
import { atOffset, findingAt, frameOf, locateFrame, sitesOf } from "./location.ts";

type SitedDefinition = KeywordDefinition & { site: Site };

/** With this much `likeness`, one name is taken for a misspelling of the other. */
const MIN_LIKENESS = 0.6;

export function hasCallSlip({ result }: CaseRun): boolean {
  return isCallSlip(result.hint?.code);
}

/** One finding for each slip among the cases, the commonest first. */
export async function findCallSlips(
  judge: CaseJudge,
  context: DiagnosisContext,
  caseRuns: CaseRun[],
): Promise<Finding[]> {
  const slipped = failedRuns(caseRuns).filter(hasCallSlip);
  const groups = groupBy(slipped, ({ result }) => String(result.hint?.code)).sort((a, b) => b.length - a.length);
  const findings: Finding[] = [];
  for (const [example] of groups) findings.push(await locateSlip(judge, context, example as CaseRun, caseRuns));
  // A function that prints its answer also returns nothing, which is no second slip.
  const functionOf = ({ file, line }: Finding): number =>
    definitionsOf(context.source).findLastIndex(
      ({ site }) => site.file === file && Number(site.line?.number) <= Number(line),
    );
  const printing = findings.filter(({ message }) => message.code === "prints-instead").map(functionOf);
  const returnsNothing = ({ message }: Finding): boolean => ["gives-nothing", "no-return"].includes(message.code);
  return findings.filter((finding) => !(returnsNothing(finding) && printing.includes(functionOf(finding))));
}

async function locateSlip(
  { problem }: CaseJudge,
  context: DiagnosisContext,
  { read, result, isShown }: CaseRun,
  caseRuns: CaseRun[],
): Promise<Finding> {
  const { source } = context;
  const [whole] = sitesOf(source);
  const slip = result.hint as Message;
  const program = await context.instrument({});
  if (!program) return findingAt(slip, whole);
  const data = read();
  const run = await program.run({ ...data, input: new TextEncoder().encode(decodeOutput(data.input) + TRACE_REQUEST) });
  if (slip.code === "input-on-load" || slip.code === "input-in-call") {
    return findingAt(slip, locateCrash(source, program, run) ?? whole);
  }

  const call = readReport(run.stdout, problem.calls as CallMode);
  const step: Partial<CallStep> | undefined =
    result.verdict === "WA"
      ? data.answer && findSlippedStep(call, data.answer, data.comparison ?? problem.comparison)
      : call.steps.find((each) => each.slip === slip.code);
  const { function: name = "", printed, returned, ended } = step ?? {};
  const definitions = definitionsOf(source);
  if (slip.code === "no-function") {
    const [code, site = whole] = findMeantFunction(name, definitions, caseRuns);
    return findingAt({ code, name: isShown ? quotable(name) : undefined }, site);
  }
  const ranOut = slip.code === "gives-nothing" && locateRecord(source, ended);
  if (ranOut) return findingAt({ code: "no-return" }, ranOut);
  const named = definitions.filter((each) => each.name === name);
  // Of two functions with one name, the later counts. Two methods may be of different classes.
  const definition = named.findLast(({ isNested }) => !isNested) ?? onlyOne(named);
  const site = locateRecord(source, slip.code === "prints-instead" ? printed : returned) ?? definition?.site;
  return findingAt(slip, site ?? whole);
}

function definitionsOf(source: ProgramSource): SitedDefinition[] {
  return sitesOf(source).flatMap((file) =>
    definitionsIn(file.code).map((each) => ({ ...each, site: atOffset(file, each.start) })),
  );
}

/** `record` is a driver's `file:line`. */
function locateRecord(source: ProgramSource, record = ""): Site | undefined {
  const match = /^(?<file>.+):(?<line>\d+)$/.exec(record);
  return match ? locateFrame(source, frameOf(match)) : undefined;
}

/** What became of a function that a case could not find. A function that some case uses is not a misnamed one. */
function findMeantFunction(
  name: string,
  definitions: SitedDefinition[],
  caseRuns: CaseRun[],
): [code: "no-function" | "misnamed-function" | "nested-function", site?: Site] {
  const nested = definitions.find((each) => each.name === name && each.isNested);
  if (nested) return ["nested-function", nested.site];
  const used = new Set(caseRuns.flatMap(({ read }) => namesCalledIn(decodeOutput(read().input))));
  const topLevel = definitions.filter(({ isNested }) => !isNested);
  const [closest] = topLevel
    .filter((each) => !used.has(each.name))
    .sort((a, b) => likeness(b.name, name) - likeness(a.name, name));
  const isMeant = closest && (topLevel.length === 1 || likeness(closest.name, name) >= MIN_LIKENESS);
  return isMeant ? ["misnamed-function", closest.site] : ["no-function"];
}

/** The share of their pairs of letters that two names have in common, whatever the letter case, accents and underscores. */
function likeness(one: string, other: string): number {
  const pairsOf = (name: string): Set<string> => {
    const letters = ` ${folded(name).replaceAll("_", "")} `;
    return new Set(Array.from(letters.slice(1), (_, at) => letters.slice(at, at + 2)));
  };
  const [ones, others] = [pairsOf(one), pairsOf(other)];
  return (2 * [...ones].filter((pair) => others.has(pair)).length) / (ones.size + others.size);
}
