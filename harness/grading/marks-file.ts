// marks.json: the teacher's comments on programs, and the marks given by hand. `judge review` writes it.
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { messageOf, UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";

export const MARKS_FILE = "marks.json";
const VERSION = 1;

/** Whose program a mark is on. `student` is a team's key for its members, and `source` a hash of the files that were marked. */
const TARGET = { student: v.string(), exercise: v.string(), source: v.string() };

const COMMENT = v.looseObject({ id: v.string(), text: v.string(), points: v.number() });

/** One use of a comment: on a line, which is kept with its neighbours as it was then, or on the whole exercise. */
const USE = v.looseObject({
  ...TARGET,
  id: v.string(),
  comment: v.string(),
  file: v.nullable(v.string()),
  line: v.nullable(v.number()),
  excerpt: v.array(v.object({ line: v.number(), text: v.string() })),
});

/** `toTheRest` is true of a mark that was given at once to all who had none. */
const MANUAL_MARK = v.looseObject({
  ...TARGET,
  percent: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
  toTheRest: v.optional(v.boolean()),
});

const MARKS = v.looseObject({
  version: v.literal(VERSION),
  comments: v.array(COMMENT),
  uses: v.array(USE),
  manual: v.array(MANUAL_MARK),
});

export type Marks = v.InferOutput<typeof MARKS>;
export type Comment = v.InferOutput<typeof COMMENT>;
export type CommentUse = v.InferOutput<typeof USE>;
export type Target = Pick<CommentUse, "student" | "exercise" | "source">;

export const NO_MARKS: Marks = { version: VERSION, comments: [], uses: [], manual: [] };

/** A damaged file is refused, since passing over it would lose the teacher's work at the next save. */
export function readMarks(file: string): Marks {
  if (!isFile(file)) return structuredClone(NO_MARKS);
  try {
    const json = JSON.parse(decodeText(readFileSync(file)));
    if (json?.version > VERSION) throw new Error("it was written by a newer version of stdio-judge");
    const parsed = v.safeParse(MARKS, json);
    if (!parsed.success) throw new Error(`${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`);
    const ids = new Set(parsed.output.comments.map(({ id }) => id));
    const orphan = parsed.output.uses.find(({ comment }) => !ids.has(comment));
    if (orphan) throw new Error(`there is no comment ${orphan.comment}`);
    return parsed.output;
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}; mend it, or put back a copy`);
  }
}

export function writeMarks(file: string, marks: Marks): void {
  writeWhole(file, `${JSON.stringify(marks, null, 1)}\n`);
}
