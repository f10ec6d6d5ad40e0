import { readdirSync, readFileSync } from "node:fs";

/** The ids of the live processes whose command line holds this text. */
export function processesWith(text: string): string[] {
  return readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && readOfProcess(pid, "cmdline").includes(text));
}

/**
 * Kills processes whose ids a program under test has reported. Unless all of them descend from this process, it throws
 * and signals none: a fault in the harness could make such an id that of the test runner, or of a stranger.
 */
export function killDescendants(pids: number[]): void {
  const strangers = pids.filter((pid) => !isDescendant(pid));
  if (strangers.length > 0) throw new Error(`this test did not start the processes ${strangers.join(", ")}`);
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // The death of an earlier process in the list has already ended this one.
    }
  }
}

function isDescendant(pid: number): boolean {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readOfProcess(pid, "status"))?.[1]);
  return parent === process.pid || (parent > 1 && isDescendant(parent));
}

/** The text is empty if the process has ended. */
function readOfProcess(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}
