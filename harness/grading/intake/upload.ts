import type { Message } from "../../message/message.ts";
import type { Item } from "../../system/zip.ts";

export type Layout = "Moodle" | "Moodle VPL" | "Canvas" | "Blackboard" | "Teams" | "GitHub Classroom" | "by hand";

/** The files that were sent at one time, by the paths that the student gave them. */
export interface Attempt {
  items: Item[];
  /** On the site's own clock, as in `2026-03-01 10:00:00`. Only some sites put it in their names. */
  sentAt?: string;
}

/** What one student or team sent. Its own files and time are those of the latest attempt. */
export interface Upload extends Attempt {
  layout: Layout;
  name: string;
  id: string | null;
  /** A user name that other systems may know too. A site's own numbers mean nothing outside it. */
  login?: string;
  /** The id stands for a student whom the site keeps secret. */
  anonymous?: boolean;
  /** Those with the same team sent one upload together. */
  team?: { key: string; name: string };
  late: boolean;
  /** The attempts before the latest, from the newest to the oldest. */
  earlier?: Attempt[];
  /** The same files under the names in the download, where we took off a suffix that the site may have added. */
  asNamed?: Item[];
  /** Why a student with no files may have sent some after all. */
  doubt?: Message;
}

/** A time as it stands in a name: `2026-03-01-10-00-00`. */
export const STAMP = /\d{4}(?:-\d\d){5}/;

export function timeOf(stamp: string): string {
  return `${stamp.slice(0, 10)} ${stamp.slice(11).replaceAll("-", ":")}`;
}
