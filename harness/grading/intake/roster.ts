import { languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import { isSourceOrArchive } from "../../program/kinds.ts";
import { hashOf } from "../../system/cache.ts";
import { groupBy } from "../../system/collections.ts";
import type { Item } from "../../system/zip.ts";
import { naturalOrder, slug } from "../../text/names.ts";
import { BLACKBOARD } from "./sites/blackboard.ts";
import { CANVAS } from "./sites/canvas.ts";
import { MOODLE, VPL } from "./sites/moodle.ts";
import { submittedFiles, TEAMS } from "./sites/teams.ts";
import { fileMatcher } from "./unpack.ts";
import { itemsOf, type SiteOptions, sharedPrefix, type TopLevelEntry, topLevelEntries, type Upload } from "./upload.ts";

/** A site whose names are less likely to come about by chance gets an earlier turn. */
const SITES = [MOODLE, VPL, BLACKBOARD, CANVAS, TEAMS];

export interface Student extends Upload {
  /** Unique in the class, the same at every grading, and safe as a file name. */
  key: string;
}

export interface Roster {
  students: Student[];
  /** Files at the top that are nobody's: those to ignore, and documents beside a site's own folders. */
  passedOver: string[];
}

export interface RosterOptions extends SiteOptions {
  ignore?: string[];
  /** A file in one of the teacher's own languages is a student's work too. */
  languageSettings?: LanguageSettings;
}

/** Who is in a download, and what each one sent. */
export async function rosterOf(items: Item[], isZip: boolean, options: RosterOptions = {}): Promise<Roster> {
  const { ignore = [], languageSettings = {} } = options;
  const isWork = (path: string): boolean => isSourceOrArchive(path, languageSettings);
  const topEntries = unwrap(topLevelEntries(items), (topEntry) => isWrapper(topEntry, isZip, isWork));
  const uploads = await readUploads(topEntries, options);
  const fromSite = uploads.some(({ layout }) => layout !== "by hand");
  const loose = new Set(topEntries.map(({ file }) => file?.path));
  const isIgnored = fileMatcher(ignore);
  const isNobodys = ({ layout, items }: Upload): boolean =>
    layout === "by hand" &&
    items.length > 0 &&
    items.every(({ path }) => loose.has(path) && (isIgnored(path) || (fromSite && !isWork(path))));
  const passedOver = uploads.filter(isNobodys).flatMap((upload) => upload.items.map(({ path }) => path));
  return { students: withKeys(uploads.filter((upload) => !isNobodys(upload))), passedOver };
}

/** Gives each upload its key, and sorts them by name. */
export function withKeys<Sent extends Upload>(uploads: Sent[]): (Sent & Student)[] {
  const slugOf = ({ name, id }: Upload): string => {
    const nameSlug = slug(name).slice(0, 80) || "student";
    const idSlug = slug(id ?? "").slice(0, 40);
    return idSlug && idSlug !== nameSlug ? `${nameSlug}-${idSlug}` : nameSlug;
  };
  const students = groupBy(uploads, slugOf).flatMap((alike) =>
    alike.map((upload) => {
      const suffix = alike.length > 1 ? `-${hashOf(upload.layout, upload.name, upload.id ?? "").slice(0, 6)}` : "";
      return { ...upload, key: slugOf(upload) + suffix };
    }),
  );
  return students.sort((a, b) => naturalOrder(a.name, b.name) || naturalOrder(a.key, b.key));
}

/** What lies at the top once the folders around the class are taken off. */
function unwrap(topEntries: TopLevelEntry[], wraps: (topEntry: TopLevelEntry) => boolean): TopLevelEntry[] {
  const submitted = submittedFiles(topEntries);
  if (submitted) return topLevelEntries(submitted.items);
  const [only, another] = topEntries;
  return only && !another && wraps(only) ? unwrap(topLevelEntries(only.items), wraps) : topEntries;
}

/** Whether a lone folder holds the class, and is not the only student's. */
function isWrapper(topEntry: TopLevelEntry, isZip: boolean, isWork: (name: string) => boolean): boolean {
  if (topEntry.file || topEntry.locked || isFromSite(topEntry) || topEntry.isClone) return false;
  const inside = topLevelEntries(topEntry.items);
  if (inside.some(isFromSite)) return true;
  // A folder with main.c or src/ at its top is one project.
  if (inside.some(({ name }) => /^((main|program)\.\w+|src)$/i.test(name))) return false;
  const possibleStudents = inside.filter(({ file, name }) => !file || isWork(name));
  return possibleStudents.length > 1 || possibleStudents.some(({ file }) => !file) || (isZip && inside.length > 1);
}

function isFromSite(topEntry: TopLevelEntry): boolean {
  return SITES.some((site) => site.pick([topEntry]).length > 0);
}

/** Each site takes only what it named, so a file that the teacher added by hand to its download is a student too. */
async function readUploads(topEntries: TopLevelEntry[], options: RosterOptions): Promise<Upload[]> {
  const left = new Set(topEntries);
  const uploads: Upload[][] = [];
  for (const site of SITES) {
    const picked = site.pick([...left]);
    for (const { topEntry } of picked) left.delete(topEntry);
    if (picked.length > 0) uploads.push(await site.read(picked, options));
  }
  return [...uploads.flat(), ...readPlainUploads([...left], options.languageSettings ?? {})];
}

/** A file or a folder for each student. Git clones whose names start alike are GitHub Classroom's. */
function readPlainUploads(topEntries: TopLevelEntry[], languageSettings: LanguageSettings): Upload[] {
  const clones = topEntries.filter(({ isClone }) => isClone).map(({ name }) => name);
  const assignment = sharedPrefix(clones, "-");
  const ownerOf = (topEntry: TopLevelEntry): string => studentName(topEntry, languageSettings);
  return groupBy(topEntries, ownerOf).map((own): Upload => {
    const name = ownerOf(own[0] as TopLevelEntry);
    const items = own.flatMap((topEntry) => itemsOf(topEntry));
    const login = assignment && name.startsWith(assignment) && !own[0]?.file ? name.slice(assignment.length) : "";
    if (login) return { layout: "GitHub Classroom", name: login, id: login, login, late: false, items };
    return { layout: "by hand", name, id: null, late: false, items };
  });
}

/** A folder's name, or a file's without its extension, which has two parts in `ana.tar.xz` and `ana.py.txt`. */
function studentName({ name, file }: TopLevelEntry, languageSettings: LanguageSettings): string {
  if (!file) return name;
  const stem = (text: string): string => text.replace(/(?<=.)\.[\w+]+$/, "");
  const hasTwoParts =
    /\.tar\.\w+$/i.test(name) || (/\.txt$/i.test(name) && languageUnder(languageSettings, stem(name)));
  return hasTwoParts ? stem(stem(name)) : stem(name);
}
