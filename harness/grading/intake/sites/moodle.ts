import { groupBy } from "../../../system/collections.ts";
import { contents, type Named, namedLike } from "../top.ts";
import type { Upload } from "../upload.ts";
import type { Site } from "./site.ts";

/** The name and the id are a participant's or a group's; only a worksheet tells which. The default group has no id. */
const NAME = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$/s;

export const MOODLE: Site = {
  pick: (tops) => namedLike(NAME, tops),
  read: (picked) => groupBy(picked, ({ fields }) => `${fields.id} ${fields.name}`).map(handinOf),
};

function handinOf(own: Named[]): Upload {
  const { name = "", id = null } = own[0]?.fields ?? {};
  const items = own.flatMap(({ top, fields }) => contents(top, fields.file));
  return { layout: "Moodle", name, id, late: false, items };
}
