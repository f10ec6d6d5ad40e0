import type { Message } from "../../message/message.ts";
import { UserError } from "../../system/errors.ts";
import { type Student, withKeys } from "../intake/roster.ts";
import type { Upload } from "../intake/upload.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";
import { type Match, matchesOf } from "./matching.ts";
import { isMadeOf, resembles } from "./names.ts";

/** A student, with the gradebook's line that is surely theirs. */
export interface Enrolled extends Student {
  line?: GradebookRow;
  /** The index of that row among the gradebook's. */
  gradebookIndex?: number;
  /** The number by which Moodle knows the student in this assignment. */
  participant?: string;
}

type Seat = Upload & { line?: GradebookRow };

/** The class as the gradebook has it: a team gives way to its members, and those with no files are added. */
export function enrol(book: Gradebook | undefined, senders: Student[]): Enrolled[] {
  // With no sheet, a Moodle folder's number is taken for a participant's, though a team's folder looks the same.
  if (!book)
    return senders.map((each) => ({ ...each, participant: (each.layout === "Moodle" && each.id) || undefined }));
  const matches = matchesOf(book, senders);
  if (matches.size === 0) throw new UserError(whyNobody(book, senders));
  const present = senders.flatMap((sender) => seatsOf(sender, matches.get(sender)));
  const taken = new Set(present.map(({ line }) => line));
  const doubtAbout = doubtFinder(book, senders, matches);
  const absent = book.lines
    .filter((line) => !taken.has(line))
    .map((line): Seat => ({ layout: book.site, ...personOn(line), late: false, items: [], doubt: doubtAbout(line) }));
  const participantOf = ({ line }: Seat): string | undefined => (book.site === "Moodle" ? line?.id : undefined);
  return withKeys([...present, ...absent]).map((seat) => ({
    ...seat,
    gradebookIndex: seat.line && book.lines.indexOf(seat.line),
    participant: participantOf(seat),
  }));
}

function seatsOf(sender: Student, match: Match | undefined): Seat[] {
  if (match?.by !== "team") return [{ ...sender, line: match?.lines[0] }];
  const team = { key: sender.key, name: sender.name };
  return match.lines.map((line) => ({ ...sender, ...personOn(line), team }));
}

function personOn(line: GradebookRow): Pick<Seat, "name" | "id" | "line"> {
  return { name: line.name.normalize("NFC"), id: line.id, line };
}

/** Finds why a line with no hand-in may be that of a student who did send something. */
function doubtFinder(
  { site, lines }: Gradebook,
  senders: Student[],
  matches: Map<Student, Match>,
): (line: GradebookRow) => Message | undefined {
  // Canvas puts a group that is graded as one under the group's name and one member's id.
  const isGroup = (sender: Student): boolean => {
    const { by, lines: [line] = [] } = matches.get(sender) ?? {};
    return site === "Canvas" && by === "id" && line !== undefined && !isMadeOf(sender.name, line.name);
  };
  const group = senders.find(isGroup);
  // An id that the sheet lacks is surely somebody else's. An unknown name, login or team is not.
  const hasTeams = lines.some((line) => line.group);
  const strays = senders.filter((sender) => !matches.has(sender) && (sender.layout !== site || hasTeams));
  const anybodys = strays.find(({ layout, name, login }) => layout === site || name === login);
  return (line) => {
    if (group) return { code: "may-be-in-group", group: group.name };
    const stray = strays.find(({ name }) => resembles(name, line.name)) ?? anybodys;
    if (stray) return { code: "may-be-unmatched", key: stray.key };
    return line.hasSubmitted ? { code: "not-in-download" } : undefined;
  };
}

function whyNobody({ file, site, lines }: Gradebook, senders: Student[]): string {
  const nobody = `nobody in the download is in ${file}`;
  if (senders.some(({ anonymous }) => anonymous))
    return `${nobody}: the download is anonymous. Grade it without --gradebook, or download it again once names are shown`;
  const mayBeTeams = site === "Moodle" && !lines.some(({ group }) => group);
  return `${nobody}; is it this assignment's sheet?${mayBeTeams ? " A download of teams needs its Group column." : ""}`;
}
