import type { BuiltSubmission } from "../judge/built-submission.ts";
import type { CaseResult } from "../judge/result.ts";
import type { SourceTexts } from "../language/language.ts";
import type { SourceSubmission } from "../program/submission.ts";
import type { TeacherDetails } from "./result.ts";
import { listingOf } from "./similarity/listing.ts";

const MAX_HIDDEN = 30;

export function teacherDetailsOf(texts: SourceTexts, languageId: string, cases: CaseResult[]): TeacherDetails {
  const hidden = cases.flatMap(({ name, visible, evidence }): TeacherDetails["hidden"] =>
    evidence && !visible ? [[name, evidence]] : [],
  );
  return { listing: listingOf(texts, languageId), hidden: hidden.slice(0, MAX_HIDDEN) };
}

/** The program's files without their neighbours, such as the student's other exercises. */
export async function ownTexts(
  { source, language }: SourceSubmission,
  built: BuiltSubmission["built"],
): Promise<SourceTexts> {
  const named: SourceTexts = new Map(source.named.map((path) => [path, source.texts.get(path) ?? ""]));
  // Asking the toolchain may cost a run. A program that imports by name, and names no file, needs no asking.
  const standsAlone = source.texts.size === 1 || (language.imports && named.size === 1);
  if (standsAlone || built.kind === "failure") return named;
  return (await built.used?.()) ?? named;
}
