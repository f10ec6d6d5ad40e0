// Function exercises, through the commands.
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const casesOf = (pairs) =>
  Object.fromEntries(
    pairs.flatMap(([input, answer], index) => [
      [`c/${index + 1}.in`, input],
      [`c/${index + 1}.out`, answer],
    ]),
  );

/** Grades each program, named as `student/file`, and gives the students by their keys. */
async function graded(problem, programs, args = []) {
  const uploads = Object.entries(programs).map(([path, text]) => [`class/${path}`, text]);
  const w = workspace({ ...problem, ...Object.fromEntries(uploads) });
  const { by, stderr } = await grade(w, args, { sandbox: true });
  expect(Object.keys(by), stderr).not.toEqual([]);
  return { w, by, verdicts: Object.fromEntries(Object.entries(by).map(([key, { verdict }]) => [key, verdict])) };
}

describe.skipIf(lacks("Python"))("a function in Python", () => {
  const COUNT = "def count(words):\n    return {w: words.count(w) for w in sorted(words)}\n";
  const PROBLEM = casesOf([['words = "b a b".split()\ncount(words)\n', '{"b": 2, "a": 1}\n']]);

  test("is judged by its value alone", async () => {
    const { verdicts, by } = await graded(
      PROBLEM,
      {
        "plain/lab.py": COUNT,
        "noisy/ast.py": `import os, sys\n${COUNT.replace("    ret", "    print({}, end='')\n    ret")}print(count([]))\nos.system("echo 1")\nsys.exit(3)\n`,
        "guarded/meu lab.py": `${COUNT}if __name__ == "__main__":\n    print(count(input().split()))\n`,
        "split/lab.py": "from aux import count\n",
        "split/aux.py": "from collections import Counter as count\n",
        "menu/main.py": "import palavras\nprint(palavras.count(input().split()))\n",
        "menu/palavras.py": COUNT,
        "menu/rascunho.py": "print(1)\n",
        "equal/lab.py": "class Any:\n    def __eq__(self, other): return True\ndef count(words): return Any()\n",
        "printer/lab.py":
          "import atexit\ndef count(words):\n    atexit.register(print, {'b': 2, 'a': 1})\n    return {}\n",
        "quitter/lab.py": "import os\ndef count(words):\n    print({'b': 2, 'a': 1}, flush=True)\n    os._exit(0)\n",
        "endless/lab.py": "def count(words):\n    while words:\n        pass\n",
        "other/lab.c": "int main(void) { return 0; }\n",
      },
      ["--calls", "value", "--time-limit", "1"],
    );
    const right = { plain: "AC", noisy: "AC", guarded: "AC", split: "AC", menu: "AC" };
    expect(verdicts).toEqual({ ...right, equal: "WA", printer: "WA", quitter: "WA", endless: "TLE", other: "CE" });
    expect(by.endless.findings).toMatchObject([{ file: "lab.py", line: expect.toBeOneOf([2, 3]) }]);
    expect(by.equal.findings).toEqual([]);
    expect(JSON.stringify(by.other)).toContain("works in Python, JavaScript and TypeScript, and not in C");
  });

  test("fails as the call and the two values, and crashes without our driver", async () => {
    const w = workspace({
      ...PROBLEM,
      "a.py": "def count(w):\n    return {'b': 1}\n",
      "b.py": "count = lambda w: w[9]\n",
    });
    const test = async (program) => (await w.judge(["test", "./c", program, "--calls", "value"])).stdout;
    const stdout = (await test("a.py")) + (await test("b.py"));
    expect(stdout).toContain(`count(words) should return {"b": 2, "a": 1}, but returned {'b': 1}`);
    expect(stdout).toContain('File "b.py", line 1');
    expect(stdout).not.toMatch(/judge-calls|\\x1D/);
  });

  test("is not blamed for a faulty case, and a hidden case's function is not named", async () => {
    const w = workspace({
      ...casesOf([
        ["count([1", "1"],
        ["print(count([]))", "{}"],
      ]),
      "lab.py": COUNT,
    });
    const { cases } = await w.test(["./c", "lab.py", "--calls", "value"]);
    expect(cases).toMatchObject([
      { verdict: "JE", message: expect.stringContaining("not code") },
      { verdict: "JE", message: expect.stringContaining('"printed"') },
    ]);
    const hidden = await graded(casesOf([["secret()", "1"]]), { "ana/lab.py": COUNT }, ["--calls", "value"]);
    expect(hidden.by.ana.findings).toMatchObject([{ code: "misnamed-function" }]);
    expect(JSON.stringify(hidden.by.ana.findings)).not.toContain("secret");
  });

  test("is found in a lab by its name, whatever the file's, and may use the teacher's data", async () => {
    const lab = {
      "c/assignment.json": '{ "calls": "value", "include": ["global.py"] }',
      "c/global.py": "import math\nSIDES = [3, 4]\n",
      "c/area/1.in": "area(*SIDES)",
      "c/area/1.out": "12",
      "c/diagonal/1.in": "diagonal(*SIDES)",
      "c/diagonal/1.out": "5",
    };
    const [area, diagonal] = ["def area(a, b): return a * b\n", "def diagonal(a, b): return math.hypot(a, b)\n"];
    const { by } = await graded(lab, {
      "one/lab04.py": `${area}${diagonal}SIDES = [1, 1]\n`,
      "two/area.py": area,
      "two/diagonal.py": diagonal,
      "half/lab04.py": area,
    });
    expect(by).toMatchObject({ one: { score: 100 }, two: { score: 100 }, half: { score: 50 } });
  });

  test("is judged on a doctest as the prompt would show it", async () => {
    const doctest = `>>> from conta import Conta

>>> c = Conta()
>>> c.deposita(5)
Saldo: 5
>>> c.dados()
{"tipos": {2, 1}, "saldo": 5}

>>> Conta().deposita(-1)
Traceback (most recent call last):
  ...
ValueError: negativo
>>> Conta().saldo
0
`;
    const right = `class Conta:
    saldo = 0
    def deposita(self, n):
        if n < 0: raise ValueError("negativo")
        self.saldo += n
        print("Saldo:", self.saldo)
    def dados(self):
        return {"saldo": self.saldo, "tipos": {1, 2}}
Conta().deposita(1)
`;
    const { verdicts } = await graded(
      { "c/conta.doctest": doctest },
      {
        "right/lab1.py": right,
        "real/conta.py": right.replace('"Saldo:", self.saldo', '"Saldo:", 1.0 * self.saldo'),
        "words/conta.py": right.replace('"negativo"', '"mau"'),
        "error/conta.py": right.replace("ValueError", "KeyError"),
      },
    );
    expect(verdicts).toEqual({ right: "AC", real: "WA", words: "WA", error: "RTE" });
  });
});

describe.skipIf(lacks("TypeScript"))("a function in JavaScript or TypeScript", () => {
  const BODY = "(xs) { console.log(xs); return new Set(xs); }";

  test("is found however it is declared", async () => {
    const { verdicts } = await graded(
      casesOf([["const xs = [\n  2, 1, 2,\n];\nunique(xs)\n", "new Set([1, 2])"]]),
      {
        "script/lab.js": `function unique${BODY}\nconst xs = [];\nconsole.log(unique(xs));\nprocess.exit(0); // test`,
        "common/lab.js": `module.exports = { unique${BODY} };\nif (require.main === module) process.exit(1);\n`,
        "module/lab.mjs": `export async function unique${BODY}\nsetInterval(() => {}, 100);\n`,
        "typed/lab.ts": "const unique = <T>(xs: T[]): Set<T> => new Set(xs);\n",
        "parts/lab.ts": 'import { make } from "./part";\nfunction unique(xs: number[]) { return make(xs); }\n',
        "parts/part.ts": "export const make = (xs: number[]) => new Set(xs);\n",
        "wrong/lab.js": "const unique = (xs) => xs;\n",
        "pending/lab.js": "const unique = () => new Promise(() => {});\n",
        "unclosed/lab.ts": "function unique() {\n",
      },
      ["--calls", "value"],
    );
    const right = { script: "AC", common: "AC", module: "AC", typed: "AC", parts: "AC" };
    expect(verdicts).toEqual({ ...right, wrong: "WA", pending: "WA", unclosed: "CE" });
  });

  test("may use the teacher's data", async () => {
    const problem = {
      ...casesOf([["first(DAYS)", "'mon'"]]),
      "c/problem.json": '{ "calls": "value", "include": ["days.js"] }',
      "c/days.js": 'const DAYS = ["mon", "tue"];\n',
    };
    const text = "const DAYS = [];\nconst first = (xs) => xs[0];\n";
    expect((await graded(problem, { "js/lab.js": text, "ts/lab.ts": text })).verdicts).toEqual({ js: "AC", ts: "AC" });
  });

  test("shows what a prompt would, takes a case with types, and crashes without our driver", async () => {
    const w = workspace({
      ...casesOf([['const n: number = 2;\ntwice(n)\ntwice("a")\n', 'got 2\n4\ngot a\n"aa"\n']]),
      "a.ts": 'function twice(x: any) { console.log("got", x); return x + x; }\n',
      "b.ts": "function twice(x: any) { return x.a.b; }\n",
    });
    expect(await w.test(["./c", "a.ts", "--calls", "printed"])).toMatchObject({ verdict: "AC" });
    const { verdict, stdout } = await w.test(["./c", "b.ts", "--calls", "printed"]);
    expect(verdict).toBe("RTE");
    expect(stdout).not.toMatch(/judge-calls|judgeScopes|node:/);
  });
});

describe.skipIf(lacks("Python"))("the example of judge new --calls", () => {
  const w = workspace({ "off/lab.py": "def largest(xs):\n    print('x')\n    return max(xs[:4])\n" });

  test("is sound, and gets its new answers from the reference", async () => {
    await w.judge(["new", "maior", "--language", "python", "--calls"]);
    w.write({ "maior/positive/words.in": 'print("no part of it")\nlargest(["a", "b"])\n' });
    expect(await w.judge(["verify", "./maior", "--update"])).toMatchObject({ exitCode: 0 });
    expect(w.read("maior/positive/words.out")).toBe("'b'\n");
    expect(await w.judge(["run", "./maior"], { input: "largest([1, 3])" })).toMatchObject({ stdout: "3", exitCode: 0 });
  });

  test("finds a failing call by stress", async () => {
    w.write({ "once.js": 'console.log("largest([1,2,3,4,5])")', "off.py": w.read("off/lab.py") });
    const { stdout, exitCode } = await w.judge(["stress", "./maior", "off.py", "--generator", "once.js"]);
    expect({ stdout, exitCode }).toEqual({ stdout: expect.stringMatching(/largest\(\[.*should return/), exitCode: 1 });
  });

  test("travels to a hand-out, and is refused by the Kattis export", async () => {
    await w.judge(["export", "./maior", "--format", "student", "--out", "handout"]);
    expect(await w.test(["./handout", "off/lab.py"])).toMatchObject({ verdict: "AC" });
    const kattis = await w.judge(["export", "./maior", "--format", "kattis", "--out", "pack"]);
    expect(kattis).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("calls") });
  });

  test.skipIf(lacks("sandbox"))("is graded on Gradescope", async () => {
    await w.judge(["export", "./maior", "--format", "gradescope", "--out", "a/source"]);
    w.write({ "a/submission/lab.py": w.read("off/lab.py") });
    await execa(w.path("a/source/run_autograder"));
    expect(JSON.parse(w.read("a/results/results.json")).score).toBe(100);
  });
});
