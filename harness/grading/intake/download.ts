import { lstatSync, readdirSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { isStudentsJunk } from "../../program/kinds.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { MB, statOf } from "../../system/files.ts";
import { type Archive, decodeName, type Item, openZip } from "../../system/zip.ts";

/** Past a download's limit the whole download is refused. Past a student's, only that student goes to review. */
export const LIMITS = {
  downloadMb: 8192,
  downloadEntries: 200_000,
  studentMb: 200,
  studentEntries: 20_000,
  /** Zips within zips, in one student's upload. */
  nesting: 3,
};

/** A class's zip or folder. `skipped` are the teacher's own files, in case they lie in that folder. */
export async function openDownload(path: string, skipped: string[]): Promise<Archive> {
  const stats = statOf(path);
  if (!stats) throw new UserError(`no such zip or folder: ${path}`);
  if (stats.isDirectory()) return { items: listFolder(path, skipped), close: () => {} };
  if (stats.size > LIMITS.downloadMb * MB) throw new UserError(`${path} is larger than ${LIMITS.downloadMb} MB`);
  return openZip(path, LIMITS.downloadEntries).catch((error: unknown) => {
    if (error instanceof UserError) throw new UserError(`${path} is refused: ${error.message}`);
    throw new UserError(`${path} cannot be read as a zip: ${messageOf(error)}`);
  });
}

/**
 * Everything under a folder. Links are listed and never followed. Paths are read as bytes, because unzip leaves names
 * in whatever code page they had. A folder that cannot be listed keeps the error in `fault`, so that only its own
 * student goes to review.
 */
function listFolder(root: string, skippedPaths: string[]): Item[] {
  const skipped = new Set(skippedPaths.map((path) => resolve(path)));
  const items: Item[] = [];
  const folders: { rawPath: Buffer; item?: Item }[] = [{ rawPath: Buffer.from(resolve(root)) }];
  for (const { rawPath: folder, item: parent } of folders) {
    try {
      for (const { rawPath, name, item } of listChildren(folder, parent ? `${parent.path}/` : "")) {
        if (skipped.has(rawPath.toString())) continue;
        items.push(item);
        if (item.kind === "folder" && !isStudentsJunk(name)) folders.push({ rawPath, item });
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

function listChildren(folder: Buffer, prefix: string): { rawPath: Buffer; name: string; item: Item }[] {
  return readdirSync(folder, { encoding: "buffer" }).map((raw) => {
    const rawPath = Buffer.concat([folder, Buffer.from(sep), raw]);
    const name = decodeName(raw);
    const stats = lstatSync(rawPath);
    const kind = kindOf(stats);
    const item = { path: prefix + name, kind, size: kind === "file" ? stats.size : 0, read: () => readFile(rawPath) };
    return { rawPath, name, item };
  });
}

function kindOf(stats: Stats): Item["kind"] {
  if (stats.isDirectory()) return "folder";
  return stats.isFile() ? "file" : "link";
}
