import { expect, test } from "vitest";
import { likelyCause } from "../../judge/near-miss.ts";
import { findRelation } from "./relations.ts";

/** Each case is written as "answer → output". */
const pairsOf = (cases) => cases.map((each) => each.split(" → ")).map(([expected, actual]) => ({ expected, actual }));

test.each([
  ["extra-text", ["3 → Dá-me 3 números\nO maior é 3!", "6 → Dá-me 3 números\nO maior é 6!"]],
  ["extra-text", ["1 2 → 1, 2", "3 4 → 3, 4"]],
  ["last-line-missing", ["1\n2 → 1", "1\n2\n3 → 1\n2"]],
  ["first-line-missing", ["1\n2 → 2"]],
  ["last-line-extra", ["1 → 1\n2"]],
  ["first-line-extra", ["1 → 0\n1"]],
  ["one-too-high", ["4 dias → 5 dias", "9007199254740992 → 9007199254740993"]],
  ["one-too-low", ["4 → 3", "0 → -1"]],
  ["decimals", ["2.50 → 2.500000", "0.33 → 0.333333"]],
  ["rounding", ["0.67 → 0.66"]],
  ["lost-fraction", ["2.50 → 2.00", "0.67 → 0.00"]],
  ["lost-fraction", ["2.25 → 2", "3.00 → 3"]],
  ["leading-zeros", ["00:01:10 →  0: 1:10"]],
  ["reversed", ["1\n2\n3 → 3\n2\n1", "4\n5 → 5\n4"]],
  ["wrong-order", ["1 2 3 → 2 1 3", "4 5 6 → 4 6 5"]],
])("%s holds on %j", (relation, cases) => {
  expect(findRelation(pairsOf(cases), false)).toBe(relation);
});

test.each([
  ["one case that is off by one", ["4 → 5"]],
  ["errors of one in both directions", ["1 → 0", "0 → 1"]],
  ["a relation that fails on one case", ["4 → 5", "7 → 8", "2 → 9"]],
  ["a denial of the answer", ["primo → não primo", "primo → não primo"]],
  ["an echo of the input that happens to hold the answer", ["3 → max of 1 2 3 is 1", "6 → max of 6 5 1 is 1"]],
  ["the answer with another sign", ["3 → x -3", "4 → x -4"]],
  ["mistakes that cancel out", ["no no no yes → no yes no no", "no yes no no → yes no no no"]],
  ["zeros that the answer does not have", ["1 → 01", "0 → 000"]],
  ["a larger drawing", ["* → * * *", "* * → * * * *"]],
])("nothing is made of %s", (_, cases) => {
  expect(findRelation(pairsOf(cases), false)).toBeUndefined();
});

test.each([
  ["no-final-newline", "1\n", "1"],
  ["extra-final-newline", "1\n", "1\n\n"],
  ["trailing-space", "1 2\n3\n", "1 2 \n3 \n"],
  ["prints-eof", "ab", "ab\udcff"],
  ["not-utf8", "é", "\udce9"],
  ["control-character", "ab", "ab\0"],
  ["terminal-escapes", "ab", "\x1b[2Jab"],
  ["wrapped-number", "100100000001", "1315752193"],
  [undefined, "4294967296", "0"],
])("one case is enough to show %s", (code, expected, actual) => {
  expect(likelyCause(expected, actual)?.code).toBe(code);
});
