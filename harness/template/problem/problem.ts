import type { Problem } from "stdio-judge";

export default {
  // Makes random valid inputs. `judge stress` and `judge grade` search them for a small one on which a program fails.
  generate: (fc) =>
    fc
      .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1, maxLength: 6 })
      .map((numbers) => ({ input: `${numbers.length}\n${numbers.join(" ")}\n` })),

  // Returns the reason why an input breaks the statement, or undefined when the input is valid.
  validate(input) {
    const numbers = (input.split("\n")[1] ?? "").split(" ").map(Number);
    if (input !== `${numbers.length}\n${numbers.join(" ")}\n`) return "expected n, and then a line of n numbers";
    if (numbers.length > 100) return "expected at most 100 numbers";
    const inRange = numbers.every((number) => Number.isInteger(number) && Math.abs(number) <= 1000);
    return inRange ? undefined : "expected integers from -1000 to 1000";
  },

  // Known mistakes, each a file in submissions/wrong/. A student whose program prints what one prints gets its hint.
  mistakes: [
    {
      file: "starts-at-zero.js",
      verdict: "WA",
      hint: {
        en: "It looks as if you start from 0. Start from the first number: all of them may be negative.",
        pt: "Parece que o programa começa com 0. Comece com o primeiro número: todos podem ser negativos.",
      },
    },
    {
      file: "skips-the-last.js",
      verdict: "WA",
      hint: {
        en: "It looks as if your loop stops before the last number.",
        pt: "Parece que a repetição termina antes do último número.",
      },
    },
  ],
} satisfies Problem;
