import { execa } from "execa";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { joinWords, shellCommand, splitWords } from "./command-line.ts";

test("property: words that were joined are split back", () => {
  const word = fc.oneof(...["'", '"'].map((quote) => fc.string({ unit: fc.constantFrom(...`aç =$\\${quote}`) })));
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitWords(joinWords(words), "here")).toEqual(words);
    }),
  );
});

test("a printed command gives a shell the same words", async () => {
  const words = ["João", "a b", "d'água", "$(echo x)", "*", "~", "", "\x1b[2J", "a\nb"];
  const command = shellCommand(["printf", "%s|", ...words]);
  expect(command).not.toMatch(/\p{C}/u);
  expect((await execa("bash", ["-c", command])).stdout).toBe(`${words.join("|")}|`);
});
