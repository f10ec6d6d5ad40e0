import { expect, test } from "vitest";
import { findCauses } from "../../diagnose/findings/find.ts";
import { JAVA_DIAGNOSTICS } from "./java.ts";
import { PYTHON_DIAGNOSTICS } from "./python.ts";

/** What is told of a program that gives a wrong answer. No trap needs a run. */
async function toldOf(diagnostics, text, input = "20\nAna\n") {
  const source = { diagnostics, entry: "p", fileSets: () => [new Map([["p", text]])] };
  const failed = { read: () => ({ input: new TextEncoder().encode(input) }), result: { verdict: "WA" } };
  const findings = await findCauses({ problem: { judging: { kind: "checker" } } }, { source }, [failed]);
  return findings.map(({ message }) => message.code);
}

test.each([
  "import numpy as np\nv = np.append(v, 1)",
  "class Tree:\n  def insert(self, x):\n    return self\nt = t.insert(1)",
  "for x in v[:]:\n  v.remove(x)",
  "for x in v:\n  if x:\n    v.remove(x)\n    break",
  "def f(v):\n  for x in v:\n    if x:\n      return x\n  return 0",
  "def f(v):\n  for x in v:\n    if x:\n      continue\n    return x",
  "def f(v):\n  for x in v:\n    if x:\n      n += 1\n    else:\n      return n",
  "print(\n  s.upper()\n)",
  "if n == 1 or 2 == m:\n  pass",
  "if (n or 1) == 2:\n  pass",
  "a = input()\nb = input()\nprint(a + b)",
  "v.sort(key=str.lower)",
  '# v = v.sort()\nprint("v = v.sort()")',
])("sound Python has no trap: %j", async (text) => {
  expect(await toldOf(PYTHON_DIAGNOSTICS, text)).toEqual([]);
});

const NUMBER = "int n = in.nextInt();";
const NAME = "String name = in.nextLine();\nshow(name);";

test.each([
  `${NUMBER}\nin.nextLine();\n${NAME}`,
  `${NUMBER} in.nextLine();\n${NAME}`,
  `${NUMBER}\nif (in.hasNextLine()) in.nextLine();\n${NAME}`,
  `${NUMBER}\nString rest = in.nextLine();\n${NAME}`,
  `${NUMBER}\nString s = in.nextLine();\ns = in.nextLine();\nshow(s);`,
  `int n = random.nextInt(6);\n${NAME}`,
  `static void a() {\n${NUMBER}\n}\nstatic void b() {\n${NAME}\n}`,
  "Scanner a = new Scanner(System.in);\nScanner unused = new Scanner(System.in);\nwhile (a.hasNext()) a.next();",
  "static void f() { }\nstatic Scanner in = new Scanner(System.in);\nvoid g() { f(); f(); in.hasNext(); }",
  "String s = f();\nif (s == null || s.length() == 0 || s.charAt(0) == 'a') { }",
  "do {\n n--;\n} while (n > 0);\n{ }",
  "while (f(n));\nshow(n);",
  "s =\n  s.trim();",
])("sound Java has no trap: %j", async (text) => {
  expect(await toldOf(JAVA_DIAGNOSTICS, text)).toEqual([]);
});

test("nextLine after nextInt is a trap only if the number ends its line", async () => {
  expect(await toldOf(JAVA_DIAGNOSTICS, `${NUMBER}\n${NAME}`)).toEqual(["leftover-line"]);
  expect(await toldOf(JAVA_DIAGNOSTICS, `${NUMBER}\n${NAME}`, "20 Ana\n30 Rui\n")).toEqual([]);
});

test("a second Scanner is told though the program asks it before reading", async () => {
  const text = "Scanner a = new Scanner(System.in);\na.next();\nScanner b = new Scanner(System.in);\nb.hasNext();";
  expect(await toldOf(JAVA_DIAGNOSTICS, text)).toEqual(["two-scanners"]);
});
