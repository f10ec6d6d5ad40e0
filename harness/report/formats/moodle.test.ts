import { expect, test } from "vitest";
import { worksheetComment } from "./moodle.ts";

/** Moodle exports a comment with no tags, and with its entities decoded. */
const exported = (html) => html.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));

const comment = (note, old) =>
  worksheetComment({ assignment: { isSingle: true } }, { isGiven: true, grade: 1, exercises: [], note }, old);

test.each(["See m[i][j].\nThen ask.", "a[b[0]]", "] and ["])("a summary with the note %j is renewed whole", (note) => {
  const downloadedAgain = `Mine [1]. ${exported(comment(note, ""))} Also [2].`;
  expect(comment("New.", downloadedAgain)).toBe(`Mine [1]. ${comment("New.", "")} Also [2].`);
});

test("a note's subscripts reach Moodle as they were typed", () => {
  expect(comment("See m[i][j].", "")).toContain("See m[i][j].");
});

test("the teacher's own comment gets a summary after it only to carry a note", () => {
  expect([comment(null, "Mine."), comment("New.", "Mine.")]).toEqual(["Mine.", `Mine. ${comment("New.", "")}`]);
});
