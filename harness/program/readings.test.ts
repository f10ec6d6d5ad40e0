// The rule that nobody gets the lower of two readings of their files unseen, with real compilers.
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

const REVIEW = "needs-review";
const LAB = { "lab/assignment.json": "{}" };
for (const n of [7, 14]) Object.assign(LAB, { [`lab/ex01/${n}.in`]: `${n}\n`, [`lab/ex01/${n}.out`]: `${2 * n}\n` });
Object.assign(LAB, { "lab/ex02/1.in": "1\n", "lab/ex02/1.out": "3\n" });

/** Expressions in `n` that pass both cases of ex01, one of them, and none. */
const [RIGHT, HALF, WRONG] = ["2 * n", "14", "0"];
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

/** Each row has a student's files, and the score or the status that ex01 must get. */
async function expectGrades(rows, problems = ["./lab", "./lab/ex01"]) {
  const files = Object.entries(rows).flatMap(([name, [sent]]) =>
    Object.entries(sent).map(([path, content]) => [`class/${name}/${path}`, content]),
  );
  const w = workspace({ ...LAB, ...Object.fromEntries(files) });
  const expected = Object.fromEntries(Object.entries(rows).map(([name, [, outcome]]) => [name, outcome]));
  for (const [at, problem] of problems.entries()) {
    const { stdout } = await w.judge(["grade", problem, "class", "--out", `o${at}`, "--no-diagnosis", "--json"]);
    const outcomes = JSON.parse(stdout).students.map((student) => {
      const { status, score } = student.exercises?.[0] ?? student;
      return [student.name, status === "graded" ? score : status];
    });
    expect(Object.fromEntries(outcomes), problem).toEqual(expected);
  }
  return w;
}

test.skipIf(lacks("C"))("C: an old copy of a helper or a header never lowers a score unseen", async () => {
  const main = '#include <stdio.h>\n#include "lab.h"\nint main() { int n; scanf("%d", &n); printf("%d\\n", f(n)); }';
  const base = { "ex01.c": main, "lab.h": "int f(int);" };
  const f = (value) => `int f(int n) { return ${value}; }`;
  const usesG = { ...base, "ex01.c": main.replace("f(n)", "f(n) + g()"), "lab.h": "int f(int); int g(void);" };
  const w = await expectGrades({
    copy: [{ ...base, "funcoes.c": f(RIGHT), "funcoes - Cópia.c": f(WRONG), "backup/funcoes.c": f(HALF) }, 100],
    newer: [{ ...base, "funcoes.c": f(HALF), "funcoes (1).c": f(RIGHT) }, REVIEW],
    renamed: [{ ...base, "a.c": f(WRONG), "final.c": f(RIGHT) }, REVIEW],
    worse: [{ ...base, "funcoes.c": f(HALF), "funcoes_old.c": f(WRONG) }, 50],
    clash: [{ ...usesG, "a.c": f(WRONG), "final.c": `${f(RIGHT)} int g(void) { return 0; }` }, REVIEW],
    header: [{ ...base, "lab.h": `#define f(n) ${HALF}`, "lab (1).h": `#define f(n) ${RIGHT}` }, REVIEW],
    together: [
      {
        "ex01.c": main,
        "lab.h": "#define K 1\nint f(int);",
        "lab.c": f(WRONG),
        "lab (1).h": "#define K 2\nint f(int);",
        "lab (1).c": `#include "lab.h"\n${f("K * n")}`,
      },
      REVIEW,
    ],
    downloaded: [{ "ex01.c": main, "lab (1).h": "int f(int);", "lab (1).c": `#include "lab.h"\n${f(RIGHT)}` }, 100],
    text: [{ ...base, "funcoes.c": f(HALF), "funcoes_final.txt": f(RIGHT) }, REVIEW],
    zipped: [{ "ex01.c": main, "all.zip": zip({ "in.zip": zip({ ...base, "funcoes.c": f(RIGHT) }) }) }, 100],
  });
  expect(await w.test(["./lab/ex01", "class/copy"])).toMatchObject({ verdict: "AC" });
  const { exercises } = JSON.parse((await w.judge(["test", "./lab/ex01", "class/newer", "--json"])).stdout);
  expect(exercises[0].reason).toContain("funcoes.c and funcoes (1).c look like two versions");
});

test.skipIf(lacks("Java"))(
  "Java: of two copies of a class, the plainly named is used, and the other is tried",
  async () => {
    const main = `public class Ex01 { public static void main(String[] a) {
    System.out.println(Conta.f(new java.util.Scanner(System.in).nextInt())); } }`;
    const conta = (value) => `public class Conta { static int f(int n) { return ${value}; } }`;
    await expectGrades(
      {
        newer: [{ "Ex01.java": main, "Conta.java": conta(HALF), "Conta (1).java": conta(RIGHT) }, REVIEW],
        older: [{ "Ex01.java": main, "Conta.java": conta(RIGHT), "Conta (1).java": conta(HALF) }, 100],
      },
      ["./lab"],
    );
  },
);

const py = (value) => `n = int(input())\nprint(${value})`;
const util = (value) => `def f(n):\n    print(end="")\n    return ${value}\n`;
const USES_UTIL = "from util import f\nprint(f(int(input())))";

test.skipIf(lacks("Python"))("Python: a partial score is doubted as a zero is", async () => {
  await expectGrades({
    helper: [{ "ex01.py": USES_UTIL, "util.py": util(HALF), "novo/util.py": util(RIGHT) }, REVIEW],
    rewritten: [
      { "ex01.py": USES_UTIL, "util.py": `${util(HALF)}velho = 0`, "util_novo.py": `${util(RIGHT)}novo = 0` },
      REVIEW,
    ],
    downloaded: [{ "ex01.py": USES_UTIL, "util (1).py": util(RIGHT) }, 100],
    copied: [{ "ex01.py": USES_UTIL, "util - Cópia.py": util(HALF) }, REVIEW],
    packed: [{ "ex01.py": USES_UTIL, "util.zip": zip({ "util.py": util(RIGHT) }) }, 100],
    text: [{ "ex01.py": py(HALF), "final.txt": py(RIGHT) }, REVIEW],
    bare: [{ "ex01.py": py(HALF), final: py(RIGHT) }, REVIEW],
    editors: [{ "ex01.py": py(HALF), "ex01.py~": py(WRONG) }, 50],
    notes: [{ "ex01.py": py(HALF), "notas.txt": "A função main() lê n e usa print()." }, 50],
    archive: [{ "ex01.py": py(HALF), "final.rar": "Rar!" }, REVIEW],
    nested: [{ "ex01.py": py(HALF), "a.zip": zip({ "b.zip": zip({ "ex01.py": py(RIGHT) }) }) }, REVIEW],
    backup: [{ "ex01.py": py(HALF), "a.zip": zip({ "ex01.py": py(WRONG) }) }, 50],
  });
});

test.skipIf(lacks("Python"))("in a lab, work under a stale or an odd name is seen", async () => {
  const runnable = `${util(RIGHT)}if __name__ == "__main__":\n    print(f(int(input())))`;
  await expectGrades(
    {
      stale: [{ "old/ex01.py": py(HALF), "exercicio1.py": py(RIGHT) }, REVIEW],
      draft: [{ "ex01.py": py(HALF), "ex01-old.py": py(WRONG) }, 50],
      stray: [{ "ex01.py": py(HALF), "dobro.py": py(RIGHT) }, REVIEW],
      version: [{ "ex01.py": USES_UTIL, "util.py": util(HALF), "util_novo.py": util(RIGHT) }, REVIEW],
      text: [{ "primeiro.txt": py(RIGHT), "ex02.py": py(3) }, REVIEW],
      lodger: [{ "ex02.zip": zip({ "main.py": py(3), "dobro.py": py(RIGHT) }) }, REVIEW],
      project: [{ "ex02/main.py": USES_UTIL, "ex02/util.py": util(RIGHT) }, "no-submission"],
      module: [{ "util.py": runnable, "ex02.py": USES_UTIL }, REVIEW],
      helper: [{ "util.py": util(RIGHT), "ex02.py": USES_UTIL }, "no-submission"],
    },
    ["./lab"],
  );
});
