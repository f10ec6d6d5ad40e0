// Other systems' files of tests that the judge cannot read. Each is refused by name, where "no cases" would mislead.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "../../message/message.ts";
import type { ForeignFormat } from "../../message/usage.ts";
import { filesUnder, isFile } from "../../system/files.ts";
import { decodeText } from "../../text/decode.ts";

const CLASSROOM_FILE = ".github/classroom/autograding.json";

/** Refuses a folder that holds such a file. `shownFolder` is the folder's name in the error. */
export function refuseUnsupportedIn(folder: string, shownFolder: string): void {
  // Listing a folder leaves out what starts with a dot, which is where Classroom keeps its file.
  const paths = [...filesUnder(folder), CLASSROOM_FILE].filter((path) => isFile(join(folder, path)));
  for (const path of paths) refuseUnsupported(join(folder, path), join(shownFolder, path));
}

export function refuseUnsupported(file: string, shownFile = file): void {
  const format = formatOf(file);
  if (format) throw new Refusal({ code: "unsupported-tests", path: shownFile, format });
}

function formatOf(path: string): ForeignFormat | undefined {
  const name = basename(path).toLowerCase();
  if (name === "autograding.json") return "classroom";
  if (name === "vpl_evaluate.sh") return "vpl-script";
  const isCodeRunner = name.endsWith(".xml") && /<question\s+type=["']coderunner/.test(decodeText(readFileSync(path)));
  return isCodeRunner ? "coderunner" : undefined;
}
