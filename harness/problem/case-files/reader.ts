// What a reader of one format of case file gives. case-files.ts has the table of readers.
import type { FoundCase } from "../cases.ts";
import type { Settings } from "../settings.ts";

/** `text` is decoded, with LF line ends. `file` names it in errors. */
export type CaseFileReader = (text: string, file: string) => CaseFile;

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
