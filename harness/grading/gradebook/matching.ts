// Which row of a gradebook is whose. A match that is not sure is no match.
import { groupBy, onlyOne, remember } from "../../system/collections.ts";
import { folded } from "../../text/names.ts";
import type { Upload } from "../intake/upload.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";

/** The rows that surely belong to an upload: one student's, or those of a team's members. */
export interface RowMatch {
  by: "id" | "name" | "team";
  rows: GradebookRow[];
}

type RowFinder = (upload: Upload) => GradebookRow[];

/** Words that many unrelated names have. */
const PARTICLE = /^(.{1,2}|dos|das|del|van|von|der)$/u;

/**
 * A team is matched by the Group column, an upload from the gradebook's own site by id, and any other by name, login
 * or e-mail. Two uploads that claim one row are both left unmatched.
 */
export function matchUploads<T extends Upload>(gradebook: Gradebook, uploads: T[]): Map<T, RowMatch> {
  const { site, rows } = gradebook;
  const findMembers = teamFinder(rows);
  const findByName = nameFinder(rows);
  const fromSite = uploads.filter((upload) => upload.layout === site && findMembers(upload).length === 0);
  const findById = idFinder(gradebook, fromSite);
  const matchOf = (upload: Upload): RowMatch => {
    const members = findMembers(upload);
    if (members.length > 0) return { by: "team", rows: members };
    return upload.layout === site ? { by: "id", rows: findById(upload) } : { by: "name", rows: findByName(upload) };
  };
  const matches = uploads.map((upload) => [upload, matchOf(upload)] as const);
  const claims = new Map<GradebookRow, number>();
  for (const row of matches.flatMap(([, match]) => match.rows)) claims.set(row, (claims.get(row) ?? 0) + 1);
  const isSure = (match: RowMatch): boolean =>
    match.rows.length > 0 && match.rows.every((row) => claims.get(row) === 1);
  return new Map(matches.filter(([, match]) => isSure(match)));
}

/** Whether a text has nothing but words of the name, as `saana` has of "Sá, Ana". Some sites drop accented letters. */
export function isMadeOf(text: string, name: string): boolean {
  const words = [...wordsOf(name), ...wordsOf(name.normalize("NFC").replace(/[^ -~]/g, ""))];
  const longestFirst = words.sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, word) => rest.replace(word, ""), compactName(text)) === "";
}

/** Whether a text may be this name, spelled otherwise. */
export function resembles(text: string, name: string): boolean {
  const joined = compactName(text);
  return isMadeOf(text, name) || wordsOf(name).some((word) => !PARTICLE.test(word) && joined.includes(word));
}

function teamFinder(rows: GradebookRow[]): RowFinder {
  const findTeam = indexRows(rows, ({ group = "" }) => [asFolderName(group)]);
  return ({ name }) => {
    const members = findTeam(asFolderName(name));
    return groupBy(members, ({ group = "" }) => group).length === 1 ? members : [];
  };
}

/**
 * Moodle numbers its groups and its participants separately, and names their folders alike. So its numbers count only
 * if the names agree too, for at least half of the uploads whose number is in the gradebook.
 */
function idFinder({ site, rows }: Gradebook, uploads: Upload[]): RowFinder {
  const findId = indexRows(rows, ({ id }) => [id]);
  const find: RowFinder = ({ id, anonymous }) => {
    const row = onlyOne(findId(id ?? ""));
    return row && !anonymous ? [row] : [];
  };
  const agreements = uploads.flatMap((upload) =>
    find(upload).map(({ name, identifier = "" }) => resembles(upload.name, name) || resembles(upload.name, identifier)),
  );
  const areParticipants = 2 * agreements.filter(Boolean).length >= agreements.length;
  return site === "Canvas" || areParticipants ? find : () => [];
}

/** If an upload's login and its name lead to two different rows, neither is taken. */
function nameFinder(rows: GradebookRow[]): RowFinder {
  const loginKey = (loginOrEmail: string): string => compactName(loginOrEmail.replace(/@.*/, ""));
  const findSpelled = indexRows(rows, ({ name, otherIds }) => [...spellingsOf(name), ...otherIds.map(loginKey)]);
  const findUnordered = indexRows(rows, ({ name }) => [sortWords(name)]);
  return ({ layout, name, login = "", anonymous }) => {
    if (anonymous) return [];
    // VPL puts the last name first, and does not show where it ends.
    const byName = layout === "Moodle VPL" ? findUnordered(sortWords(name)) : findSpelled(compactName(name));
    const byLogin = findSpelled(loginKey(login));
    const matches = new Set([byLogin, byName].flatMap((found) => onlyOne(found) ?? []));
    return matches.size === 1 ? [...matches] : [];
  };
}

/** Returns the function that finds the rows with a key. The empty key finds none. */
function indexRows(rows: GradebookRow[], keysOf: (row: GradebookRow) => string[]): (key: string) => GradebookRow[] {
  const index = new Map<string, GradebookRow[]>();
  for (const row of rows) {
    for (const key of new Set(keysOf(row).filter(Boolean))) remember(index, key, () => []).push(row);
  }
  return (key) => index.get(key) ?? [];
}

/** Runs of letters and runs of digits, in lower case and without accents. */
function wordsOf(name: string): string[] {
  return folded(name).match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** "Ana Sá" becomes `anasa`. */
function compactName(name: string): string {
  return wordsOf(name).join("");
}

/** "Sá Ana" and "Ana Sá" both become `ana sa`. */
function sortWords(name: string): string {
  return wordsOf(name).sort().join(" ");
}

/** "Conceição, João" is also "João Conceição". */
function spellingsOf(name: string): string[] {
  return [compactName(name), compactName(name.split(",").reverse().join(" "))];
}

/** A group's name as Moodle writes it in a folder's name, where it leaves out what a file name cannot hold. */
export function asFolderName(group: string): string {
  return folded(group.replace(/&?amp;|[&<>"`|':\\/]/g, "").replace(/[_-]/g, " "));
}
