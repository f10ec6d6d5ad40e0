// How the plain launcher ends all that a program has started: with a process group, or on Windows with a Job Object.

import { createRequire } from "node:module";
import { WINDOWS } from "../system/paths.ts";

/** A program's first process, with all the processes that it has started. */
export interface ProcessTree {
  signal(name: string): void;
  /** Kills what is left of the tree. Call it as soon as the first process has exited. */
  end(): void;
  /** The most memory that the first process has held so far, on a system that tells. */
  peakBytes?(): number;
  /** Frees the system's handles, after the last call of `peakBytes`. */
  release?(): void;
}

/** The process groups whose first process has not exited. */
const liveGroups = new Set<number>();
let isHandlingInterrupts = false;

/** Outside Windows, the program must have been started in a process group of its own. */
export function processTreeOf(pid: number): ProcessTree {
  return WINDOWS ? putInJobObject(pid) : trackProcessGroup(pid);
}

/** An empty group's number may be given to another process, so a group is never signalled after its `end`. */
function trackProcessGroup(pid: number): ProcessTree {
  if (!isHandlingInterrupts) killGroupsOnInterrupt();
  liveGroups.add(pid);
  let hasEnded = false;
  return {
    signal(name) {
      if (!hasEnded) signalGroup(pid, name);
    },
    end() {
      signalGroup(pid, "SIGKILL");
      hasEnded = true;
      liveGroups.delete(pid);
    },
  };
}

function signalGroup(pid: number, signal: string): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // The group is already empty.
  }
}

/** A program in a group of its own does not get the terminal's Ctrl-C, so the harness kills it before ending. */
function killGroupsOnInterrupt(): void {
  isHandlingInterrupts = true;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      for (const pid of liveGroups) signalGroup(pid, "SIGKILL");
      process.kill(process.pid, signal);
    });
  }
}

// Windows

type Call = (...args: unknown[]) => unknown;

const PROCESS_RIGHTS = 0x0001 | 0x0010 | 0x0100 | 0x0400; // TERMINATE, VM_READ, SET_QUOTA, QUERY_INFORMATION
const KILL_ON_JOB_CLOSE = 0x2000;
const DIE_ON_UNHANDLED_EXCEPTION = 0x0400;
/** JOBOBJECT_EXTENDED_LIMIT_INFORMATION and PROCESS_MEMORY_COUNTERS, as they are laid out on 64 bits. */
const JOB_LIMITS = { infoClass: 9, size: 144, flagsAt: 16 };
const MEMORY_COUNTERS = { size: 72, peakAt: 8 };

const SIGNATURES = {
  createJob: "void *CreateJobObjectW(void *, void *)",
  configureJob: "int SetInformationJobObject(void *, int, void *, uint32)",
  assignToJob: "int AssignProcessToJobObject(void *, void *)",
  endJob: "int TerminateJobObject(void *, uint32)",
  openProcess: "void *OpenProcess(uint32, int, uint32)",
  readMemory: "int K32GetProcessMemoryInfo(void *, void *, uint32)",
  close: "int CloseHandle(void *)",
};

let calls: Record<keyof typeof SIGNATURES, Call> | undefined;

/**
 * Call this before a program starts. Loading is slow, and a child started meanwhile would be outside the Job Object.
 */
export function loadKernel32(): Record<keyof typeof SIGNATURES, Call> {
  if (calls) return calls;
  const library = createRequire(import.meta.url)("koffi").load("kernel32.dll");
  const entries = Object.entries(SIGNATURES).map(([name, signature]) => [name, library.func(signature)]);
  calls = Object.fromEntries(entries) as Record<keyof typeof SIGNATURES, Call>;
  return calls;
}

/**
 * A Job Object ends its whole tree, even when the harness itself is killed. A program that has already ended cannot be
 * opened: its job is then empty, and its memory unknown.
 */
export function putInJobObject(pid: number): ProcessTree {
  const { createJob, configureJob, assignToJob, endJob, openProcess, readMemory, close } = loadKernel32();
  const job = createJob(null, null);
  const limits = Buffer.alloc(JOB_LIMITS.size);
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION, JOB_LIMITS.flagsAt);
  configureJob(job, JOB_LIMITS.infoClass, limits, limits.length);
  const program = openProcess(PROCESS_RIGHTS, 0, pid);
  if (program) assignToJob(job, program);
  return {
    signal: () => void endJob(job, 1),
    end: () => void endJob(job, 1),
    peakBytes() {
      const counters = Buffer.alloc(MEMORY_COUNTERS.size);
      const isRead = program && readMemory(program, counters, counters.length);
      return isRead ? Number(counters.readBigUInt64LE(MEMORY_COUNTERS.peakAt)) : 0;
    },
    release() {
      for (const handle of [job, program]) if (handle) close(handle);
    },
  };
}
