import { buildReference } from "../judge/built-submission.ts";
import { judgeProgram } from "../judge/judge.ts";
import type { Message } from "../message/message.ts";
import type { ExerciseGrader } from "./marker.ts";
import type { StudentResult } from "./result.ts";

/** A wrong answer file fails every right program. So the problem's own solution is tried on each case that most fail. */
export async function findSuspectAnswers(
  { exercise, judge }: ExerciseGrader,
  rows: StudentResult[],
): Promise<Message[]> {
  const works = rows.flatMap(({ exercises }) => exercises.filter((work) => work.exercise === exercise));
  const lead = new Map<string, number>();
  for (const { name, verdict } of works.flatMap(({ assessment }) => assessment?.result.cases ?? [])) {
    lead.set(name, (lead.get(name) ?? 0) + (verdict === "AC" ? -1 : 1));
  }
  const only = ({ name }: { name: string }): boolean => (lead.get(name) ?? 0) > 0;
  if (!judge.problem.reference || !judge.problem.cases.some(only)) return [];
  const { cases } = await judgeProgram(judge, await buildReference(judge), { only });
  const names = cases.filter(({ verdict }) => verdict !== "AC").map(({ name }) => name);
  return names.length > 0 ? [{ code: "solution-fails", names }] : [];
}
