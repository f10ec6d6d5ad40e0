import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cuts, SAVED_AS, streamOf } from "../testing/saved.ts";
import { decodeStream, decodeText } from "./decode.ts";
import { tidyLineEnds } from "./output.ts";

const piecesOf = (chunks) => streamOf(chunks).compose(decodeStream).toArray();
const streamed = async (chunks) => tidyLineEnds((await piecesOf(chunks)).join(""));

test("property: a text is read back, whole or as a stream, however it is saved and cut into chunks", async () => {
  const texts = fc.string({ unit: fc.constantFrom(..."a1 çãé\n", "d’") });
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom(...Object.values(SAVED_AS)), cuts, async (text, save, cut) => {
      expect(decodeText(save(text))).toBe(text);
      expect(await streamed(cut(save(text)))).toBe(text);
    }),
  );
});

test("each line is UTF-8 or Windows-1252 by itself", async () => {
  const bytes = Buffer.concat([Buffer.from("d\x92\xe1gua\n", "latin1"), Buffer.from("ç\n")]);
  expect([decodeText(bytes), await streamed([bytes])]).toEqual(["d’água\nç\n", "d’água\nç\n"]);
});

test("a line too long to hold back is passed on in pieces, with no character broken", async () => {
  const text = "€".repeat(500_000);
  const bytes = Buffer.from(text);
  const pieces = await piecesOf([bytes.subarray(0, 1_200_001), bytes.subarray(1_200_001)]);
  expect(pieces[0].length).toBe(400_000);
  expect(pieces.join("") === text).toBe(true);
});
