// What a practice page holds of one exercise. What cannot run in a browser is refused here.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { Language } from "../../language/language.ts";
import { isPartOf, languageUnder } from "../../language/languages.ts";
import { C } from "../../language/native.ts";
import { PYTHON } from "../../language/python.ts";
import { flagsFor, isAllowed } from "../../language/settings.ts";
import { exerciseNamedBy, withChosen } from "../../practice/files.ts";
import type { PracticeExercise, PracticeLanguage, Sources } from "../../practice/model.ts";
import type { Assignment, Exercise } from "../../problem/assignment.ts";
import { generatedCase, readCase } from "../../problem/case-data.ts";
import { type Problem, studentCases } from "../../problem/model.ts";
import { includedFor } from "../../program/include.ts";
import { scaffoldOf } from "../../program/scaffold.ts";
import { UserError } from "../../system/errors.ts";
import { isWithin } from "../../system/paths.ts";
import { decodeText } from "../../text/decode.ts";
import { makeStandalone } from "../standalone.ts";

export const LANGUAGE_OF_PAGE: Record<PracticeLanguage, Language> = { python: PYTHON, c: C };

export async function practiceExercise(
  assignment: Assignment,
  exercise: Exercise,
  id: PracticeLanguage,
): Promise<PracticeExercise> {
  const { name, problem } = exercise;
  const { limits, comparison, ignoreExitStatus, calls, languageSettings, settings } = problem;
  const language = LANGUAGE_OF_PAGE[id];
  refuseLanguage(problem, language);
  const [extension = ""] = language.extensions;
  const askedName = askedNameOf(exercise, language);
  const starter = starterOf(assignment, exercise, language, askedName ?? name + extension);
  const scaffold = scaffoldOf(problem);
  const visibleCases = studentCases(problem).filter(({ visible }) => visible);
  return {
    name,
    // Where there is only one exercise, `grade` takes a file of any name.
    fileName: askedName ?? (assignment.isSingle ? starter.entry.replace(/.*\//, "") : name + extension),
    starter,
    // A hand-out does not name the groups either.
    cases: visibleCases.map((each) => ({ ...readCase(problem, each), group: "" })),
    files: generatedCase(problem, { input: "" }).files,
    ...{ limits, comparison, ignoreExitStatus, calls },
    scaffold: { ...scaffold, include: [], givenHeaders: undefined },
    included: includedFor(scaffold, language),
    flags: flagsFor(language, languageSettings),
    sourceRules: settings.sourceRules,
    checker: await pythonChecker(problem),
  };
}

/** The one name that the exercise's `entry` stands for in this language, if it does. */
function askedNameOf({ entry }: Exercise, { extensions: [extension = ""] }: Language): string | undefined {
  const asked = entry?.replace(/\.\*$/, extension);
  return asked?.endsWith(extension) && !/[*?/]/.test(asked) ? asked : undefined;
}

function refuseLanguage({ name, languageSettings, calls }: Problem, language: Language): void {
  const refusal = (reason: string): UserError =>
    new UserError(`a practice page runs Python or C, and cannot run ${name} in ${language.name}: ${reason}`);
  if (!isAllowed(language, languageSettings))
    throw refusal(`it allows only ${languageSettings.allowedLanguages?.join(", ")}`);
  if (languageUnder(languageSettings, `main${language.extensions[0]}`) !== language)
    throw refusal("it has commands of its own for that language");
  if (calls && !language.isCallable) throw refusal('it has "calls"');
}

/**
 * The sources among the files to hand out. Of those that a lab shares, the one named for this exercise starts its
 * program, and those named for no exercise go with it.
 */
function starterOf({ exercises }: Assignment, exercise: Exercise, language: Language, blankName: string): Sources {
  const { handout, include, folder } = exercise.problem;
  const owners = exercises.map((each) => ({ ...each, fileName: askedNameOf(each, language) }));
  const own = new Map<string, string>();
  const shared = new Map<string, string>();
  for (const { name, path } of handout) {
    if (!isPartOf(language, name) || include.some((each) => each.path === path)) continue;
    const owner = isWithin(path, folder) ? exercise : exerciseNamedBy(name, owners);
    if (owner?.name === exercise.name || !owner) (owner ? own : shared).set(name, decodeText(readFileSync(path)));
  }
  return withChosen({ entry: blankName, texts: new Map([[blankName, ""], ...shared]) }, own, extname(blankName));
}

async function pythonChecker({ judging, languageSettings }: Problem): Promise<PracticeExercise["checker"]> {
  if (judging.kind !== "checker") return undefined;
  const { path, ...protocol } = judging;
  const { files } = await makeStandalone(path, languageSettings);
  const [entry = ""] = files.keys();
  if (!isPartOf(PYTHON, entry)) {
    throw new UserError(
      `a practice page cannot run the checker ${path}: it runs only one in Python, or a problem.ts check`,
    );
  }
  return { ...protocol, entry, texts: new Map(Array.from(files, ([name, bytes]) => [name, decodeText(bytes)])) };
}
