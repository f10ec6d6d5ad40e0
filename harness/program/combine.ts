// Puts a solution's own files together with the teacher's. The practice page builds with this code too.
import { posix } from "node:path";
import {
  type DriverContext,
  type IncludedFile,
  type Language,
  type SourceSet,
  succeeded,
} from "../language/language.ts";
import type { RunResult } from "../launch/launch.ts";

/** The teacher's files for one language, by their paths from the folder of a solution's entry. */
export interface Included {
  files: IncludedFile[];
  /** The one of `files` that starts the program, if any does. */
  driver?: IncludedFile;
  /** Those of `files` that are there for the program to read, such as a table. */
  data: IncludedFile[];
  givenHeaders: IncludedFile[];
}

/** What combining needs to know of a language. */
export type CombiningLanguage = Pick<Language, "extensions" | "imports" | "diagnostics" | "fitDriver">;

export interface OwnSourceSet extends SourceSet {
  /** The paths that were taken out of the set, since the teacher's files replace them. */
  replaced?: string[];
}

/** A set without the files that the teacher's replace. The entry always stays. */
export function keepOwn<Own extends OwnSourceSet>(language: CombiningLanguage, set: Own, { files }: Included): Own {
  // Java knows a file by its public class, whatever the file is called.
  const stagedName = (path: string, text: string): string => language.diagnostics?.stagedAs?.(path, text)[0] ?? path;
  // An import tells two files of one name apart by their folders. A linker and a search for headers do not.
  const replaces = ({ name, text }: IncludedFile, path: string, ownText: string): boolean =>
    language.imports ? besideEntry(set, name) === path : haveOneName(stagedName(name, text), stagedName(path, ownText));
  const isOwn = ([path, text]: [string, string]): boolean =>
    path === set.entry || !files.some((file) => replaces(file, path, text));
  const texts = new Map([...set.texts].filter(isOwn));
  const replaced = [...set.texts.keys()].filter((path) => !texts.has(path));
  return { ...set, texts, named: set.named.filter((path) => texts.has(path)), replaced };
}

/** Builds a solution's own files together with the teacher's, starting from the driver if there is one. */
export async function buildCombined<Context extends DriverContext, Attempt extends { outcome: RunResult<Uint8Array> }>(
  language: CombiningLanguage & { build(source: SourceSet, context: Context): Promise<Attempt> },
  own: OwnSourceSet,
  included: Included,
  outerContext: Context,
): Promise<Attempt> {
  const { files, driver } = included;
  const driverName = driver?.name ?? "";
  // A student may keep all their code in a main.c, which is the driver's name too.
  const driverPath = besideEntry(own, haveOneName(driverName, own.entry) ? `driver_${driverName}` : driverName);
  const placed = files
    .map(({ name, text }) => ({ name: name === driverName ? driverPath : besideEntry(own, name), text }))
    .filter(({ name }) => name !== own.entry);
  const context = { ...outerContext, scaffold: { ...outerContext.scaffold, include: placed } };
  const source = addFiles(language, own, [...placed, ...missingHeaders(own, included)]);

  const edits = driver && (language.fitDriver ? await language.fitDriver(source, driverPath, context) : []);
  if (!edits) return language.build(source, context);
  // Where any file can be run, a build checks only the one that it starts from. So the entry is checked by itself.
  const checked = language.imports && (await language.build(source, context));
  if (checked && !succeeded(checked.outcome)) return checked;
  const texts = new Map([[driverPath, ""], ...source.texts, ...edits]);
  const named = [...new Set([driverPath, ...source.named])];
  return language.build({ entry: driverPath, driven: source.entry, texts, named }, context);
}

/** A student need not send back a header that was handed out. */
function missingHeaders(own: SourceSet, { files, givenHeaders }: Included): IncludedFile[] {
  const present = [...own.texts.keys(), ...files.map(({ name }) => name)];
  return givenHeaders
    .filter(({ name }) => !present.some((path) => haveOneName(path, name)))
    .map(({ name, text }) => ({ name: besideEntry(own, name), text }));
}

/** The teacher's files come right after the entry, so they win over any other that defines the same thing. */
function addFiles(
  { extensions }: CombiningLanguage,
  { entry, texts, named, replaced = [] }: OwnSourceSet,
  files: IncludedFile[],
): SourceSet {
  const teachers = files.map(({ name, text }): [string, string] => [name, text]);
  // A program may include the header by the path of its own copy, as in "inc/lista.h".
  const headers = replaced.flatMap((path): [string, string][] => {
    const isHeader = !extensions.includes(posix.extname(path).toLowerCase());
    const header = isHeader && files.find(({ name }) => haveOneName(name, path));
    return header ? [[path, header.text]] : [];
  });
  return {
    entry,
    texts: new Map([[entry, texts.get(entry) ?? ""], ...teachers, ...headers, ...texts]),
    named: [...named, ...files.map(({ name }) => name)],
  };
}

export function haveOneName(a: string, b: string): boolean {
  return posix.basename(a).toLowerCase() === posix.basename(b).toLowerCase();
}

function besideEntry({ entry }: SourceSet, name: string): string {
  return posix.join(posix.dirname(entry), name);
}
