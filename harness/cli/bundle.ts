import { existsSync } from "node:fs";
import { openExplainer } from "../diagnose/explain.ts";
import { bundleScript, isScript, isUntouchedBundle } from "../export/standalone.ts";
import { buildSubmission } from "../judge/built-submission.ts";
import { openJudge } from "../judge/judge.ts";
import { withRunner } from "../launch/runner.ts";
import { quoted } from "../message/message.ts";
import { referencePath } from "../problem/model.ts";
import { openProblem } from "../problem/open.ts";
import { openProgram } from "../program/open.ts";
import { fromText } from "../program/submission.ts";
import { resultJson } from "../report/formats/json.ts";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { print, printJson } from "../report/terminal/output.ts";
import { drawNote, drawResult } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { visible } from "../text/visible.ts";
import type { BundleOptions } from "./commands.ts";
import { applyLocaleAndWarn, exitStatus, refuseSwapped } from "./program.ts";

/** Newer syntax is rewritten for Node 12. Newer functions cannot be, and the bundle is tested on this Node only. */
const AFTER_NODE_12 =
  /\.(?:replaceAll|at|findLast(?:Index)?|toSorted|toReversed|toSpliced)(?=\()|\b(?:structuredClone|Object\.(?:hasOwn|groupBy)|Map\.groupBy|Promise\.any)(?=\()|\b(?:fs|readline|timers|stream)\/promises|stream\/consumers/g;

export async function bundle(named: string, path: string | undefined, options: BundleOptions): Promise<number> {
  refuseSwapped("bundle", named, path, options);
  const problem = applyLocaleAndWarn(await openProblem(named, options));
  const program = openProgram(path ?? referencePath(problem));
  if (program.kind !== "source" || !isScript(program))
    throw new UserError(
      `${path ?? `the solution of ${problem.name}`} is not TypeScript or JavaScript, so it cannot be bundled`,
    );
  const { out = `${problem.name}.js` } = options;
  if (out === "-" && options.json) throw new UserError("--out - and --json both want stdout");
  if (out !== "-" && existsSync(out) && !(isFile(out) && isUntouchedBundle(out))) {
    throw new UserError(`${out} exists and is not an earlier bundle, or has been edited; name another file with --out`);
  }

  const text = await bundleScript(program.path);
  const result = await withRunner(options.jobs, async (runner) => {
    const builtSubmission = await buildSubmission(
      { problem, runner },
      fromText("bundle.cjs", text),
      path === undefined,
    );
    // A bundle has the bundler's own loops and functions, so the source rules would blame the user for those.
    const settings = { ...problem.settings, sourceRules: [] };
    const judgeAndExplain = openExplainer(await openJudge({ ...problem, settings }, runner), { diagnosis: false });
    return judgeAndExplain({ ...builtSubmission, label: labels().theBundle });
  });
  const passes = result.verdict === "AC";
  const bytes = Buffer.byteLength(text);
  const tooNew = [...new Set(text.match(AFTER_NODE_12))];
  const notes = tooNew.length > 0 ? [labels().tooNew(tooNew.join(", "))] : [];
  if (passes && out === "-") process.stdout.write(text);
  else if (passes) writeWhole(out, text);

  const ending = passes
    ? labels().wroteBundle(out === "-" ? labels().theBundle : visible(out), (bytes / 1024).toFixed(1))
    : labels().wroteNothing;
  const report = [drawResult(result), ending, ...notes.map((note) => drawNote(quoted(note)))].join("\n");
  if (options.json) printJson({ out: passes ? out : null, bytes, notes, results: [resultJson(result)] });
  else (out === "-" ? console.error : print)(report);
  return exitStatus([result.verdict]);
}
