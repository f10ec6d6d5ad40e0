import { UserError } from "../../../system/errors.ts";
import { folded, naturalOrder } from "../../../text/names.ts";
import {
  type CourseSite,
  itemsOf,
  type MatchedEntry,
  type SiteOptions,
  type TopLevelEntry,
  topLevelEntries,
  type Upload,
} from "../upload.ts";

// Microsoft Teams keeps work as `Submitted files/<student>/<assignment>/Version 2/…`.

const SUBMITTED = /^(submitted files|(arquivos|archivos|ficheiros) (enviados|submetidos))$/;
const VERSION = /^(?:version|versao) (\d+)$/;

export const TEAMS: CourseSite = { pick, read };

/** The folder of what was handed in. `Working files`, beside it, holds drafts. */
export function submittedFiles(topEntries: TopLevelEntry[]): TopLevelEntry | undefined {
  return topEntries.find(({ name, file, locked }) => !file && !locked && SUBMITTED.test(folded(name)));
}

/** Most students' folders must have versions, since one student on any site may keep a `Version 1` folder. */
function pick(topEntries: TopLevelEntry[]): MatchedEntry[] {
  const folders = topEntries.filter(({ file }) => !file);
  const filled = folders.filter(({ items }) => items.length > 0);
  const versioned = filled.filter((topEntry) => assignmentsOf(topEntry).some((each) => versionsOf(each).length > 0));
  return 2 * versioned.length > filled.length ? folders.map((topEntry) => ({ topEntry, fields: {} })) : [];
}

function read(picked: MatchedEntry[], { teamsAssignment }: SiteOptions): Upload[] {
  const names = new Set(picked.flatMap(({ topEntry }) => assignmentsOf(topEntry).map(({ name }) => name)));
  const isAsked = (name: string): boolean => teamsAssignment === undefined || folded(name) === folded(teamsAssignment);
  const [assignment, ...others] = [...names].filter(isAsked);
  if (assignment === undefined || others.length > 0) {
    const list = [...names].sort(naturalOrder).map((name) => `"${name}"`);
    throw new UserError(`name one of this download's assignments with --teams-assignment: ${list.join(", ")}`);
  }
  return picked.map(({ topEntry }) => readUpload(topEntry, assignment));
}

function readUpload(student: TopLevelEntry, assignment: string): Upload {
  const folder = student.locked ? student : assignmentsOf(student).find(({ name }) => name === assignment);
  const attempts = folder ? versionsOf(folder).map((version) => ({ items: itemsOf(version) })) : [];
  const [latest = { items: folder ? itemsOf(folder) : [] }, ...earlier] = attempts;
  return { layout: "Teams", name: student.name, id: null, late: false, ...latest, earlier };
}

function assignmentsOf(student: TopLevelEntry): TopLevelEntry[] {
  return topLevelEntries(student.items).filter(({ file }) => !file);
}

/** An assignment's versions, the latest first. */
function versionsOf(assignment: TopLevelEntry): TopLevelEntry[] {
  const numberOf = ({ name }: TopLevelEntry): number => Number(VERSION.exec(folded(name))?.[1]);
  const versions = topLevelEntries(assignment.items).filter((topEntry) => !topEntry.file && numberOf(topEntry) > 0);
  return versions.sort((a, b) => numberOf(b) - numberOf(a));
}
