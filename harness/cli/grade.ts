import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Command, type Option } from "@commander-js/extra-typings";
import { findStoredCommand, readStoredCommand, type StoredCommand } from "../grading/folder.ts";
import { gradeDownload } from "../grading/workflow.ts";
import { askForLocale, followLocaleOf } from "../message/locale.ts";
import { type Assignment, openAssignment } from "../problem/assignment.ts";
import { findSuite, problemNames } from "../problem/suite.ts";
import { gradingJson, summaryJson } from "../report/formats/json.ts";
import { worksheetComment } from "../report/formats/moodle.ts";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { publish } from "../report/publish.ts";
import { drawGrading, drawProgress, drawStudent } from "../report/terminal/grading.ts";
import { print, printJson, progress } from "../report/terminal/output.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { displayPath, PACKAGE_ROOT } from "../system/paths.ts";
import { GRADE, type GradeOptions, REGRADE } from "./commands.ts";
import { askedLocale } from "./options.ts";
import { folderOperand, optionWords, ourCommand } from "./program.ts";

/** These options are about one call of the command, and not about the grading, so they are not stored. */
const NOT_STORED = ["out", "student", "rejudge", "json", "jobs"];

/** An option takes a path if its placeholder says so, as in `--checker <program>`. */
const PATH_PLACEHOLDER = /<(program|dir|csv|file|path)>/;

export async function grade(problem: string, download: string, options: GradeOptions): Promise<number> {
  const assignment = await openGraded(problem, options);
  const command = describeCommand(problem, download, options, (path) => pathFrom(options.out, path));
  if (options.student !== undefined) requireStoredOptions(command, options.out, options.student);
  const start = performance.now();
  const { grading, summary } = await gradeDownload(
    assignment,
    download,
    { ...options, command },
    {
      onProgress(done, total, programsRun) {
        const seconds = (performance.now() - start) / 1000;
        progress(drawProgress(done, total, programsRun / assignment.exercises.length, seconds));
      },
      commentOn: worksheetComment,
      publish: (graded, fingerprint, folder, gradebook) =>
        publish(graded, fingerprint, folder, options.excel ?? false, gradebook),
    },
  );

  const names = ["index.html", "review/", "grades.csv", "feedback/"];
  if (isFile(join(options.out, "feedback.zip"))) names.push("feedback.zip");
  if (options.gradebook) names.push("gradebook.csv");
  if (grading.exposing?.length) names.push("new-cases/");
  const written = names.map((name) => join(options.out, name));
  const { appeal } = summary;
  const students = appeal ? [appeal] : grading.students;
  if (options.json) printJson({ ...gradingJson({ ...grading, students }), ...summaryJson(summary) });
  else print(appeal ? drawStudent(grading, appeal, summary, written) : drawGrading(grading, summary, written));
  const statuses = students.map(({ status }) => status);
  return statuses.includes("judge-error") ? 2 : Number(statuses.includes("needs-review"));
}

/** The assignment, with the due time and the penalty that the options give. Its locale is taken up. */
export async function openGraded(problem: string, options: GradeOptions): Promise<Assignment> {
  const opened = await openAssignment(problem, options);
  followLocaleOf(opened);
  return { ...opened, due: options.due ?? opened.due, latePenalty: options.latePenalty ?? opened.latePenalty };
}

/** An appeal under other options would rewrite the whole class. */
function requireStoredOptions({ options }: StoredCommand, out: string, student: string): void {
  const stored = findStoredCommand(out)?.options;
  if (!stored || isDeepStrictEqual(stored, options)) return;
  throw new UserError(
    `--student changes nobody else, but these options are not those of the last grading; run: ${ourCommand(["regrade", out, "--student", student])}`,
  );
}

/** Repeats the `judge grade` that is stored in a folder, with the options given now in place of the stored ones. */
export async function regrade(folder: string): Promise<number> {
  const given = Object.entries(REGRADE.opts()).filter(([key]) => REGRADE.getOptionValueSource(key) === "cli");
  const { problem, download, options } = readLastGrading(folder, Object.fromEntries(given));
  const { out } = options;

  // The folder may be somebody else's, so its command is shown before any program that it names is opened.
  const shownOptions = describeCommand(problem, download, options, displayPath).options;
  console.error(labels().regrading(ourCommand(["grade", problem, download, "--out", out, ...shownOptions])));
  if (!options.sandbox) console.error(labels().regradingWithoutSandbox);
  return grade(problem, download, options);
}

/** The operands and options of the grading in a folder. `given` replaces stored options. The locale is taken up. */
export function readLastGrading(
  folder: string,
  given: Partial<GradeOptions>,
): { problem: string; download: string; options: GradeOptions } {
  const stored = readStoredCommand(folder);
  const out = displayPath(realPathOf(folder));
  const fromOut = (path: string): string => folderOperand(displayPath(resolve(out, path)));
  const options: GradeOptions = {
    // With no stored suite the packaged one was used, even if the current folder is a suite.
    suite: PACKAGE_ROOT,
    ...parseStoredOptions(stored, out, fromOut),
    ...given,
    out,
  };
  // A stored path always has a slash, and the name of a suite's problem never does.
  const problem = stored.problem.includes("/") ? fromOut(stored.problem) : stored.problem;
  const download = fromOut(stored.download);
  askForLocale(askedLocale(options.locale));
  return { problem, download, options };
}

/** The command as words, without the options that have their default value. `writePath` gives the form of each path. */
function describeCommand(
  problem: string,
  download: string,
  options: GradeOptions,
  writePath: (path: string) => string,
): StoredCommand {
  const suite = findSuite(options.suite);
  const values: Record<string, unknown> = { ...options, suite: suite === PACKAGE_ROOT ? undefined : suite };
  const words = storedOptions().flatMap((option) => {
    const value = values[option.attributeName()];
    const isDefault = value === undefined || value === (option.negate || option.defaultValue);
    if (isDefault) return [];
    return optionWords(option, PATH_PLACEHOLDER.test(option.flags) ? writePath(String(value)) : value);
  });
  return {
    problem: problemNames(suite).includes(problem) ? problem : writePath(problem),
    download: writePath(download),
    options: words,
  };
}

/** Reads the stored words as `judge grade` would, so that they get its defaults and its checks. */
function parseStoredOptions(stored: StoredCommand, out: string, readPath: (path: string) => string): GradeOptions {
  // A command keeps the values that it has parsed, so each reading needs a new one.
  const parser = new Command().copyInheritedSettings(GRADE);
  for (const option of GRADE.options) parser.addOption(option);
  try {
    const { operands, unknown } = parser.parseOptions(stored.options);
    const unstored = NOT_STORED.filter((key) => parser.getOptionValueSource(key) === "cli").map((key) => `--${key}`);
    const [unexpected] = [...operands, ...unknown, ...unstored];
    if (unexpected !== undefined) throw new UserError(`${unexpected} is not expected`);
  } catch (error) {
    const cause = messageOf(error).replace(/^error: |\.$/g, "");
    throw new UserError(`the options stored in ${out} cannot be used: ${cause}; run judge grade on it again`);
  }
  for (const option of storedOptions().filter(({ flags }) => PATH_PLACEHOLDER.test(flags))) {
    const path = parser.getOptionValue(option.attributeName());
    if (typeof path === "string") parser.setOptionValue(option.attributeName(), readPath(path));
  }
  return parser.opts() as GradeOptions;
}

function storedOptions(): Option[] {
  return GRADE.options.filter((option) => !NOT_STORED.includes(option.attributeName()));
}

/** The way from a folder to a path, such as `../lab04`. If the path itself is a link, the way ends at that link. */
function pathFrom(folder: string, path: string): string {
  const absolute = resolve(path);
  return folderOperand(relative(realPathOf(folder), join(realPathOf(dirname(absolute)), basename(absolute))));
}

/** An absolute path with no link in it, where `..` means the same from every side. The path need not exist yet. */
function realPathOf(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  const parent = dirname(absolute);
  return parent === absolute ? absolute : join(realPathOf(parent), basename(absolute));
}
