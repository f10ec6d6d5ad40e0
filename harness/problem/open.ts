import { statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { checkedLanguageSettings } from "../language/settings.ts";
import type { Limits } from "../launch/launch.ts";
import { Refusal } from "../message/message.ts";
import { shellCommand } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, MB, temporaryFolder } from "../system/files.ts";
import { shown } from "../system/paths.ts";
import { count } from "../text/visible.ts";
import { defaultsIn, hasAssignmentFile } from "./assignment-settings.ts";
import { type FoundCase, findCases } from "./cases.ts";
import { partsIn } from "./code.ts";
import { groupCases } from "./groups.ts";
import type { KattisPackage } from "./kattis/package.ts";
import type { Case, Interactor, NamedFile } from "./model.ts";
import { type Comparison, casesWithoutAnswer, DEFAULT_LIMITS, type ExternalChecker, type Problem } from "./model.ts";
import { listedFiles, located, withNamedParts } from "./parts.ts";
import { refuseListedSecrets, secretPaths } from "./secrets.ts";
import { CEILINGS, readSettings, type Settings } from "./settings.ts";
import type { ProblemLocation } from "./suite.ts";
import { locateProblem } from "./suite.ts";

/** The options that choose a problem or override its settings. */
export type ProblemOptions = Pick<
  Settings,
  keyof Limits | "compare" | "tolerance" | "checker" | "interactor" | "solution" | "generator" | "validator"
> & { suite?: string };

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
  const place = shown(archive ?? casesFolder);
  if (cases.length === 0) throw new Refusal({ code: "holds-no-cases", path: place });
  const [bare, ...more] = casesWithoutAnswer({ judging, cases });
  if (!bare) return;
  const input = join(place, relative(casesFolder, bare.inputFile));
  const others = more.length > 0 ? `; ${count(more.length + 1, "case")} lack one` : "";
  const update = ["judge", "verify", archive ? `./${name}` : shown(folder), "--update"];
  if (!reference) update.push("--solution", "right.c");
  throw new UserError(
    `${input} has no answer file (such as ${basename(bare.defaultAnswerFile)})${others}. --case runs the others. ` +
      `${archive ? "Once the zip is unpacked, a" : "A"} right program can write the answers: ${shellCommand(update)}`,
  );
}

/** As `openProblem`, but there may be no cases, and answers may be missing. */
export async function openUnchecked(named: string, options: ProblemOptions): Promise<Problem> {
  const place = await locateAndUnpack(named, options);
  if (hasAssignmentFile(place.folder)) {
    throw new UserError(`${named} is an assignment, and this takes one problem; name the folder of one exercise`);
  }
  return loadProblem(place, options);
}

/** Where a problem or an assignment lies. A zip is unpacked. */
export async function locateAndUnpack(named: string, { suite }: ProblemOptions): Promise<ProblemLocation> {
  const place = locateProblem(named, suite);
  if (!place.archive) return place;
  const folder = await (await import("./archive.ts")).unpackCases(place.archive);
  return { ...place, folder, casesFolder: folder };
}

/** A problem with no folder and no cases: it has only what the options give it. */
export async function problemOfOptions(options: ProblemOptions): Promise<Problem> {
  const folder = temporaryFolder();
  return loadProblem({ name: "stress", folder, casesFolder: folder, inSuite: false }, options, folder);
}

/** `within` is the assignment's folder, if the problem is an exercise. Judged alone, an exercise has the same settings. */
export async function loadProblem(
  place: ProblemLocation,
  options: ProblemOptions,
  within = dirname(place.folder),
): Promise<Problem> {
  const { name, folder, casesFolder, inSuite, archive } = place;
  const file = shown(join(folder, "problem.json"));
  const saved = readSettings(file);
  // A way of judging that is asked for replaces the one that comes with the problem.
  const own = compares(options) || options.checker ? { ...saved, checker: undefined } : saved;
  const asked = { ...located(own, folder), ...located(defined(options), ".") };
  const defaults = defined(defaultsIn(within));
  if (compares(asked)) delete defaults.checker;
  const listed = (key: "files" | "handout"): NamedFile[] =>
    asked[key] ? listedFiles(key, asked, folder) : listedFiles(key, defaults, within);
  const files = listed("files");
  const isKattis = !inSuite && isFolder(join(folder, "data")) && isFile(join(folder, "problem.yaml"));
  const found: KattisPackage = isKattis
    ? (await import("./kattis/package.ts")).readKattis(folder)
    : { settings: {}, cases: findCases(casesFolder, files), parts: { accepted: [], mistakes: [] } };
  const settings = { ...defaults, ...defined(found.settings), ...asked };
  const cases = compares(settings) ? found.cases.map((each) => ({ ...each, comparison: undefined })) : found.cases;

  const { check, ...parts } = withNamedParts(inSuite ? await partsIn(folder) : found.parts, settings, folder);
  const referee =
    testlibReferee(settings) ?? (compares(settings) && found.referee?.kind === "checker" ? undefined : found.referee);
  const judging = referee ?? (compares(options) ? undefined : check) ?? { kind: "comparison" };
  const problem: Problem = {
    name,
    title: settings.title ?? name,
    locale: saved.locale ?? defaults.locale,
    folder,
    casesFolder,
    archive,
    limits: limitsOf(settings, cases),
    comparison: comparisonOf(settings),
    judging,
    ignoreExitStatus: settings.ignoreExitStatus ?? false,
    languageSettings: checkedLanguageSettings(settings, file),
    files,
    handout: listed("handout"),
    ...groupCases(cases, settings, file),
    ...parts,
    secrets: secretPaths({ ...place, ...parts, judging }, inSuite),
    isCurated: inSuite,
    warnings: (settings.tolerance ?? 0) >= 1 ? [{ code: "huge-tolerance", tolerance: settings.tolerance ?? 0 }] : [],
  };
  refuseListedSecrets([problem]);
  return problem;
}

function compares({ compare, tolerance }: ProblemOptions): boolean {
  return compare !== undefined || tolerance !== undefined;
}

function testlibReferee(settings: Settings): ExternalChecker | Interactor | undefined {
  const { checker: path, interactor, checkerPoints: fullPoints } = settings;
  const checker: ExternalChecker | undefined = path
    ? { kind: "checker", protocol: "testlib", path, fullPoints }
    : undefined;
  return interactor ? { kind: "interactor", protocol: "testlib", path: interactor, fullPoints, checker } : checker;
}

function limitsOf(settings: Settings, cases: FoundCase[]): Limits {
  const { timeLimit = DEFAULT_LIMITS.timeLimit, memoryLimit = DEFAULT_LIMITS.memoryLimit } = settings;
  const roomForAnswers = Math.min(Math.ceil(2 * largestAnswerMb(cases)), CEILINGS.outputLimit);
  const outputLimit = settings.outputLimit ?? Math.max(DEFAULT_LIMITS.outputLimit, roomForAnswers);
  return { timeLimit, memoryLimit, outputLimit };
}

function comparisonOf({ compare: mode = "lines", tolerance }: Settings): Comparison {
  if (mode === "exact" && tolerance !== undefined) throw new UserError("an exact comparison can have no tolerance");
  return { mode, absoluteTolerance: tolerance, relativeTolerance: tolerance };
}

function largestAnswerMb(cases: FoundCase[]): number {
  const sizeOf = (file: string | undefined): number => {
    const size = file ? statSync(file).size / MB : 0;
    if (size > MAX_CASE_MB) throw new UserError(`${file} is larger than ${MAX_CASE_MB} MB, the most for a case`);
    return size;
  };
  for (const { inputFile } of cases) sizeOf(inputFile);
  return cases.reduce((most, { answerFile }) => Math.max(most, sizeOf(answerFile)), 0);
}

function defined<T extends object>(object: T): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Partial<T>;
}
