// Which of the files around a program's entry, its main file, are given to its toolchain.
//
// We cannot tell exactly which files a program needs, but its toolchain can. So the toolchain gets a generous set, and
// takes what it needs. There are two kinds of file in a set:
// - named files: those that the entry mentions, as in `#include "lista.h"`, or that such a file mentions in turn;
// - nearby files: all the others of the language in and under the program's folder, since C links files by no name.
import { posix } from "node:path";
import type { Language, SourceTexts } from "../language/language.ts";
import { isPartOf } from "../language/languages.ts";
import { wordsIn } from "../language/outline.ts";
import { MB } from "../system/files.ts";
import { isUnder } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import type { OwnSourceSet } from "./combine.ts";
import { withoutOtherPrograms } from "./entry.ts";
import { isCompiled, isToolOutput } from "./kinds.ts";
import { type FileTree, MAX_SOURCE_FILES, MAX_SOURCE_MB, textOf } from "./tree.ts";

export interface RootedSourceSet extends OwnSourceSet {
  /** The folder of the tree that the set's paths start from. */
  root: string;
}

const LEVELS_ABOVE = 3;
/** The search for nearby files stops before the depth that passes these limits, as in a home folder or a whole class. */
const MAX_NEARBY = { files: 200, listed: 2000 };
const MAX_NAMED_FILES = 200;
/** Folders and files that a program relies on without writing their names. */
const IMPLIED_NAMES = ["include", "includes", "inc", "headers", "lib", "src", "index", "__init__"];
/** Text by which a program reaches into the folder above: `../`, or a path made from Python's `__file__`. */
const REACHES_ABOVE = /\.\.[\\/]|__file__/;

/**
 * Ever larger sets of files to build from. The first is what lies in and under the program's folder. Each later one
 * adds the named files of one more folder above. `companions` are the other sources of a program given as a folder,
 * which are offered whatever the limits on nearby files.
 */
export function* sourceSetsOf(
  tree: FileTree,
  language: Language,
  entry: string,
  companions: string[],
): Generator<RootedSourceSet> {
  let root = commonFolder([entry, ...companions]);
  const nearby = withoutOtherPrograms(tree, entry, [...companions, ...findNearbyFiles(tree, language, root)]);
  let previousSize = 0;
  for (let level = 0; level <= LEVELS_ABOVE; level++) {
    const named = findNamedFiles(tree, language, entry, root);
    const set = readSourceSet(tree, root, likeliestFirst(entry, named), likeliestFirst(entry, nearby));
    // A program that reaches above its folder needs the higher root even with no new file, so that `../x` stays inside it.
    const reachesAbove = set.named.some((path) => REACHES_ABOVE.test(set.texts.get(path) ?? ""));
    if (set.texts.size > previousSize || reachesAbove) yield set;
    previousSize = set.texts.size;
    if (root === posix.dirname(root)) return;
    root = posix.dirname(root);
  }
}

/**
 * Of two files that define the same thing, a toolchain takes the first. So the entry leads, then come the files that
 * lie closest to it, and among those the shortest names: `lista.c` is before `lista (1).c` and `backup/lista.c`.
 */
export function likeliestFirst(entry: string, paths: string[]): string[] {
  const distance = (path: string): number =>
    path === entry ? 0 : posix.relative(posix.dirname(entry), path).split("/").length;
  const ranked = paths.map((path) => ({ path, distance: distance(path) }));
  return ranked.sort((a, b) => a.distance - b.distance || a.path.length - b.path.length).map(({ path }) => path);
}

/** The language's files under a folder, taken one depth at a time, until a depth would pass the limits. */
function findNearbyFiles(tree: FileTree, language: Language, root: string): string[] {
  const found: string[] = [];
  let listed = 0;
  let folders = [root];
  while (folders.length > 0) {
    const atThisDepth: string[] = [];
    for (const folder of folders) {
      const inside = tree.list(folder, MAX_NEARBY.listed - listed + 1);
      listed += inside.length;
      if (listed > MAX_NEARBY.listed) return found;
      const relevant = inside.filter((path) => isFolderPath(path) || isPartOf(language, path));
      atThisDepth.push(...relevant.filter((path) => !isToolOutput(posix.relative(root, path))));
    }
    const files = atThisDepth.filter((path) => !isFolderPath(path));
    if (found.length + files.length > MAX_NEARBY.files) return found;
    found.push(...files);
    folders = atThisDepth.filter(isFolderPath);
  }
  return found;
}

/** The entry, and each file or folder whose name's words all occur in the files found so far. */
function findNamedFiles(tree: FileTree, language: Language, entry: string, root: string): string[] {
  const named = [entry];
  const wordsSeen = new Set(IMPLIED_NAMES);
  const includeTargets = new Set<string>();
  const notYetNamed = new Set(listBetween(tree, entry, root));

  function isNamed(path: string): boolean {
    const { name, base } = posix.parse(path);
    // Beside a source with `#include <queue>` may lie the executable of a queue.cpp.
    if (includeTargets.has(base.toLowerCase())) return !isCompiled(tree.read(path) ?? Buffer.alloc(0));
    return (isFolderPath(path) || isPartOf(language, path)) && wordsIn(name).every((word) => wordsSeen.has(word));
  }

  // Both loops also visit what is added while they run.
  for (const file of named) {
    const text = textOf(tree, file);
    for (const word of wordsIn(text)) wordsSeen.add(word);
    for (const name of language.includes?.(text) ?? []) includeTargets.add(name.toLowerCase());
    for (const path of notYetNamed) {
      if (named.length === MAX_NAMED_FILES) return named;
      if (!isNamed(path)) continue;
      notYetNamed.delete(path);
      if (isFolderPath(path)) for (const inner of tree.list(path)) notYetNamed.add(inner);
      else named.push(path);
    }
  }
  return named;
}

/** What lies in the entry's folder and in each one above it, up to `root`, apart from the entry and those folders. */
function listBetween(tree: FileTree, entry: string, root: string): string[] {
  const paths: string[] = [];
  let folder = entry;
  while (folder !== root) {
    folder = posix.dirname(folder);
    for (const path of tree.list(folder)) if (path !== entry && !isUnder(entry, path)) paths.push(path);
  }
  return paths;
}

/** Reads the files, the named ones first, as far as they fit the limits of a source. `named` starts with the entry. */
function readSourceSet(tree: FileTree, root: string, named: string[], nearby: string[]): RootedSourceSet {
  const [entry = ""] = named;
  const pathInSet = (path: string): string => {
    const relative = posix.relative(root, path);
    // Tools know an entry by its extension, and some do not know `.PY`.
    return path === entry ? relative.replace(/\.\w+$/, (extension) => extension.toLowerCase()) : relative;
  };
  const texts: SourceTexts = new Map();
  let bytesLeft = MAX_SOURCE_MB * MB;
  for (const path of [...new Set([...named, ...nearby])].slice(0, MAX_SOURCE_FILES)) {
    const bytes = tree.read(path);
    if (!bytes || bytes.length > bytesLeft || texts.has(pathInSet(path))) continue;
    // A stray file that cannot be written must not fail the build. One that the program needs may as well.
    if (!named.includes(path) && !fitsNameLimit(path)) continue;
    bytesLeft -= bytes.length;
    texts.set(pathInSet(path), decodeText(bytes));
  }
  return { root, entry: pathInSet(entry), texts, named: named.map(pathInSet).filter((path) => texts.has(path)) };
}

/** A tree lists a folder with a slash after its name. */
function isFolderPath(path: string): boolean {
  return path.endsWith("/");
}

/** A zip may hold a name that is too long for a disk. */
function fitsNameLimit(path: string): boolean {
  return path.split("/").every((name) => Buffer.byteLength(name) <= 255);
}

function commonFolder(paths: string[]): string {
  let folder = posix.dirname(paths[0] ?? "");
  while (!paths.every((path) => isUnder(path, folder))) folder = posix.dirname(folder);
  return folder;
}
