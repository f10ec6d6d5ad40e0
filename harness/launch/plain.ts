import { closeSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { execa } from "execa";
import { messageOf } from "../system/errors.ts";
import { filesUnder, MB, writeWhole } from "../system/files.ts";
import { WINDOWS } from "../system/paths.ts";
import { processTreeOf } from "./groups.ts";
import { kernel } from "./job.ts";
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
import { makeScratch, WORK } from "./scratch.ts";
import { plainSeconds } from "./time-limits.ts";

/** Windows ends a program that crashes with one of these statuses, where Linux sends a signal. */
const CRASHES = new Map([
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
    const cwd = join(scratch, WORK);
    mkdirSync(cwd);
    for (const [name, bytes] of files) writeWhole(join(cwd, name), bytes, 0o755);
    const facts = await spawn(request, cwd, Buffer.isBuffer(input) ? openStored(input, scratch) : input);
    const names = collect ? filesUnder(join(cwd, collect)).map((name) => posix.join(collect, name)) : [];
    return { ...facts, collected: new Map(names.map((name) => [name, readFileSync(join(cwd, name))])) };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}

function openStored(input: Buffer, scratch: string): number {
  writeFileSync(join(scratch, "stdin"), input);
  return openSync(join(scratch, "stdin"), "r");
}

async function spawn(request: RunRequest<unknown>, cwd: string, stdin: number | InteractiveInput): Promise<RunResult> {
  const { command, env, limits, stopSignal } = request;
  const line = typeof stdin === "number" ? undefined : stdin;
  const [file = "", ...args] = command;
  if (WINDOWS) kernel();
  const child = execa(file.startsWith("./") ? join(cwd, file) : file, args, {
    cwd,
    env: { HOME: cwd, TMPDIR: cwd, TEMP: cwd, TMP: cwd, ...env },
    extendEnv: false,
    // execa's types list only small descriptors, but it passes any on.
    stdin: (line ? "pipe" : stdin) as "pipe",
    detached: !WINDOWS,
    buffer: false,
    reject: false,
  });
  if (typeof stdin === "number") closeSync(stdin);
  const facts = { ...EMPTY_RUN_RESULT };
  if (child.pid === undefined) return startFailure(request, (await child).code);
  const tree = processTreeOf(child.pid);
  const kill = (): void => tree.signal("SIGKILL");
  const abandon = (): void => {
    kill();
    child.stdout.destroy();
    child.stderr.destroy();
  };
  let timer: NodeJS.Timeout | undefined;
  const stop = (limit: RunResult["exceeded"]): void => {
    if (facts.exceeded) return;
    facts.exceeded = limit;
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
    if (facts.exceeded) return;
    stdout.push(chunk);
    line?.onOutput(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    count(chunk);
    facts.stderr = appendStderr(facts.stderr, chunk);
  });
  child.on("exit", kill);
  const measure = (): void => {
    const bytes = tree.peakBytes?.();
    if (bytes) facts.memoryMb = Math.ceil((10 * bytes) / MB) / 10;
    if ((facts.memoryMb ?? 0) > limits.memoryLimit) stop("memory");
  };
  const sampler = tree.peakBytes && setInterval(measure, SAMPLE_MS);
  if (!line) timer = setTimeout(stop, 1000 * plainSeconds(limits), "wall");
  line?.connect({
    write: (chunk) => child.stdin.write(chunk),
    endInput: () => child.stdin.end(),
    stop: () => stop("wall"),
    activity: () => null,
  });
  const { exitCode = null, signal = null, durationMs } = await child;
  measure();
  clearInterval(sampler);
  clearTimeout(timer);
  tree.release();
  const crash = CRASHES.get(exitCode ?? 0);
  const ending = crash ? { exitCode: null, signal: crash } : { exitCode, signal };
  return { ...facts, ...ending, wallMs: Math.ceil(durationMs), stdout: Buffer.concat(stdout) };
}
