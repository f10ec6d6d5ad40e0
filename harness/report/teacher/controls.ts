// What the teacher's pages offer for making a decision. A page that is a file offers rows to paste into overrides.csv,
// and `judge review` offers forms in the same places.
import type { ExerciseMarks } from "../../grading/marks.ts";
import type { OverrideLine } from "../../grading/overrides-sheet.ts";
import type { ExerciseResult, StudentResult } from "../../grading/result.ts";
import type { Finding } from "../../message/finding.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import type { PageOptions } from "../parts/page.ts";

type Control = Markup | false | undefined;

export interface Controls {
  howToReview: string;
  frame?: PageOptions;
  /** Stands at the top of every page. */
  bar?: Markup;
  /** A link that starts the marking of an exercise, at this student. */
  toMark?(student: StudentResult, exercise: Exercise, text: string): Markup;
  student(student: StudentResult): Control;
  exercise(student: StudentResult, result: ExerciseResult): Control;
  /** Chooses one of the files that a review is about. */
  candidate(student: StudentResult, exercise: Exercise, entry: string): Control;
  comment?(student: StudentResult, result: ExerciseResult, placed: ExerciseMarks["comments"][number]): Control;
  /** For one finding of a student's, and for a kind of finding in the whole class. */
  finding?(student: StudentResult, result: ExerciseResult, finding: Finding): Control;
  cause?(kind: string, programs: number): Control;
}

/** No row has a grade, which would outrank whatever the teacher added to it. */
export function rowsToPaste(overrideLine: OverrideLine): Controls {
  const offer = (text: string, line: string | undefined): Control =>
    line !== undefined && markup`<p class="faint">${text} <code class="paste">${line}</code></p>`;
  return {
    howToReview: classPageLabels().howToReview,
    student: ({ key }) => offer(labels().overrideStudent, overrideLine({ student: key })),
    exercise: ({ key }, { exercise: { label } }) =>
      label !== undefined && offer(labels().overrideExercise, overrideLine({ student: key, exercise: label })),
    candidate: ({ key }, { label }, entry) =>
      offer(labels().chooseEntry, overrideLine({ student: key, entry, ...(label && { exercise: label }) })),
  };
}
