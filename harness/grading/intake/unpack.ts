import { posix } from "node:path";
import picomatch from "picomatch";
import { languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import { Refusal } from "../../message/message.ts";
import { type NoChoice, needsReview, type ProgramFolder } from "../../program/choice.ts";
import {
  findJunkIn,
  isBuildInput,
  isCompiled,
  isData,
  isInZip,
  isMachineMade,
  mayHoldProgram,
} from "../../program/kinds.ts";
import { fileTreeOf, MAX_SOURCE_MB } from "../../program/tree.ts";
import { sum } from "../../system/collections.ts";
import { messageOf } from "../../system/errors.ts";
import { type Files, MB } from "../../system/files.ts";
import { type Item, openZip } from "../../system/zip.ts";
import { naturalOrder } from "../../text/names.ts";
import { LIMITS } from "./download.ts";

/** One student's files, as far as they have been read. */
interface Unpacking {
  languageSettings: LanguageSettings;
  isIgnored(path: string): boolean;
  /** Only what a build or a run could need. */
  files: Files;
  names: string[];
  unopened: string[];
  /** The hidden files, hidden folders and environments that were passed over. */
  junk: Set<string>;
  bytes: number;
  entries: number;
}

/** Reads a student's files, and those of the zips among them, into memory. Past a limit it refuses them all. */
export async function unpack(
  items: Item[],
  languageSettings: LanguageSettings,
  ignore: string[] = [],
): Promise<ProgramFolder | NoChoice> {
  const unpacking: Unpacking = {
    languageSettings,
    isIgnored: fileMatcher(ignore),
    files: new Map(),
    names: [],
    unopened: [],
    junk: new Set(),
    bytes: 0,
    entries: 0,
  };
  await addItems(unpacking, items, "", 0);
  const { files, names, unopened, junk } = unpacking;
  // A zip beside loose files is usually their backup, so of two copies the loose one comes first.
  const paths = [...files.keys()].sort((a, b) => Number(isInZip(a)) - Number(isInZip(b)) || naturalOrder(a, b));
  if (names.length > 0) return { tree: fileTreeOf(files), paths, names, unopened };

  const hidden = [...junk].filter((path) => !isMachineMade(path));
  if (hidden.length > 0) return needsReview({ code: "only-hidden", paths: hidden });
  if (items.some(({ path }) => isZip(path))) return needsReview({ code: "empty-zip" });
  return { status: "no-submission", reason: { code: "no-file" } };
}

/** A teacher's glob fits a file in any folder and in any letter case. */
export function fileMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.filter(Boolean).map((glob) => `**/${glob.normalize("NFC")}`);
  const fits = picomatch(patterns, { nocase: true });
  return (path) => fits(path);
}

/** `prefix` is the path of the zip that holds the items, and `depth` the number of zips around them. */
async function addItems(unpacking: Unpacking, items: Item[], prefix: string, depth: number): Promise<void> {
  const outside = items.find(({ path }) => /^(\/|[A-Za-z]:\/)|(^|\/)\.\.(\/|$)/.test(path));
  if (outside) throw new Refusal({ code: "unsafe-path", path: prefix + outside.path, fault: "outside" });
  const kept: Item[] = [];
  for (const item of items) {
    const path = posix.normalize(prefix + item.path);
    const junk = findJunkIn(path);
    if (junk) unpacking.junk.add(junk);
    else if ((item.kind !== "folder" || item.fault) && !unpacking.isIgnored(path)) kept.push({ ...item, path });
  }
  refuseUnsafe(kept);
  unpacking.entries += kept.length;
  unpacking.bytes += sum(kept.map(({ size }) => size));
  if (unpacking.entries > LIMITS.studentEntries) throw tooMuch("files", LIMITS.studentEntries);
  if (unpacking.bytes > LIMITS.studentMb * MB) throw tooMuch("megabytes", LIMITS.studentMb);

  for (const item of kept) {
    if (isZip(item.path)) await addZip(unpacking, item, depth);
    else await addFile(unpacking, item);
  }
}

async function addZip(unpacking: Unpacking, { path, read }: Item, depth: number): Promise<void> {
  if (depth === LIMITS.nesting) throw tooMuch("nesting", LIMITS.nesting);
  const zip = await read()
    .then((bytes) => openZip(bytes, LIMITS.studentEntries))
    .catch((error: unknown) => refuseUnreadable(path, error));
  await addItems(unpacking, zip.items, `${path}/`, depth + 1);
}

async function addFile(unpacking: Unpacking, { path, size, read }: Item): Promise<void> {
  const { languageSettings, files, names, unopened } = unpacking;
  names.push(path);
  // Notepad saves lab.py as lab.py.txt, and Windows then hides the .txt.
  const withoutTxt = path.replace(/\.txt$/i, "");
  const name = isBuildInput(withoutTxt, languageSettings) ? withoutTxt : path;
  const isSource = languageUnder(languageSettings, name) !== undefined;
  const isTooLarge = size > MAX_SOURCE_MB * MB;
  if (isSource && isTooLarge) throw new Refusal({ code: "source-too-large", path, mb: MAX_SOURCE_MB });

  const isNeeded = !isTooLarge && (isBuildInput(name, languageSettings) || isData(name, languageSettings));
  const mayBeCompiled = posix.extname(path) === "";
  let bytes: Buffer | undefined;
  try {
    if (isNeeded || mayBeCompiled) bytes = await read();
  } catch (error) {
    // A damaged picture must not hold up a right program, so it only puts a zero in doubt.
    if (isSource) refuseUnreadable(path, error);
    unopened.push(path);
    return;
  }
  if (bytes && !isSource && isCompiled(bytes)) return;
  if (!isBuildInput(name, languageSettings) && mayHoldProgram(path, bytes)) unopened.push(path);
  if (!bytes || !isNeeded) return;
  if (files.get(name)?.equals(bytes) === false) throw new Refusal({ code: "name-clash", name });
  files.set(name, bytes);
}

function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

function refuseUnsafe(items: Item[]): void {
  for (const { path, kind, fault } of items) {
    if (fault) throw new Refusal({ code: "unreadable", path, detail: fault });
    if (path.includes("\0")) throw new Refusal({ code: "unsafe-path", path, fault: "nul" });
    if (kind === "link") throw new Refusal({ code: "unsafe-path", path, fault: "link" });
  }
}

function refuseUnreadable(path: string, error: unknown): never {
  throw new Refusal({ code: "unreadable", path, detail: messageOf(error) });
}

function tooMuch(of: "files" | "megabytes" | "nesting", most: number): Refusal {
  return new Refusal({ code: "too-much", of, most });
}
