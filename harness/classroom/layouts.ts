import { remember } from "../cache.ts";
import { decodeText } from "../text/decode.ts";
import type { Item } from "./zip.ts";

export type Layout = "Moodle" | "Canvas" | "Blackboard" | "GitHub Classroom" | "by hand";

/** Something at the top of the download, with all that lies under it. The items' paths are relative to it. */
export interface Top {
  name: string;
  /** The thing itself, when it is not a folder. */
  file?: Item;
  items: Item[];
  isClone: boolean;
}

/** What one student sent, by the paths that the student gave it. */
export interface Handin {
  layout: Layout;
  name: string;
  id: string | null;
  late: boolean;
  items: Item[];
  /** Why the teacher has to look, whatever the files are. */
  doubt?: string;
}

const MOODLE = /^(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$/s;
const CANVAS =
  /^(?<name>.+?)(?<late>_LATE|_late)?_(?<id>\d+)_(?:(?<attachment>\d+)_|(?=(?:text|link)\.html$))(?<file>.+)$/s;
const BLACKBOARD = /^(?<owner>.+_.+)_(?:attempt|tentativa)_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$/s;

type Fields = Record<string, string | undefined>;
type Matched = { top: Top; fields: Fields };

export function isNamedBySite(name: string): boolean {
  return [MOODLE, CANVAS, BLACKBOARD].some((pattern) => pattern.test(name));
}

/** Each name is read by itself, so a file that the teacher added by hand to a site's download gets a row too. */
export async function handinsOf(tops: Top[]): Promise<Handin[]> {
  const left = new Set(tops);
  const take = (pattern: RegExp, accept = (_: Matched[]): boolean => true): Matched[] => {
    const matched = [...left].flatMap((top) => {
      const fields = pattern.exec(top.name)?.groups;
      return fields && (top.file || pattern === MOODLE) ? { top, fields } : [];
    });
    if (!accept(matched)) return [];
    for (const { top } of matched) left.delete(top);
    return matched;
  };
  // Names such as lab_4_1_ana.py look like Canvas's, but there no two files share an attachment id.
  const areAttachments = (matched: Matched[]): boolean =>
    groupBy(matched, ({ top, fields }) => fields.attachment ?? top.name).length === matched.length;
  return [
    ...groupBy(take(MOODLE), ({ fields }) => `${fields.id} ${fields.name}`).map(moodle),
    ...(await blackboard(take(BLACKBOARD))),
    ...groupBy(take(CANVAS, areAttachments), ({ fields }) => `${fields.id} ${fields.name}`).map(canvas),
    ...clonesOrByHand([...left]),
  ];
}

function moodle(own: Matched[]): Handin {
  const { name = "", id = null } = own[0]?.fields ?? {};
  const items = own.flatMap(({ top, fields }) => contents(top, fields.file));
  return { layout: "Moodle", name, id, late: false, items };
}

/** A file sent again gains -1, -2. That is undone, and of two files with one name the later upload stays. */
function canvas(own: Matched[]): Handin {
  const { name = "", id = null } = own[0]?.fields ?? {};
  const inOrder = own.toSorted((a, b) => Number(a.fields.attachment ?? 0) - Number(b.fields.attachment ?? 0));
  const latest = new Map(inOrder.map((each) => [each.fields.file?.replace(/(?:-[1-9]\d?)+(?=\.\w+$)/, ""), each]));
  const items = [...latest].flatMap(([file, { top }]) => contents(top, file));
  return { layout: "Canvas", name, id, late: [...latest.values()].some(({ fields }) => fields.late), items };
}

/** Both the assignment's name and a username may hold underscores; the part that all share is the assignment. */
function blackboard(matched: Matched[]): Promise<Handin[]> {
  const assignment = sharedPrefix(
    matched.map(({ fields }) => fields.owner ?? ""),
    "_",
  );
  const students = groupBy(matched, ({ fields }) => fields.owner ?? "").map(async (own): Promise<Handin> => {
    const time = own
      .map(({ fields }) => fields.time ?? "")
      .sort()
      .at(-1);
    const attempt = own.filter(({ fields }) => fields.time === time);
    const items = attempt.flatMap(({ top, fields }) => (fields.file ? contents(top, fields.file) : []));
    const notes = attempt.find(({ fields }) => !fields.file)?.top.file;
    const text = notes && notes.size < 1e6 ? await notes.read().then(decodeText, () => "") : "";
    const [, fullName, username] = /^(?:Name|Nome): *(.+) \((.+)\) *$/m.exec(text) ?? [];
    const id = username ?? (own[0]?.fields.owner ?? "").slice(assignment.length);
    const emptied = items.length === 0 && own.some(({ fields }) => fields.file);
    const doubt = emptied ? "the latest attempt has no file, but an earlier one has" : undefined;
    return { layout: "Blackboard", name: fullName?.normalize("NFC") ?? id, id, late: false, items, doubt };
  });
  return Promise.all(students);
}

function clonesOrByHand(tops: Top[]): Handin[] {
  const clones = tops.filter(({ isClone }) => isClone);
  const slug = sharedPrefix(
    clones.map(({ name }) => name),
    "-",
  );
  const stem = ({ name, file }: Top): string =>
    file ? name.replace(/(?<=.)(\.(py|c|cpp|java|cs|js|ts)\.txt|\.tar\.gz|\.[\w+]+)$/i, "") : name;
  return groupBy(tops, stem).map((own): Handin => {
    const name = stem(own[0] as Top);
    const items = own.flatMap((top) => contents(top, top.name));
    const login = slug && name.startsWith(slug) && !own[0]?.file ? name.slice(slug.length) : null;
    return { layout: login ? "GitHub Classroom" : "by hand", name: login ?? name, id: login, late: false, items };
  });
}

function contents({ file, items }: Top, fileName: string | undefined): Item[] {
  return file ? [{ ...file, path: fileName || file.path }, ...items] : items;
}

/** The longest start that all the names share and that ends in the separator. */
function sharedPrefix(names: string[], separator: string): string {
  const [first = ""] = names;
  for (let end = first.lastIndexOf(separator); end > 0; end = first.lastIndexOf(separator, end - 1)) {
    const prefix = first.slice(0, end + 1);
    if (names.every((name) => name.startsWith(prefix) && name !== prefix)) return prefix;
  }
  return "";
}

export function groupBy<T>(things: T[], keyOf: (thing: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const thing of things) remember(groups, keyOf(thing), () => []).push(thing);
  return [...groups.values()];
}
