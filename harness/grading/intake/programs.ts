// From one student's upload to a choice of program for each exercise.
import { languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import { reasonOf } from "../../message/message.ts";
import type { Assignment, Exercise } from "../../problem/assignment.ts";
import { isAnotherExercise } from "../../problem/naming.ts";
import {
  type ChoiceOptions,
  chooseProgram,
  type NoChoice,
  needsReview,
  type ProgramFolder,
  type SearchResult,
} from "../../program/choice.ts";
import { findRunnable, findSources } from "../../program/entry.ts";
import { isDocumentOrArchive } from "../../program/kinds.ts";
import { remember } from "../../system/collections.ts";
import { UserError } from "../../system/errors.ts";
import type { Item } from "../../system/zip.ts";
import { choiceOptionsOf, openLabUpload } from "./lab.ts";
import { fileMatcher, unpack } from "./unpack.ts";
import type { Attempt, Upload } from "./upload.ts";

export interface EntryOptions {
  /** The glob of `--entry`. */
  entry?: string;
  /** The globs of `--ignore`. */
  ignore?: string[];
}

/** What `overrides.csv` says of one student's files. */
export interface EntryOverrides {
  /** The file to judge, by exercise. */
  named: Map<Exercise, string>;
  /** The files that fit no exercise hold no work. */
  dismissed: boolean;
}

export interface StudentPrograms {
  /** In the order of the exercises. */
  programs: { exercise: Exercise; found: SearchResult }[];
  /** The programs, documents and unreadable files that no exercise takes. */
  strays: string[];
}

/** `diskPath` is set when the files are a folder of the user's own, above which a build may look too. */
type SentFiles = Pick<Upload, "items" | "earlier" | "asNamed" | "doubt"> & Pick<ProgramFolder, "diskPath">;
type FindProgram = (items: Item[]) => Promise<SearchResult>;

/** The program that a student sent for each exercise, or else the reason why there is none. */
export async function findPrograms(
  upload: SentFiles,
  { exercises, isSingle }: Pick<Assignment, "exercises" | "isSingle">,
  { entry, ignore }: EntryOptions = {},
  { named, dismissed }: EntryOverrides = { named: new Map(), dismissed: false },
): Promise<StudentPrograms> {
  async function readAttempt(items: Item[]): Promise<StudentPrograms | NoChoice> {
    const unpacked = await unpack(items, languagesOfAll(exercises), ignore);
    if ("status" in unpacked) return unpacked;
    const folder = { ...unpacked, diskPath: upload.diskPath };
    const namedSources = new Map([...named].map(([exercise, name]) => [exercise, findNamed(folder, exercise, name)]));
    const lab = isSingle ? undefined : openLabUpload(folder, exercises, namedSources, dismissed);

    function choose(exercise: Exercise): SearchResult {
      const rules = choiceOptionsOf(exercise);
      const name = named.get(exercise);
      if (name === undefined) return lab ? lab.choose(exercise) : chooseByGlob(folder, rules, entry);
      const shortlist = namedSources.get(exercise) ?? [];
      if (shortlist.length === 0) return needsReview({ code: "named-missing", named: name, names: folder.names });
      // The teacher has looked at this student's files, so no other file puts the score in doubt.
      const narrow = lab?.narrowTo(exercise);
      return chooseProgram(
        { ...folder, unopened: [] },
        { ...rules, shortlist, alternatives: [], isSettled: true, narrow },
      );
    }

    const programs = exercises.map((exercise) => ({ exercise, found: refuseDisguised(folder, choose(exercise)) }));
    return { programs, strays: lab?.strays ?? [] };
  }

  // Each attempt is unpacked once, however many exercises there are.
  const attempts = new Map<Item[], Promise<StudentPrograms | NoChoice>>();
  const programs: StudentPrograms["programs"] = [];
  for (const [index, exercise] of exercises.entries()) {
    const find: FindProgram = async (items) => {
      const attempt = await remember(attempts, items, () => readAttempt(items).catch(sendToReview));
      return "status" in attempt ? attempt : (attempt.programs[index]?.found as SearchResult);
    };
    programs.push({ exercise, found: await findInAttempts(upload, find, named.has(exercise)) });
  }
  const latest = await attempts.get(upload.items);
  return { programs, strays: latest && "strays" in latest ? latest.strays : [] };
}

/** The settings under which a file is a source if any exercise has its language. */
export function languagesOfAll(exercises: Exercise[]): LanguageSettings {
  return { languages: Object.assign({}, ...exercises.map(({ problem }) => problem.languageSettings?.languages)) };
}

/** A refusal of one student's files sends that student to review, and stops nobody else's grading. */
function sendToReview(error: unknown): NoChoice {
  if (error instanceof UserError) return needsReview(reasonOf(error));
  throw error;
}

/** The choice for a single problem, where `--entry` may give a glob for the program's name. */
function chooseByGlob(folder: ProgramFolder, rules: ChoiceOptions, glob?: string): SearchResult {
  if (glob === undefined) return chooseProgram(folder, rules);
  const sources = findSources(folder.tree, folder.paths, rules.languageSettings);
  const fitting = sources.filter(fileMatcher([glob]));
  const isAstray = (path: string): boolean => !fitting.includes(path) && isAnotherExercise(path, glob);
  const isMisnamed = fitting.length === 0;
  const alternatives = findRunnable(folder.tree, sources).filter((path) => !isAstray(path));
  const found = chooseProgram(folder, { ...rules, shortlist: isMisnamed ? sources : fitting, alternatives });
  if (found.status !== "found") return found;
  const [{ entry }] = found.candidates;
  return isAstray(entry)
    ? needsReview({ code: "other-exercise", path: entry }, found.candidates.slice(0, 1))
    : { ...found, isMisnamed };
}

/** The sources that a teacher means by a name: the one with that whole path, or else those whose paths end so. */
function findNamed({ paths }: ProgramFolder, { problem }: Exercise, name: string): string[] {
  const wanted = name.normalize("NFC").replaceAll("\\", "/").toLowerCase();
  const sources = paths.filter((path) => languageUnder(problem.languageSettings ?? {}, path));
  const exact = sources.filter((path) => path.toLowerCase() === wanted);
  return exact.length > 0 ? exact : sources.filter((path) => path.toLowerCase().endsWith(`/${wanted}`));
}

/** A PDF that was renamed to `lab.py` may hold right work, so it goes to review and not to the compiler. */
function refuseDisguised({ tree }: ProgramFolder, found: SearchResult): SearchResult {
  if (found.status !== "found") return found;
  const [{ entry }] = found.candidates;
  const bytes = tree.read(entry);
  return bytes && isDocumentOrArchive(bytes) ? needsReview({ code: "disguised", path: entry }) : found;
}

/** The program of the latest attempt. An earlier attempt counts only if the teacher has named a file of it. */
async function findInAttempts(upload: SentFiles, find: FindProgram, isNamed: boolean): Promise<SearchResult> {
  const { earlier = [], doubt } = upload;
  if (doubt) return needsReview(doubt);
  const latest = await findInLatest(upload, find);
  if (latest.status === "found") return latest;
  // A student may have sent each exercise of a lab as an attempt of its own.
  if (isNamed || latest.reason.code === "not-sent") {
    const found = await findInEarlier(earlier, find);
    if (found?.status === "found") {
      const [likeliest] = found.candidates;
      return isNamed ? found : needsReview({ code: "sent-earlier", path: likeliest.entry }, [likeliest]);
    }
  }
  const earlierPaths = earlier.flatMap(({ items }) => items.map(({ path }) => path));
  const isEmptied = latest.reason.code === "no-file" && earlierPaths.length > 0;
  return isEmptied ? needsReview({ code: "empty-attempt", earlier: earlierPaths }) : latest;
}

async function findInEarlier(earlier: Attempt[], find: FindProgram): Promise<SearchResult | undefined> {
  for (const { items } of earlier) {
    const found = await find(items);
    if (found.status === "found") return found;
  }
  return undefined;
}

/** On Canvas, `part-1.py` may be `part.py` sent again, or a name of the student's own. Both readings get their turn. */
async function findInLatest({ items, asNamed }: SentFiles, find: FindProgram): Promise<SearchResult> {
  const plain = await find(items);
  if (!asNamed) return plain;
  const suffixed = await find(asNamed);
  if (plain.status !== "found") return suffixed.status === "found" ? suffixed : plain;
  if (suffixed.status !== "found")
    return plain.isMisnamed && suffixed.reason.code === "other-exercise" ? suffixed : plain;
  if (plain.isMisnamed && !suffixed.isMisnamed) return suffixed;
  if (items.length === 1) return plain;
  const [likeliest, ...others] = plain.candidates;
  return { ...plain, candidates: [likeliest, { ...suffixed.candidates[0], role: "fallback" }, ...others] };
}
