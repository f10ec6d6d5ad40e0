// Files that hold many cases each. Their cases leave here as any other, with their texts in `Case.held`.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { UserError } from "../../system/errors.ts";
import { displayPath } from "../../system/paths.ts";
import { decodeText } from "../../text/decode.ts";
import type { FoundCase, FoundCases } from "../cases.ts";
import { isSample } from "../groups.ts";
import type { Settings } from "../settings.ts";
import { readDoctest } from "./doctest.ts";
import { readVpl } from "./vpl.ts";

/** `text` is decoded, with LF line ends. `file` names it in errors. */
type CaseFileReader = (text: string, file: string) => CaseFile;

export interface CaseFile {
  cases: WrittenCase[];
  /** Defaults that the format implies. problem.json and the options override them. */
  settings: Settings;
}

export interface WrittenCase extends Partial<Pick<FoundCase, "args" | "visible" | "failMessage" | "reduction">> {
  /** Any text, which need not be unique. A case without one is named by its number. */
  title?: string;
  input: string;
  answer: string;
}

const READERS: Record<string, CaseFileReader> = { ".doctest": readDoctest, ".cases": readVpl, ".vpl": readVpl };

const MAX_NAME_LENGTH = 60;

export function isCaseFile(path: string): boolean {
  return readerOf(path) !== undefined;
}

/** `soma.doctest` is soma. */
export function caseFileStem(path: string): string {
  return path.replace(/\.\w+(\.txt)?$/i, "").normalize("NFC");
}

/** The cases of the files at `paths` within `folder`. Of several files, each is a group, as a subfolder would be. */
export function readCaseFiles(folder: string, paths: string[]): FoundCases {
  const [first = ""] = paths;
  const other = paths.find((path) => readerOf(path) !== readerOf(first));
  if (other) {
    throw new UserError(
      `${displayPath(folder)} has cases of two formats, ${first} and ${other}; name one of them, or use --assignment`,
    );
  }
  const isGroup = (path: string): boolean => paths.length > 1 || isSample(path);
  const read = paths.map((path) => readCaseFile(folder, path, isGroup(path) ? `${caseFileStem(path)}/` : ""));
  return { cases: read.flatMap(({ cases }) => cases), settings: read[0]?.settings ?? {} };
}

/** The cases are in the file's order, and each name starts with `prefix`. */
function readCaseFile(folder: string, path: string, prefix: string): FoundCases {
  const file = join(folder, path);
  const read = readerOf(path) as CaseFileReader;
  const { cases: written, settings } = read(decodeText(readFileSync(file)), displayPath(file));
  if (written.length === 0) throw new UserError(`${displayPath(file)} holds no case`);
  const names = uniqueNames(written);
  const cases = written.map(
    ({ title: _, input, answer, args = [], ...rest }, index): FoundCase => ({
      ...rest,
      name: prefix + names[index],
      inputFile: file,
      answerFile: file,
      defaultAnswerFile: file,
      held: { input, answer },
      args,
      files: [],
    }),
  );
  return { cases, settings };
}

/** Notepad adds a .txt that Windows then hides. */
function readerOf(path: string): CaseFileReader | undefined {
  return READERS[extname(path.toLowerCase().replace(/\.txt$/, ""))];
}

/** An export saves each case under its name, so the names are ones that files can have, even on Windows. */
function uniqueNames(cases: WrittenCase[]): string[] {
  const taken = new Set<string>();
  return cases.map(({ title = "" }, index) => {
    const words = title.normalize("NFC").match(/[\p{L}\p{N}_+-]+/gu) ?? [];
    let name = [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("") || String(index + 1);
    while (taken.has(name.toLowerCase())) name += `-${index + 1}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
