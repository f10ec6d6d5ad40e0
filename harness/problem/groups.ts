import { basename } from "node:path";
import picomatch from "picomatch";
import { UserError } from "../system/errors.ts";
import type { FoundCase } from "./cases.ts";
import type { Case, Group } from "./model.ts";
import type { Settings } from "./settings.ts";

/** Puts each case in its group, and the cases in the order of the groups. `file` names the settings in errors. */
export function groupCases(found: FoundCase[], { groups }: Settings, file: string): { groups: Group[]; cases: Case[] } {
  const declared = Object.entries(groups ?? {});
  if (declared.length === 0 || found.length === 0) return implicitGroups(found);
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

/** With no "groups" in the settings, every case weighs the same, each subfolder is a group, and only samples are visible. */
function implicitGroups(found: FoundCase[]): { groups: Group[]; cases: Case[] } {
  const cases = found.map((each): Case => {
    const { visible = isSample(each.name) } = each;
    const topLevelGroup = isSample(each.name) ? "sample" : "cases";
    return { ...each, visible, group: each.name.includes("/") ? (each.name.split("/")[0] as string) : topLevelGroup };
  });
  const sizes = new Map<string, number>();
  for (const { group } of cases) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  const groups = Array.from(
    sizes,
    ([name, points]): Group => ({ name, points, scoring: "proportional", referenceOnly: false }),
  );
  return { groups, cases };
}
