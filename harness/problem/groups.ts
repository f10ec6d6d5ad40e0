import { basename } from "node:path";
import picomatch from "picomatch";
import type { Message } from "../message/message.ts";
import { groupBy } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import type { FoundCase } from "./cases.ts";
import type { Case, Group } from "./model.ts";
import type { Settings } from "./settings.ts";

/** Puts each case in its group, and the cases in the order of the groups. `file` names the settings in errors. */
export function groupCases(found: FoundCase[], settings: Settings, file: string): { groups: Group[]; cases: Case[] } {
  const { groups } = settings;
  const declared = Object.entries(groups ?? {});
  if (declared.length === 0 || found.length === 0) return implicitGroups(found, vplMaxGradeOf(found, settings));
  const matchers = declared.map(([name, { cases }]) =>
    cases ? caseMatcher([cases].flat()) : (each: FoundCase) => each.name.startsWith(`${name.normalize("NFC")}/`),
  );
  const members = declared.map((): FoundCase[] => []);
  for (const each of found) {
    const groupMembers = members[matchers.findIndex((matches) => matches(each))];
    if (!groupMembers) throw new UserError(`${file}: the case ${each.name} is in none of the groups`);
    groupMembers.push(each);
  }
  const hasPoints = declared.some(([, { points, referenceOnly }]) => points && !referenceOnly);
  const result: { groups: Group[]; cases: Case[] } = { groups: [], cases: [] };
  for (const [index, [name, group]] of declared.entries()) {
    const groupMembers = members[index] ?? [];
    const { scoring = "proportional", referenceOnly = false, visible = false, requires } = group;
    const unknown = requires?.find((other) => !groups?.[other] || groups[other].referenceOnly);
    if (unknown) throw new UserError(`${file}: "${name}" requires "${unknown}", which is no group that students run`);
    if (groupMembers.length === 0) throw new UserError(`${file}: the group "${name}" has no cases`);
    if (referenceOnly && group.points) throw new UserError(`${file}: "${name}" is referenceOnly, so it has no points`);
    const points = hasPoints || referenceOnly ? (group.points ?? 0) : groupMembers.length;
    result.groups.push({ name, points, scoring, referenceOnly, requires });
    result.cases = result.cases.concat(groupMembers.map((each) => ({ ...each, group: name, visible })));
  }
  return result;
}

/** A glob fits a case by its whole name, its last part, its input's file name, or a folder that it lies in. */
export function caseMatcher(globs: string[]): (each: Pick<Case, "name" | "inputFile">) => boolean {
  const patterns = globs.map((glob) => glob.normalize("NFC").replace(/\/$/, "")).filter(Boolean);
  const fits = picomatch(patterns.flatMap((glob) => [glob, `${glob}/**`]));
  return ({ name, inputFile }) => [name, `${name}.in`, basename(name), basename(inputFile)].some((text) => fits(text));
}

export function isSample(name: string): boolean {
  return /(^|\/)samples?(?![a-z])/i.test(name);
}

/** VPL's file does not say what grade its reductions in points come off, so the teacher is told what was assumed. */
export function reductionWarnings(found: FoundCase[], settings: Settings): Message[] {
  if (!hasReductionAbove(found, 0) || settings.vplMaxGrade || settings.groups) return [];
  return [{ code: "assumed-max-grade", grade: vplMaxGradeOf(found, settings) }];
}

/** The default is that of VPL's evaluator, 10, or else Moodle's, 100, if some reduction is too large for that. */
function vplMaxGradeOf(found: FoundCase[], { vplMaxGrade }: Settings): number {
  return vplMaxGrade ?? (hasReductionAbove(found, 10) ? 100 : 10);
}

function hasReductionAbove(found: FoundCase[], points: number): boolean {
  return found.some(({ reduction }) => reduction?.unit === "points" && reduction.amount > points);
}

/**
 * With no "groups" in the settings, each subfolder is a group. Every case weighs the same and only samples are visible,
 * unless a file of cases says otherwise.
 */
function implicitGroups(found: FoundCase[], maxGrade: number): { groups: Group[]; cases: Case[] } {
  const groupOf = ({ name, held }: FoundCase): string => {
    if (name.includes("/")) return name.split("/")[0] as string;
    return isSample(name) && !held ? "sample" : "cases";
  };
  const groups = groupBy(found, groupOf).map((members): Group => {
    const reductions = members.flatMap(({ name, reduction }): [string, number][] =>
      reduction ? [[name, reduction.amount / (reduction.unit === "percent" ? 100 : maxGrade)]] : [],
    );
    const name = groupOf(members[0] as FoundCase);
    const group: Group = { name, points: members.length, scoring: "proportional", referenceOnly: false };
    return reductions.length > 0 ? { ...group, reductions } : group;
  });
  const cases = found.map((each) => ({ ...each, visible: each.visible ?? isSample(each.name), group: groupOf(each) }));
  return { groups, cases };
}
