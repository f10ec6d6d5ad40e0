import { join, resolve } from "node:path";
import { openJudge } from "../judge/judge.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { currentLocale } from "../message/locale.ts";
import { type Assignment, qualifiedName } from "../problem/assignment.ts";
import { caseFiles, readCase, readFiles } from "../problem/case-data.ts";
import { type NamedFile, type Problem, studentCases } from "../problem/model.ts";
import { openProblem } from "../problem/open.ts";
import { filesOfCase, refuseSecretsInHandOut, secretPrograms } from "../problem/secrets.ts";
import { FILE_LIST_KEYS, PROGRAM_KEYS, type ProgramKey, type Settings } from "../problem/settings.ts";
import type { AssignmentSettings } from "../problem/settings-file.ts";
import { imagesOf, statementsOf } from "../problem/statement.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, namesIn } from "../system/files.ts";
import { isWithin } from "../system/paths.ts";
import { carriedSettings, type Export } from "./export.ts";
import { type Failure, runCheckerOn, selfTestExport } from "./self-test.ts";
import {
  bundleCheckAlone,
  inFolder,
  isJudgedAsKattis,
  makeStandalone,
  READ_TEXT,
  type Standalone,
  wordingForDriver,
} from "./standalone.ts";

/** testlib's convention: status 1 rejects, and 3 is the checker's own failure. An empty answer stands for none. */
const TESTLIB_CHECKER = `${READ_TEXT}
try {
  const [input, output, answer] = process.argv.slice(2).map((file) => read(file));
  const finding = problem.check(input, output, answer || undefined);
  if (finding) console.error([finding.message, finding.hint].filter(Boolean).map(worded).join(". "));
  process.exitCode = finding ? 1 : 0;
} catch (error) {
  console.error(String(error));
  process.exitCode = 3;
}`;

const CHECK_ALONE =
  "the hand-out has check without the rest of problem.ts, so check cannot be made by another function or use `this`";

/**
 * The statements and the visible cases, as a folder of cases. Not even the names of the hidden groups are in it. Each
 * exercise of an assignment gets a subfolder, and what the exercises share lies once at the top.
 */
export async function handOut(assignment: Assignment, runner: Runner, out: string): Promise<Export> {
  const { exercises, isSingle } = assignment;
  const problems = exercises.map(({ problem }) => problem);
  const shared = isSingle ? [] : sharedFiles(assignment);
  const files: Export["files"] = new Map(isSingle ? [] : assignmentFiles(assignment, shared));
  const notes: string[] = [];
  for (const exercise of exercises) {
    const { problem, label } = exercise;
    const part = await problemFiles(problem, shared);
    for (const [name, content] of part.files) files.set(qualifiedName(exercise, name), content);
    const isLeftOut = (name: string): boolean => !part.files.has(name.normalize("NFC"));
    // The exercises of a flat folder have no folder of their own, so one note on the assignment's covers them all.
    const names = isSingle || problem.folder !== assignment.folder ? filesUnder(problem.folder) : [];
    const leftOut = unexplainedFiles(problem.folder, names, [problem], out).filter(isLeftOut);
    if (leftOut.length > 0) part.notes.push(labels().leftOut(leftOut));
    notes.push(...part.notes.map((note) => (label ? `${label}: ${note}` : note)));
  }
  const listed = problems.flatMap((problem) => FILE_LIST_KEYS.flatMap((key) => problem[key]));
  for (const problem of problems) refuseSecretsInHandOut(problem, files, listed);
  return {
    files,
    notes: isSingle ? notes : [...notes, ...leftOutAtTop(assignment, files, out)],
    changes: problems.some(({ judging }) => judging.kind === "function") ? [CHECK_ALONE] : [],
    selfTest: (copy, { label = "", problem }) => selfTestHandOut(join(copy, label), problem, runner),
  };
}

/** The files that `handout` lists in assignment.json, rather than in an exercise's own problem.json. */
function sharedFiles({ exercises, folder }: Assignment): NamedFile[] {
  const liesAtTop = ({ name, path }: NamedFile): boolean =>
    path.normalize("NFC") === join(folder, name).normalize("NFC");
  return exercises.flatMap(({ problem }) => problem.handout.filter(liesAtTop));
}

/** Each exercise's problem.json has its settings in full, so the assignment.json has no defaults. */
function assignmentFiles(assignment: Assignment, shared: NamedFile[]): Export["files"] {
  const { title, due, latePenalty } = assignment;
  const exercises = Object.fromEntries(
    assignment.exercises.map(({ name, points, entry }) => [name, { points, entry }]),
  );
  const settings: AssignmentSettings = { version: 1, title, locale: currentLocale(), exercises, due, latePenalty };
  return new Map([...statementFiles(assignment), ...readFiles(shared), ["assignment.json", jsonText(settings)]]);
}

async function problemFiles(problem: Problem, shared: NamedFile[]): Promise<Pick<Export, "files" | "notes">> {
  const cases = studentCases(problem).filter(({ visible }) => visible);
  if (cases.length === 0) throw new UserError(`${problem.name} has no visible case; choose some with --show <glob>`);
  if (isJudgedAsKattis(problem)) {
    throw new UserError(
      "a hand-out cannot keep a Kattis package's way of judging; choose one with --compare, --checker or --interactor",
    );
  }
  const settings = carriedSettings(problem, "student");
  const programs = await carriedPrograms(problem, settings);
  for (const [key, { name }] of programs) settings[key] = `${key}/${name}`;
  const listKeys = FILE_LIST_KEYS.filter((key) => key in settings);
  const listed = listKeys.flatMap((key) => problem[key]).filter((file) => !shared.includes(file));
  for (const key of listKeys) settings[key] = problem[key].map(({ name }) => name);
  // Students get the files of "handout" without the list, which would refuse to open once they renamed one.
  delete settings.handout;
  const files: Export["files"] = new Map([
    ...statementFiles(problem),
    ...readFiles(listed),
    ...cases.flatMap((each) => [
      ...caseFiles(readCase(problem, each)),
      ...inFolder(`${each.name}.files`, readFiles(each.files)),
    ]),
    ...programs.flatMap(([key, program]) => inFolder(key, program.files)),
    ["problem.json", jsonText(settings)],
  ]);

  const notes = programs.map(([key, { name }]) => labels().readable(`${key}/${name}`));
  const mistakes = problem.handout.filter(({ path }) => problem.mistakes.some((mistake) => mistake.path === path));
  if (mistakes.length > 0) notes.push(labels().holdsMistakes(mistakes.map(({ name }) => name)));
  return { files, notes };
}

function statementFiles(owner: Problem | Assignment): [string, Buffer | string][] {
  return [...statementsOf(owner).map(({ file, markdown }): [string, string] => [file, markdown]), ...imagesOf(owner)];
}

function jsonText(settings: object): string {
  return `${JSON.stringify(settings, null, 2)}\n`;
}

function leftOutAtTop({ folder, exercises }: Assignment, files: Export["files"], out: string): string[] {
  const names = namesIn(folder).filter((name) => isFile(join(folder, name)) && !files.has(name.normalize("NFC")));
  const problems = exercises.map(({ problem }) => problem);
  const leftOut = unexplainedFiles(folder, names, problems, out);
  return leftOut.length > 0 ? [labels().leftOut(leftOut, "assignment.json")] : [];
}

/** The files with no part in any of the problems. The teacher may have meant students to get such a file. */
function unexplainedFiles(folder: string, names: string[], problems: Problem[], out: string): string[] {
  const ofCases = new Set(problems.flatMap(({ cases }) => cases.flatMap(filesOfCase)));
  const explained = problems.flatMap((problem) => [
    ...secretPrograms(problem),
    ...[...problem.mistakes, ...problem.files, ...problem.include].map(({ path }) => path),
  ]);
  explained.push(resolve(out));
  return names.filter((name) => {
    const path = join(folder, name);
    return !ofCases.has(path) && !explained.some((known) => isWithin(path, known));
  });
}

/** The programs that the hand-out carries, each with the key of problem.json that names it. */
async function carriedPrograms(problem: Problem, settings: Settings): Promise<[ProgramKey, Standalone][]> {
  const { judging, languageSettings } = problem;
  const programs: [ProgramKey, Standalone][] = [];
  for (const key of PROGRAM_KEYS) {
    const path = settings[key];
    if (path) programs.push([key, await makeStandalone(path, languageSettings)]);
  }
  if (judging.kind === "function") {
    const script = await bundleCheckAlone(judging, wordingForDriver() + TESTLIB_CHECKER);
    programs.push(["checker", { name: "checker.cjs", files: new Map([["checker.cjs", script]]) }]);
  }
  return programs;
}

async function selfTestHandOut(folder: string, { reference, judging }: Problem, runner: Runner): Promise<Failure[]> {
  const judge = await openJudge(await openProblem(folder, {}), runner);
  // A check that was cut out of its file may lack something that it uses only to reject an output.
  const rejections = judging.kind === "function" ? await runCheckerOn(judge, "empty output", () => NO_INPUT) : [];
  return [...(await selfTestExport(judge, reference)), ...rejections.filter(({ verdict }) => verdict === "JE")];
}
