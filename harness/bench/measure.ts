import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

/** A shell command to time, with a check that it did its work. */
export interface Job {
  command: string;
  /** Runs before each timing, off the clock. */
  prepare?: string;
  /** Runs after each timing, off the clock, and must succeed. The command's stdout is in the file `stdout`. */
  check: string;
}

export interface Measurement {
  seconds: number;
  /** The largest resident size of any one process. */
  mb: number;
}

export interface Row {
  work: string;
  ours: string;
  baseline: string;
  ratio: number;
  /** The highest ratio that meets the target, if the row has one. */
  maxRatio?: number;
}

/** The medians of several rounds. Within a round the jobs take turns, so that a noisy spell hits them all. */
export async function measure<Name extends string>(
  folder: string,
  rounds: number,
  jobs: Record<Name, Job>,
): Promise<Record<Name, Measurement>> {
  const entries = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, measurements: [] as Measurement[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { job, measurements } of entries) measurements.push(await timeOnce(folder, job));
  }
  const medians = entries.map(({ name, measurements }) => {
    const medianOf = (key: keyof Measurement): number => median(measurements.map((measurement) => measurement[key]));
    return [name, { seconds: medianOf("seconds"), mb: medianOf("mb") }];
  });
  return Object.fromEntries(medians);
}

/** How many seconds an action in this process takes. */
export async function timed(act: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await act();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** Only PATH and HOME are passed on: a variable such as NODE_EXTRA_CA_CERTS can double Node's start-up. */
export async function shell(folder: string, script: string): Promise<string> {
  const env = {
    PATH: `${join(folder, "bin")}:${process.env.PATH}`,
    HOME: process.env.HOME,
    JUDGE_CACHE: join(folder, "cache"),
    LC_ALL: "C.UTF-8",
  };
  return (await execa("bash", ["--norc", "-e", "-o", "pipefail", "-c", script], { cwd: folder, env, extendEnv: false }))
    .stdout;
}

/** A row of the table that compares two times. */
export function timeRow(work: string, ours: Measurement, name: string, baseline: Measurement, maxRatio?: number): Row {
  const ratio = ours.seconds / baseline.seconds;
  return {
    work,
    ours: `${ours.seconds.toPrecision(3)} s`,
    baseline: `${name}: ${baseline.seconds.toPrecision(3)} s`,
    ratio,
    maxRatio,
  };
}

export function cappedRow(work: string, seconds: number, capSeconds: number): Row {
  return timeRow(work, { seconds, mb: 0 }, "the cap", { seconds: capSeconds, mb: 0 }, 1);
}

export function memoryRow(work: string, ours: Measurement, name: string, baselineMb: number, maxRatio: number): Row {
  return sizeRow(`${work}, memory`, ours.mb, name, baselineMb, maxRatio);
}

export function sizeRow(work: string, mb: number, name: string, baselineMb: number, maxRatio: number): Row {
  const ratio = mb / baselineMb;
  return {
    work,
    ours: `${mb.toFixed(mb < 10 ? 1 : 0)} MB`,
    baseline: `${name}: ${Math.round(baselineMb)} MB`,
    ratio,
    maxRatio,
  };
}

async function timeOnce(folder: string, { command, prepare = ":", check }: Job): Promise<Measurement> {
  const timed = `start=$EPOCHREALTIME\n/usr/bin/time -o memory -f %M ${command} >stdout\nend=$EPOCHREALTIME`;
  const [start, end] = (await shell(folder, `${prepare}\n${timed}\n{ ${check}; } >&2\necho $start $end`)).split(" ");
  return { seconds: Number(end) - Number(start), mb: Number(readFileSync(join(folder, "memory"), "utf8")) / 1024 };
}
