import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

/** A shell command, with what proves that it did its work. */
export interface Job {
  command: string;
  /** Runs before each timing, off the clock. */
  prepare?: string;
  /** Runs after each timing, off the clock, and must succeed. The command's stdout is in the file `stdout`. */
  proof: string;
}

export interface Figure {
  seconds: number;
  /** The largest resident size of any one process. */
  mb: number;
}

export interface Row {
  work: string;
  ours: string;
  baseline: string;
  ratio: number;
  target: string;
  met: boolean;
}

/** The medians of several rounds. Within a round the jobs take turns, so that a noisy spell hits them all. */
export async function measure<Name extends string>(
  folder: string,
  rounds: number,
  jobs: Record<Name, Job>,
): Promise<Record<Name, Figure>> {
  const entries = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, figures: [] as Figure[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { job, figures } of entries) figures.push(await once(folder, job));
  }
  const medians = entries.map(({ name, figures }) => {
    const median = (key: keyof Figure): number =>
      figures.map((figure) => figure[key]).sort((a, b) => a - b)[rounds >> 1] ?? 0;
    return [name, { seconds: median("seconds"), mb: median("mb") }];
  });
  return Object.fromEntries(medians);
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

/** A row whose target is a most for our time over the baseline's. */
export function timeRow(work: string, ours: Figure, name: string, baseline: Figure, most: number): Row {
  const ratio = ours.seconds / baseline.seconds;
  const [mine, theirs] = [ours, baseline].map(({ seconds }) => `${seconds.toPrecision(3)} s`);
  return { work, ours: `${mine}`, baseline: `${name}: ${theirs}`, ratio, target: `≤ ${most}`, met: ratio <= most };
}

export function memoryRow(work: string, ours: Figure, name: string, baselineMb: number, most: number): Row {
  const ratio = ours.mb / baselineMb;
  return {
    work: `${work}, memory`,
    ours: `${Math.round(ours.mb)} MB`,
    baseline: `${name}: ${Math.round(baselineMb)} MB`,
    ratio,
    target: `≤ ${most}`,
    met: ratio <= most,
  };
}

async function once(folder: string, { command, prepare = ":", proof }: Job): Promise<Figure> {
  const timed = `start=$EPOCHREALTIME\n/usr/bin/time -o memory -f %M ${command} >stdout\nend=$EPOCHREALTIME`;
  const [start, end] = (await shell(folder, `${prepare}\n${timed}\n{ ${proof}; } >&2\necho $start $end`)).split(" ");
  return { seconds: Number(end) - Number(start), mb: Number(readFileSync(join(folder, "memory"), "utf8")) / 1024 };
}
