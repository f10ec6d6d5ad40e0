// How flags are shown to the teacher. A parameter `exercises` holds the results that the flag may be about.
import type { ExerciseResult, Grading, StudentFlag, StudentResult } from "../../grading/result.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { pairLink, studentLink } from "./links.ts";

/** The flags that ask the teacher to look. `late` and `overridden` only record what has changed a grade. */
export function warningFlags(flags: StudentFlag[]): StudentFlag[] {
  return flags.filter((flag) => flag !== "late" && flag !== "overridden");
}

export function flagTag(flag: StudentFlag, exercises: ExerciseResult[]): Markup {
  const shade = isMeaningless(flag, exercises) ? "quiet" : "part";
  return markup`<span class="tag ${shade}" title="${flagMeaning(flag, exercises)}">${flagName(flag, exercises)}</span> `;
}

export function flagName(flag: StudentFlag, exercises?: ExerciseResult[]): string {
  const name = labels().flagNames[flag] ?? flag;
  return exercises && isMeaningless(flag, exercises) ? `${name} (${labels().short})` : name;
}

function flagMeaning(flag: StudentFlag, exercises: ExerciseResult[]): string {
  return isMeaningless(flag, exercises) ? labels().sameButShort : labels().flags[flag];
}

/** Honest programs for a trivial exercise are often the same, so `same-source` means nothing for short ones. */
export function isMeaningless(flag: StudentFlag, exercises: ExerciseResult[]): boolean {
  return flag === "same-source" && exercises.every(({ flags, tooShort }) => tooShort || !flags.includes(flag));
}

/**
 * For the class's page: what each of a student's flags means, and where it was raised. `similar` is left out, since
 * pairs have a section of their own, and so is a flag that means nothing.
 */
export function describeFlags({ flags, exercises }: StudentResult): string[] {
  const listed = warningFlags(flags).filter((flag) => flag !== "similar" && !isMeaningless(flag, exercises));
  return listed.map((flag) => {
    const flagged = exercises.filter((each) => each.flags.includes(flag) && !isMeaningless(flag, [each]));
    const exerciseLabels = flagged.flatMap(({ exercise }) => exercise.label ?? []);
    const otherStudents = flag === "same-source" ? flagged.flatMap(({ sameAs }) => sameAs) : [];
    const details = [...exerciseLabels, ...new Set(otherStudents)].join(", ");
    return flagMeaning(flag, flagged) + (details && ` (${details})`);
  });
}

/** A line for each flag of one exercise, with links to the other students whom the flag concerns. */
export function exerciseFlagLines(grading: Grading, student: StudentResult, exerciseResult: ExerciseResult): Markup[] {
  const linksFor = (flag: StudentFlag): Markup[] => {
    if (flag === "same-source") return sameSourceLinks(grading, exerciseResult);
    return flag === "similar" ? similarLinks(grading, student, exerciseResult.exercise) : [];
  };
  return warningFlags(exerciseResult.flags).map((flag) => flagLine(flag, [exerciseResult], linksFor(flag)));
}

function flagLine(flag: StudentFlag, exercises: ExerciseResult[], links: Markup[]): Markup {
  const linkList = links.map((link, index) => markup`${index === 0 ? ": " : ", "}${link}`);
  return markup`<p>${flagTag(flag, exercises)}${flagMeaning(flag, exercises)}${linkList}</p>\n`;
}

function sameSourceLinks({ students }: Grading, { exercise, sameAs }: ExerciseResult): Markup[] {
  const keys = new Set(sameAs);
  return students.filter(({ key }) => keys.has(key)).map((other) => studentLink(other, exercise));
}

/** A pair names one member of each team, so a teammate's pairs are the student's too. */
function similarLinks(grading: Grading, student: StudentResult, exercise: Exercise): Markup[] {
  const isSelfOrTeammate = (other: StudentResult): boolean =>
    other === student || (student.team !== undefined && other.team?.key === student.team.key);
  const pairs = grading.similarPairs.filter((pair) => pair.students.some(isSelfOrTeammate));
  return pairs.flatMap((pair) => {
    const inExercise = pair.exercises.find(({ results: [first] }) => first.exercise === exercise);
    const other = pair.students.find((each) => !isSelfOrTeammate(each)) as StudentResult;
    return inExercise ? markup`${studentLink(other, exercise)} (${pairLink(grading, pair, inExercise)})` : [];
  });
}
