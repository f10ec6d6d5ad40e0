import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Message } from "../message/message.ts";
import { remember } from "../system/collections.ts";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";
import { naturalOrder } from "../text/names.ts";
import { type FindFile, findPairs, shapeOf } from "./layouts.ts";
import type { Case, NamedFile, Problem } from "./model.ts";

export type FoundCase = Omit<Case, "group" | "visible">;

/** The names under which an exported folder keeps the record of its files. */
export const EXPORT_RECORDS = { hidden: ".judge-export", plain: "judge-export.txt" };
const OUTPUT_MARKERS = [".judge", EXPORT_RECORDS.hidden, EXPORT_RECORDS.plain];

/** The cases under a folder, in any layout. Other files, and the problem's data files, are passed over. */
export function findCases(folder: string, dataFiles: NamedFile[] = []): FoundCase[] {
  const data = new Set(dataFiles.map(({ path }) => path));
  const all = withoutOurOutput(folder, filesUnder(folder));
  const filesByStem = new Map<string, NamedFile[]>();
  const paths = all.filter((path) => {
    const [, stem, name] = /^(.+?)\.files\/(.+)$/s.exec(path) ?? [];
    if (stem && name) remember(filesByStem, stem, () => []).push({ name, path: join(folder, path) });
    return !stem;
  });
  const find = looseFinder(paths);

  const pairs = findPairs(paths, find).filter(({ input, answer }) => answer ?? !data.has(join(folder, input)));
  const cases = pairs.map(({ name, stem, input, answer, defaultAnswerFile }): FoundCase => {
    const argsFile = find(`${stem}.args`);
    return {
      name: name.normalize("NFC"),
      inputFile: join(folder, input),
      answerFile: answer && join(folder, answer),
      defaultAnswerFile: join(folder, defaultAnswerFile),
      args: argsFile ? splitWords(decodeText(readFileSync(join(folder, argsFile))), join(folder, argsFile)) : [],
      files: filesByStem.get(stem) ?? filesByStem.get(name) ?? [],
    };
  });
  cases.sort((a, b) => naturalOrder(a.name, b.name));
  const duplicate = cases.findIndex(({ name }, index) => name === cases[index + 1]?.name);
  if (duplicate < 0) return cases;
  throw new UserError(`two inputs for one case: ${cases[duplicate]?.inputFile} and ${cases[duplicate + 1]?.inputFile}`);
}

/** Answers that are named as the cases' own are, but have no input: a case may have been lost. A stray a.out is not one. */
export function findLostCases({ casesFolder, cases }: Problem): Message[] {
  const answers = new Set(cases.flatMap(({ answerFile }) => answerFile ?? []));
  const shapes = new Set([...answers].map(shapeOf));
  const lost = withoutOurOutput(casesFolder, filesUnder(casesFolder)).filter((file) => {
    const path = join(casesFolder, file);
    return !answers.has(path) && shapes.has(shapeOf(path));
  });
  return lost.map((file) => ({ code: "lost-case", file }));
}

/** A grading folder or an export may lie among the real cases. The cases inside such a folder are not the problem's. */
function withoutOurOutput(folder: string, paths: string[]): string[] {
  const known = new Map([[".", false]]);
  const isOutput = (inner: string): boolean =>
    remember(
      known,
      inner,
      () => isOutput(posix.dirname(inner)) || OUTPUT_MARKERS.some((mark) => existsSync(join(folder, inner, mark))),
    );
  return paths.filter((path) => !isOutput(posix.dirname(path)));
}

/** Finds a path as Windows and macOS would: in any letter case, and with accents composed or not. */
function looseFinder(paths: string[]): FindFile {
  const fold = (path: string): string => path.normalize("NFC").toLowerCase();
  const exact = new Set(paths);
  const loose = new Map(paths.map((path) => [fold(path), path]));
  return (path) => (exact.has(path) ? path : loose.get(fold(path)));
}
