// What an export puts in a practice page, and how the page reads it back.
import type { Scaffold, SourceTexts } from "../language/language.ts";
import type { Locale } from "../message/locale.ts";
import type { CaseData, ExternalChecker, Problem } from "../problem/model.ts";
import type { Included } from "../program/combine.ts";

export const PRACTICE_LANGUAGES = ["python", "c"] as const;
export type PracticeLanguage = (typeof PRACTICE_LANGUAGES)[number];

/** Each kind of worker runs one thing: Python, the C compiler, or a compiled program. */
export type WorkerName = "python" | "clang" | "wasi";

export interface Practice {
  /** Keeps this page's drafts apart from those of other pages. */
  id: string;
  locale: Locale;
  language: PracticeLanguage;
  exercises: PracticeExercise[];
}

/** A program's files. `entry` starts it. */
export interface Sources {
  entry: string;
  texts: SourceTexts;
}

export interface PracticeExercise extends Pick<Problem, "limits" | "comparison" | "ignoreExitStatus" | "calls"> {
  name: string;
  /** The name under which `grade` finds this exercise's program. */
  fileName: string;
  starter: Sources;
  /** Only the visible ones. */
  cases: CaseData<Uint8Array>[];
  /** The problem's data files, for a run on the student's own input. */
  files: Map<string, Uint8Array>;
  /** Its files are in `included`, which has only those for the page's language. */
  scaffold: Scaffold;
  included: Included;
  /** The course's compiler flags. */
  flags?: string[];
  sourceRules: Problem["settings"]["sourceRules"];
  /** A checker in Python. */
  checker?: Omit<ExternalChecker, "path"> & Sources;
}

/** The global in which the page's script finds the `check` of each exercise's problem.ts, by the exercise's index. */
export const CHECKS = "judgeChecks";

/** JSON that keeps maps and bytes, and is safe inside a `<script>`. */
export function encodePractice(practice: Practice): string {
  const text = JSON.stringify(practice, function (this: Record<string, unknown>, key, value) {
    // A Buffer has made JSON of itself by now, so its holder is asked for the original.
    const original = this[key];
    if (original instanceof Uint8Array) return { $bytes: btoa(Array.from(original, toCharacter).join("")) };
    return original instanceof Map ? { $map: [...original] } : value;
  });
  return text.replaceAll("<", "\\u003c");
}

export function decodePractice(text: string): Practice {
  return JSON.parse(text, (_key, value) => {
    if (value?.$map) return new Map(value.$map);
    return value?.$bytes === undefined ? value : fromBase64(value.$bytes);
  });
}

function toCharacter(byte: number): string {
  return String.fromCharCode(byte);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
