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
  /** The limits that do not hold. One may be listed more than once, with different causes. */
  unmet: UnmetLimit[];
}

/** A limit that does not hold on this machine, and why. Each `detail` quotes the system. */
export type UnmetLimit =
  | { limit: LimitName; cause: "no-supervisor"; detail: string }
  | { limit: "processes"; cause: "unconfined" }
  | { limit: "addresses"; cause: "refused"; detail: string }
  /**
   * The user's own limit is lower, so a right program may fail. `option` is that of `ulimit`, and the figures are in
   * bytes, seconds or processes. `needed` is null where any limit is too low.
   */
  | { limit: LimitName; cause: "ulimit"; option: string; allowed: number; needed: number | null };

const PLAIN_LIMITS: LimitName[] = WINDOWS ? ["wall", "memory", "output"] : ["wall", "output"];

/** Starts a launcher to find which limits hold for a run with this confinement, and why the others do not. */
export async function checkEnforcement(confinement: Confinement | undefined, limits: Limits): Promise<Enforcement> {
  const launcher = await startLauncher(confinement, []);
  await launcher.close();
  const unmet = findUnmetLimits(launcher.capabilities, limits, confinement !== undefined);
  return { enforced: LIMIT_NAMES.filter((name) => !unmet.some(({ limit }) => limit === name)), unmet };
}

function findUnmetLimits(capabilities: Capabilities, limits: Limits, confined: boolean): UnmetLimit[] {
  if (capabilities.kind !== "supervisor") {
    const enforced = capabilities.kind === "plain" ? PLAIN_LIMITS : [];
    const missing = LIMIT_NAMES.filter((limit) => !enforced.includes(limit));
    return missing.map((limit) => ({ limit, cause: "no-supervisor", detail: capabilities.obstacle }));
  }
  const unmet = findLowCeilings(capabilities.ceilings, limits);
  if (!confined) unmet.push({ limit: "processes", cause: "unconfined" });
  const refusal = capabilities.fixedAddressesRefused;
  if (refusal) unmet.push({ limit: "addresses", cause: "refused", detail: refusal });
  return unmet;
}

function findLowCeilings(ceilings: Record<string, number>, { timeLimit, memoryLimit }: Limits): UnmetLimit[] {
  const requirements: { limit: LimitName; resource: string; option: string; needed: number | null }[] = [
    // The kernel counts whole seconds, and must not stop a program before we do.
    { limit: "cpu", resource: "cpu", option: "-t", needed: Math.floor(timeLimit) + 1 },
    // Our limit is on memory in use. Runtimes and sanitizers reserve far more than they use.
    { limit: "memory", resource: "as", option: "-v", needed: null },
    { limit: "memory", resource: "data", option: "-d", needed: null },
    { limit: "output", resource: "fsize", option: "-f", needed: FILE_BYTES },
    { limit: "stack", resource: "stack", option: "-s", needed: Math.round(memoryLimit * MB) },
    { limit: "processes", resource: "nproc", option: "-u", needed: MAX_PROCESSES },
  ];
  return requirements.flatMap(({ limit, resource, option, needed }): UnmetLimit[] => {
    const allowed = ceilings[resource] ?? Number.POSITIVE_INFINITY;
    return allowed < (needed ?? Number.POSITIVE_INFINITY) ? [{ limit, cause: "ulimit", option, allowed, needed }] : [];
  });
}
