// Source rules through the commands. `syntax/check.test.ts` has what breaks a rule.
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { openProblem } from "../problem/open.ts";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const RULES = [{ forbid: "call", names: ["sorted"], penalty: 40, hint: { en: "Compare them.", pt: "Compare-os." } }];
const KEEPS = "print(min(input().split()))\n";
const BREAKS = "words = input().split()\nprint(sorted(words)[0])\n";
const UNDECIDED = `class A:\n  def sorted(self): pass\ndef f(v): v.sorted()\n${KEEPS}`;
const PENALTY = "40% off for breaking the source rules";

function lab(files = {}, settings = {}) {
  return workspace({
    "c/problem.json": JSON.stringify({ sourceRules: RULES, ...settings }),
    "c/1.in": "b a\n",
    "c/1.out": "a\n",
    "c/2.in": "c d\n",
    "c/2.out": "c\n",
    "breaks.py": BREAKS,
    ...files,
  });
}

describe.skipIf(lacks("Python"))("with Python", () => {
  test("test shows the rule and its line, takes the penalty, and fails", async () => {
    const w = lab();
    const { stdout, exitCode } = await w.judge(["test", "./c", "breaks.py", "--junit", "report.xml"]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain("does not allow the use of sorted. Breaking this rule takes 40% off the score. Compare");
    expect(stdout).toContain("> 2 │ print(sorted(words)[0])");
    expect(stdout).toContain(`score 60, ${PENALTY}`);
    expect(w.read("report.xml")).toMatch(/tests="3" failures="1"[\s\S]*<failure type="source-rule"/);
  });

  test("penalties add up, and no broken rule is crowded out or crowds out a cause", async () => {
    const sourceRules = ["for", "while", "recursion", "import"].map((kind) => ({ require: kind, penalty: 10 }));
    const w = lab({ "p.py": 'print("a" if input() == "b a" else 1 // 0)\n' }, { sourceRules });
    const { score, rulePenalty, findings } = await w.test(["./c", "p.py"]);
    expect({ score, rulePenalty }).toEqual({ score: 30, rulePenalty: 40 });
    expect(findings.map(({ code }) => code)).toEqual([...Array(4).fill("source-rule"), "division-by-zero"]);
  });

  test("grade checks the files that the build took, sends a doubt to review, and keeps a stored penalty", async () => {
    const w = lab({
      "class/ana/main.py": KEEPS,
      "class/ana/draft.py": BREAKS,
      "class/bia/main.py": "import helper\n",
      "class/bia/helper.py": BREAKS,
      "class/caio.py": UNDECIDED,
    });
    for (const _ of ["judged", "stored"]) {
      const { by } = await grade(w);
      expect(by.ana).toMatchObject({ score: 100, findings: [] });
      expect(by.bia).toMatchObject({ score: 60, findings: [{ code: "source-rule", file: "helper.py", line: 2 }] });
      expect(by.caio).toMatchObject({ status: "needs-review", score: null, reason: expect.stringContaining("line 3") });
      w.write({ "class/dora.py": KEEPS });
    }
    for (const page of ["feedback/bia.html", "review/bia.html", "index.html"]) {
      expect(w.read(`out/${page}`)).toContain(PENALTY);
      expect(w.read(`out/${page}`)).toContain("does not allow the use of sorted");
    }
  });

  test("in a function exercise, the function that the cases call meets a requirement", async () => {
    const w = workspace({
      "c/problem.json": JSON.stringify({ calls: "value", sourceRules: [{ require: "recursion" }, { forbid: "loop" }] }),
      "c/1.in": "total(3)\n",
      "c/1.out": "6\n",
      "good.py": "def total(n): return n and n + total(n - 1)\n",
      "bad.py": "def total(n): return n * (n + 1) // 2\ndef spare(): spare()\n",
    });
    expect(await w.test(["./c", "good.py"])).toMatchObject({ score: 100, findings: [] });
    const finding = { line: 2, text: expect.stringContaining("only in code that never runs") };
    expect(await w.test(["./c", "bad.py"])).toMatchObject({ verdict: "AC", score: 0, findings: [finding] });
  });

  test("verify reports a reference that breaks a rule, and stress a program that does", async () => {
    const files = { "c/ref.py": BREAKS, "c/gen.py": 'print("b a")\n' };
    const w = lab(files, { solution: "ref.py", generator: "gen.py" });
    const verified = await w.judge(["verify", "./c"]);
    expect(verified).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/ref\.py:2.*does not allow/) });
    const stressed = await w.judge(["stress", "./c", "breaks.py", "--runs", "2", "--locale", "pt"]);
    expect(stressed).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/não permite .* Compare-os\./) });
  });

  test.skipIf(lacks("sandbox"))("the autograder takes the penalty, and its tests add up to the score", async () => {
    const w = lab({ "auto/submission/main.py": BREAKS });
    await w.judge(["export", "./c", "--format", "gradescope", "--out", "auto/source"]);
    await execa(process.execPath, [w.path("auto/source/harness/autograder.mjs"), w.path("auto")]);
    const { score, output, tests } = JSON.parse(w.read("auto/results/results.json"));
    expect(score).toBe(60);
    expect(output).toContain("main.py:2");
    expect(tests).toMatchObject([{ score: 100 }, { name: PENALTY, score: -40, status: "failed" }]);
  });
});

test.skipIf(lacks("C"))("a default of an assignment binds each exercise", async () => {
  const main = '#include <stdio.h>\nint main() { printf("%d", f(2)); }\n';
  const w = workspace({
    "lab/assignment.json": JSON.stringify({ sourceRules: [{ forbid: "loop" }, { require: "recursion" }] }),
    "lab/ex1/1.in": "",
    "lab/ex1/1.out": "2\n",
    "good/ex1.c": `int f(int n) { return n ? 1 + f(n - 1) : 0; }\n${main}`,
    "bad/ex1.c": `int f(int n) { return n; }\n${main}`,
  });
  expect(await w.test(["./lab", "good"])).toMatchObject({ score: 100, exitCode: 0 });
  expect(await w.test(["./lab", "bad"])).toMatchObject({ verdict: "AC", score: 0, exitCode: 1 });
});

test.skipIf(lacks("C"))("the teacher's driver breaks no rule, and the function that it calls meets one", async () => {
  const sourceRules = [{ forbid: "loop" }, { require: "recursion" }];
  const w = workspace({
    "c/problem.json": JSON.stringify({ include: ["driver.c"], sourceRules }),
    "c/driver.c": '#include <stdio.h>\nint f(int);\nint main() { for (int i = 0; i < 2; i++) printf("%d", f(i)); }',
    "c/1.in": "",
    "c/1.out": "01\n",
    "f.c": "int f(int n) { return n ? 1 + f(n - 1) : 0; }\n",
  });
  expect(await w.test(["./c", "f.c"])).toMatchObject({ score: 100, findings: [] });
});

test("another language, and a Kattis package, are refused by name", async () => {
  const w = lab({ "p.shell": "echo a" }, { languages: { shell: { extensions: [".shell"], run: "sh {entry}" } } });
  const message = expect.stringContaining('"sourceRules" cannot be checked for shell');
  expect(await w.test(["./c", "p.shell"])).toMatchObject({ score: null, exitCode: 2, message });
  await expect(openProblem(lab({}, { allowedLanguages: ["c", "go"] }).path("c"), {})).rejects.toMatchObject({
    reason: { code: "rules-unsupported", language: "go" },
  });
  const exported = await w.judge(["export", "./c", "--format", "kattis", "--out", "out"]);
  expect(exported).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('cannot carry "sourceRules"') });
});

test.each([
  [{ forbid: "loops" }, /sourceRules\.0\.forbid is "loops", expected .*"loop"/],
  [{ forbid: "call" }, /sourceRules\.0 needs "names"/],
  [{ names: ["sort"] }, /needs either "forbid" or "require"/],
  [{ forbid: "for", require: "while" }, /needs either "forbid" or "require"/],
  [{ forbid: "goto", names: ["end"] }, /"names" only with call, import/],
  [{ forbid: "call", names: ["sort()"] }, /names\.0 is "sort\(\)", expected one name with no brackets/],
  [{ forbid: "call", names: [] }, /at least one name/],
  [{ forbid: "goto", penalty: 150 }, /penalty is 150, expected <=100/],
  [{ forbid: "call", name: "sort" }, /unknown key "sourceRules\.0\.name"; the keys are forbid, require, names/],
])("the rule %j is refused", async (rule, error) => {
  await expect(openProblem(lab({}, { sourceRules: [rule] }).path("c"), {})).rejects.toThrow(error);
});
