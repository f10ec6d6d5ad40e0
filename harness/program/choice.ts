// Which of a folder's files are judged. Every command chooses here, so that a folder gets one score from all of them.
import { posix } from "node:path";
import type { Scaffold } from "../language/language.ts";
import { isPartOf, knownExtensions, languageUnder } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Message } from "../message/message.ts";
import { findSources } from "./entry.ts";
import { chooseEntry } from "./entry-choice.ts";
import { isData, isLikelyToHoldProgram, isToolOutput } from "./kinds.ts";
import { fromTree, type SourceSubmission } from "./submission.ts";
import { type FileTree, mountOnDisk } from "./tree.ts";
import { findStandIns, findVersions, savedTogether, type VersionPair, withVersions } from "./versions.ts";

/** Keeps one student's pile of drafts from holding up the class. */
const MAX_TRIES = 12;

/** The files of an upload, or of a folder on the disk. */
export interface ProgramFolder {
  tree: FileTree;
  /** The files that may be a program's sources or data. Of two copies, the earlier one is taken. */
  paths: string[];
  /** The path of every file as it was saved, such as `lab.py.txt`, whether or not a program can use it. */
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
   * What it means if the candidate scores more than the likeliest. That puts the score in doubt, except that a fallback
   * with full marks simply counts. The likeliest itself is a fallback, a role that its variants may inherit.
   * - `fallback`: it only seemed less likely, as `lab.py` does beside a `check.py` that imports it.
   * - `tied`: its contents make it as likely as another, and at most a name decides, as with `old.py` and `main.py`.
   * - `other-name`: the teacher asked for a file of another name.
   * - `other-version`: it has another version of a helper than the one that a build would take.
   */
  role: "fallback" | "tied" | "other-name" | "other-version";
  /** For a variant: a helper that was sent in two versions, or under another name. */
  versions?: VersionPair;
  open(): SourceSubmission;
  /** The readings of the same entry that differ in the versions of its helpers. */
  variants(): Candidate[];
}

/** A folder's candidates, with all that could make a low score our fault. */
export interface Choice {
  /** The likeliest is first. */
  candidates: [Candidate, ...Candidate[]];
  /** No file has the name that `--entry` asks for. */
  isMisnamed: boolean;
  unopened: string[];
  /** Those of the unopened files that probably hold a program. */
  likelyPrograms: string[];
}

export interface NoChoice {
  status: "no-submission" | "needs-review";
  reason: Message;
  /** The programs that the review is about. None counts, but the teacher is shown what each would score. */
  candidates?: Candidate[];
}

export type SearchResult = ({ status: "found" } & Choice) | NoChoice;

export interface ChoiceOptions {
  languageSettings?: LanguageSettings;
  scaffold?: Scaffold;
  /** The sources among which the entry is sought, such as those that fit `--entry`. The default is all of them. */
  shortlist?: string[];
  /** The entries to try if the likeliest one lacks full marks. The default is every source that could be run. */
  alternatives?: string[];
  /** In a function exercise, the names that the cases call. A file that defines them ranks above one with a main. */
  called?: Set<string>;
  /** The teacher has looked at these files, so another version of a helper raises no doubt. */
  isSettled?: boolean;
  /** The part of the folder that goes with an entry. The default is all of it. */
  narrow?(entry: string): ProgramFolder;
}

/** Ranks the programs that a folder may hold. If neither contents nor names pick one, the folder needs review. */
export function chooseProgram(folder: ProgramFolder, options: ChoiceOptions = {}): SearchResult {
  const { tree, paths, names, unopened } = folder;
  const { languageSettings = {}, narrow = () => folder } = options;
  const shortlist = options.shortlist ?? findSources(tree, paths, languageSettings);
  if (shortlist.length === 0) {
    return needsReview({ code: "no-source", extensions: knownExtensions(languageSettings), names });
  }

  function toCandidate(entry: string, role: Candidate["role"]): Candidate {
    const candidate: Candidate = {
      entry,
      role,
      open: () => gatherSubmission(narrow(entry), entry, languageSettings),
      variants: () => variantsOf(narrow(entry), candidate, options),
    };
    return candidate;
  }

  const { chosen, contenders, others } = chooseEntry(folder, shortlist, options);
  if (chosen === undefined) {
    const tied = contenders.map((entry) => toCandidate(entry, "tied"));
    return needsReview({ code: "several-programs", paths: contenders }, tied);
  }

  function roleOf(entry: string): Candidate["role"] {
    if (contenders.includes(entry)) return "tied";
    return shortlist.includes(entry) ? "fallback" : "other-name";
  }

  const candidates: Choice["candidates"] = [
    toCandidate(chosen, "fallback"),
    ...others.map((entry) => toCandidate(entry, roleOf(entry))),
  ];
  const likelyPrograms = unopened.filter((path) => isLikelyToHoldProgram(path, tree.read(path)));
  return { status: "found", candidates, isMisnamed: false, unopened, likelyPrograms };
}

export function needsReview(reason: Message, candidates?: Candidate[]): NoChoice {
  return { status: "needs-review", reason, candidates: candidates?.slice(0, MAX_TRIES) };
}

/** What judging a choice came to. */
export interface JudgedChoice<Result> {
  /** The candidate that counts, and its result. */
  candidate: Candidate;
  result: Result;
  /** The result of every candidate that was judged, in order. */
  results: Result[];
  /** Why the score may be the fault of our choice, and not the student's. */
  doubt?: Message;
}

/**
 * Judges the likeliest candidate. Unless that has full marks, the other readings are judged too, so that nobody gets
 * the lower of two scores unseen. A `score` is out of 100, and null after a judge error.
 */
export async function judgeCandidates<Result extends { score: number | null }>(
  choice: Choice,
  judge: (submission: SourceSubmission) => Promise<Result>,
): Promise<JudgedChoice<Result>> {
  const [likeliest] = choice.candidates;
  const first = { candidate: likeliest, result: await judge(likeliest.open()) };
  const results = [first.result];
  const { score } = first.result;
  if (score === null || score === 100) return { ...first, results };

  let better: Candidate | undefined;
  for (const candidate of otherReadings(choice)) {
    if (results.length > MAX_TRIES) {
      better ??= candidate;
      break;
    }
    const result = await judge(candidate.open());
    results.push(result);
    if (result.score === 100 && candidate.role === "fallback") return { candidate, result, results };
    if (result.score === null || result.score > score) better ??= candidate;
  }
  const doubt = better ? describeRival(likeliest, better, score) : findUntestableDoubt(choice, score);
  return { ...first, results, doubt };
}

/** Every reading of a folder but the likeliest. */
export function* otherReadings({ candidates }: Choice): Generator<Candidate> {
  yield* candidates.slice(1);
  for (const candidate of candidates) yield* candidate.variants();
}

function describeRival({ entry: program }: Candidate, { entry, role, versions }: Candidate, score: number): Message {
  if (versions) return { code: versions.isMissing ? "missing-helper" : "other-version", ...versions };
  if (role === "tied") return { code: "several-programs", paths: [program, entry] };
  return { code: score === 0 ? "other-program" : "better-program", program, other: entry };
}

/**
 * A doubt that no run can settle. A wrong name or any unopened file puts a zero in doubt. A higher score is in doubt
 * only if an unopened file probably holds a program.
 */
function findUntestableDoubt(
  { candidates, isMisnamed, unopened, likelyPrograms }: Choice,
  score: number,
): Message | undefined {
  const [{ entry: program }] = candidates;
  if (score === 0 && (isMisnamed || unopened.length > 0)) {
    return { code: "doubtful-zero", program, unopened: unopened[0] };
  }
  const [other] = likelyPrograms;
  return other === undefined ? undefined : { code: "better-program", program, other };
}

/** An entry's readings with one version of each helper: first those that a build would take, and then the others. */
function variantsOf(folder: ProgramFolder, candidate: Candidate, options: ChoiceOptions): Candidate[] {
  const { languageSettings = {}, isSettled } = options;
  const { tree, paths, names } = folder;
  const { entry } = candidate;
  const { language, source } = gatherSubmission({ ...folder, diskPath: undefined }, entry, languageSettings);
  const everyPath = [...new Set([...paths, ...names])].filter((path) => tree.read(path));
  const parts = everyPath.filter((path) => path !== entry && isPartOf(language, path) && !isToolOutput(path));
  // A language with imports takes only the files that the program names. The others may link any file.
  const helpers = (language.imports ? source.named : [...source.texts.keys()]).map((path) =>
    posix.join(source.root, path),
  );
  const pairs = findVersions(tree, language, helpers, parts);
  const standIns = findStandIns(tree, language, entry, parts);

  function toVariant(swapped: VersionPair[]): Candidate {
    const added = swapped.filter(({ isMissing }) => isMissing).map(({ used }) => used);
    const isKept = (path: string): boolean => ![...pairs, ...swapped].some(({ other }) => other === path);
    const variant = {
      ...folder,
      tree: withVersions(tree, [...everyPath.filter(isKept), ...added], swapped),
      paths: [...paths.filter(isKept), ...added],
    };
    return {
      entry,
      role: swapped.length > added.length ? "other-version" : candidate.role,
      versions: swapped[0] ?? pairs[0],
      open: () => gatherSubmission(variant, entry, languageSettings),
      variants: () => [],
    };
  }

  // A build in C or Java takes sources that the program does not name, so a second version of one can break it.
  const withoutOthers = pairs.length > 0 && !language.imports ? [toVariant([])] : [];
  const withStandIns = standIns.length > 0 ? [toVariant(standIns)] : [];
  return [...withoutOthers, ...withStandIns, ...(isSettled ? [] : savedTogether(pairs).map(toVariant))];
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
