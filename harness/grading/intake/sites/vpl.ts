import { contents, type Named, namedLike, type TopLevelEntry, topLevelEntries } from "../top.ts";
import { STAMP, timeOf, type Upload } from "../upload.ts";
import type { Site } from "./site.ts";

/** The last name comes first. A group's folder has the word Group in place of a first name, and no login. */
const NAME = /^(?<name>.+?)(?: Group(?= \d+ ?$))? (?<id>\d+)(?: (?<login>\S*))?$/s;
/** Beside each attempt may lie a `<time>.ceg` folder, which holds VPL's own evaluation. */
const ATTEMPT = new RegExp(`^${STAMP.source}$`);

export const VPL: Site = { pick, read: (picked) => picked.map(handinOf) };

/** A folder that is empty or cannot be listed shows no attempt, so its neighbours vouch for it. */
function pick(tops: TopLevelEntry[]): Named[] {
  const folders = namedLike(NAME, tops).filter(({ top }) => !top.file);
  const hasAttempt = ({ top }: Named): boolean => attemptsIn(top).length > 0;
  return folders.some(hasAttempt) ? folders.filter((each) => hasAttempt(each) || each.top.items.length === 0) : [];
}

function handinOf({ top, fields: { name = "", id = "", login } }: Named): Upload {
  const attempts = attemptsIn(top).map((each) => ({ items: contents(each), sentAt: timeOf(each.name) }));
  const [latest = { items: contents(top) }, ...earlier] = attempts;
  return { layout: "Moodle VPL", name, id, login: login || undefined, late: false, ...latest, earlier };
}

/** The latest is first. */
function attemptsIn(student: TopLevelEntry): TopLevelEntry[] {
  const attempts = topLevelEntries(student.items).filter(({ name, file }) => !file && ATTEMPT.test(name));
  return attempts.sort((a, b) => b.name.localeCompare(a.name));
}
