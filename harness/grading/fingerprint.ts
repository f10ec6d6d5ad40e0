// Hashes that say whether a stored result still holds. Whatever could change a result must change its hash.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { recognisableMistakes } from "../diagnose/mistakes.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { caseIdentity, readCase } from "../problem/case-data.ts";
import { type Problem, studentCases } from "../problem/model.ts";
import { settingsBehindResults } from "../problem/settings.ts";
import { toolchainIdentity } from "../program/build-context.ts";
import { compileModule } from "../program/module.ts";
import { openProblemProgram } from "../program/open.ts";
import { scaffoldOf } from "../program/scaffold.ts";
import { fingerprintOf, type SourceSubmission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { messageOf } from "../system/errors.ts";
import { filesUnder, isFile, isFolder, MB, namesIn } from "../system/files.ts";
import { harnessIdentity } from "../system/identity.ts";
import type { Item } from "../system/zip.ts";
import { LIMITS } from "./intake/download.ts";
import type { EntryOverrides } from "./intake/programs.ts";
import type { ClassInput } from "./judge-class.ts";
import type { EntryChoices } from "./judged.ts";
import { shippedSolutions } from "./similarity/copies.ts";
import type { Decisions } from "./total.ts";

/** A script runs where it lies, and may read the files beside it. A larger file there is taken to be unrelated. */
const MAX_NEIGHBOUR_BYTES = MB;

/** Covers all that a program's result in the exercise at `index` depends on, apart from the program itself. */
export async function resultFingerprint({ assignment, options, machine }: ClassInput, index: number): Promise<string> {
  const { problem } = assignment.exercises[index] as Exercise;
  const isSandboxed = machine.confinement !== undefined;
  const conditions = [options.seed, options.diagnosis, isSandboxed, machine.byExercise[index]?.enforced];
  return hashOf(harnessIdentity(), await problemIdentity(problem, assignment.folder), JSON.stringify(conditions));
}

/** Covers all that a `JudgedClass` depends on, apart from the toolchains of the students' programs. */
export async function classFingerprint(input: ClassInput, resultFingerprints: string[]): Promise<string> {
  const { assignment, students, downloadIdentity, entries, options, machine } = input;
  const exercises = await Promise.all(assignment.exercises.map(exerciseIdentity));
  const chosenEntries = students.map(({ key }) => entryChoices(assignment, entries.get(key)));
  const settings = JSON.stringify([students, chosenEntries, options, machine.byExercise]);
  return hashOf(...resultFingerprints, ...exercises, downloadIdentity, settings);
}

export function entryChoices({ exercises }: Assignment, overrides: EntryOverrides | undefined): EntryChoices {
  const named = exercises.map((exercise) => overrides?.named.get(exercise) ?? null);
  return { named, dismissed: overrides?.dismissed ?? false };
}

/** Covers all that a `Grading` depends on. `storedClass` is the file that holds its `JudgedClass`. */
export function gradingFingerprint(storedClass: string, decisions: Decisions): string {
  const json = JSON.stringify(decisions, (_key, value) => (value instanceof Map ? [...value] : value));
  return hashOf(readFileSync(storedClass), json);
}

/** The program's files, those that a build would be given with it, and its toolchain. */
export async function submissionIdentity(submission: SourceSubmission): Promise<string> {
  return hashOf(await toolchainIdentity(submission.language), fingerprintOf(submission));
}

/** A zip is hashed as it is, with no unpacking. `items` are the entries of the zip or the folder at `path`. */
export async function downloadIdentity(path: string, items: Item[]): Promise<string> {
  const hash = createHash("sha256");
  if (isFile(path)) {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return hash.digest("hex");
  }
  for (const item of items) {
    // A file past a student's limit is never read, so only its size can matter.
    const isRead = item.kind === "file" && item.size <= LIMITS.studentMb * MB;
    hash.update(hashOf(JSON.stringify(item), isRead ? await item.read().catch(messageOf) : ""));
  }
  return hash.digest("hex");
}

/**
 * What an exercise adds to its programs' results: the names that its files go by, the groups' points, the code that
 * copies are compared with, and the reference that checks suspect answers. Its own points count only in the total.
 */
async function exerciseIdentity({ problem, points: _points, ...names }: Exercise): Promise<string> {
  const { groups, handout, reference, languageSettings } = problem;
  return hashOf(
    JSON.stringify([names, groups]),
    ...handout.flatMap(({ name, path }) => [name, readFileSync(path)]),
    ...shippedSolutions(problem).map(fingerprintOf),
    // A reference that cannot be opened stops no grading that has no need of it.
    reference ? await programIdentity(reference, languageSettings).catch(messageOf) : "",
  );
}

/** Starts from the whole problem and leaves out what cannot change a result, so that a new setting counts unlisted. */
async function problemIdentity(problem: Problem, assignmentFolder: string): Promise<string> {
  const {
    title: _title,
    locale: _locale,
    groups: _groups,
    cases: _cases,
    handout: _handout,
    secrets: _secrets,
    ...rest
  } = problem;
  const settings = { ...rest, settings: settingsBehindResults(problem.settings) };
  const settingsText = [problem.folder, assignmentFolder].reduce(withoutFolder, JSON.stringify(settings));
  const cases = studentCases(problem).map((each) =>
    hashOf(JSON.stringify([each.name, each.group, each.visible]), caseIdentity(readCase(problem, each))),
  );
  return hashOf(settingsText, JSON.stringify(scaffoldOf(problem)), ...cases, ...(await codeIdentities(problem)));
}

/** A problem that has been moved, or unpacked again, is the same problem. */
function withoutFolder(json: string, folder: string): string {
  return json.replaceAll(JSON.stringify(folder).slice(1, -1), "");
}

/** One hash for each of the problem's own programs and modules that takes part in judging a student's program. */
function codeIdentities(problem: Problem): Promise<string[]> {
  const { judging, reference, generator, validator, languageSettings } = problem;
  const checker = judging.kind === "interactor" ? judging.checker : undefined;
  const parts = [judging, checker, generator, validator].flatMap((part) => (part && "path" in part ? part : []));
  const modules = parts.filter(({ kind }) => kind === "function");
  const programs = [...parts.filter(({ kind }) => kind !== "function"), ...recognisableMistakes(problem)];
  const paths = programs.map(({ path }) => path);
  if (reference && generator) paths.push(reference);
  return Promise.all([
    ...modules.map(async ({ path }) => hashOf(readFileSync(await compileModule(path)))),
    ...paths.filter(existsSync).map((path) => programIdentity(path, languageSettings)),
  ]);
}

async function programIdentity(path: string, languageSettings: LanguageSettings): Promise<string> {
  if (isFolder(path)) return filesIdentity(filesUnder(path).map((name) => join(path, name)));
  const program = openProblemProgram(path, languageSettings);
  if (program.kind === "source") return submissionIdentity(program);
  const neighbours = namesIn(dirname(path)).map((name) => join(dirname(path), name));
  const mayBeRead = (file: string): boolean =>
    isFile(file) && statSync(file).size <= MAX_NEIGHBOUR_BYTES && !/(problem|assignment)\.json$/.test(file);
  return filesIdentity([path, ...neighbours.filter(mayBeRead)]);
}

function filesIdentity(files: string[]): string {
  return hashOf(...files.flatMap((file) => [basename(file), hashOf(readFileSync(file))]));
}
