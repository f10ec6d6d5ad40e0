import type { Problem } from "../../problem/model.ts";
import type { Files } from "../../system/files.ts";
import { standalone, under } from "../standalone.ts";

const FOLDERS = {
  partial: "partially_accepted",
  WA: "wrong_answer",
  TLE: "time_limit_exceeded",
  RTE: "run_time_error",
  MLE: "run_time_error",
  OLE: "run_time_error",
};

/** The right and wrong solutions, each in the folder of its verdict, and where the reference went. */
export async function submissionsOf(problem: Problem): Promise<{ files: Files; reference?: string }> {
  const { reference, accepted, mistakes } = problem;
  const programs = [
    ...[reference ?? [], accepted].flat().map((path) => ({ path, verdict: "accepted" })),
    ...mistakes.map(({ path, verdict }) => ({ path, verdict: FOLDERS[verdict] })),
  ];
  const files: Files = new Map();
  const places: string[] = [];
  for (const { path, verdict } of programs) {
    const program = await standalone(path, problem.languageSettings);
    // A program is never renamed, which Java would mind. One whose name is taken gets a folder of its own.
    const isTaken = places.includes(`submissions/${verdict}/${program.name}`);
    const folder = `submissions/${verdict}${isTaken ? `/other-${places.length}` : ""}`;
    places.push(`${folder}/${program.name}`);
    for (const [name, bytes] of under(folder, program.files)) files.set(name, bytes);
  }
  return { files, reference: reference && places[0] };
}
