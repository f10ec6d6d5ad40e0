import { readFileSync } from "node:fs";
import { recognisableMistakes } from "../../diagnose/mistakes.ts";
import { currentLocale } from "../../message/locale.ts";
import {
  type Case,
  type ExternalChecker,
  type Interactor,
  type Judging,
  type NamedFile,
  type Problem,
  studentCases,
} from "../../problem/model.ts";
import type { Files } from "../../system/files.ts";
import { bundleWithDriver, inFolder, makeStandalone, makeStandaloneJudge, type Standalone } from "../standalone.ts";

/**
 * The problem as the autograder knows it, and the files that its paths name, which all start with `home`. Files keep
 * the bytes they were saved with.
 */
export async function ship(problem: Problem, home: string): Promise<{ shipped: Problem; files: Files }> {
  const { name, title, limits, comparison, groups, ignoreExitStatus, languageSettings: rules } = problem;
  const files: Files = new Map();
  const copy = (from: string, to: string): string => {
    files.set(home + to, readFileSync(from));
    return home + to;
  };
  const copyAll = (placed: NamedFile[], folder: string): NamedFile[] =>
    placed.map(({ name, path }) => ({ name, path: copy(path, `${folder}/${name}`) }));
  const place = (program: Standalone, folder: string): string => {
    for (const [name, bytes] of inFolder(home + folder, program.files)) files.set(name, bytes);
    return `${home}${folder}/${program.name}`;
  };

  const shipCase = (each: Case, index: number): Case => ({
    ...each,
    inputFile: copy(each.inputFile, `cases/${index + 1}.in`),
    answerFile: each.answerFile && copy(each.answerFile, `cases/${index + 1}.out`),
    defaultAnswerFile: "",
    files: copyAll(each.files, `cases/${index + 1}.files`),
  });
  const shipReferee = async <T extends ExternalChecker | Interactor>(referee: T): Promise<T> => ({
    ...referee,
    path: place(await makeStandaloneJudge(referee, rules), referee.kind),
  });
  const shipJudging = async (judging: Judging): Promise<Judging> => {
    if (judging.kind === "comparison") return judging;
    if (judging.kind === "checker") return shipReferee(judging);
    if (judging.kind === "interactor") {
      return { ...(await shipReferee(judging)), checker: judging.checker && (await shipReferee(judging.checker)) };
    }
    files.set(`${home}check.cjs`, await bundleWithDriver(judging, "module.exports = problem;"));
    return { ...judging, path: `${home}check.cjs` };
  };
  const mistakes = recognisableMistakes(problem).map(async (mistake, index) => ({
    ...mistake,
    path: place(await makeStandalone(mistake.path, rules), `wrong/${index + 1}`),
  }));

  const shipped: Problem = {
    name,
    title,
    locale: currentLocale(),
    limits,
    comparison,
    groups,
    ignoreExitStatus,
    languageSettings: rules,
    mistakes: await Promise.all(mistakes),
    judging: await shipJudging(problem.judging),
    cases: studentCases(problem).map(shipCase),
    files: copyAll(problem.files, "data"),
    folder: ".",
    casesFolder: `${home}cases`,
    accepted: [],
    secrets: [],
    handout: [],
    isCurated: false,
    warnings: [],
  };
  return { shipped, files };
}
