import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SAVED_AS } from "../testing/saved.ts";
import { decodeText, tidyBytes } from "./decode.ts";
import { areSameBytes, decodeOutput } from "./output.ts";
import { strayByte, visible } from "./visible.ts";

test("property: any bytes can be shown, and the valid text among them is kept", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const shown = visible(decodeOutput(Buffer.concat([bytes, Buffer.from("ação😀")])));
      expect(shown).toMatch(/^\P{C}*ação😀$/u);
    }),
  );
});

test("property: an output's characters are those that Node reads, and every other byte is kept", () => {
  const edges = fc.constantFrom(
    0x41,
    0x80,
    0x8f,
    0x90,
    0x9f,
    0xa0,
    0xbd,
    0xbf,
    0xc1,
    0xc2,
    0xe0,
    0xed,
    0xef,
    0xf0,
    0xf4,
    0xff,
  );
  const bytesOf = (character) => (strayByte(character) ? [strayByte(character)] : [...Buffer.from(character)]);
  const withoutStrays = (text) => text.replace(/[\ufffd\udc80-\udcff]/gu, "");
  fc.assert(
    fc.property(fc.array(edges, { size: "medium" }), (bytes) => {
      const text = decodeOutput(Uint8Array.from(bytes));
      expect(Array.from(text).flatMap(bytesOf)).toEqual(bytes);
      expect(withoutStrays(text)).toBe(withoutStrays(Buffer.from(bytes).toString()));
    }),
  );
});

test("property: bytes are the same just when Node says so, wherever they lie in memory", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1 }), fc.nat(), fc.nat(1), (bytes, index, change) => {
      const other = Uint8Array.of(0, ...bytes).subarray(1);
      other[index % bytes.length] += change;
      expect(areSameBytes(bytes, other)).toBe(Buffer.from(bytes).equals(other));
    }),
  );
});

test("property: a large file is tidied in pieces to the same text as at once", () => {
  const line = fc.string({ unit: fc.constantFrom(..."aç’ \n"), minLength: 1 });
  const property = fc.property(line, fc.constantFrom(...Object.values(SAVED_AS)), (text, save) => {
    const bytes = save(text.repeat(Math.ceil(100_000 / text.length)));
    expect(tidyBytes(bytes).toString() === decodeText(bytes)).toBe(true);
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS) / 5 });
});
