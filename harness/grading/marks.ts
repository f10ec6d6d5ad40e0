// What the teacher's comments and marks do to an exercise's score.
import { twoDecimals } from "../judge/score.ts";
import type { Message } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { remember, sum } from "../system/collections.ts";
import type { Comment, CommentUse, Marks, Target } from "./marks-file.ts";

/** What the teacher has marked on one student's exercise. A mark is stale if the source has changed since. */
export interface ExerciseMarks {
  comments: { comment: Comment; use: CommentUse; isStale: boolean }[];
  /** `share` is the percentage of the exercise that `manual` reserves, and `percent` how much of that is given. */
  manual?: { share: number; percent?: number; isStale: boolean };
  /** What the comments' points are out of. */
  outOf: number;
}

/** Makes the function that finds the marks on a target. `isSent` is false where there is nothing to mark by hand. */
export function indexMarks(
  { comments, uses, manual }: Marks,
  exercise: Exercise,
  outOf: number,
): (student: string, source: string, isSent: boolean) => ExerciseMarks {
  const isHere = (mark: Target): boolean => mark.exercise === exercise.name;
  const commentsById = new Map(comments.map((comment) => [comment.id, comment]));
  const usesByStudent = new Map<string, CommentUse[]>();
  for (const use of uses.filter(isHere)) remember(usesByStudent, use.student, () => []).push(use);
  const manualByStudent = new Map(manual.filter(isHere).map((mark) => [mark.student, mark]));
  const share = exercise.problem.settings.manual;

  return (student, source, isSent) => {
    const given = manualByStudent.get(student);
    const isStale = given !== undefined && given.source !== source;
    return {
      comments: (usesByStudent.get(student) ?? []).map((use) => ({
        comment: commentsById.get(use.comment) as Comment,
        use,
        isStale: use.source !== source,
      })),
      manual: share && isSent ? { share, percent: given?.percent, isStale } : undefined,
      outOf,
    };
  };
}

/** Why the exercise has no score until the teacher has looked at it. */
export function reasonToWait({ comments, manual }: ExerciseMarks): Message | undefined {
  const hasStalePoints = manual?.isStale || comments.some(({ comment, isStale }) => isStale && comment.points !== 0);
  if (hasStalePoints) return { code: "stale-marks" };
  return manual && manual.percent === undefined ? { code: "unmarked", share: manual.share } : undefined;
}

/** The exercise's score after the mark given by hand, and then after the comments' points. Both are out of 100. */
export function scoresWith({ comments, manual, outOf }: ExerciseMarks, programScore: number): [number, number] {
  const { share = 0, percent = 0 } = manual ?? {};
  const marked = (programScore * (100 - share) + percent * share) / 100;
  const commented = marked + (100 * sum(comments.map(({ comment }) => comment.points))) / (outOf || 1);
  // Rounding must not give full marks.
  const rounded = (score: number): number =>
    score >= 100 - 1e-9 ? 100 : Math.max(0, Math.min(twoDecimals(score), 99.99));
  return [rounded(marked), rounded(commented)];
}

/** A single problem is marked on the grade's scale, and a lab's exercise in its own points. */
export function markScale({ isSingle }: Pick<Assignment, "isSingle">, { points }: Exercise, maxScore: number): number {
  return isSingle ? maxScore : points;
}
