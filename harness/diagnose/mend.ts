// Finds mends: looser settings under which a failing program would pass every case. They are advice for the teacher,
// so they are no part of a `Result`, and cannot reach a student's page.
import { type BuiltSubmission, buildRestrictionsOf, buildSubmission, toRunnable } from "../judge/built-submission.ts";
import { judgeCase, type ProgramRun } from "../judge/case.ts";
import { comparingChecker } from "../judge/checker.ts";
import type { Judge } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import type { Message } from "../message/message.ts";
import type { Mend } from "../message/problem.ts";
import { readCase } from "../problem/case-data.ts";
import { type Case, type CaseData, comparisonOf } from "../problem/model.ts";
import type { Settings } from "../problem/settings.ts";
import { groupBy, remember } from "../system/collections.ts";
import { decodeOutput } from "../text/output.ts";

const TOLERANCES: Mend[] = [1e-9, 1e-6, 1e-4, 1e-2].map((tolerance) => ({ tolerance }));
/** An output is compared once for each of some eighty mends, so a longer one is not worth the time. */
const MAX_OUTPUT_BYTES = 1 << 17;
/** The modes that a mend may change to, the strictest first. */
const MODES = ["tokens", "transcript", "contains", "numbers"] as const;

/** Names the strictest mend for one program, if it has any. */
export async function mendNote(judge: Judge, built: BuiltSubmission, result: Result): Promise<Message | undefined> {
  const [mend] = await findMends(judge, built, result);
  return mend && { code: "would-pass", program: result.program, mend };
}

/** The strictest mend comes first. A program that is wrong has none. */
export async function findMends(judge: Judge, builtSubmission: BuiltSubmission, result: Result): Promise<Mend[]> {
  const { problem } = judge;
  const { submission, built, runner } = builtSubmission;
  const verdicts = new Map(result.cases.map(({ name, verdict }) => [name, verdict]));
  const isOnlyWrong = result.verdict === "WA" && result.cases.every(({ verdict }) => ["AC", "WA"].includes(verdict));
  const isCompared = problem.judging.kind === "comparison" && !problem.cases.some(({ comparison }) => comparison);
  if (!isOnlyWrong || !isCompared || problem.isCurated || result.unstable || built.kind === "failure") return [];

  // The failed cases go first, so that one run is enough to dismiss most programs.
  const cases = ["WA", "AC"].flatMap((verdict) => problem.cases.filter(({ name }) => verdicts.get(name) === verdict));
  const mends = await mendsThatPass(judge, builtSubmission, cases, looserComparisons(problem.settings));
  const { ignorePrompts, compare, calls } = problem.settings;
  if (built.language?.id === "python" && !calls && !ignorePrompts && compare !== "transcript") {
    const settings = { ...problem.settings, ignorePrompts: true };
    const restrictions = builtSubmission.isReference ? {} : buildRestrictionsOf(problem, submission);
    const silenced = await buildSubmission(
      { problem: { ...problem, settings }, runner },
      submission,
      false,
      restrictions,
    );
    const candidates = [{}, ...looserComparisons(settings)].map((mend): Mend => ({ ignorePrompts: true, ...mend }));
    mends.unshift(...(await mendsThatPass(judge, silenced, cases, candidates)));
  }
  return mends.sort(byStrictness);
}

/** Every combination of a mode, a tolerance and `ignoreCase` that these settings lack, and can take. */
function looserComparisons({ compare, tolerance, ignoreCase, ignorePrompts, calls }: Settings): Mend[] {
  if (compare === "exact") return [];
  const mayChangeMode = !calls && (compare === "lines" || compare === "tokens");
  const modes = MODES.filter((mode) => mayChangeMode && mode !== compare && !(mode === "transcript" && ignorePrompts));
  const choices: Mend[][] = [
    modes.map((mode) => ({ compare: mode })),
    tolerance === undefined ? TOLERANCES : [],
    ignoreCase ? [] : [{ ignoreCase: true }],
  ];
  const combine = (mends: Mend[], more: Mend[]): Mend[] =>
    mends.flatMap((mend) => [mend, ...more.map((other) => ({ ...mend, ...other }))]);
  return choices.reduce(combine, [{}]).slice(1);
}

/** Runs the program once more on each case, and keeps the mends under which every one of those runs is accepted. */
async function mendsThatPass(judge: Judge, built: BuiltSubmission, cases: Case[], candidates: Mend[]): Promise<Mend[]> {
  const { problem, onWindows, hash } = judge;
  const program = toRunnable(judge, built);
  if (program.kind === "failure") return [];
  const judgeWith = (mend: Mend): Judge => {
    const comparison = comparisonOf({ ...problem.settings, ...mend });
    return { ...judge, problem: { ...problem, comparison }, check: comparingChecker(comparison, onWindows) };
  };
  const seen = { answers: new Set<string>(), outputs: new Set<string>(), wordings: new Set<string>() };
  let mends = candidates;
  for (const each of cases) {
    if (mends.length === 0) return [];
    const data = readCase(problem, each);
    const runs = new Map<Uint8Array, Promise<ProgramRun>>();
    const runOnce = {
      ...program,
      run: (given: CaseData<Uint8Array>) => remember(runs, given.input, () => program.run(given)),
    };
    const { output } = await judgeCase(judge, runOnce, data);
    if (output.length > MAX_OUTPUT_BYTES) return [];
    const judged = await Promise.all(mends.map((mend) => judgeCase(judgeWith(mend), runOnce, data)));
    const answer = String(data.answer);
    seen.answers.add(hash(answer));
    seen.outputs.add(hash(decodeOutput(output)));
    seen.wordings.add([...new Set(answer.match(/\p{L}+/gu))].join());
    // Where the words change from case to case, as "even" and "odd" do, the numbers are not the whole answer.
    const numbersSuffice = /\d/.test(answer) && seen.wordings.size === 1;
    mends = mends.filter(
      ({ compare }, index) => judged[index]?.result.verdict === "AC" && (compare !== "numbers" || numbersSuffice),
    );
  }
  // A program that always prints "not prime" contains the answer "prime" too, and is still wrong.
  return seen.outputs.size < seen.answers.size ? [] : mends;
}

/**
 * Names the strictest mend that would more than double the programs that pass, if it mends a quarter of the class or more.
 * `programs` has each student's mends, and `passing` is how many of them pass now.
 */
export function classMendNote(programs: Mend[][], passing: number): Message | undefined {
  const counted = groupBy(programs.flat(), (mend) => JSON.stringify(mend));
  const enough = counted.filter(({ length }) => length > passing && 4 * length >= programs.length);
  const [best] = enough.sort(([a = {}], [b = {}]) => byStrictness(a, b));
  return best && { code: "class-would-pass", mend: best[0] as Mend, mended: best.length, programs: programs.length };
}

/** A mend with fewer settings is stricter. Among those with as many, a change of mode lets the most through. */
function byStrictness(one: Mend, other: Mend): number {
  const rank = (mend: Mend): number =>
    100 * Object.keys(mend).length + 2 * MODES.indexOf(mend.compare as never) + (mend.tolerance ?? 0);
  return rank(one) - rank(other);
}
