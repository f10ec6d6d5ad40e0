// Prompts, looser comparisons and VPL's cases, through the commands.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const ASKS = 'n = int(input("Digite um número: "))\nprint(2 * n)\n';
const casesOf = (...answers) =>
  Object.fromEntries(
    answers.flatMap((answer, at) => [
      [`c/${at + 1}.in`, `${at + 1}\n`],
      [`c/${at + 1}.out`, `${answer}\n`],
    ]),
  );
const textUnder = (w, folder) =>
  readdirSync(w.path(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => w.read(`${entry.parentPath.slice(w.root.length)}/${entry.name}`))
    .join("\n");

describe.skipIf(lacks("Python"))("--ignore-prompts", () => {
  test("silences input() in every module, and leaves a traceback as Python writes it", async () => {
    const main =
      "import ask\nn = ask.number()\nif n == 2: input('more? ')\nif n == 3: input('value', n)\nprint(2 * n)\n";
    const w = workspace({
      ...casesOf(2, 4, 6),
      "p/main.py": main,
      "p/ask.py": "def number(): return int(input('n: '))",
    });
    const [plain, silenced] = await Promise.all(
      [[], ["--ignore-prompts"]].map((args) => w.test(["./c", "p/main.py", ...args])),
    );
    expect(silenced.cases.map(({ verdict }) => verdict)).toEqual(["AC", "RTE", "RTE"]);
    expect(silenced.cases.map(({ stderr }) => stderr).slice(1)).toEqual(
      plain.cases.map(({ stderr }) => stderr).slice(1),
    );
    expect(silenced.findings[0]).toMatchObject({ file: "main.py", line: 3 });
  });
});

describe.skipIf(lacks("Python"))("the setting that would mend a program", () => {
  test.each([
    [ASKS, [2, 4], "--ignore-prompts"],
    [ASKS, ["Digite um número: 1\n2", "Digite um número: 2\n4"], "--compare transcript"],
    ["input('?'); print('sim')", ["SIM"], "--ignore-prompts --ignore-case"],
    ["print(1 / (2 + int(input())))", ["0.333333333333", "0.25"], "--tolerance 1e-9"],
    ["print('Dobro', 2 * int(input()))", ["Total 2", "Total 4"], "--compare numbers"],
    [ASKS, [2, 5], undefined],
    ["print(input(), 'par')", ["1 ímpar", "2 par"], undefined],
    ["print('não primo')", ["não primo", "primo"], undefined],
  ])("%j with the answers %j needs %s", async (program, answers, options) => {
    const { stderr, verdict } = await workspace({ ...casesOf(...answers), "p.py": program }).test(["./c", "p.py"]);
    expect([verdict, /p\.py passes these cases with (.*?)\. If/.exec(stderr)?.[1]]).toEqual(["WA", options]);
  });

  test("is told by verify and grade, and is on no student's page and in no test of a hand-out", async () => {
    const students = {
      "class/ana/p.py": ASKS,
      "class/bia/p.py": ASKS.replace("Digite", "Diga"),
      "class/caio/p.py": "print(2)",
    };
    const w = workspace({ ...casesOf(2, 4), ...students, "right.py": ASKS });
    const note =
      'right.py passes these cases with --ignore-prompts. If the exercise allows that, put "ignorePrompts": true';
    expect((await w.judge(["verify", "./c", "--solution", "right.py"])).stdout).toContain(note);
    expect((await grade(w, ["--solution", "right.py"], { text: true })).stdout).toContain(note);
    const graded = await grade(w, ["--show", "1"], { text: true, sandbox: true });
    expect(graded.stdout).toContain(
      "2 of 3 programs would go from failing to passing every case with --ignore-prompts",
    );
    expect(textUnder(w, "out/feedback")).not.toMatch(/ignore-?prompts/i);
    expect((await grade(w, ["--ignore-prompts"], { sandbox: true })).students.map(({ score }) => score)).toEqual([
      100, 100, 50,
    ]);
    await w.judge(["export", "./c", "--format", "student", "--show", "1", "--out", "handed"]);
    expect(await w.test(["./handed", "right.py"])).toMatchObject({ verdict: "WA", stderr: "" });
  });
});

describe.skipIf(lacks("Python"))("VPL's cases", () => {
  const FILES = {
    "dobro.cases": `case = um
input = 1
output = /^dois/
output = 2
case = grande
fail message = Pense em números grandes
grade reduction = 30%
input = 73737
output = 147474
`,
    "class/ana/dobro.py": `${ASKS}exit(3)`,
    "class/bia/dobro.py": "print('dois')",
  };

  test("are graded from a file that lies beside the class, and a fail message stands for its case", async () => {
    const w = workspace(FILES);
    const { students } = await grade(w, [], { problem: "dobro.cases", sandbox: true });
    expect(students.map(({ score }) => score)).toEqual([100, 70]);
    expect(w.read("out/feedback/bia.html")).toContain("Pense em números grandes");
    expect(textUnder(w, "out/feedback")).not.toMatch(/73737|147474/);
  });

  test("are kept from a program that lies beside them", async () => {
    const w = workspace({ ...FILES, "peek.py": "import os\nprint(2 * int(input()) + os.path.exists('dobro.cases'))" });
    expect(await w.test(["dobro.cases", "peek.py"])).toMatchObject({ score: 100 });
  });

  test("go to a hand-out if they are visible, and are refused by Kattis", async () => {
    const w = workspace(FILES);
    const exporting = (format) => w.judge(["export", "dobro.cases", "--format", format, "--out", format]);
    expect(await exporting("student")).toMatchObject({ exitCode: 0 });
    expect(textUnder(w, "student")).not.toMatch(/73737|147474/);
    expect(await w.test(["./student", "class/ana/dobro.py"])).toMatchObject({ score: 100, cases: [{ name: "um" }] });
    expect((await exporting("kattis")).stderr).toContain('cannot carry "compare" (vpl)');
  });
});

test("grade says when contains would take one case's answer for another's", async () => {
  const w = workspace({
    "c/problem.json": '{ "compare": "contains" }',
    ...{ "c/1.in": "", "c/1.out": "é primo\n", "c/2.in": "4\n", "c/2.out": "não é primo\n" },
    "class/ana.js": 'console.log("não é primo");',
  });
  expect((await grade(w)).notes[0]).toContain('prints "não é primo" also passes where the answer is "é primo"');
});
