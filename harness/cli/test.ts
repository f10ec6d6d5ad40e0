import { openExplainer } from "../diagnose/explain.ts";
import { mendNote } from "../diagnose/mend.ts";
import { type AssignmentScore, awaitsTeacher, type ExerciseScore } from "../grading/result.ts";
import { totalOf } from "../grading/total.ts";
import { type BuiltSubmission, referenceProgram, withBuiltSubmission } from "../judge/built-submission.ts";
import { type JudgeOptions, openJudge } from "../judge/judge.ts";
import { unmetLimits } from "../judge/machine.ts";
import type { Result } from "../judge/result.ts";
import { rulePenalty } from "../judge/score.ts";
import { runUnjudged } from "../judge/unjudged.ts";
import { checkEnforcement } from "../launch/enforcement.ts";
import { type Runner, withRunner } from "../launch/runner.ts";
import { followLocaleOf } from "../message/locale.ts";
import { type Message, quoted, Refusal } from "../message/message.ts";
import {
  type Assignment,
  assignmentSuggestion,
  type Exercise,
  openUncheckedAssignment,
  qualifiedName,
} from "../problem/assignment.ts";
import { isExported } from "../problem/cases.ts";
import { caseMatcher } from "../problem/groups.ts";
import { type Case, casesWithoutAnswer, type Problem, studentCases, withAnsweredCases } from "../problem/model.ts";
import { requireCases } from "../problem/open.ts";
import { chosenProblems } from "../problem/suite.ts";
import { judgeCandidates } from "../program/choice.ts";
import type { Submission } from "../program/submission.ts";
import { assignmentScoreJson, resultJson } from "../report/formats/json.ts";
import { junit } from "../report/formats/junit.ts";
import { terminalLabels as labels } from "../report/labels/terminal.ts";
import { drawAssignmentScore } from "../report/terminal/grading.ts";
import { print, printJson, progress } from "../report/terminal/output.ts";
import { drawNote, drawResult } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { readFirstBytes } from "../system/tools.ts";
import { visible } from "../text/visible.ts";
import { TEST, type TestOptions } from "./commands.ts";
import {
  applyLocaleAndWarn,
  chosenConfinement,
  exitStatus,
  isInUsersFolder,
  ourCommand,
  readOperands,
  refuseSwapped,
  repeatCommand,
} from "./program.ts";
import {
  decideSubmission,
  type FoundProgram,
  findUserPrograms,
  programFolderOf,
  type UserPrograms,
} from "./user-programs.ts";

export async function test(
  first: string | undefined,
  second: string | undefined,
  options: TestOptions,
): Promise<number> {
  refuseSwapped("test", first, second, options);
  const [named, path] = first === undefined ? [] : readOperands(first, second, options);
  if (named === undefined && isInUsersFolder(options))
    console.error(drawNote(quoted(labels().notYours(ourCommand(["test", "."])))));
  if (named === undefined && options.command) throw new UserError("--command needs a problem or a folder of cases");
  const replaced = options.junit && isFile(options.junit) ? readFirstBytes(options.junit) : "";
  if (replaced && !replaced.includes("<testsuite")) {
    throw new UserError(`--junit names the report to write, but ${options.junit} exists and is not an earlier report`);
  }
  const once = (): Promise<number> => testOnce(named, path, options);
  return options.watch ? (await import("./watch.ts")).watch(named, path, options, once) : once();
}

async function testOnce(asked: string | undefined, path: string | undefined, options: TestOptions): Promise<number> {
  const results: Result[] = [];
  let overview: AssignmentScore | undefined;
  await withRunner(options.jobs, async (runner) => {
    runner.warmUp();
    for (const named of chosenProblems(asked, options.suite)) {
      const assignment = await openUncheckedAssignment(named, { ...options, environment: process.env });
      const tested = await testAssignment(assignment, [named, path], runner, options);
      results.push(...tested.results);
      overview = tested.overview;
    }
  });
  if (results.length === 0 && !overview) throw new UserError(`no case matches ${options.case?.join(" or ")}`);
  if (options.json) printJson({ results: results.map(resultJson), ...(overview && assignmentScoreJson(overview)) });
  else if (overview) print(drawAssignmentScore(overview));
  if (options.junit) writeWhole(options.junit, junit(results, overview?.exerciseScores));
  const breaksRules = results.some(({ findings }) => rulePenalty(findings) > 0);
  const isIncomplete = overview?.exerciseScores.some(({ reason }) => reason) ?? false;
  return Math.max(exitStatus(results.map(({ verdict }) => verdict)), Number(isIncomplete || breaksRules));
}

/** There is an overview of a whole assignment, and wherever `grade` would give an exercise no score. */
async function testAssignment(
  assignment: Assignment,
  operands: [named: string, path: string | undefined],
  runner: Runner,
  options: TestOptions,
): Promise<{ results: Result[]; overview?: AssignmentScore }> {
  const [named] = operands;
  const problems = assignment.exercises.map(({ problem }) => applyLocaleAndWarn(problem));
  const path = operands[1] ?? (options.command ? undefined : programFolderOf(problems, named));
  followLocaleOf(assignment);
  for (const note of assignmentSuggestion(assignment)) console.error(drawNote(note));
  const { programs, strays } = await findUserPrograms(assignment, path, options);
  if (programs.some(({ exercise, program }) => !program && !exercise.problem.reference)) {
    const example = assignment.isSingle ? "program.py" : "./my-folder";
    throw new Refusal({ code: "name-a-program", command: ourCommand(["test", named, example]) });
  }
  const only = options.case && selectCases(options.case, programs);
  const results: Result[] = [];
  const exerciseScores: ExerciseScore[] = [];
  for (const { exercise, program } of programs) {
    const { problem } = exercise;
    const cases = only ? problem.cases.filter(only) : problem.cases;
    if (cases.length === 0 && problem.cases.length > 0) continue;
    if (program && "reason" in program) {
      exerciseScores.push({ exercise, ...program, score: null });
      continue;
    }
    if (cases.length === 0) requireCases(problem, cases);
    const { result, doubt, note } = await testProgram(problem, program, runner, only, options);
    results.push(result);
    exerciseScores.push(scoreExercise(exercise, result, doubt ?? result.doubt));
    if (result.cases.some(({ verdict }) => verdict === "RTE")) await warnOfUlimits(problem);
    const repeat = (name: string): string => repeatCommand(TEST, operands, [`--case=${qualifiedName(exercise, name)}`]);
    if (!options.json) print(drawResult(result, { verbose: options.verbose, repeat }));
    if (note) console.error(drawNote(note));
    // Status 0 would tell a script that the program is right.
    if (withAnsweredCases(problem).cases.length === 0) requireCases(problem, cases);
  }
  const isWhole = !assignment.isSingle && !only && programs.length === assignment.exercises.length;
  if (!isWhole && !exerciseScores.some(({ reason }) => reason)) return { results };
  const isSettled = !exerciseScores.some(awaitsTeacher);
  return {
    results,
    overview: { exerciseScores, strays, score: isWhole && isSettled ? totalOf(exerciseScores) : null },
  };
}

/** With no program, the problem's reference is judged. */
async function testProgram(
  problem: Problem,
  program: FoundProgram | undefined,
  runner: Runner,
  only: JudgeOptions["only"],
  options: TestOptions,
): Promise<{ result: Result; doubt?: Message; note?: Message }> {
  const show = (text: string): void => progress(`${visible(problem.name)}: ${text}`);
  show(labels().building);
  const judge = { ...(await openJudge(withAnsweredCases(problem), runner)), keepsStderr: options.verbose };
  const confinement = await chosenConfinement(problem, options);
  const explain = openExplainer(judge, { ...options, showsAll: true });
  const judging = {
    only,
    onProgress: (done: number, total: number) => show(labels().cases(done, total)),
    onExplaining: () => show(labels().explaining),
  };
  // Whoever tests on a hand-out is a student, who cannot change how the exercise is judged.
  const suggestsMends = options.diagnosis !== false && !isExported(problem.folder);
  const eligible = program ? studentCases(problem) : problem.cases;
  const unanswered = casesWithoutAnswer({ ...problem, cases: only ? eligible.filter(only) : eligible });
  const notes = new Map<Result, Message | undefined>();
  const judgeBuilt = async (built: BuiltSubmission): Promise<Result> => {
    const result = { ...(await explain(built, judging)), unjudged: await runUnjudged(judge, built, unanswered) };
    if (suggestsMends) notes.set(result, await mendNote(judge, built, result));
    return result;
  };
  const run = (submission: Submission): Promise<Result> =>
    withBuiltSubmission(judge, submission, confinement, judgeBuilt, !program);

  const tested =
    program?.status === "found" && !only
      ? await judgeCandidates(program, run)
      : {
          result: await run(program ? await decideSubmission(program, judge, confinement) : referenceProgram(problem)),
        };
  return { ...tested, note: notes.get(tested.result) };
}

function scoreExercise(exercise: Exercise, { verdict, score }: Result, doubt: Message | undefined): ExerciseScore {
  if (doubt) return { exercise, status: "needs-review", reason: doubt, score: null };
  return { exercise, status: verdict === "JE" ? "judge-error" : "graded", reason: null, score };
}

async function warnOfUlimits({ limits }: Problem): Promise<void> {
  const unmet = unmetLimits(await checkEnforcement(undefined, limits));
  for (const note of unmet) if (note.code === "low-ulimit") console.error(drawNote(note));
}

/** A pattern of `--case` is a case's name, or else a glob, or else any part of a name. */
function selectCases(patterns: string[], programs: UserPrograms["programs"]): (each: Case) => boolean {
  const cases = programs.flatMap(({ exercise, program }) => {
    const eligible = program ? studentCases(exercise.problem) : exercise.problem.cases;
    return eligible.map((each) => ({ each, qualified: { ...each, name: qualifiedName(exercise, each.name) } }));
  });
  const findMatches = (pattern: string): Case[] => {
    const readings = [
      (each: Case) => each.name === pattern,
      caseMatcher([pattern]),
      (each: Case) => each.name.includes(pattern),
    ];
    const fitting = readings.map((fits) => cases.filter(({ qualified }) => fits(qualified)).map(({ each }) => each));
    return fitting.find((found) => found.length > 0) ?? [];
  };
  const chosen = new Set(patterns.flatMap((pattern) => findMatches(pattern.normalize("NFC"))));
  return (each) => chosen.has(each);
}
