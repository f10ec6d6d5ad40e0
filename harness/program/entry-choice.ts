// Which of a folder's sources is judged first as the entry, and which others are worth a try.
import { posix } from "node:path";
import { type Language, NO_SCAFFOLD } from "../language/language.ts";
import { languageOf, languageUnder } from "../language/languages.ts";
import { hashOf } from "../system/cache.ts";
import { groupBy, onlyOne } from "../system/collections.ts";
import { isJunk } from "../system/files.ts";
import type { ChoiceOptions, ProgramFolder } from "./choice.ts";
import { canStart, findDefiners, rankEntries } from "./entry.ts";
import { type ScaffoldView, viewScaffold } from "./include.ts";
import { isInZip } from "./kinds.ts";
import { likeliestFirst } from "./neighbours.ts";
import { type FileTree, textOf } from "./tree.ts";
import { findVersions } from "./versions.ts";

interface EntryChoice {
  /** Undefined if nothing tells the contenders apart. */
  chosen?: string;
  /** The most likely entries, which their contents do not tell apart. */
  contenders: string[];
  /** The entries to try if the chosen one lacks full marks. */
  others: string[];
}

export function chooseEntry(folder: ProgramFolder, shortlist: string[], options: ChoiceOptions): EntryChoice {
  const { tree } = folder;
  const { languageSettings = {}, scaffold = NO_SCAFFOLD } = options;
  const viewFor = (path: string): ScaffoldView =>
    viewScaffold(scaffold, languageUnder(languageSettings, path) as Language);
  const notReplaced = shortlist.filter((path) => !viewFor(path).replacementFor(path));
  const sources = notReplaced.length > 0 ? notReplaced : shortlist;

  const starters = rankEntries(tree, sources);
  const definers = findDefiners(tree, sources, options.called);
  const contenders = definers.length > 0 ? rankEntries(tree, definers).contenders : starters.contenders;
  // Under a driver any source may be the solution, so a guess is safe: the others are tried if it fails.
  const driven = likeliestFirst("", sources).filter((path) => viewFor(path).isDriven);
  const driversChoice = driven.find((path) => viewFor(path).isAskedFor(path));
  const chosen =
    driversChoice ??
    pickEntry(folder, sources, contenders) ??
    pickEntry(folder, sources, starters.contenders) ??
    driven[0];
  if (chosen === undefined) return { contenders, others: [] };

  const others = new Set([
    ...contenders,
    ...definers,
    ...starters.contenders,
    ...(options.alternatives ?? starters.possible),
    ...findCopiesElsewhere(folder, sources, chosen),
    // A student may even have written their code into their copy of the driver.
    ...shortlist.filter((path) => viewFor(path).isDriven && !isTeachersFile(tree, path, viewFor(path))),
  ]);
  const sameProgram = driversChoice ? findLinkedWith(tree, chosen, sources) : [];
  for (const path of [chosen, ...sameProgram]) others.delete(path);
  return { chosen, contenders, others: [...others] };
}

/** Whether a student's file is one of the teacher's, sent back as it was. */
export function isTeachersFile(tree: FileTree, path: string, view: ScaffoldView | undefined): boolean {
  const teachers = view?.replacementFor(path);
  return teachers !== undefined && teachers.text.trim() === textOf(tree, path).trim();
}

/** The sources that make the same program as `entry` under a driver, since the build links them all. */
function findLinkedWith(tree: FileTree, entry: string, sources: string[]): string[] {
  const language = languageOf(entry);
  if (!language?.hasMain) return [];
  const versions = findVersions(tree, language, [entry], sources).map(({ other }) => other);
  const isHelper = (path: string): boolean => languageOf(path) === language && !canStart(path, textOf(tree, path));
  return sources.filter((path) => isHelper(path) && !versions.includes(path));
}

/** The copies of the entry that lie among other files than it does, as the one in a zip of the whole project may. */
function findCopiesElsewhere({ tree }: ProgramFolder, sources: string[], entry: string): string[] {
  const surroundingsOf = (path: string): string => {
    const beside = tree.list(posix.dirname(path)).filter((other) => !/\.zip\/$/i.test(other));
    return hashOf(...beside.flatMap((other) => [posix.basename(other), tree.read(other) ?? ""]));
  };
  const copies = sources.filter((path) => path !== entry && textOf(tree, path) === textOf(tree, entry));
  if (copies.length === 0) return [];
  return groupBy([entry, ...copies], surroundingsOf)
    .slice(1)
    .map(([first]) => first as string);
}

/**
 * Of equally likely entries, one that was saved in the usual way comes first: not in a zip, not in a hidden folder,
 * and not as `lab.py.txt`. After that, one called `main` does. If neither tells, the usual files are ranked alone.
 */
function pickEntry({ tree, names }: ProgramFolder, sources: string[], contenders: string[]): string | undefined {
  const isUsual = (path: string): boolean => !isInZip(path) && !path.split("/").some(isJunk) && names.includes(path);
  const usual = contenders.filter(isUsual);
  const picked = onlyOrMain(usual.length > 0 ? usual : contenders);
  return picked ?? onlyOrMain(rankEntries(tree, sources.filter(isUsual)).contenders);
}

function onlyOrMain(entries: string[]): string | undefined {
  return onlyOne(entries) ?? onlyOne(entries.filter((path) => /(^|\/)main\.\w+$/i.test(path)));
}
