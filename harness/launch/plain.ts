import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { execa } from "execa";
import { messageOf } from "../system/errors.ts";
import { filesUnder, MB, writeWhole } from "../system/files.ts";
import { WINDOWS } from "../system/paths.ts";
import { makeScratch, RUN_FOLDER } from "./confine.ts";
import {
  appendStderr,
  EMPTY_RUN_RESULT,
  GRACE_SECONDS,
  type InteractiveInput,
  type Launcher,
  type RunRequest,
  type RunResult,
  setupFailure,
  startFailure,
} from "./launch.ts";
import { loadKernel32, processTreeOf } from "./process-tree.ts";
import { plainSeconds } from "./time-limits.ts";

/** Windows ends a program that crashes with one of these statuses, where Linux sends a signal. */
const CRASH_SIGNALS = new Map([
  [0xc0000005, "SIGSEGV"], // Access violation.
  [0xc00000fd, "SIGSEGV"], // Stack overflow.
  [0xc0000094, "SIGFPE"], // Division by zero.
  [0xc0000095, "SIGFPE"], // Overflow in a division.
  [0xc000001d, "SIGILL"],
  [0xc0000374, "SIGABRT"], // Heap corruption.
  [0xc0000409, "SIGABRT"], // An abort, or an overrun of the stack.
]);
const SAMPLE_MS = 15;

/** For systems without the supervisor: one execa call a run, with limits on the clock and on output, and on Windows on memory. */
export function plainLauncher(obstacle: string): Launcher {
  return {
    alive: true,
    capabilities: { kind: "plain", obstacle },
    run: (request) => run(request).catch((error) => setupFailure(messageOf(error))),
    close: async () => {},
  };
}

async function run(request: RunRequest<Buffer | InteractiveInput>): Promise<RunResult> {
  const { files, input, collect } = request;
  const scratch = makeScratch();
  try {
    const cwd = join(scratch, RUN_FOLDER);
    mkdirSync(cwd);
    for (const [name, bytes] of files) writeWhole(join(cwd, name), bytes, 0o755);
    const result = await spawn(request, cwd, Buffer.isBuffer(input) ? openInputFile(input, scratch) : input);
    const names = collect ? filesUnder(join(cwd, collect)).map((name) => posix.join(collect, name)) : [];
    return { ...result, collected: new Map(names.map((name) => [name, readFileSync(join(cwd, name))])) };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}

function openInputFile(input: Buffer, scratch: string): number {
  writeWhole(join(scratch, "stdin"), input);
  return openSync(join(scratch, "stdin"), "r");
}

async function spawn(request: RunRequest<unknown>, cwd: string, stdin: number | InteractiveInput): Promise<RunResult> {
  const { command, env, limits, stopSignal } = request;
  const interactive = typeof stdin === "number" ? undefined : stdin;
  const [file = "", ...args] = command;
  if (WINDOWS) loadKernel32();
  const child = execa(file.startsWith("./") ? join(cwd, file) : file, args, {
    cwd,
    env: { HOME: cwd, TMPDIR: cwd, TEMP: cwd, TMP: cwd, ...env },
    extendEnv: false,
    // execa's types list only small descriptors, but it passes any on.
    stdin: (interactive ? "pipe" : stdin) as "pipe",
    detached: !WINDOWS,
    buffer: false,
    reject: false,
  });
  if (typeof stdin === "number") closeSync(stdin);
  const result = { ...EMPTY_RUN_RESULT };
  if (child.pid === undefined) return startFailure(request, (await child).code);
  const tree = processTreeOf(child.pid);
  // A process that has left the tree may still hold the pipes open, so they are closed from our side.
  const abandon = (): void => {
    tree.signal("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  };
  let timer: NodeJS.Timeout | undefined;
  const stop = (limit: RunResult["exceeded"]): void => {
    if (result.exceeded) return;
    result.exceeded = limit;
    tree.signal(stopSignal ?? "SIGKILL");
    clearTimeout(timer);
    timer = setTimeout(abandon, stopSignal ? 1000 * GRACE_SECONDS : 0);
  };
  const stdout: Buffer[] = [];
  let written = 0;
  const count = (chunk: Buffer): void => {
    written += chunk.length;
    if (written > limits.outputLimit * MB) stop("output");
  };
  child.stdout.on("data", (chunk: Buffer) => {
    count(chunk);
    if (result.exceeded) return;
    stdout.push(chunk);
    interactive?.onOutput(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    count(chunk);
    result.stderr = appendStderr(result.stderr, chunk);
  });
  child.on("exit", tree.end);
  const measure = (): void => {
    const bytes = tree.peakBytes?.();
    if (bytes) result.memoryMb = Math.ceil((10 * bytes) / MB) / 10;
    if ((result.memoryMb ?? 0) > limits.memoryLimit) stop("memory");
  };
  const sampler = tree.peakBytes && setInterval(measure, SAMPLE_MS);
  if (!interactive) timer = setTimeout(stop, 1000 * plainSeconds(limits), "wall");
  interactive?.connect({
    write: (chunk) => child.stdin.write(chunk),
    endInput: () => child.stdin.end(),
    stop: () => stop("wall"),
    activity: () => null,
  });
  const { exitCode = null, signal = null, durationMs } = await child;
  measure();
  clearInterval(sampler);
  clearTimeout(timer);
  tree.release?.();
  const crash = CRASH_SIGNALS.get(exitCode ?? 0);
  const ending = crash ? { exitCode: null, signal: crash } : { exitCode, signal };
  return { ...result, ...ending, wallMs: Math.ceil(durationMs), stdout: Buffer.concat(stdout) };
}
