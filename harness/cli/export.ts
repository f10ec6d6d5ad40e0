import { checkSettings, type Export, testAndWrite } from "../export/export.ts";
import { autograder } from "../export/gradescope/package.ts";
import { kattisPackage } from "../export/kattis/package.ts";
import { handOut } from "../export/student.ts";
import { withRunner } from "../launch/runner.ts";
import { followLocaleOf } from "../message/locale.ts";
import { quoted } from "../message/message.ts";
import { openAssignment } from "../problem/assignment.ts";
import type { Problem } from "../problem/model.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { print, printJson } from "../report/terminal/output.ts";
import { drawNote } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { visible } from "../text/visible.ts";
import type { ExportOptions } from "./commands.ts";
import { applyLocaleAndWarn } from "./program.ts";

export async function exportProblem(named: string, options: ExportOptions): Promise<number> {
  const { format, out } = options;
  const assignment = await openAssignment(named, options);
  const { exercises, isSingle } = assignment;
  if (!isSingle && format === "kattis") {
    throw new UserError(
      `${named} is an assignment, and a Kattis package is one problem; export each exercise's folder`,
    );
  }
  const [problem] = exercises.map((exercise) => applyLocaleAndWarn(exercise.problem)) as [Problem];
  followLocaleOf(assignment);
  const uncarried = [...new Set(exercises.flatMap((exercise) => checkSettings(exercise.problem, format)))];
  if (options.language && format !== "web") throw new UserError("--language is for --format web");
  const { files, notes, summary } = await withRunner(options.jobs, async (runner) => {
    if (format === "web") return (await import("../export/web/page.ts")).writePracticePage(assignment, runner, options);
    const formats: Record<typeof format, () => Promise<Export>> = {
      kattis: () => kattisPackage(problem, runner, out),
      gradescope: () => autograder(assignment, options),
      student: () => handOut(assignment, runner, out),
    };
    const exported = await formats[format]();
    exported.notes.push(...uncarried);
    exported.changes.push(...uncarried);
    const notes = await testAndWrite(assignment, runner, exported, out);
    return { files: [...exported.files.keys()], notes, summary: labels().wrote(visible(out), exported.files.size) };
  });
  const lines = [summary, ...notes.map((note) => drawNote(quoted(note)))];
  if (options.json) printJson({ format, out, files: files.sort(), notes });
  else print(lines.join("\n"));
  return 0;
}
