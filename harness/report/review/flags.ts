import type { ExerciseResult, Grading, StudentFlag, StudentResult } from "../../grading/result.ts";
import { type Markup, markup } from "../markup.ts";
import { pairLink, studentLink } from "./links.ts";
import { flagMeaning, flagTag } from "./tags.ts";

/** What each flag of an exercise means, with links to the other students that it concerns. */
export function flagLines(grading: Grading, row: StudentResult, work: ExerciseResult): Markup[] {
  return work.flags.map((flag) => {
    const others = othersOf(flag, grading, row, work);
    const links = others.map((other, index) => markup`${index === 0 ? ": " : ", "}${other}`);
    return markup`<p>${flagTag(flag, [work])}${flagMeaning(flag, [work])}${links}</p>\n`;
  });
}

/** The flags that are the student's own, and no exercise's. */
export function ownFlagLines({ flags, exercises }: StudentResult): Markup[] {
  const own = flags.filter((flag) => !exercises.some((work) => work.flags.includes(flag)));
  return own.map((flag) => markup`<p>${flagTag(flag, [])}${flagMeaning(flag, [])}</p>\n`);
}

function othersOf(flag: StudentFlag, grading: Grading, row: StudentResult, work: ExerciseResult): Markup[] {
  if (flag === "same-source") {
    const twins = new Set(work.sameAs);
    return grading.students.filter(({ key }) => twins.has(key)).map((other) => studentLink(other, work));
  }
  if (flag !== "similar") return [];
  const isOurs = (other: StudentResult): boolean =>
    other === row || (row.team !== undefined && other.team?.key === row.team.key);
  return grading.similarPairs
    .filter(({ rows }) => rows.some(isOurs))
    .flatMap((pair) => {
      const likeness = pair.exercises.find(({ works }) => works[0].exercise === work.exercise);
      const other = pair.rows.find((each) => !isOurs(each)) as StudentResult;
      return likeness ? markup`${studentLink(other, work)} (${pairLink(grading, pair, likeness)})` : [];
    });
}
