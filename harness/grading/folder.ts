// The `--out` folder. What is kept between gradings lies in its `.judge/`.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import * as v from "valibot";
import type { Assignment } from "../problem/assignment.ts";
import { readCase } from "../problem/case-data.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, namesIn, statOf, writeWhole } from "../system/files.ts";
import { displayPath, toPosix } from "../system/paths.ts";
import { MARKS_FILE } from "./marks-file.ts";
import { OVERRIDES_FILE } from "./overrides-sheet.ts";

export interface StoredFolder {
  path(name: string): string;
  /** The result that an earlier or an interrupted grading stored under a key. */
  recall<T>(key: string): T | undefined;
}

/** A grading folder that this process has locked. */
export interface GradingFolder extends StoredFolder {
  store(key: string, value: unknown): void;
  /** Drops the results that this grading neither recalled nor stored. */
  dropUnusedResults(): void;
  /** Stores the command that `judge regrade` repeats. */
  storeCommand(command: StoredCommand): void;
  unlock(): void;
}

const STORED_COMMAND = v.object({ problem: v.string(), download: v.string(), options: v.array(v.string()) });

/** The operands and options of a `judge grade`, as words of a command line. Paths start at the grading folder. */
export type StoredCommand = v.InferOutput<typeof STORED_COMMAND>;

/** `.judge/grading.json`, which says whose grades the folder holds. Release 1 wrote only the first two fields. */
interface Manifest {
  version: number;
  problem: string;
  /** The path of the problem, from the grading folder. */
  place?: string;
  /** A short hash of each case. */
  cases?: string[];
  /** The last grading's command. Releases 1 and 2 did not store it. */
  command?: StoredCommand;
}

const MANIFEST_FILE = ".judge/grading.json";
const RESULTS_FOLDER = ".judge/results";
const VERSION = 1;

/** Refuses a folder that holds other files, or another problem's grades. Writes nothing. */
export function checkFolder(out: string, assignment: Assignment): void {
  if (statOf(out) && !isFolder(out)) throw new UserError(`--out ${out} is a file; name a folder`);
  const manifest = readManifest(out);
  const [foreign] = namesIn(out).filter((name) => name !== OVERRIDES_FILE && name !== MARKS_FILE);
  if (!manifest && foreign) {
    throw new UserError(`${out} holds files that are not from judge grade (${foreign}); name a new or empty folder`);
  }
  if (manifest && !isSameProblem(manifest, assignment, out)) {
    const earlier = manifest.place === undefined ? manifest.problem : displayPath(resolve(out, manifest.place));
    const asked = displayPath(assignment.archive ?? assignment.folder);
    throw new UserError(`${out} holds the grades of ${earlier}, not of ${asked}; name another folder`);
  }
}

/** Windows lets nobody replace a sheet that is open in Excel. Renaming a file to itself finds that out, and does no harm. */
export function requireSheetsClosed(out: string): void {
  const files = ["grades.csv", "gradebook.csv", "feedback.zip"].map((name) => join(out, name));
  for (const file of files.filter(isFile)) {
    try {
      renameSync(file, file);
    } catch {
      throw new UserError(
        `${file} is open in another program, or is read-only; close it, and run the same command again`,
      );
    }
  }
}

/** The last grading's command, if the folder has one. */
export function findStoredCommand(out: string): StoredCommand | undefined {
  const command = readManifest(out)?.command;
  return v.is(STORED_COMMAND, command) ? command : undefined;
}

export function readStoredCommand(out: string): StoredCommand {
  const manifest = readManifest(out);
  if (!manifest) throw new UserError(`${out} holds no grading; name the --out folder of an earlier judge grade`);
  if (v.is(STORED_COMMAND, manifest.command)) return manifest.command;
  const cause =
    manifest.command === undefined ? "was graded by a version that stored no options" : "has damaged options";
  throw new UserError(`${out} ${cause}; run judge grade on it once, with all its options, and then regrade will work`);
}

/** Reading needs no lock, since every file is replaced whole. */
export function readFolder(out: string): StoredFolder {
  return { path: (name) => join(out, name), recall: (key) => readChecked(join(out, RESULTS_FOLDER, `${key}.json`)) };
}

/** Locks the folder, and stores whose grades it holds. With `forget`, the results of earlier gradings are deleted. */
export function claimFolder(out: string, assignment: Assignment, forget: boolean): GradingFolder {
  const results = join(out, RESULTS_FOLDER);
  mkdirSync(results, { recursive: true });
  const unlock = lockFolder(out);
  const manifest: Manifest = { version: VERSION, ...describeProblem(assignment, out) };
  function storeCommand(command: StoredCommand | undefined): void {
    writeWhole(join(out, MANIFEST_FILE), `${JSON.stringify({ ...manifest, command })}\n`);
  }
  storeCommand(findStoredCommand(out));

  const used = new Set<string>();
  function useFile(key: string): string {
    used.add(`${key}.json`);
    return join(results, `${key}.json`);
  }
  function dropUnusedResults(): void {
    for (const name of readdirSync(results)) if (!used.has(name)) rmSync(join(results, name));
  }
  if (forget) dropUnusedResults();
  return {
    path: (name) => join(out, name),
    recall: (key) => readChecked(useFile(key)),
    store: (key, value) => writeChecked(useFile(key), value),
    dropUnusedResults,
    storeCommand,
    unlock,
  };
}

function readManifest(out: string): Manifest | undefined {
  const manifest = readJson<Manifest>(join(out, MANIFEST_FILE));
  if (manifest && manifest.version > VERSION)
    throw new UserError(`${out} was written by a newer version of stdio-judge`);
  return manifest;
}

/** A problem is still the same after it is edited where it lies, or copied or moved with most of its cases. */
function isSameProblem(earlier: Manifest, assignment: Assignment, out: string): boolean {
  const now = describeProblem(assignment, out);
  if (earlier.place === undefined || earlier.cases === undefined) return earlier.problem === now.problem;
  const known = new Set(earlier.cases);
  const shared = now.cases.filter((each) => known.has(each)).length;
  const hasMoved = earlier.problem === now.problem && !existsSync(resolve(out, earlier.place));
  return earlier.place === now.place || 2 * shared > Math.max(known.size, now.cases.length) || (hasMoved && shared > 0);
}

function describeProblem(assignment: Assignment, out: string): { problem: string; place: string; cases: string[] } {
  const cases = assignment.exercises.flatMap(({ problem }) =>
    problem.cases.map((each) => {
      const { input, answer = "" } = readCase(problem, each);
      return hashOf(input, answer).slice(0, 12);
    }),
  );
  const place = toPosix(relative(out, assignment.archive ?? assignment.folder));
  return { problem: assignment.name, place, cases: [...new Set(cases)] };
}

/**
 * Locks a grading folder, and returns the function that unlocks it. Each process writes a file of its own first, and
 * only then looks for others, so two can never both go on. The file of a process that has ended counts for nothing.
 */
export function lockFolder(out: string): () => void {
  const folder = join(out, ".judge/locks");
  const own = lockNameOf(process.pid) ?? String(process.pid);
  const unlock = (): void => rmSync(join(folder, own), { force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, own), "");
  for (const other of readdirSync(folder).filter((name) => name !== own)) {
    const pid = Number.parseInt(other, 10);
    if (lockNameOf(pid) === other) {
      unlock();
      throw new UserError(`process ${pid} is grading into ${out} now; wait for it to end`);
    }
    rmSync(join(folder, other), { force: true });
  }
  return unlock;
}

/** A running process's id, and on Linux its starting time too, since ids are used again. An ended process has no name. */
function lockNameOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
    if (process.platform !== "linux") return String(pid);
    const status = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = status.replace(/^.*\) /s, "").split(" ");
    const isZombie = fields[0] === "Z";
    return isZombie ? undefined : `${pid}-${fields[19]}`;
  } catch {
    return undefined;
  }
}

/** Writes a value with a checksum, because a damaged file may still be valid JSON with another verdict in it. */
export function writeChecked(file: string, value: unknown): void {
  const json = JSON.stringify(value);
  writeWhole(file, `{"checksum":"${hashOf(basename(file), json)}","value":${json}}`);
}

/** Reads what `writeChecked` wrote. A missing or damaged file gives undefined. */
export function readChecked<T>(file: string): T | undefined {
  const text = isFile(file) ? readFileSync(file, "utf8") : "";
  const [start = "", checksum] = /^\{"checksum":"(\w+)","value":/.exec(text) ?? [];
  const json = text.slice(start.length, -1);
  return checksum === hashOf(basename(file), json) ? JSON.parse(json) : undefined;
}

/** A file that is missing, or is not JSON, gives undefined. */
export function readJson<T>(file: string): T | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}
