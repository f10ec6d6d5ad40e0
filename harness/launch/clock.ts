// The limit on idle time in an interactive problem. Time spent computing is limited elsewhere, as CPU time.
import type { Activity, Limits } from "./launch.ts";
import { plainSeconds, wallSeconds } from "./time-limits.ts";
import type { Speaker } from "./transcript.ts";

/**
 * What one side of a conversation is doing: computing (`busy`), blocked on its input (`waiting`), or asleep (`paused`).
 * The state is `unknown` under a launcher that cannot tell.
 */
export type SideState = Activity | "unknown" | "ended";

/** Counts, for each side, the time for which nobody wrote anything through that side's fault. */
export interface Clock {
  noteOutput(speaker: Speaker): void;
  /** How long it is since either side wrote anything. */
  silentMs(): number;
  /** Returns the sides that have just run out of time. */
  tick(states: Record<Speaker, SideState>): Speaker[];
}

export const TICK_MS = 15;
/** A whole conversation may last this many times as long as an ordinary run. */
const CONVERSATION_FACTOR = 10;
const SIDES: Speaker[] = ["program", "interactor"];

export function startClock(program: Limits, interactor: Limits): Clock {
  const limits = { program, interactor };
  // Two sides that talk for ever are never charged any time, so the whole conversation has a deadline too.
  const longestMs = 1000 * (CONVERSATION_FACTOR * wallSeconds(program) + wallSeconds(interactor));
  // The interactor's deadline is the later one, so that the program is stopped first and gets the verdict.
  const deadlineMs = { program: longestMs, interactor: 2 * longestMs };
  const chargedMs = { program: 0, interactor: 0 };
  const stopped = new Set<Speaker>();
  const started = performance.now();
  let lastTick = started;
  let lastSpeaker: Speaker | undefined;
  let silentMs = 0;

  /**
   * A side that sleeps is charged, and one that computes is not, since its limit on CPU covers that. When both sides
   * wait for input, the program is charged.
   */
  function isChargedForSilence(side: Speaker, states: Record<Speaker, SideState>): boolean {
    if (states[side] === "paused") return true;
    if (states[side] === "busy" || states[side] === "ended") return false;
    if (side === "interactor") return states.program === "ended";
    if (states.interactor !== "unknown") return states.interactor === "waiting" || states.interactor === "ended";
    // An interactor whose state is unknown is assumed to be computing until it replies, or has used all its time.
    return lastSpeaker === "interactor" || silentMs > 1000 * interactor.timeLimit;
  }

  function isOutOfTime(side: Speaker, state: SideState): boolean {
    if (state === "ended" || stopped.has(side)) return false;
    // An unknown state may be computing too, so that side has only about its time limit, as under the plain launcher.
    const allowed = state === "unknown" ? plainSeconds(limits[side]) : wallSeconds(limits[side]);
    return chargedMs[side] > 1000 * allowed || lastTick - started > deadlineMs[side];
  }

  return {
    noteOutput(speaker) {
      lastSpeaker = speaker;
      silentMs = 0;
    },
    silentMs: () => silentMs,
    tick(states) {
      const now = performance.now();
      // A tick that comes late was held up by the harness, and neither side pays for that.
      const elapsedMs = Math.min(now - lastTick, 3 * TICK_MS);
      lastTick = now;
      // Only silences are charged. While the sides exchange lines, much of the time is the harness's, which relays
      // them.
      const wasSilentAllTick = silentMs > 0;
      silentMs += elapsedMs;
      for (const side of SIDES) if (wasSilentAllTick && isChargedForSilence(side, states)) chargedMs[side] += elapsedMs;
      const late = SIDES.filter((side) => isOutOfTime(side, states[side]));
      for (const side of late) stopped.add(side);
      return late;
    },
  };
}
