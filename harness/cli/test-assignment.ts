import { openExplainer } from "../diagnose/explain.ts";
import type { AssignmentScore, ExerciseScore } from "../grading/result.ts";
import { totalOf } from "../grading/total.ts";
import type { BuiltSubmission } from "../judge/built-submission.ts";
import { referenceProgram, withBuiltSubmission } from "../judge/built-submission.ts";
import { type JudgeOptions, openJudge } from "../judge/judge.ts";
import { unmetLimits } from "../judge/machine.ts";
import type { Result } from "../judge/result.ts";
import { checkEnforcement } from "../launch/enforcement.ts";
import type { Runner } from "../launch/runner.ts";
import { followLocaleOf } from "../message/locale.ts";
import { Refusal } from "../message/message.ts";
import { type Assignment, assignmentSuggestion, qualifiedName } from "../problem/assignment.ts";
import { caseMatcher } from "../problem/groups.ts";
import { type Case, type Problem, studentCases } from "../problem/model.ts";
import { requireCases } from "../problem/open.ts";
import type { Submission } from "../program/submission.ts";
import { terminalLabels as labels } from "../report/labels/terminal.ts";
import { print, progress } from "../report/terminal/output.ts";
import { drawNote, drawResult } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { visible } from "../text/visible.ts";
import { TEST, type TestOptions } from "./commands.ts";
import type { Entrant } from "./entrants.ts";
import { applyLocaleAndWarn, chosenConfinement, chosenProgram, ourCommand, repeatCommand } from "./program.ts";

/** There is an overview only of a whole assignment: not of one problem, one file or some of the cases. */
export async function testAssignment(
  assignment: Assignment,
  operands: [named: string, path: string | undefined],
  runner: Runner,
  options: TestOptions,
): Promise<{ results: Result[]; overview?: AssignmentScore }> {
  const [named, path] = operands;
  for (const { problem } of assignment.exercises) applyLocaleAndWarn(problem);
  followLocaleOf(assignment);
  for (const note of assignmentSuggestion(assignment)) console.error(drawNote(note));
  const { entrants, strays } = await entrantsFor(assignment, path, options);
  if (entrants.some(({ exercise, submission, absence }) => !submission && !absence && !exercise.problem.reference)) {
    const example = assignment.isSingle ? "program.py" : "./my-folder";
    throw new Refusal({ code: "name-a-program", command: ourCommand(["test", named, example]) });
  }
  const only = options.case && selector(options.case, entrants);
  const results: Result[] = [];
  const standings: ExerciseScore[] = [];
  for (const { exercise, submission, absence } of entrants) {
    const { problem } = exercise;
    const cases = problem.cases.filter(only ?? (() => true));
    if (cases.length === 0 && problem.cases.length > 0) continue;
    if (absence) {
      standings.push({ exercise, ...absence, score: null });
      continue;
    }
    requireCases(problem, cases);
    const result = await judgeOne(problem, submission, runner, only, options);
    results.push(result);
    standings.push({
      exercise,
      status: result.verdict === "JE" ? "judge-error" : "graded",
      reason: null,
      score: result.score,
    });
    if (result.cases.some(({ verdict }) => verdict === "RTE")) await warnOfUlimits(problem);
    const repeat = (name: string): string => repeatCommand(TEST, operands, [`--case=${qualifiedName(exercise, name)}`]);
    if (!options.json) print(drawResult(result, { verbose: options.verbose, repeat }));
  }
  const isWhole = !assignment.isSingle && !only && entrants.length === assignment.exercises.length;
  const lacksProgram = standings.length > results.length;
  if (!isWhole && !lacksProgram) return { results };
  const isSettled = standings.every(({ status }) => status === "graded" || status === "no-submission");
  return { results, overview: { standings, strays, score: isWhole && isSettled ? totalOf(standings) : null } };
}

async function entrantsFor(
  assignment: Assignment,
  path: string | undefined,
  options: TestOptions,
): Promise<{ entrants: Entrant[]; strays: string[] }> {
  const { exercises, isSingle } = assignment;
  if (!isSingle && options.command)
    throw new UserError("--command is for one problem; name the folder of one exercise");
  // Loaded only here, because reading zips would slow the start of every other test.
  if (!isSingle && path !== undefined) return (await import("./entrants.ts")).entrantsOf(assignment, path);
  const entrants = exercises.map((exercise) => ({
    exercise,
    submission: chosenProgram(path, options, exercise.problem.languageSettings),
  }));
  return { entrants, strays: [] };
}

async function judgeOne(
  problem: Problem,
  submission: Submission | undefined,
  runner: Runner,
  only: JudgeOptions["only"],
  options: TestOptions,
): Promise<Result> {
  const show = (text: string): void => progress(`${visible(problem.name)}: ${text}`);
  show(labels().building);
  const judge = await openJudge(problem, runner);
  const examine = (contestant: BuiltSubmission): Promise<Result> =>
    openExplainer(judge, { ...options, showsAll: true })(contestant, {
      only,
      onProgress: (done, total) => show(labels().cases(done, total)),
      onExplaining: () => show(labels().explaining),
    });
  const program = submission ?? referenceProgram(problem);
  return withBuiltSubmission(judge, program, await chosenConfinement(problem, options), examine, !submission);
}

async function warnOfUlimits({ limits }: Problem): Promise<void> {
  const unmet = unmetLimits(await checkEnforcement(undefined, limits));
  for (const note of unmet) if (note.code === "low-ulimit") console.error(drawNote(note));
}

/** A pattern is a case's name, else a glob, else any part of a name. */
function selector(patterns: string[], entrants: Entrant[]): (each: Case) => boolean {
  const cases = entrants.flatMap(({ exercise, submission }) => {
    const eligible = submission ? studentCases(exercise.problem) : exercise.problem.cases;
    return eligible.map((each) => ({ each, known: { ...each, name: qualifiedName(exercise, each.name) } }));
  });
  const matches = (pattern: string): Case[] => {
    const readings = [
      (each: Case) => each.name === pattern,
      caseMatcher([pattern]),
      (each: Case) => each.name.includes(pattern),
    ];
    const fitting = readings.map((fits) => cases.filter(({ known }) => fits(known)).map(({ each }) => each));
    return fitting.find((found) => found.length > 0) ?? [];
  };
  const chosen = new Set(patterns.flatMap((pattern) => matches(pattern.normalize("NFC"))));
  return (each) => chosen.has(each);
}
