import { rmSync } from "node:fs";
import { execa } from "execa";
import { readPackageFile } from "../system/paths.ts";
import { requireTool } from "../system/tools.ts";
import { type Confinement, confine, MAX_PROCESSES, makeScratch, RUN_FOLDER, SANDBOX_SCRATCH } from "./confine.ts";
import {
  EMPTY_RUN_RESULT,
  FILE_BYTES,
  type InteractiveInput,
  type Launcher,
  type RunRequest,
  type RunResult,
  setupFailure,
} from "./launch.ts";
import { decodeReady, encodePacket, encodeRequest, followRun, type Packet, readPackets } from "./protocol.ts";

/** The files that are joined, in this order, to make the supervisor's script. */
export const SUPERVISOR_FILES: string[] = [
  "harness/launch/supervisor.pl",
  ...["watch", "tree", "input", "transfer", "state", "linux"].map((part) => `harness/launch/supervisor/${part}.pl`),
];

/** The numbers of the system calls on x64 and on arm64. */
const SYSTEM_CALLS = {
  clock_gettime: [228, 113],
  dup3: [292, 24],
  listxattr: [194, 11],
  memfd_create: [319, 279],
  newfstatat: [262, 79],
  personality: [135, 92],
  pidfd_open: [434, 434],
  prctl: [157, 167],
  prlimit64: [302, 261],
  rt_sigprocmask: [14, 135],
  setsid: [112, 157],
  splice: [275, 76],
  wait4: [61, 260],
};

/** Without this, each fork of the supervisor would look up the same functions of the C library again. */
const LINK_AT_START = { LD_BIND_NOW: "1" };

/** Starts supervisor.pl, which then serves run after run. If it cannot start, the promise rejects with the reason. */
export async function startSupervised(confinement: Confinement | undefined, mounts: string[]): Promise<Launcher> {
  const column = ["x64", "arm64"].indexOf(process.arch);
  if (process.platform !== "linux" || column < 0) throw new Error("it needs Linux on x64 or arm64");
  const perl = requireTool("perl", "perl-base");
  const script = SUPERVISOR_FILES.map((path) => `#line 1 "${path}"\n${readPackageFile(path)}`).join("");
  const calls = Object.entries(SYSTEM_CALLS).map(([name, numbers]) => `${name}=${numbers[column]}`);
  const hostScratch = confinement?.kind === "sandbox" ? undefined : makeScratch();
  const scratch = hostScratch ?? SANDBOX_SCRATCH;
  const command = [perl, "-e", script, scratch, String(FILE_BYTES), ...calls];
  const [file = "", ...args] = confinement ? confine(command, confinement, mounts, hostScratch) : command;
  // The supervisor is detached, so that Ctrl-C reaches only the harness. It then sees its stdin end, and cleans up.
  const child = execa(file, args, {
    cwd: "/",
    env: LINK_AT_START,
    extendEnv: false,
    detached: true,
    reject: false,
    buffer: { stdout: false },
  });
  let alive = true;
  let onPacket: ((packet: Packet) => void) | undefined;
  let onEnd: (() => void) | undefined;
  readPackets(child.stdout, (packet) => onPacket?.(packet));
  child.stdout.on("close", () => onEnd?.());

  /** Passes packets to `read` until it returns a value. The result is undefined if the supervisor ends before that. */
  function awaitPackets<T>(read: (packet: Packet) => T | undefined): Promise<T | undefined> {
    return new Promise((resolve) => {
      onEnd = () => resolve(undefined);
      onPacket = (packet) => {
        const result = read(packet);
        if (result === undefined) return;
        // An idle supervisor must not keep the last run's input and output in memory.
        onPacket = undefined;
        onEnd = undefined;
        resolve(result);
      };
      if (child.stdout.destroyed) onEnd();
    });
  }

  /** Ends the supervisor, and returns its error message, which is empty if it had none. */
  async function close(): Promise<string> {
    alive = false;
    child.stdin.end();
    const { stderr, shortMessage, exitCode, signal } = await child;
    if (hostScratch) rmSync(hostScratch, { recursive: true, force: true });
    const neverStarted = exitCode === undefined && signal === undefined;
    return stderr.trim() || (neverStarted ? (shortMessage?.split("\n").at(-1) ?? "") : "");
  }

  async function run(request: RunRequest<Buffer | InteractiveInput>): Promise<RunResult> {
    const parts = encodeRequest(request, `${scratch}/${RUN_FOLDER}`, confinement ? MAX_PROCESSES : 0);
    child.stdin.cork();
    for (const part of parts) child.stdin.write(part);
    child.stdin.uncork();
    const result = await awaitPackets(followRun(request, child.stdin));
    if (result) return result;
    // A supervisor that fails says why. One that ends in silence was killed.
    const errorText = await close();
    return errorText ? setupFailure(errorText) : { ...EMPTY_RUN_RESULT, signal: "SIGKILL", killedParent: true };
  }

  function readState(): Promise<string | undefined> {
    child.stdin.write(encodePacket("S"));
    return awaitPackets(([, payload]) => payload.toString("latin1"));
  }

  const capabilities = await awaitPackets(([, payload]) => decodeReady(payload));
  if (!capabilities) throw new Error((await close()) || "it ended without a message");
  return {
    get alive() {
      return alive;
    },
    capabilities,
    run,
    readState,
    close: async () => void (await close()),
  };
}
