import { groupBy, onlyOne, remember } from "../../system/collections.ts";
import type { Upload } from "../intake/upload.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";
import { asFolderName, inAnyOrder, resembles, spellings, squashed } from "./names.ts";

/** The lines that are surely a hand-in's: a student's one, or those of a team's members. */
export interface Match {
  by: "id" | "name" | "team";
  lines: GradebookRow[];
}

/** A site's own download is matched by id, a team's by the Group column, and any other by name, login or e-mail. */
export function matchesOf<Sent extends Upload>(book: Gradebook, handins: Sent[]): Map<Sent, Match> {
  const [membersOf, byName] = [teamFinder(book.lines), nameFinder(book.lines)];
  const own = handins.filter((handin) => handin.layout === book.site && membersOf(handin).length === 0);
  const byId = idFinder(book, own);
  const matchOf = (handin: Upload): Match => {
    const members = membersOf(handin);
    if (members.length > 0) return { by: "team", lines: members };
    return handin.layout === book.site ? { by: "id", lines: byId(handin) } : { by: "name", lines: byName(handin) };
  };
  const matches = handins.map((handin) => [handin, matchOf(handin)] as const);
  const claims = new Map<GradebookRow, number>();
  for (const line of matches.flatMap(([, { lines }]) => lines)) claims.set(line, (claims.get(line) ?? 0) + 1);
  const isUnrivalled = ({ lines }: Match): boolean => lines.every((line) => claims.get(line) === 1);
  return new Map(matches.filter(([, match]) => match.lines.length > 0 && isUnrivalled(match)));
}

function teamFinder(lines: GradebookRow[]): (handin: Upload) => GradebookRow[] {
  const teams = indexed(lines, ({ group = "" }) => [asFolderName(group)]);
  return ({ name }) => {
    const members = teams(asFolderName(name));
    return groupBy(members, ({ group = "" }) => group).length === 1 ? members : [];
  };
}

/**
 * Moodle numbers its groups and its participants apart, and names their folders alike. So the numbers count only if
 * the names bear them out, for at least half of those that the sheet has.
 */
function idFinder({ site, lines }: Gradebook, handins: Upload[]): (handin: Upload) => GradebookRow[] {
  const ids = indexed(lines, ({ id }) => [id]);
  const find = ({ id, anonymous }: Upload): GradebookRow[] => {
    const line = onlyOne(ids(id ?? ""));
    return line && !anonymous ? [line] : [];
  };
  const agreements = handins.flatMap((handin) =>
    find(handin).map(({ name, identifier = "" }) => resembles(handin.name, name) || resembles(handin.name, identifier)),
  );
  const areParticipants = 2 * agreements.filter(Boolean).length >= agreements.length;
  return site === "Canvas" || areParticipants ? find : () => [];
}

/** A login and a name that lead to two lines lead to neither. VPL does not show where the last name ends. */
function nameFinder(lines: GradebookRow[]): (handin: Upload) => GradebookRow[] {
  const labelsOf = ({ labels }: GradebookRow): string[] => labels.map((cell) => squashed(cell.replace(/@.*/, "")));
  const spelled = indexed(lines, (line) => [...spellings(line.name), ...labelsOf(line)]);
  const unordered = indexed(lines, ({ name }) => [inAnyOrder(name)]);
  return ({ layout, name, login = "", anonymous }) => {
    if (anonymous) return [];
    const byName = layout === "Moodle VPL" ? unordered(inAnyOrder(name)) : spelled(squashed(name));
    const byLogin = spelled(squashed(login.replace(/@.*/, "")));
    const matches = new Set([byLogin, byName].flatMap((found) => onlyOne(found) ?? []));
    return matches.size === 1 ? [...matches] : [];
  };
}

/** Finds the lines that have a key. The empty key finds none. */
function indexed(lines: GradebookRow[], keysOf: (line: GradebookRow) => string[]): (key: string) => GradebookRow[] {
  const index = new Map<string, GradebookRow[]>();
  for (const line of lines) {
    for (const key of new Set(keysOf(line).filter(Boolean))) remember(index, key, () => []).push(line);
  }
  return (key) => index.get(key) ?? [];
}
