import fc from "fast-check";
import { expect, test } from "vitest";
import { listingOf } from "./listing.ts";
import { findPairs } from "./pairs.ts";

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

const TRIVIAL = 'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }';
const JAVA = `import java.util.Scanner;
public class Main {
  public static void main(String[] args) {
    Scanner keys = new Scanner(System.in);
    BODY
  }
}`;

/** A made-up program that shares little with that of any other seed. */
function unrelated(seed, statements = 8) {
  const operand = fc.oneof(fc.constantFrom("x", "y", "z"), fc.integer({ min: 1, max: 99 }));
  const parts = fc.tuple(operand, fc.constantFrom(..."+-*/%"), operand, fc.constantFrom(..."+-*/%"), operand);
  const lines = fc.sample(parts, { seed, numRuns: statements, unbiased: true });
  return lines.map((each) => `x = ${each.join(" ")};\n`).join("");
}

const others = (amount) => Array.from({ length: amount }, (_, seed) => unrelated(seed));
const renamed = (text, prefix) => text.replace(/\b(a|b|n|m|x|y|z|rest|found|limit|crossed|keys)\b/g, `${prefix}$1`);
const listing = (text, language) => listingOf(new Map([["program", text]]), language);
const exercise = (texts, { starters = [], language = "c" } = {}) => ({
  listings: texts.map((text) => () => listing(text, language)),
  starters: starters.map((text) => listing(text, language)),
});
const compare = (texts, options) => findPairs([exercise(texts, options)]);
const range = (length) => Array.from({ length }, (_, index) => index);

test("comments, names, layout and the order of functions do not hide a copy", () => {
  const { pairs, groups } = compare([ORIGINAL, HONEST, DISGUISED]);
  expect(pairs[0]).toMatchObject({ authors: [0, 2], isStrong: true, exercises: [{ similarity: 1 }] });
  expect(groups).toEqual([[0, 2]]);
});

test("a match gives its lines on both sides, the weightiest first", () => {
  const [{ matches }] = compare([ORIGINAL, `\n\n${SIEVE}${MAIN}${GCD}`]).pairs[0].exercises;
  expect(matches.map((match) => match.join(" "))).toEqual(["8,21 2,15", "0,6 17,23"]);
});

test("padding does not hide a copy", () => {
  const padded = `${DISGUISED} void unused(int x, int y, int z) { ${unrelated(99, 60)} }`;
  expect(compare([ORIGINAL, padded, ...others(10)]).groups).toEqual([[0, 1]]);
});

test.each([6, 40])("a ring of %d is one group, with a few pairs for each member", (size) => {
  const ring = range(size).map((index) => renamed(ORIGINAL, `v${index}`));
  const { groups, pairs } = compare([...ring, HONEST, ...others(8)]);
  expect(groups).toEqual([range(size)]);
  expect(pairs.length).toBeLessThanOrEqual(3 * size);
});

test("a ring is found whole although its edited members make its code common", () => {
  const edited = range(30).map((index) => renamed(SIEVE, `v${index}`) + unrelated(100 + index));
  const commented = `// Crosses out the multiples of each prime.\n${SIEVE}`;
  expect(compare([commented, commented, commented, ...edited, ...others(10)]).groups).toEqual([range(33)]);
});

test("short Java that was only reformatted is flagged, and the boilerplate is not", () => {
  const program = (body) => JAVA.replace("BODY", body);
  const original = program("double side = keys.nextDouble();\nSystem.out.println(side * side * Math.sqrt(3) / 4);");
  const honest = range(15).map((seed) => program(unrelated(seed, 3)));
  expect(compare([original, original.replace(/\s+/g, " "), ...honest], { language: "java" }).groups).toEqual([[0, 1]]);
});

test("a rare comment, name or string ranks a pair above its equals, and is told", () => {
  const plain = `${GCD} int main() { puts("mdc"); }`;
  const odd = `// works, do not tuch\n${plain.replaceAll("rest", "sobra").replace("mdc", "o mdc eh")}`;
  const [first] = compare([plain, plain, plain.replaceAll("rest", "r"), odd, odd, ...others(10)]).pairs;
  expect(first.authors).toEqual([3, 4]);
  expect(first.exercises[0].unusual.slice(0, 3)).toEqual([
    { kind: "comment", text: "// works, do not tuch", holders: 2 },
    { kind: "string", text: '"o mdc eh"', holders: 2 },
    { kind: "name", text: "sobra", holders: 2 },
  ]);
});

test("likenesses that are too weak alone add up over a lab", () => {
  const inExercise = (index) => {
    const shared = unrelated(200 + index, 16);
    return exercise([shared + unrelated(300 + index, 11), shared + unrelated(400 + index, 11), ...others(6)]);
  };
  expect(findPairs([inExercise(0)]).groups).toEqual([]);
  const { pairs, groups } = findPairs(range(6).map(inExercise));
  expect([groups, pairs[0].exercises.map(({ index }) => index)]).toEqual([[[0, 1]], range(6)]);
});

test("an honest class has its five most alike pairs, and no flag", () => {
  const { pairs } = compare(others(12).map((text, index) => text + [GCD, MAIN, ""][index % 3] + unrelated(50 + index)));
  expect(pairs.map(({ isStrong }) => isStrong)).toEqual(Array(5).fill(false));
});

test("equal answers to a trivial exercise are not flagged", () => {
  expect(compare([TRIVIAL, TRIVIAL, TRIVIAL, ...others(10)]).groups).toEqual([]);
});

test("starter code does not count, and adds nothing to a program's length", () => {
  const { groups, ownTokens } = compare([ORIGINAL, DISGUISED, GCD], { starters: [GCD + SIEVE] });
  expect(groups).toEqual([]);
  expect(ownTokens[0].map((tokens) => Math.ceil(tokens / 50))).toEqual([1, 1, 0]);
});

test("what the whole class has does not count, and does not hide a copy beside it", () => {
  const texts = [ORIGINAL, DISGUISED, ...others(10)].map((text) => HONEST + text);
  expect(compare(texts).groups).toEqual([[0, 1]]);
});

test("a long table is not a match", () => {
  const table = `int table[] = {${"1, 2, 3, ".repeat(5000)}};`;
  expect(compare([table, table]).groups).toEqual([]);
});

test("a language with no grammar is compared by its words", () => {
  expect(compare([ORIGINAL, HONEST, SIEVE + GCD + MAIN], { language: "portugol" }).groups).toEqual([[0, 2]]);
});
