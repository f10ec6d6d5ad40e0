import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Language } from "../language/language.ts";
import { languageUnder } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFolder } from "../system/files.ts";
import type { CommandSubmission } from "./command.ts";
import { type DataFiles, readData, withData } from "./data.ts";
import { withoutOtherPrograms } from "./entry.ts";
import { findLibraries, type Libraries } from "./libraries.ts";
import { type RootedSourceSet, sourceSetsOf } from "./neighbours.ts";
import { type FileTree, fileTreeOf, MAX_SOURCE_MB } from "./tree.ts";

/** A program as it is handed in, before any build. */
export type Submission = SourceSubmission | CommandSubmission;

export interface SourceSubmission {
  kind: "source";
  label: string;
  /** The entry's path: absolute on the disk, and relative in an upload. */
  path: string;
  language: Language;
  /** The smallest set of files to build from. */
  source: RootedSourceSet;
  /** `source`, and then ever larger sets, for a toolchain that misses a file. */
  sourceSets(): Iterable<RootedSourceSet>;
  /** Only a program that is given as a folder has data files. */
  data?: DataFiles;
  libraries?: Libraries;
}

/** `companions` are the folder's other sources in the entry's language, when a program is given as a folder. */
export function fromTree(
  label: string,
  tree: FileTree,
  entry: string,
  companions: string[] = [],
  languageSettings: LanguageSettings = {},
): SourceSubmission {
  const language = languageUnder(languageSettings, entry) as Language;
  const own = withoutOtherPrograms(tree, entry, companions);
  const unread = [entry, ...own].find((path) => !tree.read(path));
  if (unread) throw new UserError(`${unread} cannot be read, or is larger than a source may be (${MAX_SOURCE_MB} MB)`);
  const sourceSets = (): Iterable<RootedSourceSet> => sourceSetsOf(tree, language, entry, own);
  const [smallest] = sourceSets();
  const source = smallest as RootedSourceSet;
  const { environment } = languageSettings;
  const libraries = environment && findLibraries(language, entry, source, environment);
  return { kind: "source", label, path: entry, language, source, sourceSets, libraries };
}

export function fromText(name: string, text: string): SourceSubmission {
  return fromTree(name, fileTreeOf(new Map([[name, Buffer.from(text)]])), name);
}

/** The files that a build or a run may read. */
export function pathsOf(submission: Submission): string[] {
  if (submission.kind === "command") return submission.paths;
  const paths = [...submission.sourceSets()].flatMap(({ root, texts }) =>
    [...texts.keys()].map((path) => posix.join(root, path)),
  );
  return [...new Set([submission.path, ...paths])];
}

/** The entry, and the files that it names. */
export function namedPathsOf(submission: SourceSubmission): string[] {
  return [...submission.sourceSets()].flatMap(({ root, named }) => named.map((path) => posix.join(root, path)));
}

/**
 * The folders that a program may expect to start in. A terminal starts it in the entry's folder, and an IDE in the
 * project's, which may be any folder above that one. `buildRoot` is the folder that its sources' paths start from.
 */
export function startFolders({ path, data }: SourceSubmission, buildRoot: string): string[] {
  const folders = [posix.dirname(path), buildRoot];
  for (let folder = posix.dirname(path); data && folder !== data.folder; ) {
    folder = posix.dirname(folder);
    folders.push(folder);
  }
  return folders;
}

/** A hash that changes with any file that a build or a run could take. Making it needs no build. */
export function fingerprintOf(submission: Submission): string {
  if (submission.kind === "source") {
    const widest = [...submission.sourceSets()].reduce((most, next) =>
      next.texts.size > most.texts.size ? next : most,
    );
    const data = submission.data ? readData(submission.data) : new Map();
    const placed = withData(new Map(), data, startFolders(submission, widest.root));
    return hashOf(widest.entry, ...[...widest.texts].flat(), ...[...placed].flat());
  }
  const files = submission.paths.flatMap((path) =>
    isFolder(path) ? filesUnder(path).map((name) => join(path, name)) : path,
  );
  return hashOf(...submission.command, ...files.map((path) => hashOf(readFileSync(path))));
}
