import type { BuiltSubmission } from "../../judge/built-submission.ts";
import type { Judge } from "../../judge/judge.ts";
import type { Diagnostics } from "../../language/diagnostics/diagnostics.ts";
import type { Program } from "../../program/compile.ts";
import type { SourceSubmission } from "../../program/submission.ts";
import type { Observation } from "../mistakes.ts";

/** What a program did on one case. */
export interface CaseRun extends Observation {
  /** Unless it was too long to keep. */
  output?: Buffer;
  /** Whether the reader may see the case, and so what the program said on it. */
  isShown: boolean;
}

/** A program that has been built from source, in a language whose tools we can read. */
export interface DiagnosisContext {
  judge: Judge;
  contestant: BuiltSubmission;
  submission: SourceSubmission;
  program: Program;
  clues: Diagnostics;
}

export function diagnosisContextOf(judge: Judge, contestant: BuiltSubmission): DiagnosisContext | undefined {
  const { submission, built: program } = contestant;
  if (submission.kind !== "source" || program.kind === "failure") return undefined;
  const { diagnostics: clues } = submission.language;
  return clues && { judge, contestant, submission, program, clues };
}
