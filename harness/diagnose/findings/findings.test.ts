import { expect, test } from "vitest";
import { withOnlyTools, workspace } from "../../testing/cli.ts";
import { grade } from "../../testing/grade.ts";
import { lacks } from "../../testing/machine.ts";

const CASES = { "c/1.in": "3\n", "c/1.out": "6\n", "c/2.in": "4\n", "c/2.out": "8\n" };
const ONE_CASE = { "c/1.in": "3\n", "c/1.out": "6\n" };
const QUICK = ["--time-limit", "0.5", "--output-limit", "0.1"];

/** The body of a program, after three lines that read `n`. */
const inC = (body) => `#include <stdio.h>\nint main(void) {\n  int n; scanf("%d", &n);\n${body}\n  return 0;\n}\n`;
const inJava = (body) => `public class Main {\n  public static void main(String[] args) {\n${body}\n  }\n}\n`;
const inGo = (body) => `package main\nfunc main() {\n${body}\n}\n`;

// The "endless" loops far outlast their limits, but do end should a limit fail.

/** Each program has its fault on the line that ends in this comment. The tests of advice hold the other findings. */
const HERE = /(\/\/|#) here$/;

const PROGRAMS = [
  ["C", "index.c", "out-of-range", inC('int a[3] = {0};\nprintf("%d\\n", a[n] & 1); // here')],
  [
    "C++",
    "at.cpp",
    "out-of-range",
    "#include <vector>\nint main() {\n  std::vector<int> v(2);\n  return v[2] | 1; // here\n}",
  ],
  ["Python", "split.py", "out-of-range", "def second(words):\n    return words[1] # here\nsecond(input().split())"],
  ["Python", "read.py", "endless-after-input", "import sys\nfor _ in range(10**8): sys.stdin.readline() # here\n"],
  ["Python", "ask.py", "extra-text", "n = 0\nn = int(input('Number: ')) # here\nprint(2 * n)"],
  ["Java", "lab.java", "division-by-zero", inJava("System.out.println(1 / args.length); // here")],
  [
    "Java",
    "loop.java",
    "endless-before-input",
    inJava("for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end; ) { } // here"),
  ],
  ["Java", "end.java", "missing-symbol", inJava("int n = 1 // here")],
  ["C#", "my lab.cs", "out-of-range", "var a = new int[1];\nConsole.WriteLine(a[args.Length + 1]); // here\nreturn;"],
  ["C#", "name.cs", "unknown-name", "var a = 1;\nConsole.WriteLine(b); // here"],
  [
    "JavaScript",
    "ask.js",
    "extra-text",
    'const n = require("fs").readFileSync(0);\nconsole.log("Double: " + 2 * n); // here',
  ],
  ["JavaScript", "twice.js", "declared-twice", "let a;\nlet a; // here"],
  ["TypeScript", "null.ts", "no-object", "type A = {\n  b: string;\n};\nconst rows: A[] = [];\nrows[0].b; // here"],
  [
    "TypeScript",
    "loop.ts",
    "endless-before-input",
    "type A = {\n  b: string;\n};\nfor (let i = 0; i < 1e10; i++) Math.random(); // here",
  ],
  ["TypeScript", "twice.ts", "declared-twice", "let a;\nlet a; // here"],
  ["Go", "my_lab.go", "out-of-range", inGo("a := []int{}\nprintln(a[0]) // here")],
  ["Go", "unused.go", "unused", inGo("a := 1 // here")],
  ["Rust", "lab.rs", "out-of-range", 'fn main() {\n  let a: Vec<i32> = vec![];\n  println!("{}", a[0]); // here\n}'],
];

for (const [language, file, code, source] of PROGRAMS) {
  test.skipIf(lacks(language, "limits"))(`${file} gets the finding ${code}, with its line`, async () => {
    const w = workspace({ ...(code === "extra-text" ? CASES : ONE_CASE), [file]: source });
    const limits = code.startsWith("endless") ? QUICK : [];
    const { findings, hints } = await w.test(["./c", file, "--compare", "exact", ...limits]);
    const line = source.split("\n").findIndex((each) => HERE.test(each)) + 1;
    expect(findings[0]).toEqual({ code, file, line, text: hints[0] });
  });
}

test.skipIf(lacks("C"))("a wrong output with a status other than 0 is shown, with both faults named", async () => {
  const w = workspace({ ...ONE_CASE, "p.c": inC('printf("%d\\n", 700 + n);\nif (n) return n;') });
  const { stdout } = await w.judge(["test", "./c", "p.c"]);
  expect(stdout).toMatch(
    /exit status 3.*703.*The output is wrong, and the exit status must be 0 too. What main returns/s,
  );
});

const UNSET_ELEMENT = inC('int a[9], i;\nfor (i = 0; i < n; i++) a[i] = 1;\nprintf("%d!\\n", a[n]);');

test.skipIf(lacks("C"))("two fillings show an unset element that no warning sees, unless --no-diagnosis", async () => {
  const w = workspace({ ...ONE_CASE, "p.c": UNSET_ELEMENT });
  expect((await w.test(["./c", "p.c"])).findings[0].code).toBe("uninitialised");
  expect(await w.test(["./c", "p.c", "--no-diagnosis"])).toMatchObject({ verdict: "WA", findings: [] });
});

test.skipIf(lacks("C"))("a sound program with a wrong formula gets no finding", async () => {
  const w = workspace({ ...CASES, "p.c": inC('printf("%d\\n", n * n * n);') });
  expect(await w.test(["./c", "p.c"])).toMatchObject({ verdict: "WA", findings: [] });
});

test.skipIf(lacks("C"))("a warning that the course's flags forbid is explained, among its neighbours", async () => {
  const settings = JSON.stringify({ languages: { c: { flags: "-ansi -pedantic -Wall -Werror" } } });
  const w = workspace({ ...CASES, "c/problem.json": settings, "p.c": inC("  int late = n;\n  n = late;") });
  const { stdout } = await w.judge(["test", "./c", "p.c"]);
  expect(stdout).toContain("leave only its assignment here.\n    p.c:4\n      2 │ int main(void) {\n");
  expect(stdout).toContain("\n    > 4 │   int late = n;\n");
});

test.skipIf(lacks("C"))("a memory error in an accepted program is noted only when asked", async () => {
  const body = 'static char a[3];\nchar *volatile p = a;\nprintf("%d\\n", 2 * n + (p[n] == 99));';
  const w = workspace({ ...ONE_CASE, "p.c": inC(body) });
  expect((await w.test(["./c", "p.c"])).findings).toEqual([]);
  expect(await w.test(["./c", "p.c", "--check-memory"])).toMatchObject({
    verdict: "AC",
    exitCode: 0,
    findings: [{ code: "out-of-bounds", line: 6 }, { code: "forgiven" }],
  });
});

test.skipIf(lacks("C", "Python"))("advice is in the program's own language", async () => {
  const w = workspace({
    ...CASES,
    "p.c": inC('printf("Twice: %d\\n", 2 * n);'),
    "p.py": "print(2 * int(input()))\nexit(3)",
  });
  expect((await w.test(["./c", "p.c"])).hints).toEqual([expect.not.stringContaining("input()")]);
  expect((await w.test(["./c", "p.py"])).hints).toEqual([expect.stringMatching(/must be 0\. End normally.*sys\.exit/)]);
});

test.skipIf(lacks("C"))("a compiler with no sanitizers costs only their findings, and doctor says so", async () => {
  const gcc = `#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nPATH=${process.env.PATH} exec gcc "$@"\n`;
  const w = workspace({ ...ONE_CASE, "p.c": UNSET_ELEMENT, "bin/gcc": gcc });
  const env = { ...withOnlyTools(), PATH: w.path("bin") };
  expect((await w.test(["./c", "p.c"], { env })).findings[0].code).toBe("uninitialised");
  const { findings } = JSON.parse((await w.judge(["doctor", "--json"], { env })).stdout);
  expect(findings.slice(0, 2)).toMatchObject([{ name: "C -fsanitize", works: false }, { works: true }]);
});

const SECRET = "73519";
const forging = (place) =>
  inC(`fprintf(stderr, "${place}: runtime error: index %d out of bounds for type 'int [%d]'\\n", n, n, n);\nreturn 1;`);

test.skipIf(lacks("C", "sandbox"))("a forged report gives away nothing of a hidden case", async () => {
  const w = workspace({
    "c/secret.in": `${SECRET}\n`,
    "c/secret.out": "0\n",
    "class/value.c": forging("value.c:4:%d"),
    "class/line.c": forging("line.c:%d:1"),
    "class/file.c": forging("%d.c:4:1"),
    "class/name.c": inC('char name[20];\nsprintf(name, "%d", n);\nfopen(name, "r");'),
  });
  const { students, notes } = await grade(w, [], { sandbox: true });
  const findings = Object.fromEntries(students.map(({ key, findings }) => [key, findings]));
  expect(findings).toMatchObject({
    value: [{ code: "out-of-range", file: "value.c", line: 4 }],
    line: [{ code: "out-of-range", file: null, line: null }],
    file: [{ code: "out-of-range", file: null, line: null }],
    name: [{ code: "file-not-found", file: "name.c", line: 6 }],
  });
  expect(JSON.stringify(findings)).not.toContain(SECRET);
  for (const key of Object.keys(findings)) expect(w.read(`out/feedback/${key}.html`)).not.toContain(SECRET);
  expect(notes).toContainEqual(expect.stringContaining("students will see little"));

  // The same reports are quoted when the case is visible, so it is the case's being hidden that holds them back.
  const shown = await grade(w, ["--show", "*"], { sandbox: true });
  expect(shown.students.find(({ key }) => key === "value").hints[0]).toContain(`position ${SECRET}`);
  expect(await grade(w, ["--show", "*", "--no-diagnosis"], { sandbox: true })).toMatchObject({ judged: 4, moves: [] });
});

test.skipIf(lacks("C", "Python", "limits"))(
  "a crash gets its line under a checker, and in a conversation",
  async () => {
    const w = workspace({
      ...ONE_CASE,
      "p.c": inC('printf("%d\\n", 6 / (n - 3));'),
      "check.py": "",
      "talk.py": "import sys\nprint(3, flush=True)\nsys.stdin.read()",
    });
    for (const flags of [
      ["--checker", "check.py"],
      ["--interactor", "talk.py"],
    ]) {
      expect((await w.test(["./c", "p.c", ...flags])).findings).toMatchObject([{ code: "division-by-zero", line: 4 }]);
    }
  },
);

test("judge test names the file that would not open, and the setting, on any case", async () => {
  const w = workspace({ ...ONE_CASE, "p.js": 'require("fs").readFileSync("dados.txt");' });
  expect((await w.test(["./c", "p.js"])).hints).toEqual([expect.stringMatching(/"dados\.txt".*"files" setting/)]);
});

test("stress explains a compile error, though it has no case to run", async () => {
  const w = workspace({ "p.js": "let a;\nlet a;", "one.js": "console.log(1)" });
  const { stdout } = await w.judge(["stress", "p.js", "--generator", "one.js", "--solution", "one.js"]);
  expect(stdout).toMatch(/Hint: "a" is declared twice.*p\.js:2.*CE \(/s);
});

test("the same output on every case is told", async () => {
  const w = workspace({ ...CASES, "c/3.in": "5\n", "c/3.out": "10\n", "p.js": "console.log(6)" });
  expect((await w.test(["./c", "p.js"])).findings).toMatchObject([{ code: "same-output", line: null }]);
});
