// The teacher's files of `include`: which of them a language gets, which one is the driver, and the build with them.
import { posix } from "node:path";
import type { BuildAttempt, BuildContext, IncludedFile, Language, Scaffold } from "../language/language.ts";
import { isPartOf, LANGUAGES, languageOf } from "../language/languages.ts";
import { wordsIn } from "../language/outline.ts";
import { isUnder, stemOf } from "../system/paths.ts";
import { asFiles } from "./build-context.ts";
import { buildCombined, haveOneName, type Included, keepOwn } from "./combine.ts";
import { canStart } from "./entry.ts";
import type { RootedSourceSet } from "./neighbours.ts";
import type { SourceSubmission } from "./submission.ts";

/** Kattis's folders under `include/` are named as our languages are, but for this one. */
const KATTIS_CODES: Record<string, string> = { python: "python3" };
const LANGUAGE_FOLDERS = ["default", ...LANGUAGES.map(({ id }) => KATTIS_CODES[id] ?? id)];

export function includedFor({ include, givenHeaders = [], calls }: Scaffold, language: Language): Included {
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
  return {
    files: moved,
    driver: driver && moved[files.indexOf(driver)],
    data: moved.filter(({ name }) => !isPartOf(language, name) && !languageOf(name)),
    givenHeaders: givenHeaders.filter(({ name }) => isPartOf(language, name)),
  };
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

/**
 * A solution without the files that the teacher's replace. What is left is its author's own, and is all that findings,
 * source rules and the search for copies see. The entry always stays.
 */
export function withoutReplaced(submission: SourceSubmission, scaffold: Scaffold): SourceSubmission {
  const { language } = submission;
  const included = includedFor(scaffold, language);
  if (included.files.length === 0) return submission;
  return {
    ...submission,
    source: keepOwn(language, submission.source, included),
    *sourceSets() {
      for (const set of submission.sourceSets()) yield keepOwn(language, set, included);
    },
  };
}

export async function buildWithIncluded(
  language: Language,
  own: RootedSourceSet,
  context: BuildContext,
): Promise<BuildAttempt> {
  const included = includedFor(context.scaffold, language);
  const attempt = await buildCombined(language, own, included, context);
  if (included.data.length === 0 || attempt.files.size === 0) return attempt;
  const dataFiles = included.data.map(({ name, text }): [string, Buffer] => [name, Buffer.from(text)]);
  return { ...attempt, files: new Map([...asFiles(attempt.files), ...dataFiles]) };
}
