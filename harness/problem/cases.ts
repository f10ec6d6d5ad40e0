import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Message } from "../message/message.ts";
import { groupBy, remember } from "../system/collections.ts";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";
import { naturalOrder } from "../text/names.ts";
import { isCaseFile, readCaseFiles } from "./case-files/case-files.ts";
import { type FindFile, pairCaseFiles, shapeOf } from "./layouts.ts";
import type { Case, NamedFile, Problem } from "./model.ts";
import type { Settings } from "./settings.ts";

/** Only a case file says itself whether a case is visible, and what failing it takes off the grade. */
export interface FoundCase extends Omit<Case, "group" | "visible"> {
  visible?: boolean;
  reduction?: { amount: number; unit: "percent" | "points" };
}

export interface FoundCases {
  cases: FoundCase[];
  /** The defaults that the format of the cases implies. */
  settings: Settings;
  warnings?: Message[];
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
  const others = paths.filter((path) => !isCaseFile(path));
  const pairs = pairCaseFiles(others, find).filter(({ input, answer }) => answer ?? !data.has(join(folder, input)));
  // A file of cases brings its own way of judging, which would not suit pairs of files beside it.
  if (caseFiles.length > 0 && !pairs.some(({ answer }) => answer)) return readCaseFiles(folder, caseFiles);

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
  const [first, second] = groupBy(cases, ({ name }) => name).find((same) => same[1]) ?? [];
  if (first && second) throw new UserError(`two inputs for one case: ${first.inputFile} and ${second.inputFile}`);
  return { cases, settings: {}, warnings: caseFiles.map((file) => ({ code: "unread-case-file", file })) };
}

/** Answers that are named as the cases' own are, but have no input: a case may have been lost. A stray a.out is not one. */
export function findLostCases({ casesFolder, cases }: Problem): Message[] {
  const shapes = new Set(cases.flatMap(({ answerFile, held }) => (answerFile && !held ? shapeOf(answerFile) : [])));
  if (shapes.size === 0) return [];
  const paths = problemPaths(casesFolder);
  // Exercises that share a folder may name their answers alike, as in ex1_1.out and ex2_1.out.
  const paired = new Set(pairCaseFiles(paths, looseFinder(paths)).map(({ answer }) => answer));
  const lost = paths.filter((file) => !paired.has(file) && shapes.has(shapeOf(join(casesFolder, file))));
  return lost.map((file) => ({ code: "lost-case", file }));
}

/** Whether `judge export` wrote this problem's folder, or the assignment's above it. */
export function isExported(folder: string): boolean {
  return [folder, dirname(folder)].some((each) =>
    Object.values(EXPORT_RECORDS).some((name) => existsSync(join(each, name))),
  );
}

/** A grading folder or an export may lie among the real cases. The cases inside such a folder are not the problem's. */
function problemPaths(folder: string): string[] {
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
