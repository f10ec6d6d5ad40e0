// The teacher's files of `include`: which of them a language gets, which one is the driver, and the build with them.
import { posix } from "node:path";
import { wordsIn } from "../language/code.ts";
import {
  type BuildAttempt,
  type BuildContext,
  type IncludedFile,
  type Language,
  type Scaffold,
  type SourceSet,
  succeeded,
} from "../language/language.ts";
import { isPartOf, LANGUAGES, languageOf } from "../language/languages.ts";
import { isUnder, stemOf } from "../system/paths.ts";
import { asFiles } from "./build-context.ts";
import { canStart } from "./entry.ts";
import type { RootedSourceSet } from "./neighbours.ts";
import type { SourceSubmission } from "./submission.ts";

/** Kattis's folders under `include/` are named as our languages are, but for this one. */
const KATTIS_CODES: Record<string, string> = { python: "python3" };
const LANGUAGE_FOLDERS = ["default", ...LANGUAGES.map(({ id }) => KATTIS_CODES[id] ?? id)];

/** The teacher's files for one language, by their paths from the folder of a solution's entry. */
interface Included {
  files: IncludedFile[];
  /** The one of `files` that starts the program, if any does. */
  driver?: IncludedFile;
}

function includedFor({ include, calls }: Scaffold, language: Language): Included {
  const isForOthersOnly = ({ name }: IncludedFile): boolean =>
    !isPartOf(language, name) && LANGUAGES.some((other) => isPartOf(other, name));
  const files = fromLanguageFolder(include, language).filter((file) => !isForOthersOnly(file));
  const sources = calls ? [] : files.filter(({ name }) => language.extensions.includes(posix.extname(name)));
  const driver = findDriver(sources);
  // A driver finds the solution and its own helpers beside itself, wherever the teacher keeps it.
  const folder = posix.dirname(driver?.name ?? "");
  const moved = files.map(({ name, text }) => ({
    name: isUnder(name, folder) ? posix.relative(folder, name) : name,
    text,
  }));
  return { files: moved, driver: driver && moved[files.indexOf(driver)] };
}

/** A helper may have a `main` to test itself, so a file that the others name is the last to be taken. */
function findDriver(sources: IncludedFile[]): IncludedFile | undefined {
  const starters = sources.filter(({ name, text }) => canStart(name, text));
  const isUnnamed = (file: IncludedFile): boolean =>
    sources.every((other) => other === file || !wordsIn(other.text).includes(stemOf(file.name).toLowerCase()));
  return sources.find(({ name }) => isCalledMain(name)) ?? starters.find(isUnnamed) ?? starters[0];
}

/** Where files are laid out as on Kattis, a language gets those of `include/<language>/`, or else `include/default/`. */
function fromLanguageFolder(include: IncludedFile[], { id }: Language): IncludedFile[] {
  const inFolder = (code: string): IncludedFile[] =>
    include
      .filter(({ name }) => isUnder(name, `include/${code}`))
      .map(({ name, text }) => ({ name: posix.relative(`include/${code}`, name), text }));
  const codes = [KATTIS_CODES[id] ?? id, "default"];
  if (![...codes, ...LANGUAGE_FOLDERS].some((code) => inFolder(code).length > 0)) return include;
  const forAll = include.filter(({ name }) => !/^include\/[^/]+\//.test(name));
  return [...(codes.map(inFolder).find((files) => files.length > 0) ?? []), ...forAll];
}

function isCalledMain(path: string): boolean {
  return /^_*main_*$/i.test(stemOf(path));
}

/** What choosing a program needs to know of a scaffold, for a source in one language. */
export interface ScaffoldView {
  /** The teacher's driver starts the program, so a solution needs no `main`. */
  isDriven: boolean;
  /** Whether the teacher's driver names this file, as it names `lista.c` by including `lista.h`. */
  isAskedFor(path: string): boolean;
  /** The teacher's file of the same name, if there is one. */
  replacementFor(path: string): IncludedFile | undefined;
}

export function viewScaffold(scaffold: Scaffold, language: Language): ScaffoldView {
  const { files, driver } = includedFor(scaffold, language);
  const words = new Set(wordsIn(driver?.text ?? ""));
  return {
    isDriven: driver !== undefined,
    isAskedFor: (path) => !isCalledMain(path) && words.has(stemOf(path).toLowerCase()),
    replacementFor: (path) => files.find(({ name }) => haveOneName(name, path)),
  };
}

function haveOneName(a: string, b: string): boolean {
  return posix.basename(a).toLowerCase() === posix.basename(b).toLowerCase();
}

/**
 * A solution without the files that the teacher's replace. What is left is its author's own, and is all that findings,
 * source rules and the search for copies see. The entry always stays.
 */
export function withoutReplaced(submission: SourceSubmission, scaffold: Scaffold): SourceSubmission {
  const { language } = submission;
  const { files } = includedFor(scaffold, language);
  if (files.length === 0) return submission;
  // Java knows a file by its public class, whatever the file is called.
  const stagedName = (path: string, text: string): string => language.diagnostics?.stagedAs?.(path, text)[0] ?? path;

  function keepOwn(set: RootedSourceSet): RootedSourceSet {
    // An import tells two files of one name apart by their folders. A linker and a search for headers do not.
    const replaces = ({ name, text }: IncludedFile, path: string, ownText: string): boolean =>
      language.imports
        ? besideEntry(set, name) === path
        : haveOneName(stagedName(name, text), stagedName(path, ownText));
    const isOwn = ([path, text]: [string, string]): boolean =>
      path === set.entry || !files.some((file) => replaces(file, path, text));
    const texts = new Map([...set.texts].filter(isOwn));
    const replaced = [...set.texts.keys()].filter((path) => !texts.has(path));
    return { ...set, texts, named: set.named.filter((path) => texts.has(path)), replaced };
  }

  return {
    ...submission,
    source: keepOwn(submission.source),
    *sourceSets() {
      for (const set of submission.sourceSets()) yield keepOwn(set);
    },
  };
}

/** Builds a solution's own files together with the teacher's, starting from the driver if there is one. */
export async function buildWithIncluded(
  language: Language,
  own: RootedSourceSet,
  outerContext: BuildContext,
): Promise<BuildAttempt> {
  const { files, driver } = includedFor(outerContext.scaffold, language);
  const driverName = driver?.name ?? "";
  // A student may keep all their code in a main.c, which is the driver's name too.
  const driverPath = besideEntry(own, haveOneName(driverName, own.entry) ? `driver_${driverName}` : driverName);
  const placed = files
    .map((file) => ({ ...file, name: file === driver ? driverPath : besideEntry(own, file.name) }))
    .filter(({ name }) => name !== own.entry);
  const context = { ...outerContext, scaffold: { ...outerContext.scaffold, include: placed } };
  const source = addFiles(own, [...placed, ...missingHeaders(outerContext.scaffold, language, own, files)]);

  const edits = driver && (language.fitDriver ? await language.fitDriver(source, driverPath, context) : []);
  const attempt = edits
    ? await buildFromDriver(language, source, driverPath, edits, context)
    : await language.build(source, context);

  // The teacher's other files, such as a table, are there for the program to read.
  const data = files.filter(({ name }) => !isPartOf(language, name) && !languageOf(name));
  if (data.length === 0 || attempt.files.size === 0) return attempt;
  const dataFiles = data.map(({ name, text }): [string, Buffer] => [name, Buffer.from(text)]);
  return { ...attempt, files: new Map([...asFiles(attempt.files), ...dataFiles]) };
}

/** A student need not send back a header that was handed out. */
function missingHeaders(
  { givenHeaders = [] }: Scaffold,
  language: Language,
  own: SourceSet,
  included: IncludedFile[],
): IncludedFile[] {
  const present = [...own.texts.keys(), ...included.map(({ name }) => name)];
  return givenHeaders
    .filter(({ name }) => isPartOf(language, name) && !present.some((path) => haveOneName(path, name)))
    .map(({ name, text }) => ({ name: besideEntry(own, name), text }));
}

/** The teacher's files come right after the entry, so they win over any other that defines the same thing. */
function addFiles({ entry, texts, named, replaced = [] }: RootedSourceSet, files: IncludedFile[]): SourceSet {
  const teachers = files.map(({ name, text }): [string, string] => [name, text]);
  // A program may include the header by the path of its own copy, as in "inc/lista.h".
  const headers = replaced.flatMap((path): [string, string][] => {
    const header = languageOf(path) ? undefined : files.find(({ name }) => haveOneName(name, path));
    return header ? [[path, header.text]] : [];
  });
  return {
    entry,
    texts: new Map([[entry, texts.get(entry) ?? ""], ...teachers, ...headers, ...texts]),
    named: [...named, ...files.map(({ name }) => name)],
  };
}

async function buildFromDriver(
  language: Language,
  source: SourceSet,
  driver: string,
  edits: [path: string, text: string][],
  context: BuildContext,
): Promise<BuildAttempt> {
  // Where any file can be run, a build checks only the one that it starts from. So the entry is checked by itself.
  const checked = language.imports && (await language.build(source, context));
  if (checked && !succeeded(checked.outcome)) return checked;
  const texts = new Map([[driver, ""], ...source.texts, ...edits]);
  const named = [...new Set([driver, ...source.named])];
  return language.build({ entry: driver, driven: source.entry, texts, named }, context);
}

function besideEntry({ entry }: SourceSet, name: string): string {
  return posix.join(posix.dirname(entry), name);
}
