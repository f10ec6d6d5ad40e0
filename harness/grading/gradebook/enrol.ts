import type { Message } from "../../message/message.ts";
import { UserError } from "../../system/errors.ts";
import { type Student, withKeys } from "../intake/roster.ts";
import type { Upload } from "../intake/upload.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";
import { isMadeOf, matchUploads, type RowMatch, resembles } from "./matching.ts";

/** A student, with the gradebook's row that is surely theirs. */
export interface Enrolled extends Student {
  row?: GradebookRow;
  /** The index of that row among the gradebook's. */
  gradebookIndex?: number;
  /** The number under which Moodle takes feedback files. A member of a team has none: the team has. */
  participant?: string;
}

type UploadWithRow = Upload & { row?: GradebookRow };

/** The class as the gradebook has it: a team gives way to its members, and students who sent nothing are added. */
export function enrol(gradebook: Gradebook | undefined, senders: Student[]): Enrolled[] {
  // Feedback goes back under the number of a Moodle folder, whether that is a participant's or a group's.
  if (!gradebook) {
    return senders.map((each) => ({ ...each, participant: folderNumber(each) }));
  }
  const { site, rows } = gradebook;
  const matches = matchUploads(gradebook, senders);
  if (matches.size === 0) throw new UserError(explainNoMatch(gradebook, senders));
  const present = senders.flatMap((sender) => studentsBehind(sender, matches.get(sender)));
  const taken = new Set(present.map(({ row }) => row));
  const findDoubt = doubtFinder(gradebook, senders, matches);
  const absent = rows
    .filter((row) => !taken.has(row))
    .map((row): UploadWithRow => ({ layout: site, ...studentOn(row), late: false, items: [], doubt: findDoubt(row) }));
  // In an assignment for teams, Moodle would take a member's number for that of some group.
  const isForTeams = rows.some(({ group }) => group) && ![...matches.values()].some(({ by }) => by === "id");
  return withKeys([...present, ...absent]).map((student) => ({
    ...student,
    gradebookIndex: student.row && rows.indexOf(student.row),
    participant: site === "Moodle" && !isForTeams ? student.row?.id : undefined,
  }));
}

/** The one student who sent an upload, or each member of the team that did. */
function studentsBehind(sender: Student, match: RowMatch | undefined): UploadWithRow[] {
  if (match?.by !== "team") return [{ ...sender, row: match?.rows[0] }];
  // The folder's name lacks what a file name cannot hold, so the team is called as in the sheet.
  const team = { key: sender.key, name: match.rows[0]?.group ?? sender.name, moodleGroup: folderNumber(sender) };
  return match.rows.map((row) => ({ ...sender, ...studentOn(row), team }));
}

function folderNumber({ layout, id }: Student): string | undefined {
  return (layout === "Moodle" && id) || undefined;
}

function studentOn(row: GradebookRow): Pick<UploadWithRow, "name" | "id" | "row"> {
  return { name: row.name.normalize("NFC"), id: row.id, row };
}

/** Returns the function that says why a row with no upload may be that of a student who did send something. */
function doubtFinder(
  { site, rows }: Gradebook,
  senders: Student[],
  matches: Map<Student, RowMatch>,
): (row: GradebookRow) => Message | undefined {
  // Canvas puts a group that is graded as one under the group's name and one member's id.
  const isCanvasGroup = (sender: Student): boolean => {
    const match = matches.get(sender);
    return site === "Canvas" && match?.by === "id" && match.rows.some(({ name }) => !isMadeOf(sender.name, name));
  };
  const group = senders.find(isCanvasGroup);
  // An id that the gradebook lacks is surely an outsider's. An unknown name, login or team may be any student's.
  const hasTeams = rows.some((row) => row.group);
  const unmatched = senders.filter((sender) => !matches.has(sender) && (sender.layout !== site || hasTeams));
  // An upload that is named only by a team or a login could belong to any row.
  const nameless = unmatched.find(({ layout, name, login }) => layout === site || name === login);
  return (row) => {
    if (group) return { code: "may-be-in-group", group: group.name };
    const sender = unmatched.find(({ name }) => resembles(name, row.name)) ?? nameless;
    if (sender) return { code: "may-be-unmatched", key: sender.key };
    return row.hasSubmitted ? { code: "not-in-download" } : undefined;
  };
}

function explainNoMatch({ file, site, rows }: Gradebook, senders: Student[]): string {
  const nobody = `nobody in the download is in ${file}`;
  if (senders.some(({ anonymous }) => anonymous)) {
    return `${nobody}: the download is anonymous. Grade it without --gradebook, or download it again once names are shown`;
  }
  const mayBeTeams = site === "Moodle" && !rows.some(({ group }) => group);
  return `${nobody}; is it this assignment's sheet?${mayBeTeams ? " A download of teams needs its Group column." : ""}`;
}
