import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { say } from "../message/message.ts";
import { compare } from "./compare.ts";

const LINES = { mode: "lines" };
const within = (tolerance, mode = "lines") => ({ mode, absoluteTolerance: tolerance, relativeTolerance: tolerance });
function judge(answer, output, comparison = LINES) {
  const { message, hint } = compare(Buffer.from(answer), Buffer.from(output), comparison, false) ?? {};
  return message && { message: say(message), hint: hint && say(hint), difference: message };
}
const word = fc.string({ unit: fc.constantFrom(..."abÃç1.😀"), minLength: 1, maxLength: 4 });
const lines = fc.array(
  fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" ")),
  { minLength: 1, maxLength: 5 },
);

describe("lines", () => {
  test("property: ignores line-end style, a BOM, trailing spaces, final blank lines and composition", () => {
    fc.assert(
      fc.property(lines, fc.constantFrom("\n", "\r\n", "\r", "  \n"), fc.nat(3), (text, end, ends) => {
        const output = `\ufeff${text.join(end)}${end.repeat(ends)}`.normalize("NFD");
        expect(judge(`${text.join("\n")}\n`, output)).toBeUndefined();
      }),
    );
  });

  test("property: finds a character put in anywhere, at its line and column", () => {
    fc.assert(
      fc.property(lines, fc.nat(), fc.nat(), (text, row, place) => {
        const line = row % text.length;
        const characters = [...text[line]];
        const column = place % (characters.length + 1);
        const output = text.with(line, characters.toSpliced(column, 0, "#").join(""));
        expect(judge(text.join("\n"), output.join("\n")).difference).toMatchObject({
          line: line + 1,
          column: column + 1,
        });
      }),
    );
  });

  test.each([
    ["a\nb\n", "a\n", 'line 2, column 1: expected "b", found the end of the output'],
    ["a\n", "a\nb\n", 'line 2, column 1: expected the end of the output, found "b"'],
    ["a\n", "", 'line 1, column 1: expected "a", found no output at all'],
    ["a\n", "\na\n", 'line 1, column 1: expected "a", found ""'],
    [
      "a b\n",
      "a\u00a0b\n",
      'line 1, column 2: expected "a b", found "a\\u{00A0}b"; there the answer has a space (U+0020) and the output has a no-break space (U+00A0)',
    ],
    [
      "a\n",
      "a\t\n",
      'line 1, column 2: expected "a", found "a\\t"; there the answer has nothing and the output has a tab (U+0009)',
    ],
    [
      "é\n",
      Buffer.from([0xe9]),
      'line 1, column 1: expected "é", found "\\xE9"; there the answer has "é" and the output has the byte 0xE9, which is not UTF-8',
    ],
  ])("explains %j against %j", (answer, output, message) => {
    expect(judge(answer, output).message).toBe(message);
  });

  test("shows a difference deep in a long line", () => {
    const { message } = judge(`${"x".repeat(5000)}1${"y".repeat(5000)}`, `${"x".repeat(5000)}2${"y".repeat(5000)}`);
    expect(message).toMatch(/^line 1, column 5001: expected "…x{40}1y{59}…", found "…x{40}2y{59}…"$/);
  });

  test("a stray byte is not the replacement character", () => {
    expect(judge("\ufffd", Buffer.from([0xff]))).toBeDefined();
  });
});

test.each([
  ["Vitória 1", "vitória 1", /letter case\.$/],
  ["Vitória 1", "Vitoria 1", /only in accents/],
  ["Vitória 1", "Vitória  1", /spacing/],
  ["1 2 3", "123", /spacing/],
  ["123", "1 2 3", /spacing/],
  ["1.5", "1,5", /decimal separator/],
  ["5\n6", "Digite: Digite: 5\n6", /prompt/],
  ["5", "Digite um número\n5", /prompt/],
  ["5", "\x1b[32m5\x1b[0m", /terminal escapes/],
])("%j against %j gets a hint", (answer, output, hint) => {
  expect(judge(answer, output).hint).toMatch(hint);
});

test.each([
  ["5", "15"],
  ["5", "-5"],
  ["1 23", "12 3"],
  ["Par 10\n2", "par 1\n02"],
  ["possível", "não possível"],
  ["1\n2", "1\n3\n2"],
])("%j against %j gets no guess", (answer, output) => {
  expect(judge(answer, output)).toMatchObject({ hint: undefined });
});

test.each([
  ["0.3333333", "0.33333349", true],
  ["1000000.5", "1000001.0", true],
  ["0.0", "-0.0000001", true],
  ["2", "2.0000001", true],
  ["1.5", "15e-1", true],
  ["inf", "inf", true],
  ["0.5", "0.50001", false],
  ["1.0", "inf", false],
  ["1.0", "Infinity", false],
  ["1.0", "NaN", false],
  ["1e999", "1.0", false],
  ["16", "0x10", false],
  ["0.0", "", false],
  ["1000000000", "1000000001", false],
  ["1000000000", "1000000001.0", false],
  ["9007199254740993", "9007199254740992", false],
])("within 1e-6, %s against %s is %s", (answer, output, accepted) => {
  for (const mode of ["lines", "tokens"])
    expect(judge(answer, output, within(1e-6, mode)) === undefined).toBe(accepted);
});

test("tokens ignores the layout, and exact ignores nothing", () => {
  expect(judge("1 2\n3\n", " 1\t2 3", { mode: "tokens" })).toBeUndefined();
  expect(judge("1 2\n3\n", "1 23", { mode: "tokens" })).toBeDefined();
  expect(judge("1 2\n3\n", "1 2 3 4", { mode: "tokens" }).message).toContain("column 7");
  expect(judge("1\n", "1\r\n", { mode: "exact" }).message).toContain("a carriage return");
  expect(judge("1\n", "1", { mode: "exact" }).hint).toContain("lacks only the line break at its end");
});

test("property: any two outputs give a verdict that is safe to print, and exact accepts only equal ones", () => {
  const bytes = fc.oneof(fc.uint8Array({ maxLength: 12 }), fc.string({ unit: fc.constantFrom(..."a1. \n\r\x1b😀") }));
  fc.assert(
    fc.property(bytes, bytes, fc.constantFrom(LINES, { mode: "tokens" }, within(0.1)), (answer, output, comparison) => {
      const { message = "", difference } = judge(answer, output, comparison) ?? {};
      expect([message, difference?.before, difference?.actual, difference?.expected].join("")).not.toMatch(/\p{C}/u);
      expect(judge(answer, output, { mode: "exact" }) === undefined).toBe(
        Buffer.from(answer).equals(Buffer.from(output)),
      );
    }),
  );
});

test("an exact comparison forgives CRLF only on Windows", () => {
  const isAccepted = (onWindows) => !compare(Buffer.from("a\n"), Buffer.from("a\r\n"), { mode: "exact" }, onWindows);
  expect([isAccepted(true), isAccepted(false)]).toEqual([true, false]);
});
