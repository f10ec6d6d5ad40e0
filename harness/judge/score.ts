import type { Finding } from "../message/finding.ts";
import type { Group } from "../problem/model.ts";
import { sum } from "../system/collections.ts";
import type { CaseResult, GroupResult } from "./result.ts";

type ScoredCase = Pick<CaseResult, "group" | "verdict" | "share"> & { name?: string };

/**
 * The score out of 100, less the penalties among the findings, and what each group earned before those. Groups with no
 * case among the results are left out.
 */
export function scoreOf(
  groups: Group[],
  cases: ScoredCase[],
  findings: Finding[] = [],
): { score: number; groups: GroupResult[] } {
  const failedGroups = new Set(cases.filter(({ verdict }) => verdict !== "AC").map(({ group }) => group));
  // A group that is held back has not passed either. The loop also visits the groups that it adds.
  for (const failed of failedGroups) {
    for (const { name, requires } of groups) if (requires?.includes(failed)) failedGroups.add(name);
  }
  const results = groups.flatMap(({ name, points, scoring, requires = [], reductions }) => {
    const groupCases = cases.filter(({ group }) => group === name);
    const passed = groupCases.filter(({ verdict }) => verdict === "AC").length;
    const ownShare = reductions ? shareLeft(new Map(reductions), groupCases) : earnedShare(scoring, groupCases);
    const share = requires.some((other) => failedGroups.has(other)) ? 0 : ownShare;
    return groupCases.length > 0 ? [{ name, points, earned: points * share, passed, total: groupCases.length }] : [];
  });
  const total = (key: "points" | "earned"): number => sum(results.map((group) => group[key]));
  const hasReductions = groups.some(({ reductions }) => reductions);
  const isPerfect = results.every(
    ({ points, earned, passed, total }) =>
      points === 0 || (hasReductions ? earned === points : passed === total && earned > 0),
  );
  const kept = 100 - rulePenalty(findings);
  const share = isPerfect ? 1 : total("earned") / total("points");
  // Rounding must not give 100 to a program that failed a case which carries points.
  const score = isPerfect && kept === 100 ? 100 : Math.min(twoDecimals(kept * share), 99.99);
  return { score, groups: results.map((group) => ({ ...group, earned: twoDecimals(group.earned) })) };
}

/** The percentage of the score that broken source rules take. */
export function rulePenalty(findings: Finding[]): number {
  const penalties = findings.map(({ message }) => (message.code === "source-rule" ? message.penalty : 0));
  return Math.min(twoDecimals(sum(penalties)), 100);
}

/** The part of a group's points that its cases earn, from 0 to 1. */
function earnedShare(scoring: Group["scoring"], cases: ScoredCase[]): number {
  const shares = cases.map(({ verdict, share }) => share ?? Number(verdict === "AC"));
  if (scoring === "all") return shares.reduce((least, share) => Math.min(least, share), 1);
  const firstFailure = cases.findIndex(({ verdict, share }) => verdict !== "AC" && share === undefined);
  const counted = scoring === "until-failure" && firstFailure >= 0 ? shares.slice(0, firstFailure) : shares;
  return Math.min(sum(counted) / cases.length, 1);
}

/**
 * Under a `scoreLimit`, a checker may share a group's points unequally. A case that got more than its part is accepted,
 * and so is every case of a group that got all its points.
 */
export function acceptFullGroups(cases: CaseResult[]): CaseResult[] {
  const partlyRight = cases.filter(({ share }) => share !== undefined);
  const isFull = (name: string): boolean => {
    const members = cases.filter(({ group }) => group === name);
    const isScored = members.every(({ verdict, share }) => verdict === "AC" || share !== undefined);
    return isScored && earnedShare("proportional", members) > 1 - 1e-6;
  };
  const fullGroups = [...new Set(partlyRight.map(({ group }) => group))].filter(isFull);
  return cases.map((each) => {
    if (!fullGroups.includes(each.group) && (each.share ?? 0) < 1) return each;
    const { message: _, studentMessage: __, evidence: ___, share, ...accepted } = each;
    return { ...accepted, verdict: "AC", share: fullGroups.includes(each.group) ? undefined : share };
  });
}

/** What is left of a group's points once each failed case has taken off its share. A program that does not build gets none. */
function shareLeft(reductions: Map<string | undefined, number>, cases: ScoredCase[]): number {
  if (cases.some(({ verdict }) => verdict === "CE")) return 0;
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  return Math.max(0, 1 - sum(failed.map(({ name }) => reductions.get(name) ?? 1 / cases.length)));
}

/** The grade for a score, on a scale from 0 to `maximum`. Only a score of 100 gives the maximum. */
export function scaled(score: number, maximum: number): number {
  const grade = twoDecimals((score * maximum) / 100);
  return score === 100 ? maximum : Math.max(0, Math.min(grade, twoDecimals(maximum - 0.01)));
}

/** Rounds halves up, even one such as 1.005, which is slightly less than that in binary. */
export function twoDecimals(value: number): number {
  return Math.round(value * 100 + 1e-9) / 100;
}
