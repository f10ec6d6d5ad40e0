import { mkdtempSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { MB } from "../system/files.ts";

/** The folder of the scratch in which every run starts. */
export const WORK = "work";
const LEAST_ROOM_MB = 8;

/** A private temporary folder. It refuses a full disk, where a compiler would fail and the source get the blame. */
export function makeScratch(): string {
  const { blocks, bavail, bsize } = statfsSync(tmpdir());
  // A file system of no fixed size has no blocks.
  if (blocks > 0 && bavail * bsize < LEAST_ROOM_MB * MB) {
    throw new Error(`no space is left in the temporary folder ${tmpdir()}: free ${LEAST_ROOM_MB} MB, or set TMPDIR`);
  }
  return mkdtempSync(resolve(tmpdir(), "judge-"));
}
