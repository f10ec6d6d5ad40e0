import { groupBy } from "../../../system/collections.ts";
import {
  type CourseSite,
  formatStamp,
  itemsOf,
  type MatchedEntry,
  matchEntries,
  STAMP,
  type TopLevelEntry,
  topLevelEntries,
  type Upload,
} from "../upload.ts";

/** The name and the id are a participant's or a group's; only a worksheet tells which. The default group has no id. */
const NAME = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$/s;

export const MOODLE: CourseSite = {
  pick: (topEntries) => matchEntries(NAME, topEntries),
  read: (picked) => groupBy(picked, ({ fields }) => `${fields.id} ${fields.name}`).map(readUpload),
};

function readUpload(own: MatchedEntry[]): Upload {
  const { name = "", id = null } = own[0]?.fields ?? {};
  const items = own.flatMap(({ topEntry, fields }) => itemsOf(topEntry, fields.file));
  return { layout: "Moodle", name, id, late: false, items };
}

/** A folder of Moodle's VPL is `Sá Ana 7 login`, or `Turma 1 Group 9` for a group, which has no login. */
const VPL_NAME = /^(?<name>.+?)(?: Group(?= \d+ ?$))? (?<id>\d+)(?: (?<login>\S*))?$/s;
/** Beside each attempt may lie a `<time>.ceg` folder, which holds VPL's own evaluation. */
const VPL_ATTEMPT = new RegExp(`^${STAMP.source}$`);
const VPL_FOLDER = new RegExp(`^${STAMP.source}(\\.ceg)?$`);

export const VPL: CourseSite = { pick: pickVpl, read: (picked) => picked.map(readVplUpload) };

/** A folder that is empty or cannot be listed shows no attempt, so it is taken for VPL's if another folder is. */
function pickVpl(topEntries: TopLevelEntry[]): MatchedEntry[] {
  const folders = matchEntries(VPL_NAME, topEntries).filter(({ topEntry }) => !topEntry.file);
  const isVpls = ({ topEntry }: MatchedEntry): boolean =>
    topLevelEntries(topEntry.items).some(({ name, file }) => !file && VPL_FOLDER.test(name));
  return folders.some(isVpls) ? folders.filter((each) => isVpls(each) || each.topEntry.items.length === 0) : [];
}

function readVplUpload({ topEntry, fields: { name = "", id = "", login } }: MatchedEntry): Upload {
  const attempts = attemptsIn(topEntry).map((each) => ({ items: itemsOf(each), sentAt: formatStamp(each.name) }));
  const loose = itemsOf(topEntry).filter(({ path }) => !VPL_FOLDER.test(path.split("/")[0] ?? ""));
  const [latest = { items: loose }, ...earlier] = attempts;
  return { layout: "Moodle VPL", name, id, login: login || undefined, late: false, ...latest, earlier };
}

/** A student's attempts, the latest first. */
function attemptsIn(student: TopLevelEntry): TopLevelEntry[] {
  const attempts = topLevelEntries(student.items).filter(({ name, file }) => !file && VPL_ATTEMPT.test(name));
  return attempts.sort((a, b) => b.name.localeCompare(a.name));
}
