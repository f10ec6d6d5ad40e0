import { MB } from "../system/files.ts";
import { WINDOWS } from "../system/paths.ts";
import { type Confinement, MAX_PROCESSES } from "./confine.ts";
import { type Capabilities, FILE_BYTES, type Limits } from "./launch.ts";
import { startLauncher } from "./pool.ts";

/** `addresses` stands for memory that is laid out in the same way in every run. */
export const LIMIT_NAMES = ["cpu", "wall", "memory", "output", "stack", "processes", "addresses"] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

export interface Enforcement {
  enforced: LimitName[];
  /** A limit may be here more than once, with different causes. */
  unmet: Unmet[];
}

/** Each `detail` quotes the system. */
export type Unmet =
  | { limit: LimitName; cause: "no-supervisor"; detail: string }
  | { limit: "processes"; cause: "unconfined" }
  | { limit: "addresses"; cause: "refused"; detail: string }
  /**
   * The user's own limit is lower, so a right program may fail. `option` is that of `ulimit`, and the figures are in
   * bytes, seconds or processes. `needed` is null where any limit is too low.
   */
  | { limit: LimitName; cause: "ulimit"; option: string; allowed: number; needed: number | null };

const PLAIN_LIMITS: LimitName[] = WINDOWS ? ["wall", "memory", "output"] : ["wall", "output"];

/** Which limits hold here for a run with this confinement, and why the others do not. It starts a launcher to see. */
export async function checkEnforcement(confinement: Confinement | undefined, limits: Limits): Promise<Enforcement> {
  const launcher = await startLauncher(confinement, []);
  await launcher.close();
  const unmet = unmetBy(launcher.capabilities, limits, confinement !== undefined);
  return { enforced: LIMIT_NAMES.filter((name) => !unmet.some(({ limit }) => limit === name)), unmet };
}

function unmetBy(powers: Capabilities, limits: Limits, confined: boolean): Unmet[] {
  if (powers.kind !== "supervisor") {
    const held = powers.kind === "plain" ? PLAIN_LIMITS : [];
    const missing = LIMIT_NAMES.filter((limit) => !held.includes(limit));
    return missing.map((limit) => ({ limit, cause: "no-supervisor", detail: powers.obstacle }));
  }
  const unmet = lowCeilings(powers.ceilings, limits);
  if (!confined) unmet.push({ limit: "processes", cause: "unconfined" });
  const refusal = powers.fixedAddressesRefused;
  if (refusal) unmet.push({ limit: "addresses", cause: "refused", detail: refusal });
  return unmet;
}

function lowCeilings(ceilings: Record<string, number>, { timeLimit, memoryLimit }: Limits): Unmet[] {
  const needs: { limit: LimitName; resource: string; option: string; needed: number | null }[] = [
    // The kernel counts whole seconds, and must not stop a program before we do.
    { limit: "cpu", resource: "cpu", option: "-t", needed: Math.floor(timeLimit) + 1 },
    // Our limit is on memory in use. Runtimes and sanitizers reserve far more than they use.
    { limit: "memory", resource: "as", option: "-v", needed: null },
    { limit: "memory", resource: "data", option: "-d", needed: null },
    { limit: "output", resource: "fsize", option: "-f", needed: FILE_BYTES },
    { limit: "stack", resource: "stack", option: "-s", needed: Math.round(memoryLimit * MB) },
    { limit: "processes", resource: "nproc", option: "-u", needed: MAX_PROCESSES },
  ];
  return needs.flatMap(({ limit, resource, option, needed }): Unmet[] => {
    const allowed = ceilings[resource] ?? Number.POSITIVE_INFINITY;
    return allowed < (needed ?? Number.POSITIVE_INFINITY) ? [{ limit, cause: "ulimit", option, allowed, needed }] : [];
  });
}
