// What `judge verify` prints.
import { say } from "../../message/message.ts";
import { visible } from "../../text/visible.ts";
import type { Check } from "../../verify/check.ts";
import type { Verification } from "../../verify/verify.ts";
import { verificationLabels as labels } from "../labels/commands.ts";
import { indented, paint, paintTick, table } from "./output.ts";

const MAX_FAULTS = 8;

/** `updated` says that `--update` was given. */
export function drawVerification({ problem, sound, checks, catches, updates }: Verification, updated = false): string {
  return [
    paint("bold", visible(problem)),
    ...updates.map((patch) => indented(patch, "  ")),
    updated && `  ${labels().rewritten(updates.length)}`,
    table(checks.flatMap(checkRows), "  "),
    catches.length > 0 && `\n${drawCatches(catches)}\n`,
    `  ${sound ? paint("green", labels().sound) : paint("red", labels().unsound)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function checkRows({ name, detail, faults, skipped }: Check): string[][] {
  const titles: Record<string, string> = labels().checks;
  const title = titles[name] ?? visible(name);
  if (skipped) return [[paint("yellow", "-"), title, `${labels().skipped} ${say(detail)}`]];
  if (faults.length === 0) return [[paintTick(true), title, visible(say(detail))]];
  const lines = faults.slice(0, MAX_FAULTS).flatMap((fault) => say(fault).split("\n").map(visible));
  if (faults.length > MAX_FAULTS) lines.push(labels().moreFaults(faults.length - MAX_FAULTS));
  return lines.map((line, index) => (index === 0 ? [paintTick(false), title, line] : ["", "", line]));
}

/** A row for each known mistake and a column for each group, with the number of its cases that catch the mistake. */
function drawCatches(catches: Verification["catches"]): string {
  const header = [labels().catches, ...Object.keys(catches[0]?.groups ?? {})];
  const counts = catches.map(({ file, groups }) => [
    file,
    ...Object.values(groups).map((cases) => String(cases || "·")),
  ]);
  const rows = [header, ...counts].map((row) => row.map(visible));
  return table(rows, "  ");
}
