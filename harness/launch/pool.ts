import { messageOf } from "../system/errors.ts";
import type { Confinement } from "./confine.ts";
import { type Launcher, setupFailure } from "./launch.ts";
import { plainLauncher } from "./plain.ts";
import { startSupervised } from "./supervised.ts";

/** Launchers of one confinement, kept from run to run. */
export interface Pool {
  borrow<T>(need: Need, use: (launcher: Launcher) => Promise<T>): Promise<T>;
  /** Starts a launcher now, for the first run that can use it. */
  warmUp(): void;
  close(): Promise<void>;
}

export interface Need {
  mounts: string[];
  /** The run has a hidden input. */
  secret: boolean;
  /** A launcher that has been used will not do. */
  fresh: boolean;
}

interface Seat {
  launcher: Promise<Launcher>;
  mounts: string;
  sawSecret: boolean;
}

/** The first launcher without confinement decides the kind of all later ones, so that a job is measured in one way. */
let firstUnconfined: Promise<Launcher> | undefined;

export function openPool(confinement: Confinement | undefined): Pool {
  const idle: Seat[] = [];
  let open = true;

  function seatFor(need: Need): Seat {
    const mounts = confinement?.kind === "sandbox" ? need.mounts.join("\0") : "";
    const suits = (seat: Seat): boolean => seat.mounts === mounts && (need.secret || !seat.sawSecret);
    const index = need.fresh ? -1 : idle.findIndex(suits);
    const used = index < 0 ? undefined : idle.splice(index, 1)[0];
    return used ?? { launcher: startLauncher(confinement, need.mounts), mounts, sawSecret: false };
  }

  return {
    async borrow(need, use) {
      const seat = seatFor(need);
      seat.sawSecret ||= need.secret && confinement !== undefined;
      const launcher = await seat.launcher;
      try {
        return await use(launcher);
      } finally {
        if (open && launcher.alive) idle.push(seat);
        else await launcher.close();
      }
    },
    warmUp() {
      idle.push(seatFor({ mounts: [], secret: false, fresh: true }));
    },
    async close() {
      open = false;
      await Promise.all(idle.map(async (seat) => (await seat.launcher).close()));
    },
  };
}

/** Never rejects: where none can start, it gives a launcher whose every run is a fault. */
export async function startLauncher(confinement: Confinement | undefined, mounts: string[]): Promise<Launcher> {
  try {
    return await (confinement ? startSupervised(confinement, mounts) : startUnconfined());
  } catch (error) {
    const obstacle = messageOf(error);
    const facts = setupFailure(`the ${confinement ? "sandbox" : "supervisor"} did not start: ${obstacle}`);
    return { alive: false, capabilities: { kind: "none", obstacle }, run: async () => facts, close: async () => {} };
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
