import type { BuiltSubmission } from "../judge/built-submission.ts";
import { judgeCase } from "../judge/case.ts";
import { type Judge, type JudgeOptions, judgeProgram } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import { placeless } from "../message/finding.ts";
import { quoted } from "../message/message.ts";
import { readCase } from "../problem/case-data.ts";
import type { Case } from "../problem/model.ts";
import type { CaseRun } from "./findings/context.ts";
import { findCauses, findForgiven, likeliest } from "./findings/find.ts";
import type { GeneratedCaseResult } from "./generated.ts";
import { type Observation, openDiagnosis, recognisableMistakes } from "./mistakes.ts";

export interface ExplainOptions extends JudgeOptions {
  /** A generated input that the program fails. The explanation is then of that failure. */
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

const SECOND_RUNS = 5;
/** A longer output is not kept for the findings. */
const MAX_KEPT_BYTES = 1 << 16;

/** The one function that judges a program and explains it, for `test`, `stress`, `grade` and the Gradescope autograder. */
export type JudgeAndExplain = (contestant: BuiltSubmission, examination?: ExplainOptions) => Promise<Result>;

export function openExplainer(
  judge: Judge,
  { diagnosis = true, checkMemory, showsAll = false }: DiagnosisOptions = {},
): JudgeAndExplain {
  const { problem } = judge;
  const fixtures = new Map(problem.cases.map((each) => [each.name, each]));
  const diagnose = openDiagnosis(judge);

  return async (contestant, { found, onExplaining, ...selection } = {}) => {
    const outputs = new Map<string, Buffer>();
    const onOutput = ({ name }: Case, output: Buffer): void => {
      if (output.length <= MAX_KEPT_BYTES) outputs.set(name, output);
    };
    // One tiny input fits many known mistakes, so the fixtures are heard too, if a mistake could fit at all.
    const needsFixtures =
      !found || recognisableMistakes(problem).some(({ verdict }) => verdict === found.result.verdict);
    const result = await judgeProgram(
      judge,
      contestant,
      needsFixtures ? { ...selection, onOutput } : { only: () => false },
    );
    if (result.verdict === "JE") return result;

    const ofFixtures = result.cases.map((each) => ({
      read: () => readCase(problem, fixtures.get(each.name) as Case),
      result: each,
      output: outputs.get(each.name),
      isShown: showsAll || each.visible,
    }));
    const witnesses: CaseRun[] = found ? [{ ...found, read: () => found.data, isShown: true }] : ofFixtures;
    if (result.verdict === "AC" && !found) {
      return checkMemory ? { ...result, findings: await findForgiven(judge, contestant, witnesses) } : result;
    }
    if (contestant.isReference)
      return { ...result, findings: likeliest(await findCauses(judge, contestant, witnesses, false)) };

    onExplaining?.();
    const observations = found ? [...witnesses, ...ofFixtures] : witnesses;
    const unstable = await isUnstable(judge, contestant, observations);
    const mistake = unstable ? undefined : await diagnose(observations);
    // The teacher's own words for a mistake leave nothing more to find.
    if (mistake?.hint) return { ...result, mistake: mistake.file, findings: [placeless(quoted(mistake.hint))] };
    const causes = await findCauses(judge, contestant, witnesses, diagnosis);
    if (unstable && causes[0]?.message.code !== "uninitialised") causes.unshift(placeless({ code: "unstable" }));
    return { ...result, unstable: unstable || undefined, findings: likeliest(causes) };
  };
}

/** Runs some failed cases again. Where a checker judges, a program may rightly differ from run to run. */
async function isUnstable(judge: Judge, contestant: BuiltSubmission, observations: Observation[]): Promise<boolean> {
  if (judge.problem.judging.kind !== "comparison") return false;
  const failed = observations.filter(({ result }) => result.verdict === "WA" || result.verdict === "RTE");
  for (const { read, result } of failed.slice(0, SECOND_RUNS)) {
    const again = (await judgeCase(judge, contestant, read())).result;
    if (again.verdict !== "JE" && again.behaviour !== result.behaviour) return true;
  }
  return false;
}
