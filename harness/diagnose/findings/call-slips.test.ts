import { expect, test } from "vitest";
import { testAdvice } from "../../testing/advice.ts";
import { workspace } from "../../testing/cli.ts";
import { lacks } from "../../testing/machine.ts";

const problemOf = (call, answer, more = {}) => ({
  "problem.json": '{ "calls": "value" }',
  "1.in": call,
  "1.out": answer,
  ...more,
});
const FIND = problemOf("find_item([4, 5], 6)", "-1");
const PAIRS = problemOf("pairs(2)", "[(0, 1), (1, 2)]");
const TWO = problemOf("is_even(2)", "True", { "2.in": "is_odd(2)", "2.out": "False" });
const DOCTEST = { "lab.doctest": ">>> greet('Ana')\n'Olá, Ana'\n>>> greet('')\n'Olá'\n" };

const PRINTED = problemOf("print(find_item([4, 5], 6))", "-1", { "problem.json": '{ "calls": "printed" }' });

const FOUND = "def find_item(items, x):\n    return items.index(x) if x in items else -1\n";
const PAIRED = "def pairs(n):\n    return [(i, i + 1) for i in range(n)]\n";
const EVEN = "def is_even(n):\n    return n % 2 == 0\n";
const BOTH = `${EVEN}def is_odd(n):\n    return n % 2 == 1\n`;
const GREETED = "def greet(name):\n    return f'Olá, {name}' if name else 'Olá'\n";

const inPython = (code, wrong, more) => ({ code, wrong, file: "lab.py", problem: FIND, fixed: FOUND, ...more });

testAdvice(
  ["Python"],
  [
    inPython("prints-instead", "def find_item(items, x):\n    print('looking')\n    print(-1) # here\n"),
    inPython("no-return", "def find_item(items, x):\n    print(7)\n    if x in items: # here\n        return 0\n", {
      never: /loop/,
    }),
    inPython("no-return", "def find_item(items, x):\n    for i in items: # here\n        if i == x: return 0\n", {
      says: /loop/,
    }),
    inPython(
      "no-return",
      "def find_item(items, x):\n    return look(items,\n        x)\ndef look(items, x):\n    x in items # here\n",
    ),
    inPython("gives-nothing", "def find_item(items, x):\n    return items.sort() # here\n", { says: /None/ }),
    inPython("right-but-type", "def find_item(items, x):\n    return '-1' # here\n", { says: /a string.*a number/ }),
    inPython("returns-other-type", "def find_item(items, x):\n    return 'not found' # here\n"),
    inPython("parameter-count", "x = 6\ndef find_item(items): # here\n    return -1\n"),
    inPython("misnamed-function", "def aux(): pass\ndef findItem(items, x): # here\n    return -1\n", {
      says: /"find_item"/,
    }),
    inPython("misnamed-function", "def procura(items, x): # here\n    return -1\n"),
    inPython("nested-function", "def main():\n    def find_item(items, x): # here\n        return -1\n"),
    inPython("input-on-load", `${FOUND}x = int(input("x? ")) # here\n`, {
      fixed: `${FOUND}if __name__ == "__main__":\n    x = int(input("x? "))\n`,
    }),
    inPython("input-in-call", "def find_item(items, x):\n    x = input() # here\n    return -1\n"),
    inPython("prints-instead", "def find_item(items, x):\n    print(-1) # here\n", { problem: PRINTED }),
    inPython("no-return", "def find_item(items, x):\n    -1 # here\n", { problem: PRINTED }),
    inPython("no-function", EVEN, { problem: TWO, fixed: BOTH, says: /"is_odd"/ }),
    inPython("right-but-inner-type", "def pairs(n):\n    return [[i, i + 1] for i in range(n)] # here\n", {
      problem: PAIRS,
      fixed: PAIRED,
    }),
    inPython("returns-other-type", "def pairs(n):\n    return zip(range(n), range(1, 9)) # here\n", {
      problem: PAIRS,
      fixed: "def pairs(n):\n    return list(zip(range(n), range(1, 9)))\n",
      says: /an iterator/,
    }),
    inPython("prints-instead", "def greet(name):\n    print(f'Olá, {name}' if name else 'Olá') # here\n", {
      problem: DOCTEST,
      fixed: GREETED,
    }),
    inPython("no-return", "def greet(name):\n    if name: # here\n        return f'Olá, {name}'\n", {
      problem: DOCTEST,
      fixed: GREETED,
    }),
  ],
);

test.skipIf(lacks("Python"))("a function that prints its answer is not also told that it returns nothing", async () => {
  const w = workspace({
    "c/lab.doctest": ">>> name(1)\n'one'\n\n>>> name(2)\n'two'\n\n>>> half(2)\n1\n",
    "c/problem.json": '{ "calls": "value" }',
    "same.py": "def name(n):\n    print('one')\ndef half(n):\n    return 1\n",
    "other.py": "def name(n):\n    print('one' if n == 1 else 'two')\ndef half(n):\n    n // 2\n",
  });
  expect((await w.test(["./c", "same.py"])).findings).toMatchObject([{ code: "prints-instead", line: 2 }]);
  expect((await w.test(["./c", "other.py"])).findings).toMatchObject([
    { code: "prints-instead", line: 2 },
    { code: "no-return", line: 4 },
  ]);
});

const FOUND_IN_JS = "function find_item(items, x) {\n  return items.indexOf(x);\n}\n";
const onNode = (code, file, wrong, more) => ({ code, file, wrong, problem: FIND, fixed: FOUND_IN_JS, ...more });

testAdvice(
  ["JavaScript", "TypeScript"],
  [
    onNode("prints-instead", "lab.js", "function find_item(items, x) { // here\n  console.log(-1);\n}\n"),
    onNode("gives-nothing", "lab.js", "\nconst find_item = (items, x) => { // here\n  items.indexOf(x);\n};\n", {
      says: /undefined/,
    }),
    onNode("parameter-count", "lab.js", "function find_item(x) { // here\n  return [4, 5].length;\n}\n"),
    onNode(
      "right-but-type",
      "lab.ts",
      'type N = number;\nexport function find_item(a: N[], x: N) { // here\n  return "-1";\n}\n',
    ),
    onNode("misnamed-function", "lab.ts", "function findItem(items: number[], x: number) { // here\n  return -1;\n}\n"),
    onNode(
      "no-object",
      "lab.ts",
      "type N = any;\nfunction find_item(items: N, x: N) {\n  return items[x].at; // here\n}\n",
    ),
  ],
);
