// Old and new copies of a program's helpers, such as `lista.c`, `lista (1).c` and `backup/lista.c`.
import { posix } from "node:path";
import type { Language } from "../language/language.ts";
import { withoutComments, wordsIn } from "../language/outline.ts";
import { groupBy, remember } from "../system/collections.ts";
import { stemOf } from "../system/paths.ts";
import { isInZip, withoutCopyMark } from "./kinds.ts";
import { type FileTree, listedTree, textOf } from "./tree.ts";

/** `other` looks like another version of `used`, which is the one that a build would take. */
export interface VersionPair {
  used: string;
  other: string;
  /** No file was sent as `used`, so the program finds its helper only if `other` stands in. */
  isMissing?: boolean;
}

/** A type, a macro, a function or a variable, where it is declared. */
const DECLARED = /(?<=\b(?:class|struct|interface|enum|record|define)[ \t]{1,20})\w+|\b\w+(?=[ \t]{0,20}[(=])/g;

/**
 * Pairs each of `helpers` with its other versions among `paths`. Two files are versions of each other if most of what
 * the smaller one declares is declared by the other too, or any of it where their names are alike. The likelier of two
 * helpers must come first.
 */
export function findVersions(tree: FileTree, language: Language, helpers: string[], paths: string[]): VersionPair[] {
  const declarations = new Map<string, Set<string>>();
  const declaredIn = (path: string): Set<string> =>
    remember(declarations, path, () => declaredNames(textOf(tree, path), language));

  function isVersion(used: string, other: string): boolean {
    if (posix.extname(used).toLowerCase() !== posix.extname(other).toLowerCase()) return false;
    const [ours, theirs] = [declaredIn(used), declaredIn(other)];
    const fewest = Math.min(ours.size, theirs.size);
    const shared = [...ours].filter((name) => theirs.has(name));
    const isNamedAlike = stemOf(other).startsWith(stemOf(used));
    // A starter file may declare nothing yet, and then only its name can tell.
    const isAlike = isNamedAlike ? fewest === 0 || shared.length > 0 : 2 * shared.length > fewest;
    return isAlike && textOf(tree, used) !== textOf(tree, other);
  }

  const pairs: VersionPair[] = [];
  const unpaired = new Set(paths);
  for (const used of helpers) {
    if (!unpaired.delete(used)) continue;
    for (const other of unpaired) {
      if (!isVersion(used, other)) continue;
      unpaired.delete(other);
      pairs.push({ used, other });
    }
  }
  return pairs;
}

/** The helpers that a program asks for, and that were sent only as `util (1).py` or inside a zip. */
export function findStandIns(tree: FileTree, language: Language, entry: string, parts: string[]): VersionPair[] {
  const askedBy = (path: string): string[] => {
    const text = textOf(tree, path);
    return language.includes?.(text) ?? (language.imports && text.match(language.imports)) ?? [];
  };
  const asked = new Set([entry, ...parts].flatMap(askedBy).flatMap(wordsIn));
  const pairs = parts.flatMap((other) => {
    const name = withoutCopyMark(posix.basename(other));
    const used = posix.join(posix.dirname(entry), name);
    const isDisplaced = name !== posix.basename(other) || (isInZip(other) && !isInZip(entry));
    const isAsked = wordsIn(stemOf(name)).every((word) => asked.has(word));
    return isDisplaced && isAsked && !tree.read(used) ? { used, other, isMissing: true } : [];
  });
  return groupBy(pairs, ({ used }) => used).map((alike) => alike.at(-1) as VersionPair);
}

/** Groups the versions that were saved together: those in one folder, with the same addition to their names. */
export function savedTogether(pairs: VersionPair[]): VersionPair[][] {
  return groupBy(pairs, ({ used, other }) => `${posix.dirname(other)}/${stemOf(other).replace(stemOf(used), "")}`);
}

/** A tree of these paths, in which the `other` of each pair is read in place of its `used`. */
export function withVersions(tree: FileTree, paths: string[], pairs: VersionPair[]): FileTree {
  return listedTree(paths, (path) => tree.read(pairs.find(({ used }) => used === path)?.other ?? path));
}

/** The names that a file declares outside any function or class, but for `main`. */
function declaredNames(text: string, language: Language): Set<string> {
  const outline = language.hasMain ? withoutBodies(withoutComments(text)) : text.replace(/^[ \t#/].*/gm, "");
  return new Set(outline.match(DECLARED)?.filter((name) => name !== "main"));
}

function withoutBodies(code: string): string {
  let depth = 0;
  const pieces = code.replace(/\bnamespace\s+[\w.]+\s*\{/g, "").split(/([{}])/);
  const outside = pieces.filter((piece) => {
    if (piece === "{") depth++;
    if (piece === "}") depth = Math.max(0, depth - 1);
    return depth === 0;
  });
  return outside.join("\n");
}
