import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { say } from "../message/message.ts";
import { comparisonOf } from "../problem/model.ts";
import { comparingChecker } from "./checker.ts";

/** Why the output fails, or undefined if it passes. */
async function failure(settings, answer, output, input = "") {
  const data = { answer: Buffer.from(answer), input: Buffer.from(input) };
  const result = await comparingChecker(comparisonOf(settings), false)(data, Buffer.from(output));
  return result && say(result.message ?? result.fault);
}
const verdicts = (settings, rows) =>
  test.each(rows)("the answer %j and the output %j: %s", async (answer, output, verdict, input) => {
    expect((await failure(settings, answer, output, input)) ? "WA" : "AC").toBe(verdict);
  });

describe("ignoreCase", () => {
  test.each(["lines", "tokens", "contains", "transcript", "vpl"])("works with %s, on accents too", async (compare) => {
    expect(await failure({ compare, ignoreCase: true }, "Não É\n", "NÃO é\n")).toBeUndefined();
    expect(await failure({ compare }, "Não É\n", "NÃO é\n")).toBeDefined();
  });

  test("shows the difference as it was written, past the letters that only differ in case", async () => {
    expect(await failure({ ignoreCase: true }, "İ Soma: 5", "İ SOMA: 6")).toBe(
      'line 1, column 9: expected "İ Soma: 5", found "İ SOMA: 6"',
    );
  });

  test("settings that contradict each other are refused", () => {
    expect(() => comparisonOf({ compare: "exact", ignoreCase: true })).toThrow("cannot ignore letter case");
    expect(() => comparisonOf({ compare: "transcript", ignorePrompts: true })).toThrow("shows the prompts");
  });
});

describe("numbers", () => {
  verdicts({ compare: "numbers" }, [
    ["10\n", "Digite: A soma é 10.\n", "AC"],
    ["2.5 7 0.5", "R$2.50, 7.0 e .5", "AC"],
    ["3 5", "3-5", "AC"],
    ["1000", "1e3", "AC"],
    ["5", "x = -5", "WA"],
    ["5", "15", "WA"],
    ["1 2", "2 1", "WA"],
    ["1 2", "1", "WA"],
    ["1", "1 2", "WA"],
    ["0.33", "0.333", "WA"],
    ["12345678901234567890", "12345678901234567891", "WA"],
  ]);
  verdicts({ compare: "numbers", tolerance: 0.01 }, [
    ["0.33", "média 0.333", "AC"],
    ["1000", "1001", "WA"],
  ]);

  test("a failure points at the wrong number, and says that the words are free", async () => {
    expect(await failure({ compare: "numbers" }, "1\n2\n", "a 1\nb\nc 3\n")).toBe(
      'line 3, column 3: expected "2", found "c 3"; only the numbers count',
    );
  });
});

describe("contains", () => {
  verdicts({ compare: "contains" }, [
    ["5\n\n  par\n", "Digite: o dobro é 5, que é par.", "AC"],
    ["a = 1", "(a = 1)", "AC"],
    ["5", "15 e 5.", "AC"],
    ["-5", "x=-5", "AC"],
    ["par", "ímpar", "WA"],
    ["par", "pares", "WA"],
    ...["15", "-5", "5.5", "0.5", "5,5", "x5", "1e-5"].map((output) => ["5", output, "WA"]),
    ["a\nb", "b a", "WA"],
    ["a\na", "a", "WA"],
    ["* *", "**", "WA"],
  ]);
  verdicts({ compare: "contains", tolerance: 0.01 }, [["média: 0.33", "A média: 0.333!", "AC"]]);

  test("a failure names the line that is missing, and the one before it", async () => {
    expect(await failure({ compare: "contains" }, "um\ndois\n", "dois um")).toBe('the output lacks "dois" after "um"');
  });
});

describe("transcript", () => {
  const SCREEN = "a: 3\nb: 5\nmaior: 5\n";
  verdicts({ compare: "transcript" }, [
    [SCREEN, "a: b: maior: 5\n", "AC", "3\n5\n"],
    [SCREEN, SCREEN, "AC", "3\r\n5"],
    [SCREEN, "a: b: maior: 3\n", "WA", "3\n5\n"],
    [SCREEN, "a: b: maior: \n", "WA", "3\n5\n"],
    [SCREEN, "a: b: maior: 5\nfim\n", "WA", "3\n5\n"],
    [SCREEN, "maior: 5\n", "WA", "3\n5\n"],
    ["1\n2\n1\n", "1\n", "AC", "1\n2\n"],
    ["Total: 10\n", "Total: 1", "WA", "0\n"],
    ["Nome:\nVazio\nSair? s\n", "Nome: Vazio\nSair? ", "AC", "\ns\n"],
    ["n: 1\nEnter:\nFim\n", "n: Enter: Fim\n", "AC", "1\n\n"],
    ["n: 1\nEnter:\nEnter:\nFim\n", "n: Enter: Enter: Fim\n", "AC", "1\n\n\n"],
    ["Nome:\n  x\n", "Nome:   x\n", "AC", "\n"],
  ]);

  test("property: any session fits its own screen, and not with a line more", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."1a "), maxLength: 3 });
    const step = fc.oneof(
      fc.record({ printed: text }),
      fc.record({ prompt: fc.constantFrom("", "a: ", ">"), typed: text }),
    );
    const holds = async (steps) => {
      const screen = steps.map(({ printed, prompt, typed }) => `${printed ?? prompt + typed}\n`).join("");
      const output = steps.map(({ printed, prompt }) => prompt ?? `${printed}\n`).join("");
      const input = steps.map(({ typed }) => (typed === undefined ? "" : `${typed}\n`)).join("");
      expect(await failure({ compare: "transcript" }, screen, output, input)).toBeUndefined();
      expect(await failure({ compare: "transcript" }, screen, `${output}z\n`, input)).toBeDefined();
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 6 }), holds));
  });

  test("a failure is at the first wrong character, and not at the typed text", async () => {
    expect(await failure({ compare: "transcript" }, SCREEN, "a: b: maior: 3\n", "3\n5\n")).toBe(
      'line 1, column 14: expected "maior: 5", found "a: b: maior: 3"',
    );
  });
});

describe("vpl", () => {
  verdicts({ compare: "vpl" }, [
    [" Olá, mundo!", "Nome: OLá mundo\n", "AC"],
    ["Olá", "OLÁ", "WA"],
    ["Olá mundo", "Olá mundo cruel", "WA"],
    ["1 2.5", "a=1 b=2.50001", "AC"],
    ["2.0", "2", "AC"],
    ["2", "2.0", "WA"],
    ["2.5", "2.501", "WA"],
    ["2", "1 2", "WA"],
    ["* 2", "1 2", "AC"],
    ["2", "soma - 2", "WA"],
    ['"a b"', "a b\r\n", "AC"],
    ['"a b"', "a b \n", "WA"],
    ['"a b"', "a b\n\n", "WA"],
    ['*"b"', "a b\n", "AC"],
    ['*"a"', "a b\n", "WA"],
    ["/a.b/", "xa\nb", "AC"],
    ["/a.b/m", "a\nb", "WA"],
    ["/^B$/im", "a\nb\n", "AC"],
    ["/a\\nb/", "a\nb", "WA"],
    ["/^[[:digit:]]{,2}[\\]$/", "1\\", "AC"],
    ["/c..u/", "céu", "AC"],
    ["sim\noutput=1", "1", "AC"],
    ["sim\noutput=1", "não", "WA"],
  ]);

  test.each([
    [
      "a b c",
      "x a b d e",
      `line 1, column 7: expected "a b c", found "x a b d e"; the output must end with the answer's words`,
    ],
    ["/(a*)*b/", "a".repeat(5000), "nothing in the output fits the pattern /(a*)*b/"],
    ["/(a/", "a", expect.stringMatching(/^the case's pattern \/\(a\/ cannot be used: .*missing closing/)],
    ["/a/g", "a", expect.stringContaining("the only flags are i and m")],
  ])("the failure of %j says what was wanted", async (answer, output, message) => {
    expect(await failure({ compare: "vpl" }, answer, output)).toEqual(message);
  });
});
