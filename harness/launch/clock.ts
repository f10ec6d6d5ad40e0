import type { Activity, Limits } from "./launch.ts";
import { plainSeconds, wallSeconds } from "./time-limits.ts";
import type { Speaker } from "./transcript.ts";

export type Sighting = Activity | "unknown" | "ended";

/** Like a chess clock: a side's time runs only while the conversation is held up by that side. */
export interface Clock {
  heard(speaker: Speaker): void;
  silentMs(): number;
  /** Returns the sides that have just run out of time. */
  tick(seen: Record<Speaker, Sighting>): Speaker[];
}

export const TICK_MS = 15;
const SIDES: Speaker[] = ["program", "interactor"];

export function openClock(program: Limits, interactor: Limits): Clock {
  const limits = { program, interactor };
  // Two sides that chat for ever hold nothing up, so the whole has an end too.
  const longestMs = 1000 * (10 * wallSeconds(program) + wallSeconds(interactor));
  const deadlineMs = { program: longestMs, interactor: 2 * longestMs };
  const chargedMs = { program: 0, interactor: 0 };
  const stopped = new Set<Speaker>();
  const started = performance.now();
  let lastTick = started;
  let lastSpeaker: Speaker | undefined;
  let silentMs = 0;

  /** The time of a side that computes is left to its limit on CPU. When both wait, the program is at fault. */
  function holdsUp(side: Speaker, seen: Record<Speaker, Sighting>): boolean {
    if (seen[side] === "paused") return true;
    if (seen[side] === "busy" || seen[side] === "ended") return false;
    if (side === "interactor") return seen.program === "ended";
    if (seen.interactor !== "unknown") return seen.interactor === "waiting" || seen.interactor === "ended";
    // An interactor that we cannot see is taken to compute until it answers, or has had all its time.
    return lastSpeaker === "interactor" || silentMs > 1000 * interactor.timeLimit;
  }

  function isOutOfTime(side: Speaker, sighting: Sighting): boolean {
    if (sighting === "ended" || stopped.has(side)) return false;
    const allowed = sighting === "unknown" ? plainSeconds(limits[side]) : wallSeconds(limits[side]);
    return chargedMs[side] > 1000 * allowed || lastTick - started > deadlineMs[side];
  }

  return {
    heard(speaker) {
      lastSpeaker = speaker;
      silentMs = 0;
    },
    silentMs: () => silentMs,
    tick(seen) {
      const now = performance.now();
      // A tick that comes late was held up by the harness, and neither side pays for that.
      const elapsedMs = Math.min(now - lastTick, 3 * TICK_MS);
      lastTick = now;
      // While words go to and fro, much of the time is spent in passing them on.
      const stalled = silentMs > 0;
      silentMs += elapsedMs;
      for (const side of SIDES) if (stalled && holdsUp(side, seen)) chargedMs[side] += elapsedMs;
      const late = SIDES.filter((side) => isOutOfTime(side, seen[side]));
      for (const side of late) stopped.add(side);
      return late;
    },
  };
}
