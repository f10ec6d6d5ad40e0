import type { Named, TopLevelEntry } from "../top.ts";
import type { Upload } from "../upload.ts";

export interface SiteOptions {
  /** Teams keeps all of a class's assignments in one folder. This is the one to grade. */
  teamsAssignment?: string;
}

/** How a course site lays out its download. */
export interface Site {
  /** The files and folders that this site made. */
  pick(tops: TopLevelEntry[]): Named[];
  read(picked: Named[], options: SiteOptions): Upload[] | Promise<Upload[]>;
}
