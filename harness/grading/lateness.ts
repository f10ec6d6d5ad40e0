// A student's own due time, and what coming after it costs. Nothing moves a due time earlier, and a time that could
// not be read never becomes a penalty.
import { twoDecimals } from "../judge/score.ts";
import type { Message } from "../message/message.ts";
import type { Assignment } from "../problem/assignment.ts";
import { daysAfter, daysBegun } from "../text/time.ts";
import type { Lateness } from "./result.ts";

/** A number of days more than the student had, or the student's new due time. */
export type Extension = number | string;

/** What a course site says of one student's times, on its own clock. */
export interface SiteTimes {
  sentAt?: string;
  /** The student's own due time there: the end of an extension, or the date of a user's or a group's override. */
  ownDue?: string;
  /** The site's words for either time, where they could not be read. */
  unreadSentAt?: string;
  unreadDue?: string;
}

export interface LateCost {
  lateness: Lateness | null;
  /** A percentage of what the student earned. */
  penalty: number;
  /** Why the penalty is not known, so that the teacher must decide. */
  doubt?: Message;
}

export const NOT_LATE: LateCost = { lateness: null, penalty: 0 };

/** The latest of the class's due time, the student's own on the site, and the end of the teacher's extension. */
export function dueTimeOf(classDue: string, { ownDue = classDue }: SiteTimes = {}, extension?: Extension): string {
  const due = later(classDue, ownDue);
  return typeof extension === "number" ? daysAfter(due, extension) : later(due, extension ?? due);
}

export function lateCostOf(
  times: SiteTimes,
  { due: classDue, latePenalty = 0 }: Pick<Assignment, "due" | "latePenalty">,
  extension: Extension | undefined,
): LateCost {
  const inDoubt = (doubt: Message): LateCost => (latePenalty > 0 ? { ...NOT_LATE, doubt } : NOT_LATE);
  const sentAt = times.sentAt?.slice(0, "2026-03-02 23:59".length);
  if (!classDue) return NOT_LATE;
  if (!sentAt) return times.unreadSentAt ? inDoubt({ code: "unread-sent-time", text: times.unreadSentAt }) : NOT_LATE;
  const due = dueTimeOf(classDue, times, extension);
  const days = daysBegun(due, sentAt);
  // A time from the teacher stands in for the site's. Days cannot, since they would count from it.
  if (days > 0 && times.unreadDue && typeof extension !== "string") {
    return inDoubt({ code: "unread-due-time", text: times.unreadDue });
  }
  return { lateness: { sentAt, due, days }, penalty: Math.min(100, twoDecimals(days * latePenalty)) };
}

function later(a: string, b: string): string {
  return a > b ? a : b;
}
