import type { ExerciseResult, StudentFlag } from "../../grading/result.ts";
import type { Verdict } from "../../judge/result.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";
import { verdictName } from "../verdicts.ts";

export function verdictTag(verdict: Verdict): Markup {
  return markup`<abbr class="tag ${verdict === "AC" ? "full" : "none"}" title="${verdictName(verdict)}">${verdict}</abbr>`;
}

/** `works` are the exercises that the flag may be about. */
export function flagTag(flag: StudentFlag, works: ExerciseResult[]): Markup {
  const shade = isMeaningless(flag, works) ? "quiet" : "part";
  return markup`<span class="tag ${shade}" title="${flagMeaning(flag, works)}">${flagName(flag, works)}</span> `;
}

export function flagName(flag: StudentFlag, works: ExerciseResult[]): string {
  return isMeaningless(flag, works) ? `${flag} (${labels().short})` : flag;
}

export function flagMeaning(flag: StudentFlag, works: ExerciseResult[]): string {
  return isMeaningless(flag, works) ? labels().sameButShort : labels().flags[flag];
}

/** Honest answers to a trivial exercise are often the same. */
export function isMeaningless(flag: StudentFlag, works: ExerciseResult[]): boolean {
  return flag === "same-source" && works.every(({ flags, tooShort }) => tooShort || !flags.includes(flag));
}

/** The colour of a score out of 100. */
export function shadeOf(score: number | null): string {
  if (score === null) return "quiet";
  if (score === 0) return "none";
  return score === 100 ? "full" : "part";
}
