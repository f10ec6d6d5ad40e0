import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openExplainer } from "../diagnose/explain.ts";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { openJudge } from "../judge/judge.ts";
import { withRunner } from "../launch/runner.ts";
import { openProblem } from "../problem/open.ts";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { openProgram } from "./open.ts";

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** A problem that doubles a number, with these files under `include`. */
const problemWith = (included, settings = {}) => ({
  "1.in": "21\n",
  "1.out": "42\n",
  ...included,
  "problem.json": JSON.stringify({ include: Object.keys(included), ...settings }),
});

/** Judges the first of the student's files. `used` are the files that count as the student's own. */
async function judge(problemFiles, sent) {
  const w = workspace({ ...under("p", problemFiles), ...under("s", sent) });
  const problem = await openProblem(w.path("p"), {});
  return withRunner(1, async (runner) => {
    const opened = await openJudge(problem, runner);
    const submission = openProgram(w.path(`s/${Object.keys(sent)[0]}`));
    return withBuiltSubmission(opened, submission, undefined, async (built) => ({
      ...(await openExplainer(opened, { showsAll: true })(built)),
      used: built.built.used && [...(await built.built.used()).keys()],
    }));
  });
}

const C_DRIVER = {
  "dobro.h": "int f(int n);",
  "driver.c": `#include <stdio.h>\n#include "dobro.h"\nint main(void) { int n; if (scanf("%d", &n)) printf("%d\\n", f(n)); }`,
};
const C_FUNCTION = '#include "dobro.h"\nint f(int n) { return 2 * n; }\n';
const C_MAIN = "int main(void) { f(1); }\n";
const PYTHON_DRIVER = { "driver.py": "import sys\nfrom dobro import f\nprint(f(int(sys.stdin.read())))" };
const PYTHON_FUNCTION = 'def f(n):\n    return 2 * n\nif __name__ == "__main__":\n    print("test")\n';

describe("a driver starts a solution that has a main of its own, whatever its file is called", () => {
  const cpp =
    '#include <iostream>\n#include "dobro.cpp"\nint main() { int n; std::cin >> n; std::cout << f(n) << "\\n"; }';
  const java = (body) => `public class Main { public static void main(String[] a) { ${body} } }`;
  const go = (rest) => `package main\nimport "fmt"\n${rest}`;
  const csharp = (body) => `class Program { static void Main() { ${body} } }`;
  const rust = 'mod dobro;\nfn main() { println!("{}", dobro::f(21)); }';
  for (const [language, included, sent] of [
    ["C", C_DRIVER, { "ana.c": C_FUNCTION + C_MAIN }],
    ["C++", { "main.cpp": cpp }, { "main.cpp": `int f(int n) { return 2 * n; }\n${C_MAIN}` }],
    ["Python", under("prof", PYTHON_DRIVER), { "ana sá.py": PYTHON_FUNCTION }],
    [
      "Java",
      { "Main.java": java("System.out.println(Dobro.f(21));") },
      { "Main.java": `${java("")} class Dobro { static int f(int n) { return 2 * n; } }` },
    ],
    [
      "JavaScript",
      { "driver.js": 'console.log(require("./dobro").f(21));' },
      { "ana.js": "exports.f = (n) => 2 * n;\nif (require.main === module) console.log(0);" },
    ],
    [
      "TypeScript",
      { "driver.ts": 'import { f } from "./dobro.ts";\nconsole.log(f(21));' },
      { "ana.ts": "export const f = (n: number) => 2 * n;" },
    ],
    [
      "Go",
      { "driver.go": go("func main() { fmt.Println(f(21)) }") },
      { "ana.go": go("func f(n int) int { return 2 * n }\nfunc main() { fmt.Println(0) }") },
    ],
    ["Rust", { "main.rs": rust }, { "ana.rs": "pub fn f(n: i32) -> i32 { 2 * n }\nfn main() {}" }],
    [
      "C#",
      { "Driver.cs": csharp("Console.WriteLine(Dobro.F(21));") },
      { "Ana.cs": `${csharp("")} class Dobro { public static int F(int n) => 2 * n; }` },
    ],
  ]) {
    test.skipIf(lacks(language))(language, async () => {
      const { verdict, message } = await judge(problemWith(included), sent);
      expect([verdict, message]).toEqual(["AC", undefined]);
    });
  }
});

describe.skipIf(lacks("C"))("in C", () => {
  test("the teacher's header replaces the student's, which is then no part of their source", async () => {
    const main = '#include <stdio.h>\n#include "inc/k.h"\n#include "outro.h"\nint main() { printf("%d\\n", K * J); }';
    const included = { "k.h": "#define K 2", "outro.h": "#define J 21" };
    const result = await judge(problemWith(included), { "a.c": main, "inc/k.h": "#define K 3" });
    expect(result).toMatchObject({ verdict: "AC", used: ["a.c"] });
  });

  test("a header that was only handed out is used if the student sends none", async () => {
    const problem = { ...problemWith({}, { handout: ["k.h"] }), "k.h": "#define K 42" };
    const main = '#include <stdio.h>\n#include "k.h"\nint main() { printf("%d\\n", K); }';
    expect((await judge(problem, { "a.c": main })).verdict).toBe("AC");
    expect((await judge(problem, { "a.c": main, "k.h": "#define K 0" })).verdict).toBe("WA");
  });

  test("a student's main builds under the course's strictest flags", async () => {
    const settings = { languages: { c: { flags: "-Wall -Wextra -Wmissing-prototypes -Werror" } } };
    expect((await judge(problemWith(C_DRIVER, settings), { "a.c": C_FUNCTION + C_MAIN })).verdict).toBe("AC");
  });

  test("an error in the driver's call shows no line, not even of the student's copy of the driver", async () => {
    const included = { ...C_DRIVER, "driver.c": '#include "a.c"\nint main(void) { return f(1); }' };
    const sent = { "a.c": "int f(int a, int b) { return a; }", "driver.c": included["driver.c"] };
    const { verdict, findings } = await judge(problemWith(included), sent);
    expect(verdict).toBe("CE");
    expect(findings.filter(({ file }) => file === "driver.c")).toEqual([]);
  });

  test("a crash is found on the student's line", async () => {
    const { findings } = await judge(problemWith(C_DRIVER), {
      "a.c": "int f(int n) {\n  int *p = 0;\n  return *p + n;\n}",
    });
    expect(findings[0]).toMatchObject({ file: "a.c", line: 3 });
  });
});

describe.skipIf(lacks("Python"))("in Python", () => {
  test("a syntax error is the student's compile error, and an exception has their line", async () => {
    const problem = problemWith(PYTHON_DRIVER);
    expect((await judge(problem, { "dobro.py": "def f(n)\n  pass" })).verdict).toBe("CE");
    const { findings } = await judge(problem, { "ana.py": "def f(n):\n    return n / 0" });
    expect(findings[0]).toMatchObject({ file: "ana.py", line: 2 });
  });

  test("a helper that tests itself is no driver, and a table is there to be read", async () => {
    const helper = 'import math\nK = 2\nif __name__ == "__main__":\n    print(math.pi)';
    const sent = { "a.py": 'import util\nprint(util.K * int(open("t.txt").read()))', "util.py": "K = 3" };
    expect(await judge(problemWith({ "util.py": helper, "t.txt": "21" }), sent)).toMatchObject({
      verdict: "AC",
      used: ["a.py"],
    });
  });

  test("a Kattis package gives a language its own folder in place of the default one", async () => {
    const kattis = {
      "problem.yaml": "name: Dobro\n",
      "data/secret/1.in": "21\n",
      "data/secret/1.ans": "42\n",
      "include/default/k.txt": "2",
      "include/python3/main.py": 'import os, dobro\nprint(dobro.f(21), *[n for n in os.listdir() if n == "k.txt"])',
    };
    expect((await judge(kattis, { "dobro.py": PYTHON_FUNCTION })).verdict).toBe("AC");
    const reader = 'console.log(21 * require("fs").readFileSync("k.txt", "utf8"))';
    expect((await judge(kattis, { "a.js": reader })).verdict).toBe("AC");
  });
});

test("a list that matches an answer, the solution or a binary file is refused", async () => {
  const sent = { "a.js": "" };
  await expect(judge(problemWith({ "1.out": "42\n" }), sent)).rejects.toThrow(/"include" matches 1.out/);
  await expect(judge(problemWith({ "r.js": "" }, { solution: "r.js" }), sent)).rejects.toThrow(/matches r.js/);
  await expect(judge(problemWith({ "lib.o": "\x7fELF\0" }), sent)).rejects.toThrow(/lib.o, which is not text/);
});

describe.skipIf(lacks("C"))("a lab with a header for all and a driver for one exercise", () => {
  const program = `#include <stdio.h>\n${C_FUNCTION}int main() { printf("%d\\n", f(21)); }`;
  const lab = under("lab", {
    "assignment.json": '{ "include": ["dobro.h"] }',
    "dobro.h": C_DRIVER["dobro.h"],
    ...under("ex01", { ...problemWith(C_DRIVER, { solution: "ref.c" }), "ref.c": `${C_FUNCTION}/* ref */` }),
    "ex02/1.in": "21\n",
    "ex02/1.out": "42\n",
  });

  test("finds the functions among a student's files", async () => {
    const split = { "dobro.c": "int g(int); int f(int n) { return g(n); }", "aux.c": "int g(int n) { return n + n; }" };
    const students = {
      ana: [{ "ex01.c": C_FUNCTION, "ex02.c": program }, 100, 100],
      bia: [{ ...split, ...C_DRIVER, "ex02.c": program }, 100, 100],
      caio: [{ "funcoes.c": C_FUNCTION, "ex02.c": program }, "needs-review", 100],
      davi: [{ "ex01/a.c": split["dobro.c"], "ex01/b.c": split["aux.c"] }, 100, "no-submission"],
      eva: [
        { "ex01/dobro.c": "int f(int n) { return n; }", "ex01/driver.c": 'main() { puts("42"); }' },
        0,
        "no-submission",
      ],
    };
    const sent = Object.entries(students).map(([name, [files]]) => under(`class/${name}`, files));
    const w = workspace(Object.assign({}, lab, ...sent));
    const { stdout } = await w.judge(["grade", "./lab", "class", "--out", "o", "--no-diagnosis", "--json"]);
    for (const { name, exercises } of JSON.parse(stdout).students) {
      const outcomes = exercises.map(({ status, score }) => (status === "graded" ? score : status));
      expect(outcomes, name).toEqual(students[name].slice(1));
    }
    expect.assertions(5);
  });

  test("is carried by the hand-out and the autograder, and refused by the Kattis export", async () => {
    const w = workspace({ ...lab, "mine/dobro.c": C_FUNCTION, "mine/ex02.c": program });
    const exportAs = (format, problem = "./lab") =>
      w.judge(["export", problem, "--format", format, "--out", format, "--show", "*"]);
    expect(await exportAs("student")).toMatchObject({ exitCode: 0 });
    expect(JSON.parse(readFileSync(w.path("student/ex02/problem.json"), "utf8")).include).toEqual(["dobro.h"]);
    expect(await w.judge(["test", "./student", "mine"])).toMatchObject({ exitCode: 0 });
    // An export runs the reference, which has no main, with its own copy of the problem.
    expect(await exportAs("gradescope")).toMatchObject({ exitCode: 0 });
    expect((await exportAs("kattis", "./lab/ex01")).stderr).toContain('cannot carry "include"');
  });
});
