import { type Files, MB } from "../system/files.ts";

/** The one way to start a process: a compiler, a checker or a program under test. */
export interface Launcher {
  /** False once the launcher has died or been closed. */
  readonly alive: boolean;
  readonly capabilities: Capabilities;
  /** Makes one run at a time. The promise never rejects: a failure is reported in the result's `fault`. */
  run(request: RunRequest<Buffer | InteractiveInput>): Promise<RunResult>;
  /** A text that changes when a program leaves anything behind in the sandbox. A dead launcher gives undefined. */
  readState?(): Promise<string | undefined>;
  close(): Promise<void>;
}

export type Capabilities =
  /** `ceilings` are the system's limits on a run's resources, in the names and units of `prlimit`. */
  | { kind: "supervisor"; ceilings: Record<string, number>; fixedAddressesRefused: string | null }
  /** `obstacle` is why there is no supervisor. */
  | { kind: "plain" | "none"; obstacle: string };

export interface Limits {
  /** Seconds of CPU. */
  timeLimit: number;
  /** MB of resident memory. */
  memoryLimit: number;
  /** MB of stdout and stderr together. */
  outputLimit: number;
}

/** A command, with the files and the environment that it needs. */
export interface Invocation {
  command: string[];
  /** The files to write in the fresh folder that the command starts in. */
  files: Files;
  env: Record<string, string>;
  /** The paths that a sandbox must let the command read, beyond the system's own programs. */
  mounts: string[];
}

export interface RunRequest<Input = Buffer> extends Invocation {
  input: Input;
  limits: Limits;
  /** A subfolder whose files are wanted back. */
  collect?: string;
  /**
   * The signal to send when a limit on time or output is passed. The program then has a second to write its position to
   * stderr.
   */
  stopSignal?: string;
  /** How often the supervisor measures the run's processes, for a run that needs less than the usual care. */
  sampleSeconds?: number;
}

/**
 * An input that is written while the program runs, in reply to its output. The launcher sets no limit on the clock for
 * such a run: the caller does, with `RunControls.stop`.
 */
export interface InteractiveInput {
  /** The launcher calls this before `run` first waits, unless the run cannot be made. */
  connect(controls: RunControls): void;
  onOutput(chunk: Buffer): void;
}

/** The controls of a program, for use until its run returns. */
export interface RunControls {
  write(chunk: Buffer): void;
  endInput(): void;
  /** Ends the run as one that has passed its limit on the clock. */
  stop(): void;
  /** What the program is doing now, or null under a launcher that cannot tell. */
  activity(): Activity | null;
}

/** A program is `waiting` when it has read all its input and is blocked, and `paused` when it sleeps for other reasons. */
export type Activity = "busy" | "paused" | "waiting";

/** `Bytes` is `Uint8Array` in code that also runs in a browser. */
export interface RunResult<Bytes = Buffer> {
  /** Why the run could not be made or measured: our fault, not the program's. */
  fault: string | null;
  /** Whether the command itself would not start, or the fault lies in what we do around it, such as writing its files. */
  faultKind: "command" | "preparation" | null;
  /** The supervisor died with the run, in two tries out of two. `signal` is then SIGKILL, and nothing is measured. */
  killedParent: boolean;
  exceeded: "cpu" | "wall" | "memory" | "output" | null;
  exitCode: number | null;
  signal: string | null;
  cpuMs: number | null;
  wallMs: number | null;
  /** Time spent held up: for want of a free processor, or by a harness slow to read its output. */
  queuedMs: number | null;
  memoryMb: number | null;
  /**
   * The offset of stdin at the end, which includes what the program's library has read ahead. The offset is unknown
   * (null) under the plain launcher, in a conversation, and when the program opens /dev/stdin.
   */
  inputRead: number | null;
  stdout: Bytes;
  /** The start and the end of stderr. The middle of a long one is dropped. */
  stderr: Bytes;
  collected: Map<string, Bytes>;
}

/** The largest file that a program may write. */
export const FILE_BYTES = 128 * MB;
/** How long a program has after its `stopSignal`. */
export const GRACE_SECONDS = 1;
export const NO_INPUT: Buffer = Buffer.alloc(0);

export const EMPTY_RUN_RESULT: RunResult = {
  fault: null,
  faultKind: null,
  killedParent: false,
  exceeded: null,
  exitCode: null,
  signal: null,
  cpuMs: null,
  wallMs: null,
  queuedMs: null,
  memoryMb: null,
  inputRead: null,
  stdout: NO_INPUT,
  stderr: NO_INPUT,
  collected: new Map(),
};

export function setupFailure(fault: string): RunResult {
  return { ...EMPTY_RUN_RESULT, fault, faultKind: "preparation" };
}

export function startFailure({ command }: Invocation, reason: string | undefined): RunResult {
  return { ...EMPTY_RUN_RESULT, fault: `cannot start ${command[0]}: ${reason}`, faultKind: "command" };
}

const STDERR_KEPT_BYTES = 8192;

/** Adds a chunk to what is kept of stderr, which is its first and its last 8 KB. */
export function appendStderr(kept: Buffer, chunk: Buffer): Buffer {
  const all = Buffer.concat([kept, chunk]);
  if (all.length <= 2 * STDERR_KEPT_BYTES) return all;
  return Buffer.concat([all.subarray(0, STDERR_KEPT_BYTES), Buffer.from("\n…\n"), all.subarray(-STDERR_KEPT_BYTES)]);
}
