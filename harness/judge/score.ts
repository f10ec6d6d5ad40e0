import type { Group } from "../problem/model.ts";
import { sum } from "../system/collections.ts";
import type { CaseResult, GroupResult } from "./result.ts";

type Outcome = Pick<CaseResult, "group" | "verdict" | "share">;

/** The score out of 100 and what each group earned. Groups with no case among the results are left out. */
export function scoreOf(groups: Group[], cases: Outcome[]): { score: number; groups: GroupResult[] } {
  const failedGroups = new Set(cases.filter(({ verdict }) => verdict !== "AC").map(({ group }) => group));
  const results = groups.flatMap(({ name, points, scoring, requires = [] }) => {
    const own = cases.filter(({ group }) => group === name);
    const passed = own.filter(({ verdict }) => verdict === "AC").length;
    const share = requires.some((other) => failedGroups.has(other)) ? 0 : shareOf(scoring, own);
    return own.length > 0 ? [{ name, points, earned: points * share, passed, total: own.length }] : [];
  });
  const total = (key: "points" | "earned"): number => sum(results.map((group) => group[key]));
  const perfect = results.every(
    ({ points, earned, passed, total }) => points === 0 || (passed === total && earned > 0),
  );
  const score = perfect ? 100 : Math.min(twoDecimals((100 * total("earned")) / total("points")), 99.99);
  return { score, groups: results.map((group) => ({ ...group, earned: twoDecimals(group.earned) })) };
}

function shareOf(scoring: Group["scoring"], cases: Outcome[]): number {
  const shares = cases.map(({ verdict, share = 0 }) => (verdict === "AC" ? 1 : share));
  if (scoring === "all") return shares.reduce((a, b) => Math.min(a, b), 1);
  const end =
    scoring === "until-failure" ? cases.findIndex(({ verdict, share }) => verdict !== "AC" && share === undefined) : -1;
  return sum(end < 0 ? shares : shares.slice(0, end)) / cases.length;
}

/** A score on another scale. Only 100 gives the maximum. */
export function scaled(score: number, maximum: number): number {
  const grade = twoDecimals((score * maximum) / 100);
  return score === 100 ? maximum : Math.max(0, Math.min(grade, twoDecimals(maximum - 0.01)));
}

/** Halves go up, even where binary puts them a hair below. */
export function twoDecimals(value: number): number {
  return Math.round(value * 100 + 1e-9) / 100;
}
