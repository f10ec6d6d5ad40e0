// Applies a problem's source rules to the files that a build took.
import { readCase } from "../problem/case-data.ts";
import type { Problem } from "../problem/model.ts";
import { scaffoldOf } from "../program/scaffold.ts";
import { GRAMMARS, type RuleCheck } from "../syntax/rules.ts";
import { type BuiltSubmission, usedTexts } from "./built-submission.ts";

export async function checkSource(problem: Problem, builtSubmission: BuiltSubmission): Promise<RuleCheck> {
  const { sourceRules = [] } = problem.settings;
  const { submission, built, isReference } = builtSubmission;
  if (sourceRules.length === 0 || built.kind === "failure") return { findings: [] };
  const language = submission.kind === "source" ? submission.language : undefined;
  const grammar = await GRAMMARS.get(language?.id ?? "")?.();
  if (!grammar || submission.kind !== "source") {
    // The reference may be in a language that no student uses.
    return { findings: [], doubt: isReference ? undefined : { code: "rules-unsupported", language: language?.name } };
  }
  const sources = [...(await usedTexts(submission, built))].filter(([path]) => !path.endsWith(".json"));
  const files = new Map(scaffoldOf(problem).include.map(({ name, text }) => [name, text]));
  const calls = problem.calls && problem.cases.map((each) => readCase(problem, each).input.toString());
  const { checkRules } = await import("../syntax/check.ts");
  return checkRules(sourceRules, grammar, new Map(sources), { files, calls });
}
