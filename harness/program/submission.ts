import { readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import type { Language } from "../language/language.ts";
import { knownExtensions, languageUnder } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { Refusal } from "../message/message.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, isFolder } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";
import { type CommandSubmission, openExecutable } from "./command.ts";
import { type DataFiles, readData } from "./data.ts";
import { companionsOf, entryCandidates, sourcesAmong } from "./entry.ts";
import { type Offer, offersOf } from "./neighbours.ts";
import { DISK, type FileTree, fileTreeOf, MAX_SOURCE_MB } from "./tree.ts";

/** A program as it is handed in, before any build. */
export type Submission = SourceSubmission | CommandSubmission;

export interface SourceSubmission {
  kind: "source";
  label: string;
  /** Where its entry file lies. */
  path: string;
  language: Language;
  /** The first of the offers. */
  source: Offer;
  /** The files to build from, ever more of them. */
  offers(): Iterable<Offer>;
  /** Only a program that is given as a folder has any. */
  data?: DataFiles;
}

/** A source file, a folder of sources or an executable. The rules may add languages, and steer a folder's choice. */
export function openProgram(path: string, rules: LanguageSettings = {}): Submission {
  const absolute = toPosix(resolve(path));
  if (isFolder(path)) return openFolder(path, absolute, rules);
  if (!isFile(path)) throw new Refusal({ code: "no-such-program", path });
  if (languageUnder(rules, path)) return fromTree(path, DISK, absolute, [], rules);
  return openExecutable(path, rules);
}

/** A problem's own program may be in any language, the teacher's own included. */
export function openProblemProgram(path: string, { languages }: LanguageSettings = {}): Submission {
  return openProgram(path, { languages });
}

/** `sources` are those of the whole folder, when the program is given as one. */
export function fromTree(
  label: string,
  tree: FileTree,
  entry: string,
  sources: string[] = [],
  rules: LanguageSettings = {},
): SourceSubmission {
  const language = languageUnder(rules, entry) as Language;
  const kin = sources.filter((path) => languageUnder(rules, path) === language);
  const companions = companionsOf(tree, entry, kin);
  const unread = [entry, ...companions].find((path) => !tree.read(path));
  if (unread) throw new UserError(`${unread} cannot be read, or is larger than a source may be (${MAX_SOURCE_MB} MB)`);
  const offers = (): Iterable<Offer> => offersOf(tree, language, entry, companions);
  const [source] = offers();
  return { kind: "source", label, path: entry, language, source: source as Offer, offers };
}

export function fromText(name: string, text: string): SourceSubmission {
  return fromTree(name, fileTreeOf(new Map([[name, Buffer.from(text)]])), name);
}

/** The files that a build or a run may read. */
export function pathsOf(submission: Submission): string[] {
  if (submission.kind === "command") return submission.paths;
  const offered = [...submission.offers()].flatMap(({ root, texts }) =>
    [...texts.keys()].map((path) => posix.join(root, path)),
  );
  return [...new Set([submission.path, ...offered])];
}

/** The entry, and the files that it names. */
export function namedPathsOf(submission: SourceSubmission): string[] {
  return [...submission.offers()].flatMap(({ root, named }) => named.map((path) => posix.join(root, path)));
}

/** Changes with any file that a build could take. It needs no build. */
export function fingerprintOf(submission: Submission): string {
  if (submission.kind === "source") {
    const widest = [...submission.offers()].reduce((most, next) => (next.texts.size > most.texts.size ? next : most));
    const { data } = submission;
    const placed = data
      ? [...readData(data)].flatMap(([path, bytes]) => [posix.relative(data.folder, path), bytes])
      : [];
    return hashOf(widest.entry, ...[...widest.texts].flat(), ...placed);
  }
  const files = submission.paths.flatMap((path) =>
    isFolder(path) ? filesUnder(path).map((name) => join(path, name)) : path,
  );
  return hashOf(...submission.command, ...files.map((path) => hashOf(readFileSync(path))));
}

function openFolder(label: string, folder: string, rules: LanguageSettings): Submission {
  const inFolder: FileTree = { ...DISK, read: (path) => DISK.read(posix.join(folder, path)) };
  const inside = filesUnder(folder);
  const sources = sourcesAmong(inFolder, inside, rules).map((path) => posix.join(folder, path));
  const candidates = entryCandidates(DISK, sources);
  const mains = candidates.filter((path) => /\/main\.\w+$/i.test(path));
  const [entry, rival] = mains.length === 1 ? mains : candidates;
  if (!entry) throw new Refusal({ code: "holds-no-source", path: label, extensions: knownExtensions(rules) });
  const paths = inside.filter((path) => !languageUnder(rules, path)).map((path) => posix.join(folder, path));
  if (!rival) return { ...fromTree(label, DISK, entry, sources, rules), data: { tree: DISK, folder, paths } };
  const names = candidates.slice(0, 5).map((path) => join(label, posix.relative(folder, path)));
  throw new Refusal({ code: "holds-several", path: label, names });
}
