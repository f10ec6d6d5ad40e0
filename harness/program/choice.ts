// Which of a folder's files are judged. Every command chooses here, so that a folder gets one score from all of them.
import { posix } from "node:path";
import { knownExtensions, languageUnder } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Message } from "../message/message.ts";
import { onlyOne } from "../system/collections.ts";
import { isJunk } from "../system/files.ts";
import { findSources, rankEntries } from "./entry.ts";
import { isData, isInZip } from "./kinds.ts";
import { fromTree, type SourceSubmission } from "./submission.ts";
import { type FileTree, mountOnDisk } from "./tree.ts";

/** Keeps one student's pile of drafts from holding up the class. */
const MAX_TRIES = 8;

/** The files of an upload, or of a folder on the disk. */
export interface ProgramFolder {
  tree: FileTree;
  /** The files that may be a program's sources or data. Of two copies, the earlier one is taken. */
  paths: string[];
  /** Every file, by the name that it was saved under. */
  names: string[];
  /** Files that we cannot read, and that may hold the real program. */
  unopened: string[];
  /** The folder's absolute path, if a build may also look in the folders above it. */
  diskPath?: string;
}

/** One reading of a folder: an entry, and the files that go with it. */
export interface Candidate {
  /** The entry's path in the folder. */
  entry: string;
  /**
   * What the candidate can do if it scores more than the likeliest one.
   * - `stand-in`: with full marks it counts instead, as `lab.py` does for a `conferir.py` that imports it.
   * - `tied`: it raises a doubt. It lost only by its name, as `old.py` does to `main.py`.
   * - `unasked`: it raises a doubt. The teacher asked for a file of another name.
   */
  claim: "stand-in" | "tied" | "unasked";
  open(): SourceSubmission;
}

/** A folder's candidates, with all that could make a low score our fault. */
export interface Choice {
  /** The likeliest is first. */
  candidates: [Candidate, ...Candidate[]];
  /** No file has the name that `--entry` asks for. */
  unasked: boolean;
  unopened: string[];
}

export type Unfound = { status: "no-submission" | "needs-review"; reason: Message };
export type Found = ({ status: "found" } & Choice) | Unfound;

export interface ChoiceOptions {
  languageSettings?: LanguageSettings;
  /** The sources that the teacher asks for, among which the entry is sought. The default is all of them. */
  asked?: string[];
  /** The entries to try before the likeliest one gets a zero. The default is every source that could be run. */
  alternatives?: string[];
  /** The part of the folder that goes with an entry. The default is all of it. */
  narrow?(entry: string): ProgramFolder;
}

/** Ranks the programs that a folder may hold. Between equals it makes no guess, and gives the reason instead. */
export function chooseProgram(folder: ProgramFolder, options: ChoiceOptions = {}): Found {
  const { tree, paths, names, unopened } = folder;
  const { languageSettings = {}, narrow = () => folder } = options;
  const asked = options.asked ?? findSources(tree, paths, languageSettings);
  if (asked.length === 0) {
    return needsReview({ code: "no-source", extensions: knownExtensions(languageSettings), names });
  }
  const { likeliest, possible } = rankEntries(tree, asked);
  const chosen = pickEntry(folder, asked, likeliest);
  if (chosen === undefined) return needsReview({ code: "several-programs", paths: likeliest });

  function toCandidate(entry: string): Candidate {
    const open = (): SourceSubmission => gatherSubmission(narrow(entry), entry, languageSettings);
    if (likeliest.includes(entry)) return { entry, claim: "tied", open };
    return { entry, claim: asked.includes(entry) ? "stand-in" : "unasked", open };
  }

  const others = [...new Set([...likeliest, ...(options.alternatives ?? possible)])].filter((path) => path !== chosen);
  return { status: "found", candidates: [toCandidate(chosen), ...others.map(toCandidate)], unasked: false, unopened };
}

export function needsReview(reason: Message): Unfound {
  return { status: "needs-review", reason };
}

/** What judging a choice came to. */
export interface Decision<Trial> {
  /** The candidate that counts, and its result. */
  candidate: Candidate;
  trial: Trial;
  /** Every candidate that was judged, in order. */
  trials: { candidate: Candidate; trial: Trial }[];
  /** Why the score may be the fault of our choice, and not the student's. */
  doubt?: Message;
}

/**
 * Judges the likeliest candidate, and then each that may show it to be the wrong choice. A `score` is out of 100, and
 * null after a judge error.
 */
export async function judgeCandidates<Trial extends { score: number | null }>(
  { candidates, unasked, unopened }: Choice,
  judge: (submission: SourceSubmission) => Promise<Trial>,
): Promise<Decision<Trial>> {
  const [likeliest, ...others] = candidates;
  const first = { candidate: likeliest, trial: await judge(likeliest.open()) };
  const trials = [first];
  const { score } = first.trial;
  if (score === null) return { ...first, trials };

  let doubt: Message | undefined;
  for (const candidate of others.filter((other) => isWorthTrying(other, score))) {
    if (trials.length > MAX_TRIES) return { ...first, trials, doubt: doubt ?? rivalry(likeliest, candidate) };
    const trial = await judge(candidate.open());
    trials.push({ candidate, trial });
    if (trial.score === 100 && candidate.claim === "stand-in") return { candidate, trial, trials };
    if (trial.score === null || trial.score > score) doubt ??= rivalry(likeliest, candidate);
  }
  if (score === 0 && (unasked || unopened.length > 0)) {
    doubt ??= { code: "doubtful-zero", program: likeliest.entry, unopened: unopened[0] };
  }
  return { ...first, trials, doubt };
}

/** Whether to judge another candidate, once the likeliest has this score. */
function isWorthTrying({ claim }: Candidate, score: number): boolean {
  return claim === "tied" ? score < 100 : score === 0;
}

function rivalry(likeliest: Candidate, rival: Candidate): Message {
  if (rival.claim === "tied") return { code: "several-programs", paths: [likeliest.entry, rival.entry] };
  return { code: "other-program", program: likeliest.entry, other: rival.entry };
}

/**
 * Of equally likely entries, one that was saved in the usual way comes first: not in a zip, not in a hidden folder,
 * and not as `lab.py.txt`. After that, one called `main` does. If neither tells, the usual files are ranked alone.
 */
function pickEntry({ tree, names }: ProgramFolder, sources: string[], likeliest: string[]): string | undefined {
  const isUsual = (path: string): boolean => !isInZip(path) && !path.split("/").some(isJunk) && names.includes(path);
  const usual = likeliest.filter(isUsual);
  const picked = onlyOrMain(usual.length > 0 ? usual : likeliest);
  return picked ?? onlyOrMain(rankEntries(tree, sources.filter(isUsual)).likeliest);
}

function onlyOrMain(entries: string[]): string | undefined {
  return onlyOne(entries) ?? onlyOne(entries.filter((path) => /(^|\/)main\.\w+$/i.test(path)));
}

/** An entry with the folder's other sources and its data. */
function gatherSubmission(folder: ProgramFolder, entry: string, languageSettings: LanguageSettings): SourceSubmission {
  const { paths, diskPath } = folder;
  const tree = diskPath === undefined ? folder.tree : mountOnDisk(folder.tree, diskPath);
  const root = diskPath ?? ".";
  const locate = (path: string): string => posix.join(root, path);
  const language = languageUnder(languageSettings, entry);
  const sources = findSources(folder.tree, paths, languageSettings);
  const companions = sources.filter((path) => languageUnder(languageSettings, path) === language);
  const data = paths.filter((path) => isData(path, languageSettings));
  return {
    ...fromTree(entry, tree, locate(entry), companions.map(locate), languageSettings),
    data: { tree, folder: root, paths: data.map(locate) },
  };
}
