import type { Item } from "../../system/zip.ts";
import { type EntryRules, type Found, findProgram } from "./program.ts";
import type { Attempt, Upload } from "./upload.ts";

export type Sent = Pick<Upload, "items" | "earlier" | "asNamed" | "doubt">;
type Find = (items: Item[]) => Promise<Found>;

/** The program of the latest attempt. Only a file that the teacher names for this student revives an earlier one. */
export async function programOf(
  handin: Sent,
  rules: EntryRules = {},
  find: Find = (items) => findProgram(items, rules),
): Promise<Found> {
  const { earlier = [], doubt } = handin;
  if (doubt) return { status: "needs-review", reason: doubt };
  const latest = await latestProgram(handin, find);
  if (latest.status === "found") return latest;
  for (const { items } of rules.named === undefined ? [] : earlier) {
    const found = await find(items);
    if (found.status === "found") return found;
  }
  if (latest.reason.code === "not-sent") return (await sentEarlier(earlier, find)) ?? latest;
  const paths = earlier.flatMap(({ items }) => items.map(({ path }) => path));
  if (latest.status !== "no-submission" || paths.length === 0) return latest;
  return { status: "needs-review", reason: { code: "empty-attempt", earlier: paths } };
}

/** A student may have sent each exercise as an attempt of its own. */
async function sentEarlier(earlier: Attempt[], find: Find): Promise<Found | undefined> {
  for (const { items } of earlier) {
    const found = await find(items);
    if (found.status !== "found") continue;
    return { status: "needs-review", reason: { code: "sent-earlier", path: found.submission.label } };
  }
  return undefined;
}

/** On Canvas, part-1.py may be part.py sent again or a name of the student's own. Both readings get their turn. */
async function latestProgram({ items, asNamed }: Sent, find: Find): Promise<Found> {
  const plain = await find(items);
  if (!asNamed) return plain;
  const named = await find(asNamed);
  if (plain.status !== "found") return named.status === "found" ? named : plain;
  if (named.status !== "found") return plain.unasked && named.reason.code === "other-exercise" ? named : plain;
  if (plain.unasked && !named.unasked) return named;
  if (items.length === 1) return plain;
  const other = { label: named.submission.label, mayStandIn: true, open: () => named.submission };
  return { ...plain, others: [other, ...plain.others] };
}
