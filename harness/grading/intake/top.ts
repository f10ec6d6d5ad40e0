import { remember } from "../../system/collections.ts";
import { isJunk } from "../../system/files.ts";
import type { Item } from "../../system/zip.ts";

/** Something at the top of a folder, with all that lies under it. The items' paths are relative to it. */
export interface TopLevelEntry {
  name: string;
  /** The thing itself, when it is not a folder. */
  file?: Item;
  /** The thing itself, when it is a folder that cannot be listed. */
  locked?: Item;
  items: Item[];
  isClone: boolean;
}

/** A top whose name fits a site's pattern, with the pattern's named groups. */
export interface Named {
  top: TopLevelEntry;
  fields: Record<string, string | undefined>;
}

/** A path that climbs out or starts at the root is kept whole, so that it is refused for the student that it names. */
export function topLevelEntries(items: Item[]): TopLevelEntry[] {
  const tops = new Map<string, TopLevelEntry>();
  for (const item of items) {
    const [, outside = "", name = "", rest = ""] =
      /^(?:\.\/)*((?:[A-Za-z]:\/|\/|\.\.\/)*)([^/]*)\/?(.*)$/s.exec(item.path) ?? [];
    if (name === "" || isJunk(name)) continue;
    const top = remember(tops, name, (): TopLevelEntry => ({ name, items: [], isClone: false }));
    if (outside) top.items.push(item);
    else if (rest) top.items.push({ ...item, path: rest });
    else if (item.fault) top.locked = { ...item, path: name };
    else if (item.kind !== "folder" && top.file) top.items.push({ ...item, path: name });
    else if (item.kind !== "folder") top.file = { ...item, path: name };
    top.isClone ||= /^\.git(\/|$)/.test(rest);
  }
  return [...tops.values()];
}

export function namedLike(pattern: RegExp, tops: TopLevelEntry[]): Named[] {
  return tops.flatMap((top) => {
    const fields = pattern.exec(top.name)?.groups;
    return fields ? { top, fields } : [];
  });
}

/** What a folder holds, or else the file itself under the name that the student gave it. */
export function contents({ file, locked, items }: TopLevelEntry, fileName?: string): Item[] {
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
