import { groupBy } from "../../../system/collections.ts";
import { decodeText } from "../../../text/decode.ts";
import { contents, type Named, namedLike, sharedPrefix } from "../top.ts";
import { type Attempt, STAMP, timeOf, type Upload } from "../upload.ts";
import type { Site } from "./site.ts";

const NAME = new RegExp(
  `^(?<owner>.+_.+)_(?:attempt|tentativa)_(?<stamp>${STAMP.source})(?:_(?<file>.+)|\\.txt)$`,
  "s",
);

export const BLACKBOARD: Site = {
  pick: (tops) => namedLike(NAME, tops).filter(({ top }) => top.file),
  read,
};

/** Both the assignment's name and a username may hold underscores; the part that all share is the assignment. */
function read(picked: Named[]): Promise<Upload[]> {
  const ownerOf = ({ fields }: Named): string => fields.owner ?? "";
  const assignment = sharedPrefix(picked.map(ownerOf), "_");
  return Promise.all(groupBy(picked, ownerOf).map((own) => handinOf(own, assignment)));
}

async function handinOf(own: Named[], assignment: string): Promise<Upload> {
  const stampOf = ({ fields }: Named): string => fields.stamp ?? "";
  const latestFirst = own.toSorted((a, b) => stampOf(b).localeCompare(stampOf(a)));
  const [latest = { items: [] }, ...earlier] = groupBy(latestFirst, stampOf).map(attemptOf);
  const notes = latestFirst.find(({ fields }) => !fields.file)?.top.file;
  const text = notes && notes.size < 1e6 ? await notes.read().then(decodeText, () => "") : "";
  const [, fullName, username] = /^(?:Name|Nome): *(.+) \((.+)\) *$/m.exec(text) ?? [];
  const login = username ?? (own[0]?.fields.owner ?? "").slice(assignment.length);
  const name = fullName?.normalize("NFC") ?? login;
  return { layout: "Blackboard", name, id: login, login, late: false, ...latest, earlier };
}

function attemptOf(sent: Named[]): Attempt {
  const items = sent.flatMap(({ top, fields }) => (fields.file ? contents(top, fields.file) : []));
  return { items, sentAt: timeOf(sent[0]?.fields.stamp ?? "") };
}
