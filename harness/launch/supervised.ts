import { rmSync } from "node:fs";
import { execa } from "execa";
import { readOwnFile } from "../system/paths.ts";
import { requireTool } from "../system/tools.ts";
import { type Confinement, confine, MAX_PROCESSES, SANDBOX_SCRATCH } from "./confine.ts";
import { followRun } from "./follow.ts";
import {
  EMPTY_RUN_RESULT,
  FILE_BYTES,
  type InteractiveInput,
  type Launcher,
  type RunRequest,
  type RunResult,
  setupFailure,
} from "./launch.ts";
import { decodeReady, encodeRequest, type Packet, readMessages } from "./protocol.ts";
import { makeScratch, WORK } from "./scratch.ts";

/** Joined, in this order, they are the supervisor's script. */
export const SUPERVISOR_FILES: string[] = [
  "harness/launch/supervisor.pl",
  ...["watch", "tree", "input", "transfer", "linux"].map((part) => `harness/launch/supervisor/${part}.pl`),
];

/** The numbers of the system calls on x64 and on arm64. */
const SYSTEM_CALLS = {
  clock_gettime: [228, 113],
  dup3: [292, 24],
  memfd_create: [319, 279],
  personality: [135, 92],
  pidfd_open: [434, 434],
  prctl: [157, 167],
  prlimit64: [302, 261],
  rt_sigprocmask: [14, 135],
  setsid: [112, 157],
  splice: [275, 76],
  wait4: [61, 260],
};

/** Or else each new copy of the supervisor would look up the same functions of the C library again. */
const LINK_AT_START = { LD_BIND_NOW: "1" };

/** Starts supervisor.pl, which then serves run after run. Rejects with the reason where it cannot start. */
export async function startSupervised(confinement: Confinement | undefined, mounts: string[]): Promise<Launcher> {
  const column = ["x64", "arm64"].indexOf(process.arch);
  if (process.platform !== "linux" || column < 0) throw new Error("it needs Linux on x64 or arm64");
  const perl = requireTool("perl", "perl-base");
  const script = SUPERVISOR_FILES.map((path) => `#line 1 "${path}"\n${readOwnFile(path)}`).join("");
  const calls = Object.entries(SYSTEM_CALLS).map(([name, numbers]) => `${name}=${numbers[column]}`);
  const ownScratch = confinement?.kind === "sandbox" ? undefined : makeScratch();
  const scratch = ownScratch ?? SANDBOX_SCRATCH;
  const command = [perl, "-e", script, scratch, String(FILE_BYTES), ...calls];
  const [file = "", ...args] = confinement ? confine(command, confinement, mounts, ownScratch) : command;
  // Detached, so that Ctrl-C reaches only the harness. The supervisor then sees its stdin end, and clears up.
  const child = execa(file, args, {
    cwd: "/",
    env: LINK_AT_START,
    extendEnv: false,
    detached: true,
    reject: false,
    buffer: { stdout: false },
  });
  let alive = true;
  let hear: ((message: Packet) => void) | undefined;
  let giveUp: (() => void) | undefined;
  readMessages(child.stdout, (message) => hear?.(message));
  child.stdout.on("close", () => giveUp?.());

  /** What `read` first makes of the coming messages. Undefined if the supervisor ends before that. */
  function awaitMessages<T>(read: (message: Packet) => T | undefined): Promise<T | undefined> {
    return new Promise((resolve) => {
      giveUp = () => resolve(undefined);
      hear = (message) => {
        const result = read(message);
        if (result === undefined) return;
        // An idle supervisor must not keep the last run's input and output in memory.
        hear = undefined;
        giveUp = undefined;
        resolve(result);
      };
      if (child.stdout.destroyed) giveUp();
    });
  }

  /** Returns the supervisor's complaint, if it has one. */
  async function close(): Promise<string> {
    alive = false;
    child.stdin.end();
    const { stderr, shortMessage, exitCode, signal } = await child;
    if (ownScratch) rmSync(ownScratch, { recursive: true, force: true });
    const neverStarted = exitCode === undefined && signal === undefined;
    return stderr.trim() || (neverStarted ? (shortMessage?.split("\n").at(-1) ?? "") : "");
  }

  async function run(request: RunRequest<Buffer | InteractiveInput>): Promise<RunResult> {
    const parts = encodeRequest(request, `${scratch}/${WORK}`, confinement ? MAX_PROCESSES : 0);
    child.stdin.cork();
    for (const part of parts) child.stdin.write(part);
    child.stdin.uncork();
    const facts = await awaitMessages(followRun(request, child.stdin));
    if (facts) return facts;
    // A supervisor that fails says why. One that ends in silence was killed.
    const complaint = await close();
    return complaint ? setupFailure(complaint) : { ...EMPTY_RUN_RESULT, signal: "SIGKILL", killedParent: true };
  }

  const powers = await awaitMessages(([, payload]) => decodeReady(payload));
  if (!powers) throw new Error((await close()) || "it ended without a message");
  return {
    get alive() {
      return alive;
    },
    capabilities: powers,
    run,
    close: async () => void (await close()),
  };
}
