// How flags are shown to the teacher.
import type { ExerciseResult, Grading, StudentFlag, StudentResult } from "../../grading/result.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { pairLink, studentLink } from "./links.ts";

/** The flags that ask the teacher to look. `late` and `overridden` only record what has changed a grade. */
export function warningFlags(flags: StudentFlag[]): StudentFlag[] {
  return flags.filter((flag) => flag !== "late" && flag !== "overridden");
}

/** Honest programs for a trivial exercise are often the same, so `same-source` is not shown for short ones. */
export function shownFlags(result: StudentResult | ExerciseResult): StudentFlag[] {
  const exercises = "exercises" in result ? result.exercises : [result];
  const isTelling = exercises.some(({ flags, tooShort }) => flags.includes("same-source") && !tooShort);
  return result.flags.filter((flag) => flag !== "same-source" || isTelling);
}

export function flagTag(flag: StudentFlag): Markup {
  return markup`<span class="tag part" title="${labels().flags[flag]}">${flagName(flag)}</span> `;
}

export function flagName(flag: StudentFlag): string {
  return labels().flagNames[flag] ?? flag;
}

/**
 * For the class's page: what each of a student's flags means, and where it was raised. `similar` is left out, since
 * pairs have a section of their own.
 */
export function describeFlags(student: StudentResult): string[] {
  const listed = warningFlags(shownFlags(student)).filter((flag) => flag !== "similar");
  return listed.map((flag) => {
    const flagged = student.exercises.filter((each) => shownFlags(each).includes(flag));
    const exerciseLabels = flagged.flatMap(({ exercise }) => exercise.label ?? []);
    const otherStudents = flag === "same-source" ? flagged.flatMap(({ sameAs }) => sameAs) : [];
    const details = [...exerciseLabels, ...new Set(otherStudents)].join(", ");
    return labels().flags[flag] + (details && ` (${details})`);
  });
}

/** A line for each flag of one exercise, with links to the other students whom the flag concerns. */
export function exerciseFlagLines(grading: Grading, student: StudentResult, exerciseResult: ExerciseResult): Markup[] {
  const linksFor = (flag: StudentFlag): Markup[] => {
    if (flag === "same-source") return sameSourceLinks(grading, exerciseResult);
    return flag === "similar" ? similarLinks(grading, student, exerciseResult.exercise) : [];
  };
  return warningFlags(shownFlags(exerciseResult)).map((flag) => flagLine(flag, linksFor(flag)));
}

function flagLine(flag: StudentFlag, links: Markup[]): Markup {
  const linkList = links.map((link, index) => markup`${index === 0 ? ": " : ", "}${link}`);
  return markup`<p>${flagTag(flag)}${labels().flags[flag]}${linkList}</p>\n`;
}

function sameSourceLinks({ students }: Grading, { exercise, sameAs }: ExerciseResult): Markup[] {
  const keys = new Set(sameAs);
  return students.filter(({ key }) => keys.has(key)).map((other) => studentLink(other, exercise));
}

/** A pair names one member of each team, so a teammate's pairs are the student's too. */
function similarLinks(grading: Grading, student: StudentResult, exercise: Exercise): Markup[] {
  const isSelfOrTeammate = (other: StudentResult): boolean =>
    other === student || (student.team !== undefined && other.team?.key === student.team.key);
  const pairs = grading.similarPairs.filter((pair) => pair.isStrong && pair.students.some(isSelfOrTeammate));
  return pairs.flatMap((pair) => {
    const inExercise = pair.exercises.find(({ results: [first] }) => first.exercise === exercise);
    const other = pair.students.find((each) => !isSelfOrTeammate(each)) as StudentResult;
    return inExercise ? markup`${studentLink(other, exercise)} (${pairLink(grading, pair, inExercise)})` : [];
  });
}
