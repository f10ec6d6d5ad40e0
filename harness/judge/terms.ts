import type { Problem } from "../problem/model.ts";
import { withheldFrom } from "../problem/secrets.ts";
import type { BuildRestrictions } from "../program/build.ts";
import type { Submission } from "../program/submission.ts";

/** What binds a contestant. */
export function buildRestrictionsOf(problem: Problem, submission: Submission): BuildRestrictions {
  const hasData = submission.kind === "source" && submission.data;
  return { rules: problem.languageSettings, isWithheld: hasData ? withheldFrom(submission.path, problem) : undefined };
}
