import { groupBy } from "../../../system/collections.ts";
import {
  type CourseSite,
  itemsOf,
  type MatchedEntry,
  matchEntries,
  type TopLevelEntry,
  type Upload,
} from "../upload.ts";

const UPLOAD = /_(?:(?<attachment>\d+)_|(?=(?:text|link)\.html$))(?<file>.+)$/.source;
const BY_NAME = new RegExp(`^(?<name>.+?)(?<late>_LATE|_late)?_(?<id>\\d+)${UPLOAD}`, "s");
const ANONYMOUS = new RegExp(`^(?<late>LATE_|late_)?(?<name>anon)_(?<id>(?<secret>[A-Za-z0-9]{5}))${UPLOAD}`, "s");
/** Canvas adds -1, -2 to a name that the student has uploaded before. But a student may also number files that way. */
const SUFFIX = /-[1-9]\d?(?=\.\w+$)/;

export const CANVAS: CourseSite = { pick, read };

function pick(topEntries: TopLevelEntry[]): MatchedEntry[] {
  const files = topEntries.filter(({ file }) => file);
  const others = files.filter(({ name }) => !ANONYMOUS.test(name));
  const byName = matchEntries(BY_NAME, others);
  return [...matchEntries(ANONYMOUS, files), ...(areFromCanvas(byName) ? byName : [])];
}

/**
 * A name made by hand, such as `lab_4_2024001_ana.py`, can look like Canvas's: user 4, attachment 2024001. Two things
 * tell them apart. On Canvas an attachment id stands for one file, which only the members of a group share. And if all
 * the files have one user id, that id is an exercise's number when it is small, or when the files' names repeat.
 */
function areFromCanvas(named: MatchedEntry[]): boolean {
  const distinct = (...keys: string[]): number =>
    new Set(named.map(({ topEntry, fields }) => keys.map((key) => fields[key] ?? topEntry.name).join("/"))).size;
  const attachmentsAreFiles =
    distinct("attachment", "file") === distinct("attachment") && distinct("attachment", "id") === named.length;
  const hasCanvasSuffix = named.some(({ fields }) => fields.late || SUFFIX.test(fields.file ?? ""));
  const isExercise = distinct("file") < named.length || (Number(named[0]?.fields.id) < 100 && !hasCanvasSuffix);
  const isOneUser = named.length > 1 && distinct("id") === 1;
  return attachmentsAreFiles && !(isOneUser && isExercise);
}

function read(picked: MatchedEntry[]): Upload[] {
  const uploads = groupBy(picked, ({ topEntry, fields }) => fields.attachment ?? topEntry.name);
  const shared = new Set(uploads.filter((copies) => copies.length > 1).flat());
  return groupBy(picked, ({ fields }) => `${fields.id} ${fields.name}`).map((own) => {
    const attachments = own.filter((each) => shared.has(each)).map(({ fields }) => fields.attachment);
    const [first] = attachments.sort();
    const team = first ? { key: `upload-${first}`, name: `upload ${first}` } : undefined;
    return { ...readUpload(own), team };
  });
}

/**
 * The download holds only the latest attempt, so every file counts. `rules-1.py` becomes `rules.py` again, so that an
 * import finds it, unless another file would get that name too.
 */
function readUpload(own: MatchedEntry[]): Upload {
  const { name = "", id = null, secret } = own[0]?.fields ?? {};
  const late = own.some(({ fields }) => fields.late);
  const named = own.flatMap(({ topEntry, fields }) => itemsOf(topEntry, fields.file));
  const plain = (path: string): string => path.replace(SUFFIX, "");
  const isAlone = (path: string): boolean =>
    named.every((other) => other.path === path || ![other.path, plain(other.path)].includes(plain(path)));
  const items = named.map((item) => (isAlone(item.path) ? { ...item, path: plain(item.path) } : item));
  const asNamed = items.some(({ path }, at) => path !== named[at]?.path) ? named : undefined;
  return { layout: "Canvas", name, id, anonymous: secret !== undefined, late, items, asNamed };
}
