import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isSameValue, parseValue } from "./value.ts";

function isSame(expected, actual, tolerance) {
  const comparison = { mode: "lines", absoluteTolerance: tolerance, relativeTolerance: tolerance };
  return isSameValue(parseValue(expected), parseValue(actual), comparison);
}

test.each([
  ['"olá"', "'ola\u0301'"],
  ['"it\'s\\n\\u00e9"', "'it\\'s\\n\\xe9'"],
  ["{3, 1, 2}", "{1, 2, 3}"],
  ['{"b": [1,2], "a": {4, 3}}', "{'a': {3, 4}, 'b': [1, 2]}"],
  ["[\n  1,\n  2,\n]", "[1, 2]"],
  ["{(1, 2), (0, 5)}", "frozenset({(0, 5), (1, 2)})"],
  ["{'a': 2, 'b': 1}", "Counter({'b': 1, 'a': 2})"],
  ["{'a': 2}", "defaultdict(<class 'int'>, {'a': 2})"],
  ["{'a': 2, 'b': 1}", "OrderedDict([('b', 1), ('a', 2)])"],
  ["Ponto(x=1, y='a')", 'Ponto(x=1.0, y="a")'],
  ["6", "6.0"],
  ["6", "np.int64(6)"],
  ["True", "1"],
  ["{1, 2}", "{2.0, True}"],
  ["0.3", "0.30000000000000004"],
  ["100000000000000000000", "1e+20"],
  ["[inf, -inf, nan]", "[ Infinity, -Infinity, NaN ]"],
  ['{"a": null, "1": true}', "{ '1': true, a: null }"],
  ["{1: 2}", "{ 1: 2 }"],
  ["new Set([2, 1])", "Set(2) { 1, 2 }"],
  ["set()", "Set(0) {}"],
  ['new Map([["a", 1]])', "Map(1) { 'a' => 1 }"],
  ["{x: 1}", "Ponto { x: 1 }"],
  ["{x: 1}", "[Object: null prototype] { x: 1 }"],
  ["12", "12n"],
])("%s is %s", (expected, actual) => {
  expect(isSame(expected, actual)).toBe(true);
});

test.each([
  ["[1, 2]", "[2, 1]"],
  ["[1, 2]", "(1, 2)"],
  ["(1,)", "(1)"],
  ["6", "'6'"],
  ["'a'", "a"],
  ["'a'", "b'a'"],
  ["b'a'", "a"],
  ["'a b'", "'a  b'"],
  ["'new a'", "'a'"],
  ["{}", "set()"],
  ["{1: 2}", "{(1, 2)}"],
  ["{1: 2, 3: 4}", "{1: 4, 3: 2}"],
  ["None", "0"],
  ["null", "undefined"],
  ["true", "1"],
  ["0.3", "0.3001"],
  ["0", "1e-300"],
  ["9007199254740993", "9007199254740992"],
  ["9007199254740993", "9007199254740992.0"],
  ["10000000000", "10000000001.0"],
  ["Ponto(1, 2)", "Vetor(1, 2)"],
  ["[]", "<lab.Anything object>"],
])("%s is not %s", (expected, actual) => {
  expect(isSame(expected, actual)).toBe(false);
});

test("a tolerance reaches the real numbers inside a value, and no integer", () => {
  expect(isSame("{'media': [3.33]}", "{'media': [3.3333]}", 0.01)).toBe(true);
  expect(isSame("[3.33]", "[3.4]", 0.01)).toBe(false);
  expect(isSame("[1000]", "[1001]", 0.01)).toBe(false);
});

test("letter case counts unless the problem ignores it", () => {
  const [expected, actual] = ['{"ana", "Bia"}', "{'bia', 'Ana'}"].map(parseValue);
  expect(isSameValue(expected, actual, { mode: "lines" })).toBe(false);
  expect(isSameValue(expected, actual, { mode: "lines", ignoreCase: true })).toBe(true);
});

test.each(["", "[1, 2", "1 2", "two words", "'open", "[1,, 2]", "[".repeat(100_000)])("text %# is no value", (text) => {
  expect(parseValue(text)).toBeUndefined();
});

test("a long string is read", () => {
  expect(parseValue(`'${"ab\\n".repeat(300_000)}'`).text).toHaveLength(900_000);
});

test("any JSON value equals itself as Node writes it", () => {
  const inFull = { depth: null, compact: true, breakLength: Infinity };
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
      const json = JSON.stringify(value);
      fc.pre(!json.includes("__proto__"));
      expect(isSame(json, inspect(JSON.parse(json), inFull))).toBe(true);
    }),
  );
});
