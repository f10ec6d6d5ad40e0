import picomatch from "picomatch";
import { knownExtensions, languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import type { Message } from "../../message/message.ts";
import { Refusal, reasonOf } from "../../message/message.ts";
import type { DataFiles } from "../../program/data.ts";
import { rankEntries, sourcesAmong } from "../../program/entry.ts";
import { commonFolder } from "../../program/neighbours.ts";
import { fromTree, type SourceSubmission } from "../../program/submission.ts";
import { type FileTree, fileTreeOf } from "../../program/tree.ts";
import { UserError } from "../../system/errors.ts";
import type { Item } from "../../system/zip.ts";
import { naturalOrder } from "../../text/names.ts";
import { isAnotherExercise } from "./exercise.ts";
import { type Unpacked, unpack } from "./unpack.ts";

export interface EntryRules {
  /** The file that the teacher named for this student. */
  named?: string;
  /** The glob for the whole class. */
  entry?: string;
  ignore?: string[];
  /** The problem's, which may add languages and allow only some. */
  course?: LanguageSettings;
}

/** The likeliest program, with all that could make its zero our fault. */
export interface Choice {
  submission: SourceSubmission;
  others: Other[];
  /** It is the only program, but `--entry` asked for another name. */
  unasked: boolean;
  /** Files that we cannot read, and that may hold the real program. */
  unopened: string[];
}

/** Another file that could be the program. */
export interface Other {
  label: string;
  /** With full marks it takes the likeliest one's place. A file that `--entry` does not ask for never does. */
  mayStandIn: boolean;
  open(): SourceSubmission;
}

export type Unfound = { status: "no-submission" | "needs-review"; reason: Message };
export type Found = ({ status: "found" } & Choice) | Unfound;

/** These hold nothing of a student's own. */
const MACHINE_MADE = /(^|\/)(\._|\.git)|(^|\/)(\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini)$/i;

/** The program among a student's files. Where there is doubt it gives the reason, and makes no guess. */
export async function findProgram(items: Item[], rules: EntryRules = {}): Promise<Found> {
  const files = await openFiles(items, rules);
  return "status" in files ? files : orReview(() => choose(files, rules));
}

/** A student's files, or else why there is nothing to choose from. */
export function openFiles(items: Item[], { ignore = [], course }: EntryRules): Promise<Unpacked | Unfound> {
  return orReview(async (): Promise<Unpacked | Unfound> => {
    const unpacked = await unpack(items, fileMatcher(ignore), course);
    if (unpacked.names.length > 0) return unpacked;
    const hidden = [...unpacked.passedOver].filter((path) => !MACHINE_MADE.test(path));
    if (hidden.length > 0) throw new Refusal({ code: "only-hidden", paths: hidden });
    return items.some(({ path }) => /\.zip$/i.test(path))
      ? { status: "needs-review", reason: { code: "empty-zip" } }
      : { status: "no-submission", reason: { code: "no-file" } };
  });
}

/** What is refused of a student's files sends that student to review. */
export async function orReview<T>(attempt: () => T | Promise<T>): Promise<T | Unfound> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof UserError) return { status: "needs-review", reason: reasonOf(error) };
    throw error;
  }
}

function choose(unpacked: Unpacked, { named, entry, course = {} }: EntryRules): Found {
  const { files, names, unopened } = unpacked;
  const tree = fileTreeOf(files);
  const paths = [...files.keys()].sort(naturalOrder);
  const sources = sourcesAmong(tree, paths, course);
  const asked = named === undefined ? sources.filter(fileMatcher([entry ?? ""])) : namedAmong(unpacked, named, course);
  if (named !== undefined && asked.length === 0) {
    throw new Refusal({ code: "named-missing", named, names });
  }
  const pool = asked.length > 0 ? asked : sources;
  if (pool.length === 0) throw new Refusal({ code: "no-source", extensions: knownExtensions(course), names });
  const chosen = soleProgram(tree, pool);
  const data = dataAmong(tree, paths, course);
  const open = (path: string): SourceSubmission => ({ ...fromTree(path, tree, path, sources, course), data });
  if (named !== undefined)
    return { status: "found", submission: open(chosen), others: [], unasked: false, unopened: [] };

  const isAstray = (path: string): boolean => !!entry && !asked.includes(path) && isAnotherExercise(path, entry);
  if (isAstray(chosen)) throw new Refusal({ code: "other-exercise", path: chosen });
  const { likeliest, possible } = rankEntries(tree, sources);
  const others = [...likeliest, ...possible]
    .filter((path) => path !== chosen && !isAstray(path))
    .map((path) => ({ label: path, mayStandIn: pool.includes(path), open: () => open(path) }));
  const unasked = entry !== undefined && asked.length === 0;
  return { status: "found", submission: open(chosen), others, unasked, unopened };
}

export function dataAmong(tree: FileTree, paths: string[], course: LanguageSettings = {}): DataFiles {
  return { tree, folder: commonFolder(paths), paths: paths.filter((path) => !languageUnder(course, path)) };
}

/** Refuses to choose between equals. */
export function soleProgram(tree: FileTree, sources: string[]): string {
  const [chosen = "", ...rivals] = rankEntries(tree, sources).likeliest;
  if (rivals.length > 0) throw new Refusal({ code: "several-programs", paths: [chosen, ...rivals] });
  if (isDisguised(tree.read(chosen))) throw new Refusal({ code: "disguised", path: chosen });
  return chosen;
}

export function namedAmong({ files }: Unpacked, named: string, course: LanguageSettings = {}): string[] {
  const wanted = named.normalize("NFC").replaceAll("\\", "/").toLowerCase();
  const sources = [...files.keys()].sort(naturalOrder).filter((path) => languageUnder(course, path));
  const exact = sources.filter((path) => path.toLowerCase() === wanted);
  return exact.length > 0 ? exact : sources.filter((path) => path.toLowerCase().endsWith(`/${wanted}`));
}

/** A glob fits a file in any folder and in any letter case. */
export function fileMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.filter(Boolean).map((glob) => `**/${glob.normalize("NFC")}`);
  const fits = picomatch(patterns, { nocase: true });
  return (path) => fits(path);
}

function isDisguised(bytes: Buffer | undefined): boolean {
  const start = bytes?.toString("latin1", 0, 5) ?? "";
  return ["%PDF", "PK\x03\x04", "Rar!", "{\\rtf", "7z\xbc\xaf"].some((mark) => start.startsWith(mark));
}
