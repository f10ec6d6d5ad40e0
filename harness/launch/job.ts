// On Windows a program is put in a Job Object, which ends its whole tree, also when the harness itself is killed.
import { createRequire } from "node:module";
import type { ProcessTree } from "./groups.ts";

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

/** Loaded before a program starts, so that none of its children can be born outside its job for want of time. */
export function kernel(): Record<keyof typeof SIGNATURES, Call> {
  if (calls) return calls;
  const library = createRequire(import.meta.url)("koffi").load("kernel32.dll");
  const entries = Object.entries(SIGNATURES).map(([name, signature]) => [name, library.func(signature)]);
  calls = Object.fromEntries(entries) as Record<keyof typeof SIGNATURES, Call>;
  return calls;
}

/** A program that has ended already cannot be opened. Its job is then empty, and its memory unknown. */
export function jobAround(pid: number): ProcessTree {
  const { createJob, configureJob, assignToJob, endJob, openProcess, readMemory, close } = kernel();
  const job = createJob(null, null);
  const limits = Buffer.alloc(JOB_LIMITS.size);
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION, JOB_LIMITS.flagsAt);
  configureJob(job, JOB_LIMITS.infoClass, limits, limits.length);
  const program = openProcess(PROCESS_RIGHTS, 0, pid);
  if (program) assignToJob(job, program);
  return {
    signal: () => void endJob(job, 1),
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
