import { lstatSync, readdirSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { messageOf, UserError } from "../../system/errors.ts";
import { isJunk, MB, statOf } from "../../system/files.ts";
import { type Archive, decodeName, type Item, openZip } from "../../system/zip.ts";
import { LIMITS } from "./limits.ts";

/** A class's zip or folder. `apart` are the teacher's own files, in case they lie in that folder. */
export async function openDownload(path: string, apart: string[]): Promise<Archive> {
  const stats = statOf(path);
  if (!stats) throw new UserError(`no such zip or folder: ${path}`);
  if (stats.isDirectory()) return { items: folderItems(path, apart), close: () => {} };
  if (stats.size > LIMITS.downloadMb * MB) throw new UserError(`${path} is larger than ${LIMITS.downloadMb} MB`);
  return openZip(path, LIMITS.downloadEntries).catch((error: unknown) => {
    if (error instanceof UserError) throw new UserError(`${path} is refused: ${error.message}`);
    throw new UserError(`${path} cannot be read as a zip: ${messageOf(error)}`);
  });
}

/** Beginners save programs in VS Code's own folder, too. */
export function isStudentsLitter(name: string): boolean {
  return isJunk(name) && name !== ".vscode";
}

/**
 * Links are listed and never followed. Paths are bytes, because unzip leaves names in whatever code page they had.
 * A folder that cannot be listed keeps its fault, which concerns only the student whose folder it is.
 */
function folderItems(root: string, apart: string[]): Item[] {
  const skipped = new Set(apart.map((path) => resolve(path)));
  const items: Item[] = [];
  const folders: { place: Buffer; item?: Item }[] = [{ place: Buffer.from(resolve(root)) }];
  for (const { place: folder, item: parent } of folders) {
    try {
      for (const { place, name, item } of listed(folder, parent ? `${parent.path}/` : "")) {
        if (skipped.has(place.toString())) continue;
        items.push(item);
        if (item.kind === "folder" && !isStudentsLitter(name)) folders.push({ place, item });
      }
    } catch (error) {
      if (!parent) throw new UserError(`${root} cannot be read: ${messageOf(error)}`);
      parent.fault = messageOf(error);
    }
    if (items.length > LIMITS.downloadEntries)
      throw new UserError(`${root} has more than ${LIMITS.downloadEntries} entries`);
  }
  return items;
}

function listed(folder: Buffer, prefix: string): { place: Buffer; name: string; item: Item }[] {
  return readdirSync(folder, { encoding: "buffer" }).map((raw) => {
    const place = Buffer.concat([folder, Buffer.from(sep), raw]);
    const [name, stats] = [decodeName(raw), lstatSync(place)];
    const kind = kindOf(stats);
    const item = { path: prefix + name, kind, size: kind === "file" ? stats.size : 0, read: () => readFile(place) };
    return { place, name, item };
  });
}

function kindOf(stats: Stats): Item["kind"] {
  if (stats.isDirectory()) return "folder";
  return stats.isFile() ? "file" : "link";
}
