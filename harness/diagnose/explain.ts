import { type BuiltSubmission, toRunnable } from "../judge/built-submission.ts";
import { type Judge, type JudgeOptions, judgeProgram } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import { type Finding, findingWithoutLocation } from "../message/finding.ts";
import { quoted } from "../message/message.ts";
import { readCase } from "../problem/case-data.ts";
import type { Case } from "../problem/model.ts";
import { type CaseRun, MAX_KEPT_BYTES } from "./findings/context.ts";
import { explainBuildFailure, findCauses, findSilentFaults, likeliest } from "./findings/find.ts";
import { findHints } from "./findings/hints.ts";
import { isUnstable, withInstability } from "./findings/unstable.ts";
import type { GeneratedCaseResult } from "./generated.ts";
import { openDiagnosisContext, sourceOf } from "./instrument.ts";
import { openMistakeRecogniser, recognisableMistakes } from "./mistakes.ts";

export interface ExplainOptions extends JudgeOptions {
  /** A generated input that the program fails. The findings then explain that failure, and not the problem's cases. */
  found?: GeneratedCaseResult;
  onExplaining?(): void;
}

export interface DiagnosisOptions {
  /** False to skip the builds and runs that only findings need. */
  diagnosis?: boolean;
  /** Look for a memory error in an accepted program too. */
  checkMemory?: boolean;
  /** The reader has every case, as whoever runs `judge test` does, so a finding may quote any. */
  showsAll?: boolean;
}

/** The one function that judges a program and explains the result, for `test`, `stress`, `grade` and the autograder. */
export type JudgeAndExplain = (builtSubmission: BuiltSubmission, options?: ExplainOptions) => Promise<Result>;

export function openExplainer(judge: Judge, diagnosisOptions: DiagnosisOptions = {}): JudgeAndExplain {
  const { diagnosis = true, checkMemory, showsAll = false } = diagnosisOptions;
  const { problem } = judge;
  const casesByName = new Map(problem.cases.map((testCase) => [testCase.name, testCase]));
  const recogniseMistake = openMistakeRecogniser(judge);

  async function judgeKeepingOutputs(
    builtSubmission: BuiltSubmission,
    options: JudgeOptions,
  ): Promise<{ result: Result; caseRuns: CaseRun[] }> {
    const outputs = new Map<string, Uint8Array>();
    const onOutput = ({ name }: Case, output: Uint8Array): void => {
      if (output.length <= MAX_KEPT_BYTES) outputs.set(name, output);
    };
    const result = await judgeProgram(judge, builtSubmission, { ...options, onOutput });
    const caseRuns = result.cases.map((caseResult) => ({
      read: () => readCase(problem, casesByName.get(caseResult.name) as Case),
      result: caseResult,
      output: outputs.get(caseResult.name),
      isShown: showsAll || caseResult.visible,
    }));
    return { result, caseRuns };
  }

  return async (builtSubmission, { found, onExplaining, ...options } = {}) => {
    // One tiny generated input fits many known mistakes. So the problem's cases run too, if any mistake could fit.
    const needsCases = !found || recognisableMistakes(problem).some(({ verdict }) => verdict === found.result.verdict);
    const { result, caseRuns } = await judgeKeepingOutputs(
      builtSubmission,
      needsCases ? options : { only: () => false },
    );
    if (result.verdict === "JE") return result;
    const withCauses = (causes: Finding[]): Result => ({ ...result, findings: [...result.findings, ...causes] });

    if (result.verdict === "AC" && !found) {
      const context = checkMemory && openDiagnosisContext(judge, builtSubmission);
      return context ? withCauses(await findSilentFaults(context, caseRuns)) : result;
    }
    const toExplain: CaseRun[] = found ? [{ ...found, read: () => found.data, isShown: true }] : caseRuns;
    if (builtSubmission.isReference) {
      return withCauses(likeliest(await explainFailure(judge, builtSubmission, toExplain, false)));
    }

    onExplaining?.();
    const allRuns = found ? [...toExplain, ...caseRuns] : caseRuns;
    const unstable = await isUnstable(judge, toRunnable(judge, builtSubmission), allRuns);
    const mistake = unstable ? undefined : await recogniseMistake(allRuns);
    // The teacher's own hint for a known mistake is better than anything that we could find.
    if (mistake?.hint) return { ...withCauses([findingWithoutLocation(quoted(mistake.hint))]), mistake: mistake.file };
    const explained = await explainFailure(judge, builtSubmission, toExplain, diagnosis);
    const causes = unstable ? withInstability(explained) : explained;
    return {
      ...withCauses(likeliest(showsAll ? causes.map(forProblemOwner) : causes)),
      unstable: unstable || undefined,
    };
  };
}

function forProblemOwner(finding: Finding): Finding {
  const { message } = finding;
  return message.code === "file-not-found" ? { ...finding, message: { ...message, canEditProblem: true } } : finding;
}

/** With `mayRun` false, nothing more is built or run. */
async function explainFailure(
  judge: Judge,
  builtSubmission: BuiltSubmission,
  caseRuns: CaseRun[],
  mayRun: boolean,
): Promise<Finding[]> {
  const { submission, built } = builtSubmission;
  if (built.kind === "failure") return explainBuildFailure(sourceOf(submission), built);
  const context = mayRun ? openDiagnosisContext(judge, builtSubmission) : undefined;
  if (context) return findCauses(judge, context, caseRuns);
  return findHints(judge, caseRuns, sourceOf(submission)).map(({ message }) => findingWithoutLocation(message));
}
