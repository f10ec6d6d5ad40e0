import type { RunResult } from "../launch/launch.ts";
import type { CheckResult } from "./verdict.ts";

/** What a checker or an interactor gave a case, and the most that it may give. */
export interface Points {
  points: number;
  most: number;
  /** It has said that the output is only partly right, so the most is out of its reach. */
  isPartial?: boolean;
}

/**
 * testlib gives points in two ways, and names each on stderr. `quitp` ends with status 7. `_pc(n)` gives a percentage
 * and ends with status n, so `_pc(0)` would pass for "accepted".
 */
export function testlibPoints({ exitCode, stderr }: RunResult, fullPoints: number): Points | undefined {
  const percent = /^partially correct \((\d+)\)/m.exec(stderr.toString())?.[1];
  if (percent !== undefined) return { points: Number(percent), most: 100, isPartial: true };
  const points = /^points (-?\d+(\.\d+)?)/m.exec(stderr.toString())?.[1];
  return exitCode === 7 && points !== undefined ? { points: Number(points), most: fullPoints } : undefined;
}

/** In a scoring package, a validator that accepts may leave the score, or a factor for it, in a file. */
export function kattisPoints({ exitCode, collected }: RunResult, worth: number | undefined): Points | undefined {
  if (exitCode !== 42 || !worth) return undefined;
  const [score, factor] = ["score", "score_multiplier"].map((name) => collected.get(`feedback/${name}.txt`));
  if (factor) return { points: Number.parseFloat(factor.toString()), most: 1 };
  return score && { points: Number.parseFloat(score.toString()), most: worth };
}

export function reviewOfPoints({ points, most, isPartial }: Points, said: string): CheckResult {
  // A third of 100 points, written with six decimals, is all that there is.
  if (!isPartial && Math.abs(points - most) <= 1e-6 * most) return undefined;
  if (!(points >= 0 && points < most)) return { fault: { code: "checker-points", points, most } };
  return { message: { code: "partial", points, most, said }, share: points / most };
}
