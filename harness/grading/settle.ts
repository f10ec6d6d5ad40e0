import type { Message } from "../message/message.ts";
import type { SourceSubmission } from "../program/submission.ts";
import type { Choice } from "./intake/program.ts";

/** Keeps one student's pile of drafts from holding up the class. */
const MAX_TRIES = 8;

/** `score` is out of 100, and null after a judge error. */
interface Scored {
  score: number | null;
}

/**
 * Judges the likeliest program. Where it passes nothing, our choice of file may be to blame, so the others are tried.
 * The zero stands only if they pass nothing either, and nothing else may hold the work. Otherwise there is a `doubt`.
 */
export async function judgeCandidates<Trial extends Scored>(
  { submission, others, unasked, unopened }: Choice,
  judge: (submission: SourceSubmission) => Promise<Trial>,
): Promise<{ trial: Trial; doubt?: Message }> {
  const first = await judge(submission);
  if (first.score !== 0) return { trial: first };
  const program = submission.label;
  let doubt: Message | undefined;
  for (const [tried, other] of others.entries()) {
    const rival: Message = { code: "other-program", program, other: other.label };
    if (tried === MAX_TRIES) return { trial: first, doubt: doubt ?? rival };
    const trial = await judge(other.open());
    if (trial.score === 100 && other.mayStandIn) return { trial };
    if (trial.score !== 0) doubt ??= rival;
  }
  if (unopened.length > 0) doubt ??= { code: "doubtful-zero", program, unopened: unopened[0] };
  if (unasked) doubt ??= { code: "doubtful-zero", program };
  return { trial: first, doubt };
}
