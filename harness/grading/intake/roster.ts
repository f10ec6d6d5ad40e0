import { languageOf } from "../../language/languages.ts";
import { hashOf } from "../../system/cache.ts";
import { groupBy } from "../../system/collections.ts";
import type { Item } from "../../system/zip.ts";
import { naturalOrder, slug } from "../../text/names.ts";
import { isArchive } from "./kinds.ts";
import { handinsOf, isFromSite } from "./layouts.ts";
import { fileMatcher } from "./program.ts";
import type { SiteOptions } from "./sites/site.ts";
import { submittedFiles } from "./sites/teams.ts";
import { type TopLevelEntry, topLevelEntries } from "./top.ts";
import type { Upload } from "./upload.ts";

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
}

/** Who is in a download, and what each one sent. */
export async function rosterOf(items: Item[], isZip: boolean, options: RosterOptions = {}): Promise<Roster> {
  const tops = classIn(topLevelEntries(items), isZip);
  const handins = await handinsOf(tops, options);
  const fromSite = handins.some(({ layout }) => layout !== "by hand");
  const [loose, isIgnored] = [new Set(tops.map(({ file }) => file?.path)), fileMatcher(options.ignore ?? [])];
  const isStray = ({ layout, items }: Upload): boolean =>
    layout === "by hand" &&
    items.length > 0 &&
    items.every(({ path }) => loose.has(path) && (isIgnored(path) || (fromSite && !isWork(path))));
  const passedOver = handins.filter(isStray).flatMap((handin) => handin.items.map(({ path }) => path));
  return { students: withKeys(handins.filter((handin) => !isStray(handin))), passedOver };
}

export function withKeys<Sent extends Upload>(handins: Sent[]): (Sent & Student)[] {
  const slugOf = ({ name, id }: Upload): string => {
    const [nameSlug, idSlug] = [slug(name).slice(0, 80) || "student", slug(id ?? "").slice(0, 40)];
    return idSlug && idSlug !== nameSlug ? `${nameSlug}-${idSlug}` : nameSlug;
  };
  const students = groupBy(handins, slugOf).flatMap((alike) =>
    alike.map((handin) => {
      const mark = alike.length > 1 ? `-${hashOf(handin.layout, handin.name, handin.id ?? "").slice(0, 6)}` : "";
      return { ...handin, key: slugOf(handin) + mark };
    }),
  );
  return students.sort((a, b) => naturalOrder(a.name, b.name) || naturalOrder(a.key, b.key));
}

/** What lies at the top once the folders around the class are taken off. */
function classIn(tops: TopLevelEntry[], isZip: boolean): TopLevelEntry[] {
  const submitted = submittedFiles(tops);
  if (submitted) return topLevelEntries(submitted.items);
  const [only, another] = tops;
  return only && !another && isWrapper(only, isZip) ? classIn(topLevelEntries(only.items), isZip) : tops;
}

/** A lone folder holds either the class or the only student. */
function isWrapper(top: TopLevelEntry, isZip: boolean): boolean {
  if (top.file || top.locked || isFromSite(top) || top.isClone) return false;
  const inside = topLevelEntries(top.items);
  if (inside.some(isFromSite)) return true;
  if (inside.some(({ name }) => /^((main|program)\.\w+|src)$/i.test(name))) return false;
  const pieces = inside.filter(({ file, name }) => !file || isWork(name));
  return pieces.length > 1 || pieces.some(({ file }) => !file) || (isZip && inside.length > 1);
}

function isWork(name: string): boolean {
  return languageOf(name) !== undefined || isArchive(name);
}
