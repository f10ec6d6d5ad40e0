import { posix } from "node:path";
import type { Language, SourceSet } from "../language/language.ts";
import { isPartOf, languageOf, languageUnder } from "../language/languages.ts";
import { definitionsIn, wordsIn } from "../language/outline.ts";
import { isAllowed, type LanguageSettings } from "../language/settings.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isUnder, stemOf } from "../system/paths.ts";
import { isToolOutput, withoutCopyMark } from "./kinds.ts";
import { type FileTree, MAX_SOURCE_FILES, textOf } from "./tree.ts";

// Which file of a folder starts the program. A wrong guess here would be a zero, so doubt gives several candidates.

/** The paths that may be, or be part of, a program. Those in a language that is not allowed count only as a last resort. */
export function findSources(tree: FileTree, paths: string[], languageSettings: LanguageSettings = {}): string[] {
  const sources = paths.filter((path) => languageUnder(languageSettings, path) && !isToolOutput(path));
  if (sources.length > MAX_SOURCE_FILES) throw new UserError(`there are more than ${MAX_SOURCE_FILES} source files`);
  const isUnitTest = (path: string): boolean =>
    isNamedAsTest(path) && Boolean(languageOf(path)?.unitTest?.test(textOf(tree, path)));
  const own = sources.filter((path) => !isUnitTest(path));
  const allowed = own.filter((path) => isAllowed(languageUnder(languageSettings, path) as Language, languageSettings));
  return allowed.length > 0 ? allowed : own;
}

export interface RankedEntries {
  /** The sources that have a `main`, or that no other source imports. If there is none such, all the sources. */
  contenders: string[];
  /** The other sources that would do something if they were run. */
  possible: string[];
}

/**
 * The sources that could each be the entry. Copies of one file count once. A file is read by the habits of its
 * extension's built-in language, even where a teacher builds that extension in another way.
 */
export function rankEntries(tree: FileTree, sources: string[]): RankedEntries {
  const texts = new Map(sources.map((path) => [path, textOf(tree, path)]));
  const textAt = (path: string): string => texts.get(path) ?? "";
  const written = sources.filter((path) => textAt(path).trim());
  // teste.py may be the program and import its helpers, or may only try the real program out.
  const importers = written.filter((path) => !isNamedAsTest(path));
  const imported = new Set(importers.flatMap((path) => importedBy(path, textAt(path), written)));
  const roots = written.filter((path) => languageOf(path)?.hasMain?.(textAt(path)) ?? !imported.has(path));
  const contenders = [roots, written, sources].find((paths) => paths.length > 0) ?? [];
  const others = written.filter((path) => !contenders.includes(path));
  const runnable = others.filter((path) => languageOf(path)?.mayStart?.test(textAt(path)));
  const firstWithText = new Map<string, string>();
  const isFirstCopy = (path: string): boolean => remember(firstWithText, textAt(path), () => path) === path;
  return { contenders: contenders.filter(isFirstCopy), possible: runnable.filter(isFirstCopy) };
}

/** The sources that define the most of the functions that a function exercise calls, if any defines one. */
export function findDefiners(tree: FileTree, sources: string[], called: Set<string> | undefined): string[] {
  if (!called) return [];
  const counts = sources.map((path) => {
    const defined = definitionsIn(textOf(tree, path)).filter(({ name, isNested }) => !isNested && called.has(name));
    return new Set(defined.map(({ name }) => name)).size;
  });
  const most = Math.max(1, ...counts);
  return sources.filter((_, index) => counts[index] === most);
}

/** Every source that could be the entry, the likeliest first. */
export function findRunnable(tree: FileTree, sources: string[]): string[] {
  const { contenders, possible } = rankEntries(tree, sources);
  return [...contenders, ...possible];
}

/** Whether a source would do something if it were run. Nothing is known of a language of the teacher's own. */
export function canStart(path: string, text: string): boolean | undefined {
  const language = languageOf(path);
  return language?.hasMain?.(text) ?? language?.mayStart?.test(text);
}

/** The paths without those in the folder of another program, such as an older version or another student's. */
export function withoutOtherPrograms(tree: FileTree, entry: string, paths: string[]): string[] {
  const language = languageOf(entry);
  const mains = paths.filter((path) => languageOf(path) === language && language?.hasMain?.(textOf(tree, path)));
  // A file belongs to the nearest folder around it that holds a `main`.
  const homes = new Set([entry, ...mains].map(posix.dirname));
  const homeOf = (path: string): string | undefined => {
    const folder = posix.dirname(path);
    if (homes.has(folder)) return folder;
    return folder === path ? undefined : homeOf(folder);
  };
  return paths.filter((path) => (homeOf(path) ?? homeOf(entry)) === homeOf(entry));
}

/** The files that are no part of the entry's program: those that it does not import, or in C and Java those with a `main`. */
export function findUnrelated({ entry, texts }: Pick<SourceSet, "entry" | "texts">): string[] {
  const language = languageOf(entry);
  const paths = [...texts.keys()];
  if (!language?.imports) return paths.filter((path) => path !== entry && language?.hasMain?.(texts.get(path) ?? ""));
  const reached = new Set([entry]);
  // The loop also visits the files that it adds.
  for (const path of reached) for (const other of importedBy(path, texts.get(path) ?? "", paths)) reached.add(other);
  return paths.filter((path) => !reached.has(path));
}

/** The sources whose name, or whose package's, is in one of the importer's import statements. */
function importedBy(importer: string, text: string, sources: string[]): string[] {
  const language = languageOf(importer);
  if (!language?.imports) return [];
  const words = new Set(text.match(language.imports)?.flatMap(wordsIn));
  const isNamed = (path: string): boolean => wordsIn(stemOf(withoutCopyMark(path))).every((word) => words.has(word));
  const isInNamedPackage = (folder: string): boolean => !isUnder(importer, folder) && isNamed(folder);
  return sources.filter(
    (path) => path !== importer && isPartOf(language, path) && (isNamed(path) || isInNamedPackage(posix.dirname(path))),
  );
}

function isNamedAsTest(path: string): boolean {
  return /test/i.test(posix.basename(path));
}
