// Other systems' files of tests that the judge cannot read. Each is refused by name, where "no cases" would mislead.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "../../message/message.ts";
import type { ForeignFormat } from "../../message/usage.ts";
import { isFile } from "../../system/files.ts";
import { decodeText } from "../../text/decode.ts";

const CLASSROOM_FILE = ".github/classroom/autograding.json";

/** `paths` are the files in `folder`, and `shownFolder` is its name in the error. */
export function refuseUnsupported(folder: string, paths: string[], shownFolder = folder): void {
  for (const path of paths) {
    const format = formatOf(join(folder, path));
    if (format) throw new Refusal({ code: "unsupported-tests", path: join(shownFolder, path), format });
  }
}

/** Listing a folder leaves out what starts with a dot, which is where Classroom keeps its file. */
export function withHiddenTests(folder: string, paths: string[]): string[] {
  return isFile(join(folder, CLASSROOM_FILE)) ? [...paths, CLASSROOM_FILE] : paths;
}

function formatOf(path: string): ForeignFormat | undefined {
  const name = basename(path).toLowerCase();
  if (name === "autograding.json") return "classroom";
  if (name === "vpl_evaluate.sh") return "vpl-script";
  const isCodeRunner = name.endsWith(".xml") && /<question\s+type=["']coderunner/.test(decodeText(readFileSync(path)));
  return isCodeRunner ? "coderunner" : undefined;
}
