import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { recognisableMistakes } from "../../diagnose/mistakes.ts";
import { savedAnswer, savedInput } from "../../problem/case-data.ts";
import {
  type Case,
  type ExternalChecker,
  type Interactor,
  type Judging,
  type NamedFile,
  type Problem,
  studentCases,
} from "../../problem/model.ts";
import { declarationOf, FILE_LIST_KEYS, pickSettings } from "../../problem/settings.ts";
import { scaffoldOf } from "../../program/scaffold.ts";
import type { Files } from "../../system/files.ts";
import { carriedSettings } from "../export.ts";
import { bundleWithDriver, inFolder, makeStandalone, makeStandaloneJudge, type Standalone } from "../standalone.ts";

/**
 * The problem as the autograder knows it, and the files that its paths name, which all start with `prefix`. Files keep
 * the bytes they were saved with.
 */
export async function ship(problem: Problem, prefix: string): Promise<{ shipped: Problem; files: Files }> {
  const { languageSettings } = problem;
  const settings = carriedSettings(problem, "gradescope");
  const files: Files = new Map();
  const put = (bytes: Buffer, to: string): string => {
    files.set(prefix + to, bytes);
    return prefix + to;
  };
  const copyAll = (named: NamedFile[], folder: string): NamedFile[] =>
    named.map(({ name, path }) => ({ name, path: put(readFileSync(path), `${folder}/${name}`) }));
  const copyProgram = (program: Standalone, folder: string): string => {
    for (const [name, bytes] of inFolder(prefix + folder, program.files)) files.set(name, bytes);
    return `${prefix}${folder}/${program.name}`;
  };

  const shipCase = (each: Case, index: number): Case => ({
    ...each,
    inputFile: put(savedInput(each), `cases/${index + 1}.in`),
    answerFile: each.answerFile && put(savedAnswer(each) as Buffer, `cases/${index + 1}.out`),
    defaultAnswerFile: "",
    held: undefined,
    files: copyAll(each.files, `cases/${index + 1}.files`),
  });
  const shipJudgingProgram = async <T extends ExternalChecker | Interactor>(program: T): Promise<T> => ({
    ...program,
    path: copyProgram(await makeStandaloneJudge(program, languageSettings), program.kind),
  });
  const shipJudging = async (judging: Judging): Promise<Judging> => {
    if (judging.kind === "comparison") return judging;
    if (judging.kind === "checker") return shipJudgingProgram(judging);
    if (judging.kind === "interactor") {
      return {
        ...(await shipJudgingProgram(judging)),
        checker: judging.checker && (await shipJudgingProgram(judging.checker)),
      };
    }
    files.set(`${prefix}check.cjs`, await bundleWithDriver(judging, "module.exports = problem;"));
    return { ...judging, path: `${prefix}check.cjs` };
  };
  const mistakes = recognisableMistakes(problem).map(async (mistake, index) => ({
    ...mistake,
    file: basename(mistake.file),
    path: copyProgram(await makeStandalone(mistake.path, languageSettings, scaffoldOf(problem)), `wrong/${index + 1}`),
  }));

  const fileLists = FILE_LIST_KEYS.map((key) => [key, key in settings ? copyAll(problem[key], key) : []]);

  // Starting from the whole problem means that a new field is shipped without being listed here.
  const { reference: _reference, generator: _generator, validator: _validator, archive: _archive, ...rest } = problem;
  const shipped: Problem = {
    ...rest,
    ...Object.fromEntries(fileLists),
    settings: pickSettings(settings, (key) => !declarationOf(key).path),
    locale: settings.locale,
    mistakes: await Promise.all(mistakes),
    judging: await shipJudging(problem.judging),
    cases: studentCases(problem).map(shipCase),
    folder: ".",
    casesFolder: `${prefix}cases`,
    accepted: [],
    secrets: [],
    isCurated: false,
    warnings: [],
  };
  return { shipped, files };
}
