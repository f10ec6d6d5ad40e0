import { messageOf } from "../system/errors.ts";
import type { Confinement } from "./confine.ts";
import { type Launcher, setupFailure } from "./launch.ts";
import { plainLauncher } from "./plain.ts";
import { startSupervised } from "./supervised.ts";

/** Launchers of one confinement, which are kept and reused from run to run. */
export interface Pool {
  borrow<T>(requirements: Requirements, use: (launcher: Launcher) => Promise<T>): Promise<T>;
  /** Starts a launcher now, for the first run that can use it. */
  warmUp(): void;
  close(): Promise<void>;
}

export interface Requirements {
  mounts: string[];
  /** The run has a hidden input. */
  secret: boolean;
  /** The run needs a launcher that has never been used. */
  fresh: boolean;
}

interface PooledLauncher {
  launcher: Promise<Launcher>;
  /** The sandbox's mounts, joined. A sandbox serves only runs that need the same ones. */
  mounts: string;
  /** The sandbox has had a hidden input, of which a program may have left a copy there. */
  sawSecret: boolean;
  /** The sandbox's state before its first run, if the sandbox may become a spare. */
  firstState?: Promise<string | undefined>;
}

/** Sandboxes of one confinement that wait for the same student's next program. */
export type Spares = PooledLauncher[];

export async function withSpares<T>(use: (spares: Spares) => Promise<T>): Promise<T> {
  const spares: Spares = [];
  try {
    return await use(spares);
  } finally {
    await Promise.all(spares.map(async (pooled) => (await pooled.launcher).close()));
  }
}

/**
 * The first unconfined launcher decides the kind of all later ones, so that all of a command's runs are measured alike.
 */
let firstUnconfined: Promise<Launcher> | undefined;

/** A pool with `spares` takes its sandboxes from there if it can, and at its close hands on those that are as new. */
export function openPool(confinement: Confinement | undefined, spares?: Spares): Pool {
  const idle: PooledLauncher[] = [];
  let open = true;

  function takeLauncher({ secret, fresh, ...requirements }: Requirements): PooledLauncher {
    const mounts = confinement?.kind === "sandbox" ? requirements.mounts.join("\0") : "";
    // With spares, a hidden input does not use up a sandbox that has seen none: the next program's build needs that one.
    const suits = (pooled: PooledLauncher): boolean =>
      !fresh && pooled.mounts === mounts && (pooled.sawSecret ? secret : !(secret && spares));
    for (const list of [idle, spares ?? []]) {
      const index = list.findIndex(suits);
      if (index >= 0) return list.splice(index, 1)[0] as PooledLauncher;
    }
    const launcher = startLauncher(confinement, requirements.mounts);
    return { launcher, mounts, sawSecret: false, firstState: spares && launcher.then((each) => each.readState?.()) };
  }

  async function release(pooled: PooledLauncher): Promise<void> {
    const launcher = await pooled.launcher;
    const firstState = await pooled.firstState;
    if (firstState && firstState === (await launcher.readState?.())) spares?.push(pooled);
    else await launcher.close();
  }

  return {
    async borrow(requirements, use) {
      const pooled = takeLauncher(requirements);
      pooled.sawSecret ||= requirements.secret && confinement !== undefined;
      const launcher = await pooled.launcher;
      await pooled.firstState;
      try {
        return await use(launcher);
      } finally {
        if (open && launcher.alive) idle.push(pooled);
        else await launcher.close();
      }
    },
    warmUp() {
      idle.push(takeLauncher({ mounts: [], secret: false, fresh: true }));
    },
    async close() {
      open = false;
      await Promise.all(idle.map(release));
    },
  };
}

/** Starts a launcher, and never rejects. If none can start, the one returned reports a fault for every run. */
export async function startLauncher(confinement: Confinement | undefined, mounts: string[]): Promise<Launcher> {
  try {
    return await (confinement ? startSupervised(confinement, mounts) : startUnconfined());
  } catch (error) {
    const obstacle = messageOf(error);
    const failure = setupFailure(`the ${confinement ? "sandbox" : "supervisor"} did not start: ${obstacle}`);
    return { alive: false, capabilities: { kind: "none", obstacle }, run: async () => failure, close: async () => {} };
  }
}

async function startUnconfined(): Promise<Launcher> {
  if (process.env.JUDGE_LAUNCHER === "plain") return plainLauncher("JUDGE_LAUNCHER is plain");
  if (!firstUnconfined) {
    firstUnconfined = startSupervised(undefined, []).catch((error) => plainLauncher(messageOf(error)));
    return firstUnconfined;
  }
  const first = await firstUnconfined;
  return first.capabilities.kind === "plain" ? first : startSupervised(undefined, []);
}
