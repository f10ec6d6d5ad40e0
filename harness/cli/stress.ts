import { randomInt } from "node:crypto";
import { openExplainer } from "../diagnose/explain.ts";
import { openGenerator } from "../diagnose/generated.ts";
import { stress as search } from "../diagnose/stress.ts";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { openJudge } from "../judge/judge.ts";
import { rulePenalty } from "../judge/score.ts";
import { checkSource } from "../judge/source-rules.ts";
import { withRunner } from "../launch/runner.ts";
import { quoted, Refusal, say } from "../message/message.ts";
import { saveCase } from "../problem/case-data.ts";
import { withAnsweredCases } from "../problem/model.ts";
import { openUnchecked, problemOfOptions } from "../problem/open.ts";
import { findingsJson, generatedCaseJson } from "../report/formats/json.ts";
import { stressLabels as labels } from "../report/labels/terminal.ts";
import { print, printJson, progress } from "../report/terminal/output.ts";
import { drawNote, drawResult, drawStress } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { isFolder } from "../system/files.ts";
import { STRESS, type StressOptions } from "./commands.ts";
import { applyLocaleAndWarn, chosenConfinement, exitStatus, refuseSwapped, repeatCommand } from "./program.ts";
import { decideSubmission, findUserProgram } from "./user-programs.ts";

export async function stress(
  first: string | undefined,
  second: string | undefined,
  options: StressOptions,
): Promise<number> {
  refuseSwapped("stress", first, second, options);
  // With --generator no problem is needed, and then the only operand is the program.
  const hasNoProblem =
    options.generator !== undefined && second === undefined && !(options.command && isFolder(first ?? ""));
  const [named, path] = hasNoProblem ? [undefined, first] : [first, second];
  if (!hasNoProblem && named === undefined)
    throw new UserError("name a problem and a program, or give --generator and --solution");
  const problemOptions = { ...options, environment: process.env };
  const problem = applyLocaleAndWarn(
    await (named === undefined ? problemOfOptions(problemOptions) : openUnchecked(named, problemOptions)),
  );
  const program = await findUserProgram(problem, path, options);
  if (!program) throw new UserError(`name a program: ${repeatCommand(STRESS, [named, "program.py"])}`);
  const confinement = await chosenConfinement(problem, options);
  const { seed = randomInt(1_000_000), runs, maxTime: seconds } = options;

  return withRunner(options.jobs, async (runner) => {
    const judge = await openJudge(withAnsweredCases(problem), runner);
    const generator = openGenerator(judge);
    const explain = openExplainer(judge, options);
    const submission = await decideSubmission(program, judge, confinement);
    return withBuiltSubmission(judge, submission, confinement, async (builtSubmission) => {
      if (builtSubmission.built.kind === "failure") {
        const { verdict, message } = builtSubmission.built;
        if (options.json)
          printJson({ seed, runs: 0, distinct: 0, counterexample: null, verdict, message: say(message) });
        else print(drawResult(await explain(builtSubmission)));
        return exitStatus([verdict]);
      }
      const rules = await checkSource(problem, builtSubmission);
      if (rules.doubt?.code === "rules-unsupported") throw new Refusal(rules.doubt);
      if (rules.doubt) console.error(drawNote(rules.doubt));
      const onProgress = (tried: number, shrinking: boolean): void =>
        progress(shrinking ? labels().shrinking(tried) : labels().searching(tried));
      const onExplaining = (): void => progress(labels().explaining);
      const outcome = await search(generator, builtSubmission, { seed, runs, seconds, onProgress });
      const found = outcome.counterexample;
      const findings = found ? (await explain(builtSubmission, { found, onExplaining })).findings : rules.findings;
      const saved = found && options.save !== undefined ? saveCase(options.save, found.data, problem) : undefined;
      const repeat = repeatCommand(STRESS, [named, path], ["--seed", String(seed)]);
      if (options.json)
        printJson({
          seed,
          ...outcome,
          counterexample: found ? generatedCaseJson(found) : null,
          ...findingsJson(findings),
          saved,
        });
      else print(drawStress(outcome, seed, findings, repeat, saved));
      // A generator that is seeded with the clock prints a new input each second, so it is not enough to look for just one.
      const repeats = !found && problem.generator?.kind === "program" && outcome.distinct <= outcome.runs / 2;
      if (repeats) console.error(drawNote(quoted(labels().repeats)));
      return Number(found !== undefined || rulePenalty(findings) > 0);
    });
  });
}
