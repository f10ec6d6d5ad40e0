import { join, resolve } from "node:path";
import { sum } from "../system/collections.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { isFolder, MB, namesIn, temporaryFolder, writeWhole } from "../system/files.ts";
import { displayPath, isWithin } from "../system/paths.ts";
import { openZip } from "../system/zip.ts";

const MAX_ENTRIES = 200_000;
const MAX_MB = 2048;

/** Unpacks a zip of cases into a temporary folder, and returns the folder that holds the cases. */
export async function unpackCases(zip: string): Promise<string> {
  const refuse = (reason: string): UserError =>
    new UserError(`${displayPath(zip)} cannot be read as a zip of cases: ${reason}`);
  const root = temporaryFolder();
  try {
    const { items, close } = await openZip(zip, MAX_ENTRIES);
    const files = items.filter(({ kind, path }) => kind !== "folder" && !path.startsWith("__MACOSX/"));
    const unsafe = files.find(({ kind, path }) => kind === "link" || !isWithin(resolve(root, path), root));
    if (unsafe) throw new Error(`${unsafe.path} is a link, or points outside it`);
    if (sum(files.map(({ size }) => size)) > MAX_MB * MB) throw new Error(`it unpacks to more than ${MAX_MB} MB`);
    for (const { path, read } of files) writeWhole(join(root, path), await read(), 0o755);
    close();
  } catch (error) {
    throw refuse(messageOf(error));
  }
  return skipWrapperFolders(root);
}

/** Goes down through folders that hold just one folder, but not into `sample/` or `in/`, whose names carry meaning. */
function skipWrapperFolders(folder: string): string {
  const [only, ...others] = namesIn(folder);
  const isWrapper = only !== undefined && others.length === 0 && !/^(samples?|in|inputs?)$/i.test(only);
  return isWrapper && isFolder(join(folder, only)) ? skipWrapperFolders(join(folder, only)) : folder;
}
