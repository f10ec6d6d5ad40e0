// One student's files, shared out among the exercises of an assignment.

import { knownExtensions, languageOf } from "../../language/languages.ts";
import type { Message } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { EXACT, fitOf } from "../../problem/naming.ts";
import { rankEntries, sourcesAmong } from "../../program/entry.ts";
import type { SourceSubmission } from "../../program/submission.ts";
import { type FileTree, fileTreeOf, textOf } from "../../program/tree.ts";
import { stemOf } from "../../system/paths.ts";
import { naturalOrder } from "../../text/names.ts";
import { isolateExercise, type Sorted } from "./apart.ts";
import { isDocument, isTestData } from "./kinds.ts";
import { type Found, fileMatcher, namedAmong, soleProgram } from "./program.ts";
import { sorterOf } from "./sorting.ts";
import type { Unpacked } from "./unpack.ts";

/** What the teacher said of this student's files. */
export interface EntryOverrides {
  /** The file to judge, by exercise. */
  named: Map<Exercise, string>;
  /** The files that fit no exercise hold no work. */
  dismissed: boolean;
}

export interface Lab {
  /** The programs that are judged as no exercise, and the documents and unreadable files that fit none. */
  strays: string[];
  /** Throws a refusal where the teacher must choose. */
  programFor(exercise: Exercise): Found;
}

export function labOf(unpacked: Unpacked, exercises: Exercise[], { named, dismissed }: EntryOverrides): Lab {
  const { names } = unpacked;
  const paths = [...unpacked.files.keys()].sort(naturalOrder);
  const tree = fileTreeOf(unpacked.files);
  const sourcesFor = new Map(exercises.map((each) => [each, sourcesAmong(tree, paths, each.problem.languageSettings)]));
  const sources = [...new Set([...sourcesFor.values()].flat())];
  const sorter = sorterOf(exercises, sources);
  const pools = new Map(
    exercises.map((exercise) => {
      const own = paths.filter((path) => sorter.ownerOf(path) === exercise);
      return [exercise, sourcesAmong(tree, own, exercise.problem.languageSettings)];
    }),
  );
  const askedFor = (exercise: Exercise): string[] => {
    const file = named.get(exercise);
    if (file !== undefined) return namedAmong(unpacked, file, exercise.problem.languageSettings);
    return preferred(exercise, tree, pools.get(exercise) ?? []);
  };
  const taken = new Set(exercises.flatMap(askedFor).map((path) => textOf(tree, path)));
  const spare = programsAmong(tree, sources).filter((path) => !taken.has(textOf(tree, path)));
  const sorted = { ...unpacked, ...sorter, tree, paths, spare };
  const unread = [...new Set([...unpacked.unopened, ...names.filter(isDocument)])];

  function programFor(exercise: Exercise): Found {
    const [asked, file] = [askedFor(exercise), named.get(exercise)];
    if (asked.length === 0 && file !== undefined) return review({ code: "named-missing", named: file, names });
    if (sources.length === 0) return review({ code: "no-source", extensions: extensionsOf(exercise), names });
    if (asked.length === 0) return dismissed ? NOT_SENT : absence(sorted, exercise, sources);
    const chosen = soleProgram(tree, asked);
    const open = (path: string): SourceSubmission => isolateExercise(sorted, exercise, path);
    const submission = open(chosen);
    if (file !== undefined) return { status: "found", submission, others: [], unasked: false, unopened: [] };
    const { likeliest, possible } = rankEntries(tree, pools.get(exercise) ?? []);
    const suspects = dismissed ? [] : spare.filter((path) => !sorter.ownerOf(path));
    const others = [...likeliest, ...possible, ...suspects]
      .filter((path) => path !== chosen && sourcesFor.get(exercise)?.includes(path))
      .map((path) => ({ label: path, mayStandIn: asked.includes(path), open: () => open(path) }));
    const unopened = dismissed ? [] : unopenedFor(sorted, exercise);
    return { status: "found", submission, others, unasked: false, unopened };
  }

  return { strays: [...spare, ...unread.filter((path) => !sorter.ownerOf(path))], programFor };
}

const NOT_SENT: Found = { status: "no-submission", reason: { code: "not-sent" } };

function review(reason: Message): Found {
  return { status: "needs-review", reason };
}

function extensionsOf({ problem }: Exercise): string {
  return knownExtensions(problem.languageSettings);
}

/** The sources without the helpers: those that have no `main`, or that another source imports. */
function programsAmong(tree: FileTree, sources: string[]): string[] {
  const { likeliest, possible } = rankEntries(tree, sources);
  return [...likeliest, ...possible.filter((path) => !languageOf(path)?.imports)];
}

/** Of an exercise's several programs, one with the very name that was asked for comes before ex01-old.c. */
function preferred({ name, entry }: Exercise, tree: FileTree, pool: string[]): string[] {
  const isExact = entry ? fileMatcher([entry]) : (path: string): boolean => fitOf(stemOf(path), name) === EXACT;
  const { likeliest, possible } = rankEntries(tree, pool);
  return likeliest.some(isExact) ? [...likeliest, ...possible].filter(isExact) : pool;
}

/** An exercise counts as not sent only if none of the student's files may hold it. */
function absence(sorted: Sorted, exercise: Exercise, sources: string[]): Found {
  const mayHoldIt = (path: string): boolean =>
    isDocument(path) ? sorted.ownerOf(path) === exercise : sorted.namedFor(path) === exercise && !isTestData(path);
  const names = sorted.names.filter(mayHoldIt);
  if (names.length > 0) return review({ code: "no-source", extensions: extensionsOf(exercise), names });
  const atHome = sources.filter((path) => sorted.homesOf(path)[0] === exercise);
  const paths = [...new Set([...sorted.spare, ...atHome, ...unopenedFor(sorted, exercise)])];
  return paths.length > 0 ? review({ code: "may-be-stray", paths }) : NOT_SENT;
}

function unopenedFor({ unopened, ownerOf }: Sorted, exercise: Exercise): string[] {
  return unopened.filter((path) => (ownerOf(path) ?? exercise) === exercise);
}
