import type { LanguageSettings } from "../language/settings.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { LOCALES } from "../message/locale.ts";
import { quoted, type Text } from "../message/message.ts";
import type { CaseData, Comparison, ExternalChecker, Judging, ProblemFunction } from "../problem/model.ts";
import { messageOf } from "../system/errors.ts";
import { decodeText } from "../text/decode.ts";
import { decodeOutput, tidyLineEnds } from "../text/output.ts";
import { visible } from "../text/visible.ts";
import { compare } from "./compare.ts";
import { openJudgingProgram } from "./judging-program.ts";
import type { CheckResult } from "./verdict.ts";

export type Checker = (data: CaseData, output: Buffer) => CheckResult | Promise<CheckResult>;

/** An interactor has judged the program already, unless it leaves that to a checker. */
export async function openChecker(
  judging: Judging,
  comparison: Comparison,
  rules: LanguageSettings,
  runner: Runner,
): Promise<Checker> {
  if (judging.kind === "interactor")
    return judging.checker ? externalChecker(judging.checker, rules, runner) : () => undefined;
  if (judging.kind === "checker") return externalChecker(judging, rules, runner);
  if (judging.kind === "function") return (data, output) => callCheck(judging, data, output);
  return (data, output) =>
    data.answer ? compare(data.answer, output, data.comparison ?? comparison) : { fault: { code: "no-answer" } };
}

function callCheck({ call }: ProblemFunction<"check">, { input, answer }: CaseData, output: Buffer): CheckResult {
  try {
    const finding = call(decodeText(input), tidyLineEnds(decodeOutput(output)), answer && decodeText(answer));
    if (finding === undefined) return undefined;
    if (!isText(finding?.message)) return { fault: { code: "bad-check" } };
    return { message: quoted(visibleText(finding.message)), hint: finding.hint ? quoted(finding.hint) : undefined };
  } catch (error) {
    return { fault: { code: "checker-error", role: "checker", detail: visible(messageOf(error)) } };
  }
}

function isText(value: Text | undefined): boolean {
  if (typeof value === "string") return true;
  const versions = LOCALES.map((locale) => value?.[locale]).filter((version) => version !== undefined);
  return versions.length > 0 && versions.every((version) => typeof version === "string");
}

function visibleText(text: Text): Text {
  if (typeof text === "string") return visible(text);
  return { en: text.en && visible(text.en), pt: text.pt && visible(text.pt) };
}

async function externalChecker(checker: ExternalChecker, rules: LanguageSettings, runner: Runner): Promise<Checker> {
  const referee = await openJudgingProgram(checker, rules, runner);
  if (referee.kind === "failure")
    return () => ({ fault: { code: "checker-unbuilt", role: "checker", detail: referee.message } });
  // A checker that has hung on a right answer would hang on every case of every student.
  let hung: CheckResult;
  return async (data, output) => {
    if (hung) return hung;
    const facts = await runner.run(referee.request(data, output));
    const review = referee.interpret(facts, data);
    if (facts.exceeded && output.equals(data.answer ?? NO_INPUT)) hung = review;
    return review;
  };
}
