import type { Message } from "../../message/message.ts";
import { remember } from "../../system/collections.ts";
import { isJunk } from "../../system/files.ts";
import type { Item } from "../../system/zip.ts";

export type Layout = "Moodle" | "Moodle VPL" | "Canvas" | "Blackboard" | "Teams" | "GitHub Classroom" | "by hand";

/** The files that were sent at one time, by the paths that the student gave them. */
export interface Attempt {
  items: Item[];
  /** The time on the site's own clock, as in `2026-03-01 10:00:00`. Only some sites put it in their names. */
  sentAt?: string;
}

/** What one student or team sent. `items` and `sentAt` are those of the latest attempt. */
export interface Upload extends Attempt {
  layout: Layout;
  name: string;
  id: string | null;
  /** A user name that other systems may know too. A site's own numbers mean nothing outside it. */
  login?: string;
  /** The id stands for a student whom the site keeps secret. */
  anonymous?: boolean;
  /** Students with the same team sent one upload together. */
  team?: Team;
  late: boolean;
  /** The attempts before the latest, from the newest to the oldest. */
  earlier?: Attempt[];
  /** The same files under the names in the download, where we took off a suffix that the site may have added. */
  asNamed?: Item[];
  /** Why a student with no files may have sent some after all. */
  doubt?: Message;
}

export interface Team {
  key: string;
  name: string;
  /** The id of the team's group on Moodle. Its default group, of those who are in no other, has none. */
  moodleGroup?: string;
}

/** A time as it stands in a name: `2026-03-01-10-00-00`. */
export const STAMP = /\d{4}(?:-\d\d){5}/;

export function formatStamp(stamp: string): string {
  return `${stamp.slice(0, 10)} ${stamp.slice(11).replaceAll("-", ":")}`;
}

export interface SiteOptions {
  /** Teams keeps all of a class's assignments in one folder. This is the one to grade. */
  teamsAssignment?: string;
}

/** How a course site lays out its download. */
export interface CourseSite {
  /** The files and folders that this site made. */
  pick(topEntries: TopLevelEntry[]): MatchedEntry[];
  read(picked: MatchedEntry[], options: SiteOptions): Upload[] | Promise<Upload[]>;
}

/** A file or a folder at the top of a download. `items` are all that lies under it, by their paths from it. */
export interface TopLevelEntry {
  name: string;
  /** Set for a file. */
  file?: Item;
  /** Set for a folder that cannot be listed. */
  locked?: Item;
  items: Item[];
  /** The folder has a `.git`. */
  isClone: boolean;
}

/** An entry whose name fits a site's pattern, with the pattern's named groups. */
export interface MatchedEntry {
  topEntry: TopLevelEntry;
  fields: Record<string, string | undefined>;
}

/** Groups items by their first name. A path such as `../rui.py` is kept whole, to be refused for `rui` alone. */
export function topLevelEntries(items: Item[]): TopLevelEntry[] {
  const topEntries = new Map<string, TopLevelEntry>();
  for (const item of items) {
    const [, outside = "", name = "", rest = ""] =
      /^(?:\.\/)*((?:[A-Za-z]:\/|\/|\.\.\/)*)([^/]*)\/?(.*)$/s.exec(item.path) ?? [];
    if (name === "" || isJunk(name)) continue;
    const topEntry = remember(topEntries, name, (): TopLevelEntry => ({ name, items: [], isClone: false }));
    if (outside) topEntry.items.push(item);
    else if (rest) topEntry.items.push({ ...item, path: rest });
    else if (item.fault) topEntry.locked = { ...item, path: name };
    else if (item.kind !== "folder" && topEntry.file) topEntry.items.push({ ...item, path: name });
    else if (item.kind !== "folder") topEntry.file = { ...item, path: name };
    topEntry.isClone ||= /^\.git(\/|$)/.test(rest);
  }
  return [...topEntries.values()];
}

export function matchEntries(pattern: RegExp, topEntries: TopLevelEntry[]): MatchedEntry[] {
  return topEntries.flatMap((topEntry) => {
    const fields = pattern.exec(topEntry.name)?.groups;
    return fields ? { topEntry, fields } : [];
  });
}

/** What a folder holds, or else the file itself under the name that the student gave it. */
export function itemsOf({ file, locked, items }: TopLevelEntry, fileName?: string): Item[] {
  if (locked) return [locked];
  return file ? [{ ...file, path: fileName || file.path }, ...items] : items;
}

/** The longest start that all the names share and that ends in the separator. */
export function sharedPrefix(names: string[], separator: string): string {
  const [first = ""] = names;
  for (let end = first.lastIndexOf(separator); end > 0; end = first.lastIndexOf(separator, end - 1)) {
    const prefix = first.slice(0, end + 1);
    if (names.every((name) => name.startsWith(prefix) && name !== prefix)) return prefix;
  }
  return "";
}
