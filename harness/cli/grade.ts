import { join } from "node:path";
import { gradeDownload } from "../grading/workflow.ts";
import { followLocaleOf } from "../message/locale.ts";
import { openAssignment } from "../problem/assignment.ts";
import { gradingJson, summaryJson } from "../report/formats/json.ts";
import { worksheetComment } from "../report/formats/moodle.ts";
import { publish } from "../report/publish.ts";
import { drawGrading, drawProgress, drawStudent } from "../report/terminal/grading.ts";
import { print, printJson, progress } from "../report/terminal/output.ts";
import { isFile } from "../system/files.ts";
import type { GradeOptions } from "./commands.ts";

export async function grade(named: string, classPath: string, options: GradeOptions): Promise<number> {
  const opened = await openAssignment(named, options);
  const assignment = {
    ...opened,
    due: options.due ?? opened.due,
    latePenalty: options.latePenalty ?? opened.latePenalty,
  };
  followLocaleOf(assignment);
  const start = performance.now();
  const { grading, summary } = await gradeDownload(assignment, classPath, options, {
    onProgress: (done, total, judged) =>
      progress(drawProgress(done, total, judged / assignment.exercises.length, (performance.now() - start) / 1000)),
    commenter: (graded) => (row, held) => worksheetComment(graded, row, held),
    publish: (graded, folder, gradebook) => publish(graded, folder, options.excel ?? false, gradebook),
  });

  const names = ["index.html", "review/", "grades.csv", "feedback/"];
  if (isFile(join(options.out, "feedback.zip"))) names.push("feedback.zip");
  if (options.gradebook) names.push("gradebook.csv");
  if (grading.exposing?.length) names.push("new-cases/");
  const written = names.map((name) => join(options.out, name));
  const { appeal } = summary;
  const rows = appeal ? [appeal] : grading.students;
  if (options.json) printJson({ ...gradingJson({ ...grading, students: rows }), ...summaryJson(summary) });
  else print(appeal ? drawStudent(grading, appeal, summary, written) : drawGrading(grading, summary, written));
  const statuses = rows.map(({ status }) => status);
  return statuses.includes("judge-error") ? 2 : Number(statuses.includes("needs-review"));
}
