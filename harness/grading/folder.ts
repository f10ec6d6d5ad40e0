import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Assignment } from "../problem/assignment.ts";
import { readCase } from "../problem/case-data.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, namesIn, statOf, writeWhole } from "../system/files.ts";
import { shown, toPosix } from "../system/paths.ts";

/** The `--out` folder. What we keep between gradings lies in its `.judge/`. */
export interface GradingFolder {
  path(name: string): string;
  /** What was stored under a key by an earlier or an interrupted grading. */
  recall<T>(key: string): T | undefined;
  store(key: string, value: unknown): void;
  /** Drops whatever this grading neither recalled nor stored. */
  prune(): void;
  release(): void;
}

/** `.judge/grading.json`: whose grades the folder holds. Release 1 wrote only the first two fields. */
interface Marker {
  version: number;
  problem: string;
  /** The problem's folder, as seen from this one. */
  place?: string;
  /** A short hash of each case. */
  cases?: string[];
}

const FORMAT = 1;

/** Refuses a folder that is not ours, and writes nothing. */
export function checkFolder(out: string, assignment: Assignment): void {
  if (statOf(out) && !isFolder(out)) throw new UserError(`--out ${out} is a file; name a folder`);
  const marker = readJson<Marker>(join(out, ".judge/grading.json"));
  const [foreign] = namesIn(out).filter((name) => name !== "overrides.csv");
  if (!marker && foreign)
    throw new UserError(`${out} holds files that are not from judge grade (${foreign}); name a new or empty folder`);
  if (marker && marker.version > FORMAT) throw new UserError(`${out} was written by a newer version of stdio-judge`);
  if (marker && !isSameProblem(marker, markerOf(out, assignment), out)) {
    const earlier = marker.place === undefined ? marker.problem : shown(resolve(out, marker.place));
    throw new UserError(
      `${out} holds the grades of ${earlier}, not of ${shown(assignment.archive ?? assignment.folder)}; name another folder`,
    );
  }
}

/** A problem is still the same after it is edited where it lies, or copied or moved with most of its cases. */
function isSameProblem(earlier: Marker, now: Required<Marker>, out: string): boolean {
  if (earlier.place === undefined || earlier.cases === undefined) return earlier.problem === now.problem;
  const known = new Set(earlier.cases);
  const shared = now.cases.filter((each) => known.has(each)).length;
  const hasMoved = earlier.problem === now.problem && !existsSync(resolve(out, earlier.place));
  return earlier.place === now.place || 2 * shared > Math.max(known.size, now.cases.length) || (hasMoved && shared > 0);
}

function markerOf(out: string, assignment: Assignment): Required<Marker> {
  const cases = assignment.exercises.flatMap(({ problem }) =>
    problem.cases.map((each) => {
      const { input, answer = "" } = readCase(problem, each);
      return hashOf(input, answer).slice(0, 12);
    }),
  );
  const place = toPosix(relative(out, assignment.archive ?? assignment.folder));
  return { version: FORMAT, problem: assignment.name, place, cases: [...new Set(cases)] };
}

/** With `forget`, nothing that an earlier grading stored is recalled. */
export function claimFolder(out: string, assignment: Assignment, forget: boolean): GradingFolder {
  const [state, results] = [join(out, ".judge"), join(out, ".judge/results")];
  mkdirSync(results, { recursive: true });
  const release = lock(out);
  writeWhole(join(state, "grading.json"), `${JSON.stringify(markerOf(out, assignment))}\n`);
  if (forget) for (const name of readdirSync(results)) rmSync(join(results, name));
  const used = new Set<string>();
  const fileFor = (key: string): string => {
    used.add(`${key}.json`);
    return join(results, `${key}.json`);
  };
  return {
    path: (name) => join(out, name),
    recall<T>(key: string): T | undefined {
      const kept = readJson<{ checksum: string; value: T }>(fileFor(key));
      return kept?.value !== undefined && kept.checksum === checksumOf(key, kept.value) ? kept.value : undefined;
    },
    store: (key, value) => writeWhole(fileFor(key), JSON.stringify({ checksum: checksumOf(key, value), value })),
    prune() {
      for (const name of readdirSync(results)) if (!used.has(name)) rmSync(join(results, name));
      // What a kill in the middle of a write left behind.
      for (const folder of [out, join(out, "feedback"), join(out, "review")].filter(isFolder)) {
        for (const name of readdirSync(folder)) if (/^\..*\.\d+\.part$/.test(name)) rmSync(join(folder, name));
      }
    },
    release,
  };
}

/** A damaged file may still be valid JSON, with another verdict in it. */
function checksumOf(key: string, value: unknown): string {
  return hashOf(key, JSON.stringify(value));
}

export function readJson<T>(file: string): T | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/**
 * Locks a grading folder, and returns what unlocks it. Each process announces itself first and only then looks for
 * others, so two can never both go on. The file of a process that has ended counts for nothing.
 */
export function lock(out: string): () => void {
  const folder = join(out, ".judge/locks");
  const own = nameOf(process.pid) ?? String(process.pid);
  const unlock = (): void => rmSync(join(folder, own), { force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, own), "");
  for (const other of readdirSync(folder).filter((name) => name !== own)) {
    const pid = Number.parseInt(other, 10);
    if (nameOf(pid) === other) {
      unlock();
      throw new UserError(`process ${pid} is grading into ${out} now; wait for it to end`);
    }
    rmSync(join(folder, other), { force: true });
  }
  return unlock;
}

/** A running process's id and, where the system tells it, its starting time, since ids are used again. */
function nameOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
    if (process.platform !== "linux") return String(pid);
    const status = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = status.replace(/^.*\) /s, "").split(" ");
    return fields[0] === "Z" ? undefined : `${pid}-${fields[19]}`;
  } catch {
    return undefined;
  }
}

/** Windows lets nobody replace a sheet that is open in Excel. That is found out before any report is written. */
export function requireClosed(out: string): void {
  for (const file of ["grades.csv", "gradebook.csv", "feedback.zip"].map((name) => join(out, name)).filter(isFile)) {
    try {
      renameSync(file, file);
    } catch {
      throw new UserError(
        `${file} is open in another program, or is read-only; close it, and run the same command again`,
      );
    }
  }
}
