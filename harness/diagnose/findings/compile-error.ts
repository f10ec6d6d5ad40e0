import type { Finding } from "../../message/finding.ts";
import type { BuildFailure } from "../../program/compile.ts";
import type { Submission } from "../../program/submission.ts";
import { findingAt, frameOf, locateFrame, messageFrom } from "./location.ts";

/** The first error of a build, since the later ones often follow from it. */
export function firstError(submission: Submission, { message, hint }: BuildFailure): Finding | undefined {
  if (submission.kind !== "source" || message.code !== "quoted" || typeof message.text !== "string") return undefined;
  const { diagnostics: clues } = submission.language;
  const error = clues?.firstError.exec(message.text);
  const place = error && locateFrame(submission, frameOf(error));
  if (!clues || !error || !place) return undefined;
  const detail = error.groups?.detail ?? "";
  const explained = messageFrom([...clues.compileErrors, [/(?<detail>.*)/, "compile-error"]], detail, true);
  return explained && findingAt(hint ?? explained, place);
}
