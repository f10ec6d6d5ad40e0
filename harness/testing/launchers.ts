import { vi } from "vitest";
import type { Confinement } from "../launch/confine.ts";
import type { Limits, RunRequest } from "../launch/launch.ts";
import { type Runner, withRunner } from "../launch/runner.ts";

export const SANDBOX: Confinement = { kind: "sandbox", secrets: [] };

/** Each way of launching, for tests that use a runner directly. `needs` is for `lacks`. */
export const LAUNCHERS = [
  { name: "the supervisor", needs: ["limits"], plain: false, using: launching("", undefined) },
  { name: "the sandbox", needs: ["sandbox"], plain: false, using: launching("", SANDBOX) },
  { name: "the plain launcher", needs: [], plain: true, using: launching("plain", undefined) },
];

function launching(forced: string, confinement: Confinement | undefined) {
  return async <T>(use: (runner: Runner) => Promise<T>, jobs = 1): Promise<T> => {
    vi.stubEnv("JUDGE_LAUNCHER", forced);
    try {
      return await withRunner(jobs, (trusted) => trusted.withConfinement(confinement, use));
    } finally {
      vi.unstubAllEnvs();
    }
  };
}

/** A request to run a shell script. */
export function shell(script: string, limits: Partial<Limits> = {}, more: Partial<RunRequest> = {}): RunRequest {
  return {
    command: ["/bin/sh", "-c", script],
    files: new Map(),
    env: { PATH: "/usr/bin:/bin" },
    mounts: [],
    input: Buffer.alloc(0),
    limits: { timeLimit: 10, memoryLimit: 256, outputLimit: 8, ...limits },
    ...more,
  };
}
