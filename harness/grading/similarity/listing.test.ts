import { expect, test } from "vitest";
import { LANGUAGES } from "../../language/languages.ts";
import { listingOf } from "./listing.ts";

const linesOf = (text, language) => listingOf(new Map([["program", text]]), language).files[0].lines;
const textOf = (lines) => lines.map((pieces) => pieces.map(([, text]) => text).join("")).join("\n");

test.for(LANGUAGES)("$name has a grammar under its id, and lexing loses none of its text", ({ id, sample }) => {
  const lines = linesOf(sample, id);
  expect(lines.flat().map(([kind]) => kind)).toContain("string");
  expect(textOf(lines)).toBe(sample.trimEnd());
});

test("a comment over several lines is a comment on each, whatever ends the lines", () => {
  expect(linesOf("/* a\r\nb\rc */", "c")).toEqual([[["comment", "/* a"]], [["comment", "b"]], [["comment", "c */"]]]);
});

test.for(["portugol", "extend", "constructor"])("a language called %s, with no grammar, stays plain", (id) => {
  expect(linesOf("escreva(1)", id)).toEqual([[["word", "escreva(1)"]]]);
});

test("a source that would keep the lexer busy for minutes stays plain", () => {
  const hostile = "a".repeat(90_000);
  expect(linesOf(hostile, "typescript")).toEqual([[["word", hostile]]]);
});

test("a long program is cut, and says so", () => {
  const { files, cut } = listingOf(
    new Map([
      ["a.py", "x\n".repeat(5000)],
      ["b.py", "y"],
    ]),
    "python",
  );
  expect([files.map(({ lines }) => lines.length), cut]).toEqual([[3000], true]);
});
