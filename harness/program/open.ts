// The program that a path on the disk names.
import { join, posix, resolve } from "node:path";
import { knownExtensions, languageUnder } from "../language/languages.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { type Message, Refusal } from "../message/message.ts";
import { filesUnder, isFile, isFolder } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";
import { chooseProgram, type SearchResult } from "./choice.ts";
import { openExecutable } from "./command.ts";
import { fromTree, type Submission } from "./submission.ts";
import { DISK, listedTree } from "./tree.ts";

/** A source file, an executable, or the likeliest program of a folder. */
export function openProgram(path: string, languageSettings: LanguageSettings = {}): Submission {
  if (isFolder(path)) {
    const found = chooseOnDisk(path, languageSettings);
    if (found.status !== "found") throw refuseFolder(path, found.reason, languageSettings);
    return { ...found.candidates[0].open(), label: path };
  }
  if (!isFile(path)) throw new Refusal({ code: "no-such-program", path });
  if (!languageUnder(languageSettings, path)) return openExecutable(path, languageSettings);
  return fromTree(path, DISK, toPosix(resolve(path)), [], languageSettings);
}

/** A problem's own program may be in any language, even one that students may not use. */
export function openProblemProgram(path: string, { languages, environment }: LanguageSettings = {}): Submission {
  return openProgram(path, { languages, environment });
}

/** Chooses among a folder's files as they lie on the disk: links are followed, and zips stay closed. */
export function chooseOnDisk(folder: string, languageSettings?: LanguageSettings): SearchResult {
  const diskPath = toPosix(resolve(folder));
  const paths = filesUnder(folder);
  const tree = listedTree(paths, (path) => DISK.read(posix.join(diskPath, path)));
  return chooseProgram({ tree, paths, names: paths, unopened: [], diskPath }, { languageSettings });
}

/** Words the reason why a folder has no program for the user who named that folder. */
export function refuseFolder(path: string, reason: Message, languageSettings?: LanguageSettings): Refusal {
  if (reason.code !== "several-programs") {
    return new Refusal({ code: "holds-no-source", path, extensions: knownExtensions(languageSettings) });
  }
  const names = reason.paths.slice(0, 5).map((entry) => join(path, entry));
  return new Refusal({ code: "holds-several", path, names });
}
