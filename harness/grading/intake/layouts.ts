import { BLACKBOARD } from "./sites/blackboard.ts";
import { CANVAS } from "./sites/canvas.ts";
import { MOODLE } from "./sites/moodle.ts";
import { clonesOrByHand } from "./sites/plain.ts";
import type { SiteOptions } from "./sites/site.ts";
import { TEAMS } from "./sites/teams.ts";
import { VPL } from "./sites/vpl.ts";
import type { TopLevelEntry } from "./top.ts";
import type { Upload } from "./upload.ts";

/** Those whose names are least likely to come about by chance are first. */
const SITES = [MOODLE, VPL, BLACKBOARD, CANVAS, TEAMS];

export function isFromSite(top: TopLevelEntry): boolean {
  return SITES.some((site) => site.pick([top]).length > 0);
}

/** Each site takes only what it named, so a file that the teacher added by hand to its download gets a row too. */
export async function handinsOf(tops: TopLevelEntry[], options: SiteOptions): Promise<Upload[]> {
  const left = new Set(tops);
  const handins: Upload[][] = [];
  for (const site of SITES) {
    const picked = site.pick([...left]);
    for (const { top } of picked) left.delete(top);
    if (picked.length > 0) handins.push(await site.read(picked, options));
  }
  return [...handins.flat(), ...clonesOrByHand([...left])];
}
