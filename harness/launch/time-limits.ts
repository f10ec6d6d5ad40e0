import type { Limits } from "./launch.ts";

/** Where CPU time cannot be measured, the time limit falls on the clock, with half a second more for starting up. */
export function plainSeconds({ timeLimit }: Limits): number {
  return timeLimit + 0.5;
}

/** The limit on the clock, which stops a program that waits instead of computing. */
export function wallSeconds({ timeLimit }: Limits): number {
  return 2 * timeLimit + 1;
}
