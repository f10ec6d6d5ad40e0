import { posix } from "node:path";
import { wordsIn } from "../language/code.ts";
import type { Language, SourceSet, SourceTexts } from "../language/language.ts";
import { isPartOf } from "../language/languages.ts";
import { MB } from "../system/files.ts";
import { isUnder } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import { withoutOtherPrograms } from "./entry.ts";
import { isToolOutput } from "./kinds.ts";
import { type FileTree, MAX_SOURCE_FILES, MAX_SOURCE_MB, textOf } from "./tree.ts";

// Which files a toolchain is offered. One too many does no harm, since the toolchain takes only what it needs.

/** The files that a toolchain is offered. `root` is the folder of the tree that their paths start from. */
export interface Offer extends SourceSet {
  root: string;
}

const LEVELS_ABOVE = 3;
/** A folder past these limits is a home folder or a whole class, and gives only the files that the program names. */
const MAX_NEARBY = { files: 200, entries: 2000 };
/** Names that a program relies on without writing them. */
const IMPLIED = ["include", "includes", "inc", "headers", "lib", "src", "index", "__init__"];

/**
 * The first offer is what lies in and under the program's folder. Each later one adds the files that the program
 * names in one more folder above. `companions` are the other sources of a program that was given as a folder.
 */
export function* offersOf(tree: FileTree, language: Language, entry: string, companions: string[]): Generator<Offer> {
  let root = commonFolder([entry, ...companions]);
  const nearby = withoutOtherPrograms(tree, entry, [...companions, ...findNearbyFiles(tree, language, root)]);
  let offeredCount = 0;
  for (let level = 0; level <= LEVELS_ABOVE; level++) {
    const offer = readOffer(tree, root, findNamedFiles(tree, language, entry, root), nearby);
    const looksAbove = offer.named.some((path) => /\.\.[\\/]|__file__/.test(offer.texts.get(path) ?? ""));
    if (offer.texts.size > offeredCount || looksAbove) yield offer;
    offeredCount = offer.texts.size;
    if (root === posix.dirname(root)) return;
    root = posix.dirname(root);
  }
}

/** The language's files under a folder, down to the depth where they become too many. */
function findNearbyFiles(tree: FileTree, language: Language, root: string): string[] {
  const found: string[] = [];
  let entries = 0;
  for (let folders = [root]; folders.length > 0; ) {
    const layer: string[] = [];
    for (const folder of folders) {
      const inside = tree.list(folder, MAX_NEARBY.entries - entries + 1);
      entries += inside.length;
      if (entries > MAX_NEARBY.entries) return found;
      const relevant = inside.filter((path) => path.endsWith("/") || isPartOf(language, path));
      layer.push(...relevant.filter((path) => !isToolOutput(posix.relative(root, path))));
    }
    const files = layer.filter((path) => !path.endsWith("/"));
    if (found.length + files.length > MAX_NEARBY.files) return found;
    found.push(...files);
    folders = layer.filter((path) => path.endsWith("/"));
  }
  return found;
}

/** The entry, the files whose names occur in it, and so on. Another folder is searched only if its name occurs too. */
function findNamedFiles(tree: FileTree, language: Language, entry: string, root: string): string[] {
  const named = [entry];
  const words = new Set(IMPLIED);
  const included = new Set<string>();
  const unseen = new Set<string>();
  for (let folder = entry; folder !== root; ) {
    folder = posix.dirname(folder);
    for (const path of tree.list(folder)) if (!isUnder(entry, path) && path !== entry) unseen.add(path);
  }
  const isNamed = (path: string): boolean => {
    const { name, base } = posix.parse(path);
    if (included.has(base.toLowerCase())) return true;
    return (path.endsWith("/") || isPartOf(language, path)) && wordsIn(name).every((word) => words.has(word));
  };
  for (const file of named) {
    const text = textOf(tree, file);
    for (const word of wordsIn(text)) words.add(word);
    for (const name of language.includes?.(text) ?? []) included.add(name.toLowerCase());
    for (const path of unseen) {
      if (named.length === MAX_NEARBY.files) return named;
      if (!isNamed(path)) continue;
      unseen.delete(path);
      if (!path.endsWith("/")) named.push(path);
      else for (const inner of tree.list(path)) unseen.add(inner);
    }
  }
  return named;
}

/** Reads the files, the named ones first, as far as they fit the limits of a source. */
function readOffer(tree: FileTree, root: string, named: string[], nearby: string[]): Offer {
  const nameInOffer = (path: string): string => {
    const inside = posix.relative(root, path);
    return path === named[0] ? inside.replace(/\.\w+$/, (extension) => extension.toLowerCase()) : inside;
  };
  const texts: SourceTexts = new Map();
  let room = MAX_SOURCE_MB * MB;
  for (const path of [...new Set([...named, ...nearby])].slice(0, MAX_SOURCE_FILES)) {
    const bytes = tree.read(path);
    if (!bytes || bytes.length > room || texts.has(nameInOffer(path))) continue;
    if (!named.includes(path) && !canBeWritten(path)) continue;
    room -= bytes.length;
    texts.set(nameInOffer(path), decodeText(bytes));
  }
  return {
    root,
    entry: nameInOffer(named[0] ?? ""),
    texts,
    named: named.map(nameInOffer).filter((path) => texts.has(path)),
  };
}

/** A zip may hold a name that is too long for a disk. */
function canBeWritten(path: string): boolean {
  return path.split("/").every((name) => Buffer.byteLength(name) <= 255);
}

function commonFolder(paths: string[]): string {
  let folder = posix.dirname(paths[0] ?? "");
  while (!paths.every((path) => isUnder(path, folder))) folder = posix.dirname(folder);
  return folder;
}
