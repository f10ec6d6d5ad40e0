import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { recognisableMistakes } from "../diagnose/mistakes.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { caseIdentity, readCase } from "../problem/case-data.ts";
import type { Problem } from "../problem/model.ts";
import { studentCases } from "../problem/model.ts";
import { settingsBehindResults } from "../problem/settings.ts";
import { toolchainIdentity } from "../program/build-context.ts";
import { compileModule } from "../program/module.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { fingerprintOf, openProblemProgram } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { filesUnder, isFile, isFolder, MB, namesIn } from "../system/files.ts";
import { harnessIdentity } from "../system/identity.ts";

/** A script runs where it lies, and may read what is beside it. Larger files there are taken to be something else. */
const MAX_NEIGHBOUR_BYTES = MB;

/**
 * Changes with anything in a problem that could change an assessment. It starts from the whole problem and leaves out
 * what cannot matter, so that a new setting counts without being listed. Points are applied afterwards.
 */
export async function problemIdentity(problem: Problem, assignmentFolder: string): Promise<string> {
  const {
    title: _title,
    locale: _locale,
    groups: _groups,
    cases: _cases,
    handout: _handout,
    secrets: _secrets,
    ...rest
  } = problem;
  const { judging, reference, generator, validator } = problem;
  const cases = studentCases(problem).map((each) =>
    hashOf(JSON.stringify([each.name, each.group, each.visible]), caseIdentity(readCase(problem, each))),
  );
  const parts = [judging, judging.kind === "interactor" ? judging.checker : undefined, generator, validator].flatMap(
    (part) => (part && "path" in part ? part : []),
  );
  const modules = parts.filter(({ kind }) => kind === "function").map(({ path }) => path);
  const programs = [...parts.filter(({ kind }) => kind !== "function"), ...recognisableMistakes(problem)].map(
    ({ path }) => path,
  );
  if (reference && generator) programs.push(reference);
  const code = await Promise.all([
    ...modules.map(moduleIdentity),
    ...programs.filter(existsSync).map((path) => programIdentity(path, problem.languageSettings)),
  ]);
  return hashOf(
    harnessIdentity(),
    [problem.folder, assignmentFolder].reduce(
      withoutFolder,
      JSON.stringify({ ...rest, settings: settingsBehindResults(problem.settings) }),
    ),
    ...cases,
    ...code,
  );
}

/** A problem that has been moved, or unpacked again, is the same problem. */
function withoutFolder(json: string, folder: string): string {
  return json.replaceAll(JSON.stringify(folder).slice(1, -1), "");
}

/** The program's files, those that a build would be offered with it, and its toolchain. */
export async function submissionIdentity(submission: SourceSubmission): Promise<string> {
  return hashOf(await toolchainIdentity(submission.language), fingerprintOf(submission));
}

async function moduleIdentity(path: string): Promise<string> {
  return hashOf(readFileSync(await compileModule(path)));
}

async function programIdentity(path: string, rules?: LanguageSettings): Promise<string> {
  if (isFolder(path)) return contentsOf(filesUnder(path).map((name) => join(path, name)));
  const program = openProblemProgram(path, rules);
  if (program.kind === "source") return submissionIdentity(program);
  const neighbours = namesIn(dirname(path)).map((name) => join(dirname(path), name));
  const isSmall = (file: string): boolean => isFile(file) && statSync(file).size <= MAX_NEIGHBOUR_BYTES;
  return contentsOf([path, ...neighbours.filter((file) => isSmall(file) && !/(problem|assignment)\.json$/.test(file))]);
}

function contentsOf(files: string[]): string {
  return hashOf(...files.flatMap((file) => [basename(file), hashOf(readFileSync(file))]));
}
