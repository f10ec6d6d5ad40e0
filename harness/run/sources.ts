import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { remember } from "../cache.ts";
import { UserError } from "../errors.ts";
import { namesIn, statOf } from "../files.ts";
import { decodeText } from "../text/decode.ts";
import { LANGUAGES, type Language, languageOf, type Source } from "./languages.ts";
import { MB } from "./launch.ts";
import { type Tree, withoutComments } from "./references.ts";

export const MAX_SOURCE_MB = 4;
const MAX_FILES = 1000;

/** Build output, environments, tests and tool settings: never the program, nor part of it unless it asks for them. */
const BYSTANDER = /(^|\/)(bin|obj|venv|site-packages|CMakeFiles)\/|(\.(test|spec|d|config)\.[cm]?[jt]s)$/i;

export const DISK: Tree = {
  read(path) {
    const stats = statOf(path);
    if (stats && stats.size > MAX_SOURCE_MB * MB) throw tooLarge(path);
    return stats?.isFile() ? readFileSync(path) : undefined;
  },
  list: (folder) => namesIn(folder).map((name) => posix.join(folder, name)),
};

export function sourcesAmong(paths: string[]): string[] {
  return paths.filter((path) => languageOf(path) && !BYSTANDER.test(path));
}

/** The source files that could each be the program. Copies of one file count once. */
export function entryCandidates(tree: Tree, sources: string[]): string[] {
  const texts = new Map(sources.map((path) => [path, textOf(tree, path)]));
  const written = sources.filter((path) => texts.get(path)?.trim());
  const imported = new Set<string>();
  const mains = written.filter((path) => {
    const [language, text] = [languageOf(path) as Language, texts.get(path) ?? ""];
    if (language.isMain) return language.isMain(withoutComments(text));
    for (const target of language.references(path, text, tree)) if (target !== path) imported.add(target);
    return true;
  });
  const roots = mains.filter((path) => !imported.has(path));
  const candidates = [roots, written, sources].find((paths) => paths.length > 0) ?? [];
  const firstWith = new Map<string | undefined, string>();
  return candidates.filter((path) => remember(firstWith, texts.get(path), () => path) === path);
}

/**
 * The entry and all that it refers to. `companions` are the other sources of a program given as a folder: those in its
 * language come along, unless they are programs themselves.
 */
export function gather(tree: Tree, entry: string, companions: string[] = []): Source & { paths: string[] } {
  const language = languageOf(entry) as Language;
  const texts = new Map<string, string>();
  const queue = new Set([entry, ...companions.filter((path) => languageOf(path) === language)]);
  let size = 0;
  for (const path of queue) {
    const bytes = tree.read(path);
    if (!bytes) continue;
    const text = decodeText(bytes);
    if (path !== entry && languageOf(path)?.isMain?.(withoutComments(text)) && isRival(path, texts)) continue;
    texts.set(path, text);
    size += bytes.length;
    if (size > MAX_SOURCE_MB * MB || texts.size > MAX_FILES) throw tooLarge(entry);
    for (const target of language.references(path, text, tree)) queue.add(target);
  }
  const paths = [...texts.keys()];
  const start = commonFolder(paths).length;
  const staged = (path: string): string =>
    path.slice(start).replace(/\.\w+$/, (extension) => (path === entry ? extension.toLowerCase() : extension));
  return { entry: staged(entry), texts: new Map(paths.map((path) => [staged(path), texts.get(path) ?? ""])), paths };
}

export function knownExtensions(): string {
  return LANGUAGES.map(({ extensions }) => extensions[0]).join(", ");
}

/** Another file with a `main` is another program, unless it is a Java class that this one uses. */
function isRival(path: string, texts: Map<string, string>): boolean {
  const language = languageOf(path) as Language;
  if (language.name !== "Java") return true;
  const tree = { read: () => undefined, list: () => [path] };
  return ![...texts].some(([user, text]) => language.references(user, text, tree).length > 0);
}

function textOf(tree: Tree, path: string): string {
  return decodeText(tree.read(path) ?? Buffer.alloc(0));
}

function commonFolder(paths: string[]): string {
  let folder = (paths[0] ?? "").replace(/[^/]*$/, "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

function tooLarge(path: string): UserError {
  return new UserError(`${path}: a program's source may have at most ${MAX_SOURCE_MB} MB in ${MAX_FILES} files`);
}
