import { WINDOWS } from "../system/paths.ts";
import { jobAround } from "./job.ts";

/** A program of the plain launcher, with all that it has started. */
export interface ProcessTree {
  signal(name: string): void;
  /** The most memory that the first process has held so far, where the system tells. */
  peakBytes?(): number;
  /** Call it once the program has ended. */
  release(): void;
}

const groups = new Set<number>();
let listening = false;

/** Outside Windows, the program must have been started in a process group of its own. */
export function processTreeOf(pid: number): ProcessTree {
  if (WINDOWS) return jobAround(pid);
  if (!listening) killOnInterrupt();
  groups.add(pid);
  return { signal: (name) => signalGroup(pid, name), release: () => void groups.delete(pid) };
}

function signalGroup(pid: number, signal: string): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // Already gone.
  }
}

/** A program in a group of its own does not get the terminal's Ctrl-C. */
function killOnInterrupt(): void {
  listening = true;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      for (const pid of groups) signalGroup(pid, "SIGKILL");
      process.kill(process.pid, signal);
    });
  }
}
