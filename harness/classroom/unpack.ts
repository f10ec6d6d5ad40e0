import { posix } from "node:path";
import picomatch from "picomatch";
import { messageOf, UserError } from "../errors.ts";
import { type Files, isLitter } from "../files.ts";
import { entryCandidates, sourcesAmong } from "../run/entry.ts";
import { languageOf } from "../run/languages.ts";
import { MB } from "../run/launch.ts";
import type { Tree } from "../run/references.ts";
import { knownExtensions, MAX_SOURCE_MB } from "../run/sources.ts";
import { fromTree, type SourceSubmission } from "../run/submission.ts";
import { naturalOrder } from "../text/order.ts";
import { groupBy } from "./layouts.ts";
import { LIMITS } from "./limits.ts";
import { type Item, openZip } from "./zip.ts";

export interface EntryRules {
  /** The file that the teacher named for this student. */
  named?: string;
  /** The glob for the whole class. */
  entry?: string;
  ignore?: string[];
}

export type Found =
  /** `unasked`: it is the only program, but `--entry` asked for another name. */
  | { status: "found"; submission: SourceSubmission; unasked: boolean }
  | { status: "no-submission" | "needs-review"; reason: string };

interface Unpacked {
  /** Only what a build could need. */
  files: Files;
  names: string[];
  bytes: number;
  entries: number;
}

/** The program among a student's files. Where there is doubt it gives the reason, and makes no guess. */
export async function findProgram(items: Item[], rules: EntryRules = {}): Promise<Found> {
  const unpacked: Unpacked = { files: new Map(), names: [], bytes: 0, entries: 0 };
  try {
    await unpack(items, "", 0, unpacked, fileMatcher(rules.ignore ?? []));
    if (unpacked.names.length > 0) return choose(unpacked, rules);
    return items.some(({ path }) => /\.zip$/i.test(path))
      ? { status: "needs-review", reason: "the zip holds no file" }
      : { status: "no-submission", reason: "no file was sent" };
  } catch (error) {
    if (error instanceof UserError) return { status: "needs-review", reason: error.message };
    throw error;
  }
}

async function unpack(
  items: Item[],
  prefix: string,
  depth: number,
  into: Unpacked,
  ignored: (path: string) => boolean,
): Promise<void> {
  const unsafe = items.find(({ path }) => /^(\/|[A-Za-z]:\/)|(^|\/)\.\.(\/|$)/.test(path));
  if (unsafe) throw new UserError(`refused: ${prefix}${unsafe.path} points outside the submission`);
  const kept = items
    .map((item) => ({ ...item, path: posix.normalize(prefix + item.path) }))
    .filter(({ path, kind }) => kind !== "folder" && !ignored(path))
    .filter(({ path }) => !path.split("/").some((name) => isLitter(name) || /^(venv|site-packages)$/.test(name)));
  const unnameable = kept.find(({ path }) => path.includes("\0"));
  if (unnameable) throw new UserError(`refused: the name ${unnameable.path} holds a NUL character`);
  const link = kept.find(({ kind }) => kind === "link");
  if (link) throw new UserError(`refused: ${link.path} is a link or a special file`);
  into.entries += kept.length;
  into.bytes += kept.reduce((sum, { size }) => sum + size, 0);
  if (into.entries > LIMITS.studentEntries) throw new UserError(`refused: more than ${LIMITS.studentEntries} files`);
  if (into.bytes > LIMITS.studentMb * MB)
    throw new UserError(`refused: it unpacks to more than ${LIMITS.studentMb} MB`);

  for (const { path, size, read } of kept) {
    const unreadable = (error: unknown): never => {
      throw new UserError(
        `${path} cannot be read: ${messageOf(error).replace(/^End of central.*/s, "it is not a whole zip")}`,
      );
    };
    if (/\.zip$/i.test(path)) {
      if (depth === LIMITS.nesting) throw new UserError(`refused: zips nested more than ${LIMITS.nesting} deep`);
      const inner = await read()
        .then((bytes) => openZip(bytes, LIMITS.studentEntries))
        .catch(unreadable);
      await unpack(inner.items, `${path}/`, depth + 1, into, ignored);
      continue;
    }
    into.names.push(path);
    // Notepad adds a .txt that Windows then hides.
    const name = path.replace(/\.txt$/i, "");
    if (languageOf(name) && size > MAX_SOURCE_MB * MB)
      throw new UserError(`refused: ${path} is larger than ${MAX_SOURCE_MB} MB`);
    if (!languageOf(name) && !(/\.(h|hpp|hh|inc|tpp|json)$/i.test(name) && size < MB)) continue;
    const bytes = await read().catch(unreadable);
    if (into.files.get(name)?.equals(bytes) === false)
      throw new UserError(`two different files are both called ${name}`);
    into.files.set(name, bytes);
  }
}

function choose({ files, names }: Unpacked, { named, entry }: EntryRules): Found {
  const paths = [...files.keys()].sort(naturalOrder);
  const folders = new Map(groupBy(paths, posix.dirname).map((inside) => [posix.dirname(inside[0] ?? ""), inside]));
  const tree: Tree = { read: (path) => files.get(path), list: (folder) => folders.get(folder) ?? [] };
  const sources = sourcesAmong(tree, paths);
  const asked = named === undefined ? sources.filter(fileMatcher(entry ? [entry] : [])) : namedAmong(paths, named);
  if (named !== undefined && asked.length === 0) {
    throw new UserError(`overrides.csv names ${named}, which is not a source file among ${some(names)}`);
  }
  const [chosen, ...rivals] = entryCandidates(tree, asked.length > 0 ? asked : sources);
  if (!chosen) throw new UserError(`no source file (${knownExtensions()}) among ${some(names)}`);
  if (rivals.length > 0) throw new UserError(`more than one file could be the program: ${some([chosen, ...rivals])}`);
  if (isDisguised(files.get(chosen))) throw new UserError(`${chosen} is a document or an archive, not source code`);
  const unasked = entry !== undefined && asked.length === 0;
  return { status: "found", submission: fromTree(chosen, tree, chosen, sources), unasked };
}

function namedAmong(paths: string[], named: string): string[] {
  const wanted = named.normalize("NFC").replaceAll("\\", "/").toLowerCase();
  const sources = paths.filter(languageOf);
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

function some(names: string[]): string {
  return names.slice(0, 6).join(", ") + (names.length > 6 ? ` and ${names.length - 6} more` : "");
}
