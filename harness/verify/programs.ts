import { basename } from "node:path";
import pMap from "p-map";
import { mendNote } from "../diagnose/mend.ts";
import { buildReference, buildSubmission } from "../judge/built-submission.ts";
import { type Judge, judgeProgram } from "../judge/judge.ts";
import type { CaseResult, Result } from "../judge/result.ts";
import type { Message } from "../message/message.ts";
import { reasonOf } from "../message/message.ts";
import type { KnownMistake } from "../problem/model.ts";
import { toolchainOf } from "../program/build-context.ts";
import { openProblemProgram } from "../program/open.ts";
import { UserError } from "../system/errors.ts";
import type { Check } from "./check.ts";
import { about } from "./check.ts";

/** How many cases of each group give a wrong solution its declared verdict. */
export interface CatchCounts {
  file: string;
  verdict: KnownMistake["verdict"];
  groups: Record<string, number>;
}

/** The share of the time limit that an accepted solution may use. */
const TIME_SHARE = 0.5;

/** The reference must pass every case. */
export async function checkAnswers(judge: Judge): Promise<Check> {
  if (!judge.problem.reference) return { name: "goldens", detail: { code: "no-reference" }, faults: [], skipped: true };
  const reference = await buildReference(judge);
  const result = await judgeProgram(judge, reference);
  const note = await mendNote(judge, reference, result);
  const detail: Message = { code: "goldens-checked", program: result.program, cases: result.cases.length };
  return { name: "goldens", detail, faults: [...(note ? [note] : []), ...failuresOf(result)] };
}

/** Each other right solution must pass, well within the time limit. */
export async function checkAccepted(judge: Judge): Promise<Check[]> {
  const { accepted, limits } = judge.problem;
  const check = (path: string): Promise<Check> =>
    checkSolution(judge, `accepted/${basename(path)}`, path, (result) => {
      const ms = result.cases.reduce((most, { cpuMs, wallMs }) => Math.max(most, cpuMs ?? wallMs ?? 0), 0);
      const tooSlow = ms > 1000 * TIME_SHARE * limits.timeLimit;
      const detail: Message = { code: "time-taken", ms, seconds: limits.timeLimit, tooSlow };
      return { detail, faults: result.verdict === "AC" && tooSlow ? [detail] : failuresOf(result) };
    });
  return pMap(accepted, check, { concurrency: 1 });
}

/** Each wrong solution must get its declared verdict, on a case that is worth points. */
export async function checkMistakes(
  judge: Judge,
  onProgress: (file: string) => void,
): Promise<{ checks: Check[]; catches: CatchCounts[] }> {
  const { problem } = judge;
  const scoredGroups = problem.groups.filter(({ points }) => points > 0).map(({ name }) => name);
  const catches: CatchCounts[] = [];
  const check = ({ file, path, verdict }: KnownMistake): Promise<Check> => {
    onProgress(file);
    return checkSolution(judge, `wrong/${basename(file)}`, path, (result) => {
      const { caught, asDeclared } = compareWithDeclared(result, verdict);
      const groups = result.groups.map(({ name }) => [name, caught.filter(({ group }) => group === name).length]);
      catches.push({ file, verdict, groups: Object.fromEntries(groups) });
      const faults: Message[] = [];
      if (!asDeclared)
        faults.push(
          { code: "other-verdict", verdict: result.verdict, declared: verdict },
          ...failuresOf(result).slice(0, 1),
        );
      else if (!caught.some(({ group }) => scoredGroups.includes(group)))
        faults.push({ code: "caught-without-points" });
      return { detail: { code: "mistake-caught", verdict: result.verdict, score: result.score }, faults };
    });
  };
  return { checks: await pMap(problem.mistakes, check, { concurrency: 1 }), catches };
}

/** Whether a wrong solution fails as it declares, and the cases that make it fail so. */
function compareWithDeclared(
  { verdict, score, cases }: Result,
  declared: KnownMistake["verdict"],
): { caught: CaseResult[]; asDeclared: boolean } {
  const failed = cases.filter((each) => each.verdict !== "AC");
  const fails = failed.length > 0 && verdict !== "JE";
  if (declared === "partial") return { caught: failed, asDeclared: Boolean(score) && score !== 100 };
  if (declared === "rejected") return { caught: failed, asDeclared: fails };
  if (declared === "brute-force")
    return { caught: failed, asDeclared: fails && failed.every((each) => each.verdict !== "WA") };
  return { caught: failed.filter((each) => each.verdict === declared), asDeclared: verdict === declared };
}

/** Judges a solution and has `assess` look at the result. The check is skipped if this machine lacks the toolchain. */
async function checkSolution(
  judge: Judge,
  name: string,
  path: string,
  assess: (result: Result) => Pick<Check, "detail" | "faults">,
): Promise<Check> {
  try {
    const submission = openProblemProgram(path, judge.problem.languageSettings);
    if (submission.kind === "source" && !(await toolchainOf(submission.language))) {
      return {
        name,
        detail: { code: "toolchain-absent", language: submission.language.name },
        faults: [],
        skipped: true,
      };
    }
    return { name, ...assess(await judgeProgram(judge, await buildSubmission(judge, submission))) };
  } catch (error) {
    if (error instanceof UserError) return { name, faults: [reasonOf(error)] };
    throw error;
  }
}

function failuresOf({ verdict, message, cases, findings, doubt }: Result): Message[] {
  if (message) return [about(verdict, message)];
  return [
    ...cases.flatMap((each) => (each.message ? about(each.name, each.message, each.verdict) : [])),
    ...findings.map((each) => (each.file === null ? each.message : about(`${each.file}:${each.line}`, each.message))),
    ...(doubt ? [doubt] : []),
  ];
}
