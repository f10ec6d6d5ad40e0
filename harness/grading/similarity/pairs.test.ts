import { expect, test } from "vitest";
import { listingOf } from "./listing.ts";
import { findSimilarPairs } from "./pairs.ts";

const GCD = `int gcd(int a, int b) {
  while (b != 0) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return a < 0 ? -a : a;
}
`;
const SIEVE = `int primes(int limit) {
  static char crossed[1000];
  int found = 0;
  for (int n = 2; n <= limit; n++) {
    if (crossed[n]) continue;
    found += 1;
    for (long m = (long) n * n; m <= limit; m += n) crossed[m] = 1;
  }
  return found;
}
`;
const MAIN = `int main(void) {
  int a, b;
  while (scanf("%d %d", &a, &b) == 2) printf("%d\\n", primes(gcd(a, b)));
  return 0;
}
`;
const ORIGINAL = GCD + SIEVE + MAIN;
const DISGUISED = `/* All my own work. */\n${MAIN}${SIEVE}// Euclid\n${GCD}`
  .replace(/\b(a|b|n|m|rest|found|limit|crossed|gcd|primes)\b/g, "minha_$1_ç")
  .replace("continue;", "{ continue; }")
  .replace(/\) \{/g, ")\r\n{")
  .replaceAll(" = ", "=");
const HONEST = `int divides(int d, int n) { return n % d == 0; }
int main() {
  int x, y;
  for (; scanf("%d", &x) > 0 && scanf("%d", &y) > 0; ) {
    int best = 1, count = 0;
    for (int d = 1; d <= x; ++d) if (divides(d, x) && divides(d, y)) best = d;
    do { int d = 2; while (d < best && !divides(d, best)) ++d; count += d == best; } while (--best > 1);
    printf("%d\\n", count);
  }
}`;

const listing = (text, language = "c") => listingOf(new Map([["program", text]]), language);
const compare = (texts, { starters = [], language = "c" } = {}) =>
  findSimilarPairs(
    Object.entries(texts).map(([key, text]) => ({ key, listing: () => listing(text, language) })),
    starters.map((text) => listing(text, language)),
  );
const studentsOf = ({ pairs }) => pairs.map(({ students }) => students.join(" "));
const copies = (amount, text) => Object.fromEntries(Array.from({ length: amount }, (_, at) => [`s${at}`, text]));

test("comments, names, layout and the order of functions do not hide a copy", () => {
  const found = compare({ ana: ORIGINAL, bia: HONEST, rui: DISGUISED });
  expect(found.pairs).toMatchObject([{ students: ["ana", "rui"], similarity: 1 }]);
});

test("a match gives its lines on both sides, the longest first", () => {
  const [{ matches }] = compare({ ana: ORIGINAL, rui: `\n\n${SIEVE}${MAIN}${GCD}` }).pairs;
  const [sieveAndMain, gcd] = matches.map((match) => match.join(" "));
  expect([sieveAndMain, gcd]).toEqual(["8,21 2,15", "0,6 17,23"]);
});

test("the most alike come first", () => {
  const padded = `${ORIGINAL} int twice(int n) { return n << 1 | n >> 31 ^ ~n; }`;
  const { pairs } = compare({ ana: padded, bia: ORIGINAL, rui: DISGUISED });
  expect(pairs.map(({ similarity }) => similarity === 1)).toEqual([true, false, false]);
  expect(pairs[0].students).toEqual(["bia", "rui"]);
});

test("starter code does not count, and adds nothing to a program's length", () => {
  const found = compare({ ana: ORIGINAL, rui: DISGUISED }, { starters: [GCD + SIEVE] });
  expect([found.pairs, [...found.tooShort]]).toEqual([[], ["ana", "rui"]]);
});

test("what much of the class shares does not count, and does not hide a copy beside it", () => {
  expect(studentsOf(compare({ ...copies(6, HONEST), ana: HONEST + ORIGINAL, rui: DISGUISED }))).toEqual(["ana rui"]);
});

test("equal answers to a trivial exercise are too short to be a pair", () => {
  const found = compare({ ana: MAIN, bia: MAIN, rui: ORIGINAL });
  expect([found.pairs, [...found.tooShort]]).toEqual([[], ["ana", "bia"]]);
});

test("a class too large to index every k-gram still shows its copy", () => {
  const found = compare({ ...copies(25, HONEST.repeat(80)), ana: ORIGINAL, rui: DISGUISED });
  expect(studentsOf(found)).toEqual(["ana rui"]);
});

test("a long table is not a match", () => {
  expect(compare(copies(2, `int table[] = {${"1, 2, 3, ".repeat(5000)}};`)).pairs).toEqual([]);
});

test("a language with no grammar is compared by its words", () => {
  const texts = { ana: ORIGINAL, bia: HONEST, rui: SIEVE + GCD + MAIN };
  expect(studentsOf(compare(texts, { language: "portugol" }))).toEqual(["ana rui"]);
});
