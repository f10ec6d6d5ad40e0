import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Message } from "../message/message.ts";
import { groupBy, remember } from "../system/collections.ts";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";
import { naturalOrder } from "../text/names.ts";
import { isCaseFile, readCaseFile, stemOf } from "./case-files/case-files.ts";
import { isSample } from "./groups.ts";
import { type FindFile, findPairs, shapeOf } from "./layouts.ts";
import type { Case, NamedFile, Problem } from "./model.ts";
import type { Settings } from "./settings.ts";

/** Only a case file says itself whether a case is visible. */
export type FoundCase = Omit<Case, "group" | "visible"> & { visible?: boolean };

export interface FoundCases {
  cases: FoundCase[];
  /** The defaults that the format of the cases implies. */
  settings: Settings;
}

/** The names under which an exported folder keeps the record of its files. */
export const EXPORT_RECORDS = { hidden: ".judge-export", plain: "judge-export.txt" };
const OUTPUT_MARKERS = [".judge", EXPORT_RECORDS.hidden, EXPORT_RECORDS.plain];

/**
 * The cases under a folder, in any layout. Other files, and the problem's data files, are passed over. `all` are the
 * paths to look among.
 */
export function findCases(folder: string, dataFiles: NamedFile[] = [], all = problemPaths(folder)): FoundCases {
  const data = new Set(dataFiles.map(({ path }) => path));
  const filesByStem = new Map<string, NamedFile[]>();
  const paths = all.filter((path) => {
    const [, stem, name] = /^(.+?)\.files\/(.+)$/s.exec(path) ?? [];
    if (stem && name) remember(filesByStem, stem, () => []).push({ name, path: join(folder, path) });
    return !stem;
  });
  const find = looseFinder(paths);

  const caseFiles = paths.filter((path) => isCaseFile(path) && !data.has(join(folder, path)));
  const pairs = findPairs(
    paths.filter((path) => !isCaseFile(path)),
    find,
  ).filter(({ input, answer }) => answer ?? !(caseFiles.length > 0 || data.has(join(folder, input))));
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
  // Among other cases, a file's cases are a group of its name, as if they lay in a subfolder.
  const isAlone = (path: string): boolean => pairs.length + caseFiles.length === 1 && !isSample(path);
  const read = caseFiles.map((path) => readCaseFile(folder, path, isAlone(path) ? "" : `${stemOf(path)}/`));
  const found = cases.concat(read.flatMap((file) => file.cases));
  const [first, second] = groupBy(found, ({ name }) => name).find((same) => same[1]) ?? [];
  if (first && second) throw new UserError(`two inputs for one case: ${first.inputFile} and ${second.inputFile}`);
  return { cases: found, settings: Object.assign({}, ...read.map(({ settings }) => settings)) };
}

/** Answers that are named as the cases' own are, but have no input: a case may have been lost. A stray a.out is not one. */
export function findLostCases({ casesFolder, cases }: Problem): Message[] {
  const answers = new Set(cases.flatMap(({ answerFile, held }) => (answerFile && !held ? answerFile : [])));
  if (answers.size === 0) return [];
  const shapes = new Set([...answers].map(shapeOf));
  const lost = problemPaths(casesFolder).filter((file) => {
    const path = join(casesFolder, file);
    return !answers.has(path) && shapes.has(shapeOf(path));
  });
  return lost.map((file) => ({ code: "lost-case", file }));
}

/** A grading folder or an export may lie among the real cases. The cases inside such a folder are not the problem's. */
export function problemPaths(folder: string): string[] {
  const known = new Map([[".", false]]);
  const isOutput = (inner: string): boolean =>
    remember(
      known,
      inner,
      () => isOutput(posix.dirname(inner)) || OUTPUT_MARKERS.some((mark) => existsSync(join(folder, inner, mark))),
    );
  return filesUnder(folder).filter((path) => !isOutput(posix.dirname(path)));
}

/** Finds a path as Windows and macOS would: in any letter case, and with accents composed or not. */
function looseFinder(paths: string[]): FindFile {
  const fold = (path: string): string => path.normalize("NFC").toLowerCase();
  const exact = new Set(paths);
  const loose = new Map(paths.map((path) => [fold(path), path]));
  return (path) => (exact.has(path) ? path : loose.get(fold(path)));
}
