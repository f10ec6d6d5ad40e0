// The two ways to check an output that need no process: comparing it with the answer, and a `check` in problem.ts.

import { LOCALES } from "../message/locale.ts";
import { type Message, quoted, type Text } from "../message/message.ts";
import type { CaseData, Comparison, ProblemFunction } from "../problem/model.ts";
import { messageOf } from "../system/errors.ts";
import { decodeOutput, tidyLineEnds } from "../text/output.ts";
import { visible } from "../text/visible.ts";
import { compare } from "./compare.ts";
import type { Rejection } from "./result.ts";

export type Checker = (data: CaseData<Uint8Array>, output: Uint8Array) => CheckResult | Promise<CheckResult>;

/** Undefined accepts the output. A `fault` is a failure of the checker itself. */
export type CheckResult = undefined | ((Rejection | { fault: Message }) & Finality);

interface Finality {
  /** The result stands whatever the program did next: an interactor failed, or rejected the program while it still ran. */
  isFinal?: boolean;
}

export function comparingChecker(problemComparison: Comparison, onWindows: boolean): Checker {
  return ({ input, answer, comparison = problemComparison }, output) => {
    if (!answer) return { fault: { code: "no-answer" } };
    if (comparison.mode !== "vpl") return compare(answer, output, comparison, onWindows, input);
    // VPL's patterns need a library that is slow to load.
    return import("./vpl.ts").then(({ compareAsVpl }) => compareAsVpl(answer, output, comparison));
  };
}

/** `decodeFile` turns the bytes of a case's input or answer into text. */
export function functionChecker(
  check: ProblemFunction<"check">["call"],
  decodeFile: (bytes: Uint8Array) => string,
): Checker {
  return ({ input, answer }, output) => {
    try {
      const rejection = check(decodeFile(input), tidyLineEnds(decodeOutput(output)), answer && decodeFile(answer));
      if (rejection === undefined) return undefined;
      if (!isText(rejection?.message)) return { fault: { code: "bad-check" } };
      const hint = rejection.hint ? quoted(rejection.hint) : undefined;
      return { message: quoted(visibleText(rejection.message)), hint };
    } catch (error) {
      return { fault: { code: "checker-error", role: "checker", detail: visible(messageOf(error)) } };
    }
  };
}

/** Nothing checks the types of a problem.ts, so its `check` may return anything. */
function isText(value: Text | undefined): boolean {
  if (typeof value === "string") return true;
  const versions = LOCALES.map((locale) => value?.[locale]).filter((version) => version !== undefined);
  return versions.length > 0 && versions.every((version) => typeof version === "string");
}

function visibleText(text: Text): Text {
  if (typeof text === "string") return visible(text);
  return { en: text.en && visible(text.en), pt: text.pt && visible(text.pt) };
}
