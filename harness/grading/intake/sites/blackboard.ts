import { groupBy } from "../../../system/collections.ts";
import { decodeText } from "../../../text/decode.ts";
import {
  type Attempt,
  type CourseSite,
  formatStamp,
  itemsOf,
  type MatchedEntry,
  matchEntries,
  STAMP,
  sharedPrefix,
  type Upload,
} from "../upload.ts";

const NAME = new RegExp(
  `^(?<owner>.+_.+)_(?:attempt|tentativa)_(?<stamp>${STAMP.source})(?:_(?<file>.+)|\\.txt)$`,
  "s",
);

export const BLACKBOARD: CourseSite = {
  pick: (topEntries) => matchEntries(NAME, topEntries).filter(({ topEntry }) => topEntry.file),
  read,
};

/** Both the assignment's name and a username may hold underscores; the part that all share is the assignment. */
function read(picked: MatchedEntry[]): Promise<Upload[]> {
  const ownerOf = ({ fields }: MatchedEntry): string => fields.owner ?? "";
  const assignment = sharedPrefix(picked.map(ownerOf), "_");
  return Promise.all(groupBy(picked, ownerOf).map((own) => readUpload(own, assignment)));
}

async function readUpload(own: MatchedEntry[], assignment: string): Promise<Upload> {
  const stampOf = ({ fields }: MatchedEntry): string => fields.stamp ?? "";
  const latestFirst = own.toSorted((a, b) => stampOf(b).localeCompare(stampOf(a)));
  const [latest = { items: [] }, ...earlier] = groupBy(latestFirst, stampOf).map(attemptOf);
  const notes = latestFirst.find(({ fields }) => !fields.file)?.topEntry.file;
  const text = notes && notes.size < 1e6 ? await notes.read().then(decodeText, () => "") : "";
  const [, fullName, username] = /^(?:Name|Nome): *(.+) \((.+)\) *$/m.exec(text) ?? [];
  const login = username ?? (own[0]?.fields.owner ?? "").slice(assignment.length);
  const name = fullName?.normalize("NFC") ?? login;
  return { layout: "Blackboard", name, id: login, login, late: false, ...latest, earlier };
}

function attemptOf(sent: MatchedEntry[]): Attempt {
  const items = sent.flatMap(({ topEntry, fields }) => (fields.file ? itemsOf(topEntry, fields.file) : []));
  return { items, sentAt: formatStamp(sent[0]?.fields.stamp ?? "") };
}
