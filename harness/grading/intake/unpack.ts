import { posix } from "node:path";
import { isPartOf, LANGUAGES, languageUnder } from "../../language/languages.ts";
import { VIRTUAL_ENVIRONMENT } from "../../language/python.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import { Refusal } from "../../message/message.ts";
import { MAX_SOURCE_MB } from "../../program/tree.ts";
import { sum } from "../../system/collections.ts";
import { messageOf } from "../../system/errors.ts";
import type { Files } from "../../system/files.ts";
import { MB } from "../../system/files.ts";
import { type Item, openZip } from "../../system/zip.ts";
import { isStudentsLitter } from "./download.ts";
import { isInert } from "./kinds.ts";
import { LIMITS } from "./limits.ts";

const DATA = /\.(txt|csv|tsv|dat)$/i;

export interface Unpacked {
  /** Only what a build or a run could need. */
  files: Files;
  names: string[];
  /** Files that may hold a program which we cannot read. */
  unopened: string[];
  /** Hidden files and folders, and environments. */
  passedOver: Set<string>;
  bytes: number;
  entries: number;
}

/** Reads a student's files, and those of the zips among them, into memory. Past a limit it refuses them all. */
export async function unpack(
  items: Item[],
  ignored: (path: string) => boolean,
  course: LanguageSettings = {},
): Promise<Unpacked> {
  const unpacked: Unpacked = { files: new Map(), names: [], unopened: [], passedOver: new Set(), bytes: 0, entries: 0 };
  await addItems(items, "", 0, unpacked, ignored, course);
  return unpacked;
}

async function addItems(
  items: Item[],
  prefix: string,
  depth: number,
  into: Unpacked,
  ignored: (path: string) => boolean,
  course: LanguageSettings,
): Promise<void> {
  const unsafe = items.find(({ path }) => /^(\/|[A-Za-z]:\/)|(^|\/)\.\.(\/|$)/.test(path));
  if (unsafe) throw new Refusal({ code: "unsafe-path", path: prefix + unsafe.path, fault: "outside" });
  const kept = items
    .map((item) => ({ ...item, path: posix.normalize(prefix + item.path) }))
    .filter(({ path, kind, fault }) => {
      const litter = litterIn(path);
      if (litter) into.passedOver.add(litter);
      return !litter && (kind !== "folder" || fault) && !ignored(path);
    });
  const locked = kept.find(({ fault }) => fault);
  if (locked?.fault) throw new Refusal({ code: "unreadable", path: locked.path, detail: locked.fault });
  const unnameable = kept.find(({ path }) => path.includes("\0"));
  if (unnameable) throw new Refusal({ code: "unsafe-path", path: unnameable.path, fault: "nul" });
  const link = kept.find(({ kind }) => kind === "link");
  if (link) throw new Refusal({ code: "unsafe-path", path: link.path, fault: "link" });
  into.entries += kept.length;
  into.bytes += sum(kept.map(({ size }) => size));
  if (into.entries > LIMITS.studentEntries) throw tooMuch("files", LIMITS.studentEntries);
  if (into.bytes > LIMITS.studentMb * MB) throw tooMuch("megabytes", LIMITS.studentMb);

  for (const { path, size, read } of kept) {
    const unreadable = (error: unknown): never => {
      throw new Refusal({ code: "unreadable", path, detail: messageOf(error) });
    };
    if (/\.zip$/i.test(path)) {
      if (depth === LIMITS.nesting) throw tooMuch("nesting", LIMITS.nesting);
      const inner = await read()
        .then((bytes) => openZip(bytes, LIMITS.studentEntries))
        .catch(unreadable);
      await addItems(inner.items, `${path}/`, depth + 1, into, ignored, course);
      continue;
    }
    into.names.push(path);
    // Notepad adds a .txt that Windows then hides.
    const asMeant = path.replace(/\.txt$/i, "");
    const isSource = languageUnder(course, asMeant) !== undefined;
    const isPart = LANGUAGES.some((language) => isPartOf(language, asMeant));
    const name = isSource || isPart ? asMeant : path;
    if (!isSource && !isInert(path) && !(await isExecutable(path, read))) into.unopened.push(path);
    if (isSource && size > MAX_SOURCE_MB * MB) throw new Refusal({ code: "source-too-large", path, mb: MAX_SOURCE_MB });
    if (!isSource && !((isPart || DATA.test(path)) && size < MB)) continue;
    const bytes = await read().catch(unreadable);
    if (into.files.get(name)?.equals(bytes) === false) throw new Refusal({ code: "name-clash", name });
    into.files.set(name, bytes);
  }
}

/** What a compiler makes on Linux and macOS has no extension to tell it by. */
async function isExecutable(path: string, read: Item["read"]): Promise<boolean> {
  if (posix.extname(path)) return false;
  const bytes = await read().catch(() => Buffer.alloc(0));
  return ["7f454c46", "cffaedfe"].includes(bytes.toString("hex", 0, 4));
}

function tooMuch(of: "files" | "megabytes" | "nesting", most: number): Refusal {
  return new Refusal({ code: "too-much", of, most });
}

/** The start of a path, as far as the first part of it that is passed over. */
function litterIn(path: string): string | undefined {
  const parts = path.split("/");
  const isPassedOver = (name: string, at: number): boolean =>
    isStudentsLitter(name) || VIRTUAL_ENVIRONMENT.test(`${parts[at - 1]}/${name}`);
  const first = parts.findIndex(isPassedOver);
  return first < 0 ? undefined : parts.slice(0, first + 1).join("/");
}
