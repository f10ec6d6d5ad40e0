import { statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { checkedLanguageSettings, type Environment } from "../language/settings.ts";
import type { Limits } from "../launch/launch.ts";
import { counted } from "../message/grammar.ts";
import { Refusal } from "../message/message.ts";
import { requireCheckable } from "../syntax/rules.ts";
import { shellCommand } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, MB, temporaryFolder } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { refuseUnsupportedIn } from "./case-files/unsupported.ts";
import { type FoundCase, type FoundCases, findCases } from "./cases.ts";
import { loadSuitePrograms, type ProblemPrograms } from "./code.ts";
import { groupCases, reductionWarnings } from "./groups.ts";
import {
  type Case,
  casesWithoutAnswer,
  comparisonOf,
  DEFAULT_LIMITS,
  type ExternalChecker,
  type FileLists,
  type Interactor,
  type Judging,
  type NamedFile,
  type Problem,
  type ProblemProgram,
} from "./model.ts";
import { refuseListedSecrets, secretPaths } from "./secrets.ts";
import { CEILINGS, declarationOf, FILE_LIST_KEYS, type OptionKey, pickSettings, type Settings } from "./settings.ts";
import {
  findListedFiles,
  hasAssignmentFile,
  problemFile,
  readDefaults,
  readSettings,
  resolveExisting,
  resolvePrograms,
} from "./settings-file.ts";
import { locateProblem, type ProblemLocation } from "./suite.ts";

/** The options that choose a problem or override its settings. */
export type ProblemOptions = Pick<Settings, OptionKey> & { suite?: string; environment?: Environment };

/** What a problem's folder holds besides problem.json. Only a Kattis package has a judging program here. */
export interface FolderContents extends FoundCases {
  programs: ProblemPrograms;
  judgingProgram?: ExternalChecker | Interactor;
}

const MAX_CASE_MB = 256;

/** `named` is a name in the suite, or the path of a folder of cases. Every case must have its answer. */
export async function openProblem(named: string, options: ProblemOptions): Promise<Problem> {
  const problem = await openUnchecked(named, options);
  requireCases(problem, problem.cases);
  return problem;
}

/** Refuses to judge on no case at all, or on a case that lacks its answer. */
export function requireCases(problem: Problem, cases: Case[]): void {
  const { name, folder, casesFolder, archive, reference, judging } = problem;
  const shownFolder = displayPath(archive ?? casesFolder);
  if (cases.length === 0) {
    refuseUnsupportedIn(casesFolder, shownFolder);
    throw new Refusal({ code: "holds-no-cases", path: shownFolder });
  }
  const [unanswered, ...more] = casesWithoutAnswer({ judging, cases });
  if (!unanswered) return;
  const input = join(shownFolder, relative(casesFolder, unanswered.inputFile));
  const others = more.length > 0 ? `; ${counted(more.length + 1, "case")} lack one` : "";
  const update = ["judge", "verify", archive ? `./${name}` : displayPath(folder), "--update"];
  if (!reference) update.push("--solution", "right.c");
  throw new UserError(
    `${input} has no answer file (such as ${basename(unanswered.defaultAnswerFile)})${others}. ` +
      `${archive ? "Once the zip is unpacked, a" : "A"} right program can write the answers: ${shellCommand(update)}`,
  );
}

/** As `openProblem`, but there may be no cases, and answers may be missing. */
export async function openUnchecked(named: string, options: ProblemOptions): Promise<Problem> {
  const location = await locateAndUnpack(named, options);
  if (isAssignment(location)) {
    throw new UserError(`${named} is an assignment, and this takes one problem; name the folder of one exercise`);
  }
  return loadProblem(location, options);
}

/** A file of cases that lies beside an assignment.json is one of its exercises. */
export function isAssignment({ folder, paths }: ProblemLocation): boolean {
  return !paths && hasAssignmentFile(folder);
}

/** Finds a problem or an assignment. A zip is unpacked into a temporary folder. */
export async function locateAndUnpack(named: string, { suite }: ProblemOptions): Promise<ProblemLocation> {
  const location = locateProblem(named, suite);
  if (!location.archive) return location;
  const folder = await (await import("./archive.ts")).unpackCases(location.archive);
  return { ...location, folder, casesFolder: folder };
}

/** A problem with no folder and no cases: it has only what the options give it. */
export async function problemOfOptions(options: ProblemOptions): Promise<Problem> {
  const folder = temporaryFolder();
  return loadProblem({ name: "stress", folder, casesFolder: folder, inSuite: false }, options, folder);
}

/** An exercise gets the defaults of `assignmentFolder`, which is the folder above it when the exercise is judged alone. */
export async function loadProblem(
  location: ProblemLocation,
  options: ProblemOptions,
  assignmentFolder = location.paths && hasAssignmentFile(location.folder) ? location.folder : dirname(location.folder),
): Promise<Problem> {
  const { name, folder, casesFolder, inSuite, archive } = location;
  const own = readOwnSettings(folder, options);
  const defaults = pickSettings(readDefaults(assignmentFolder));
  if (setsComparison(own)) delete defaults.checker;
  const fileLists = Object.fromEntries(
    FILE_LIST_KEYS.map((key) => [
      key,
      own[key] ? findListedFiles(key, own, folder) : findListedFiles(key, defaults, assignmentFolder),
    ]),
  ) as FileLists;
  const contents = await readContents(location, fileLists.files);
  if (contents.settings.include && !own.include)
    fileLists.include = findListedFiles("include", contents.settings, folder);
  const settings = { ...defaults, ...pickSettings(contents.settings), ...own };
  if (defaults.languages) settings.languages = { ...defaults.languages, ...settings.languages };

  // A comparison in the settings replaces the ones that a Kattis package sets case by case.
  const cases = setsComparison(settings)
    ? contents.cases.map((each) => ({ ...each, comparison: undefined }))
    : contents.cases;
  const { title = name, locale, tolerance = 0, ignoreExitStatus = false } = settings;
  const limits = limitsOf(settings, cases);
  const comparison = comparisonOf(settings);
  const judging = judgingOf(settings, contents, options);
  if (settings.calls && judging.kind === "interactor") throw new UserError('"calls" cannot go with an interactor');
  const { check: _, ...programs } = withNamedPrograms(contents.programs, settings, folder);
  requireCheckable(settings.sourceRules, settings.allowedLanguages);
  const problem: Problem = {
    name,
    title,
    locale,
    folder,
    casesFolder,
    archive,
    settings: { ...settings, ...limits, version: 1, title, compare: comparison.mode },
    limits,
    comparison,
    judging,
    ignoreExitStatus,
    calls: settings.calls,
    languageSettings: { ...checkedLanguageSettings(settings, problemFile(folder)), environment: options.environment },
    ...fileLists,
    ...groupCases(cases, settings, problemFile(folder)),
    ...programs,
    secrets: secretPaths({ folder, casesFolder, judging, ...programs }, inSuite),
    isCurated: inSuite,
    warnings: [...(contents.warnings ?? []), ...reductionWarnings(cases, settings)],
  };
  if (tolerance >= 1) problem.warnings.push({ code: "huge-tolerance", tolerance });
  refuseListedSecrets([problem]);
  return problem;
}

/** The settings of problem.json, overridden by the options. A path in an option starts at the current folder. */
function readOwnSettings(folder: string, options: ProblemOptions): Settings {
  const saved = readSettings(folder);
  // A way of judging that is asked for replaces the one that comes with the problem.
  if (setsComparison(options) || options.checker) saved.checker = undefined;
  const asked = pickSettings(options, (key) => declarationOf(key).option !== undefined);
  return { ...resolvePrograms(saved, folder), ...resolvePrograms(asked, ".") };
}

async function readContents(location: ProblemLocation, dataFiles: NamedFile[]): Promise<FolderContents> {
  const { folder, casesFolder, inSuite } = location;
  const isKattis =
    !inSuite && !location.paths && isFolder(join(folder, "data")) && isFile(join(folder, "problem.yaml"));
  if (isKattis) return (await import("./kattis/package.ts")).readKattis(folder);
  const found = findCases(casesFolder, dataFiles, location.paths);
  const programs = inSuite ? await loadSuitePrograms(folder) : { accepted: [], mistakes: [] };
  return { ...found, programs };
}

/** The programs that the settings name take the place of those that were found in the folder. */
function withNamedPrograms(found: ProblemPrograms, settings: Settings, folder: string): ProblemPrograms {
  const { solution, generator, validator, mistakes = [] } = settings;
  const programAt = (path: string): ProblemProgram => ({ kind: "program", path });
  return {
    ...found,
    reference: solution ?? found.reference,
    generator: generator ? programAt(generator) : found.generator,
    validator: validator ? programAt(validator) : found.validator,
    mistakes: [
      ...found.mistakes,
      ...mistakes.map((mistake) => ({ ...mistake, path: resolveExisting("mistake", folder, mistake.file) })),
    ],
  };
}

function setsComparison({ compare, tolerance, ignoreCase }: Settings): boolean {
  return compare !== undefined || tolerance !== undefined || ignoreCase === true;
}

/**
 * A judging program that the settings name comes first. A Kattis package's checker gives way to any comparison in the
 * settings, and the `check` of a problem.ts only to one in the options.
 */
function judgingOf(settings: Settings, { judgingProgram, programs }: FolderContents, options: ProblemOptions): Judging {
  const { checker: path, interactor, checkerPoints: fullPoints } = settings;
  const checker: ExternalChecker | undefined = path
    ? { kind: "checker", protocol: "testlib", path, fullPoints }
    : undefined;
  if (interactor) return { kind: "interactor", protocol: "testlib", path: interactor, fullPoints, checker };
  if (checker) return checker;
  if (judgingProgram && (judgingProgram.kind === "interactor" || !setsComparison(settings))) return judgingProgram;
  if (programs.check && !setsComparison(options)) return programs.check;
  return { kind: "comparison" };
}

function limitsOf(settings: Settings, cases: FoundCase[]): Limits {
  const { timeLimit = DEFAULT_LIMITS.timeLimit, memoryLimit = DEFAULT_LIMITS.memoryLimit } = settings;
  const roomForAnswers = Math.min(Math.ceil(2 * largestAnswerMb(cases)), CEILINGS.outputLimit);
  const outputLimit = settings.outputLimit ?? Math.max(DEFAULT_LIMITS.outputLimit, roomForAnswers);
  return { timeLimit, memoryLimit, outputLimit };
}

function largestAnswerMb(cases: FoundCase[]): number {
  const checkedSizeMb = (file: string | undefined): number => {
    const size = file ? statSync(file).size / MB : 0;
    if (size > MAX_CASE_MB) throw new UserError(`${file} is larger than ${MAX_CASE_MB} MB, the most for a case`);
    return size;
  };
  for (const { inputFile } of cases) checkedSizeMb(inputFile);
  return cases.reduce((most, { answerFile }) => Math.max(most, checkedSizeMb(answerFile)), 0);
}
