import { execa } from "execa";
import { expect, test } from "vitest";
import { problemPath, workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const CASES = { "lab/1.in": "1\n", "lab/1.out": "Sim\n", "wrong.js": 'console.log("sim")' };
const inPortuguese = { "lab/problem.json": '{ "locale": "pt-BR" }' };
const [EN, PT] = ["WA (wrong answer)", "WA (resposta errada)"];

test.each([
  ["English by default", {}, "", [], EN],
  ["the problem's setting", inPortuguese, "", [], PT],
  ["JUDGE_LOCALE before the setting", inPortuguese, "en_GB.UTF-8", [], EN],
  ["the flag before JUDGE_LOCALE", {}, "en", ["--locale", "pt_PT"], PT],
])("the locale is %s", async (_, files, JUDGE_LOCALE, flags, verdict) => {
  const ran = await workspace({ ...CASES, ...files }).judge(["test", "lab", "wrong.js", ...flags], {
    env: { JUDGE_LOCALE },
  });
  expect(ran.stdout).toContain(verdict);
});

test.each([
  ['--locale is "fr-FR", expected en or pt', {}, "", ["--locale", "fr-FR"]],
  ['JUDGE_LOCALE is "ptolemy", expected en or pt', {}, "ptolemy", []],
  ['locale is "es", expected ("en" | "pt")', { "lab/problem.json": '{ "locale": "es" }' }, "", []],
])("another language is refused: %s", async (complaint, files, JUDGE_LOCALE, flags) => {
  const ran = await workspace({ ...CASES, ...files }).judge(["test", "lab", "wrong.js", ...flags], {
    env: { JUDGE_LOCALE },
  });
  expect(ran).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(complaint) });
});

test.each([
  ["lab nada.c", "o programa nada.c não existe"],
  ["lab soma.c.txt", "soma.c.txt foi gravado com .txt no fim do nome; mude o nome para soma.c"],
  ["./nada wrong.js", "a pasta de casos ./nada não existe"],
  ["wrong.js lab", "primeiro vem o problema, e depois o programa: judge test lab wrong.js"],
])("a beginner's slip is told in Portuguese: test %s", async (operands, complaint) => {
  const w = workspace({ ...CASES, "soma.c.txt": "int main() {}" });
  const ran = await w.judge(["test", ...operands.split(" "), "--locale", "pt"]);
  expect(ran).toMatchObject({ exitCode: 2, stderr: `judge: ${complaint}` });
});

test("a failure is explained in Portuguese, down to the lines that an excerpt leaves out", async () => {
  const w = workspace({ ...CASES, ...inPortuguese, "lab/1.in": "1\n".repeat(100) });
  const { stdout } = await w.judge(["test", "lab", "wrong.js"]);
  expect(stdout).toContain('linha 1, coluna 1: esperado "Sim", obtido "sim"');
  expect(stdout).toContain("Dica: A saída só difere da resposta nas maiúsculas e minúsculas.");
  expect(stdout).toMatch(/… mais \d+ linhas/);
});

test("a check's finding is given in the reader's language", async () => {
  const program = problemPath("tile-world", "submissions/wrong/trap-rate.ts");
  const { hints, cases } = await workspace().test(["tile-world", program, "--locale", "pt"]);
  expect(hints).toEqual([expect.stringContaining("A frequência de armadilhas está errada.")]);
  expect(cases.find(({ verdict }) => verdict === "WA").message).toMatch(/^há armadilhas em \d+,\d+% das células/);
});

test("a change of locale judges nothing again, and leaves the CSV's headings and codes", async () => {
  const w = workspace({ ...CASES, "turma/ana.js": CASES["wrong.js"] });
  const options = { problem: "lab", download: "turma", out: "notas" };
  expect((await grade(w, [], options)).judged).toBe(1);
  const sheet = w.read("notas/grades.csv");
  w.write(inPortuguese);
  expect(await grade(w, [], options)).toMatchObject({
    judged: 0,
    moves: [],
    students: [{ status: "graded", verdict: "WA" }],
  });
  expect(w.read("notas/grades.csv")).toBe(sheet);
  for (const page of ["index.html", "feedback/ana.html"]) {
    expect(w.read(`notas/${page}`)).toMatch(/<html lang="pt">.*A saída só difere/s);
  }
  expect(w.read("notas/feedback/ana.html")).toContain("<h2>Pontuação por grupo</h2>");
});

test("a hand-out keeps the locale of its export, in its check's findings too", async () => {
  const w = workspace(CASES);
  await w.judge("export tile-world --format student --out mundo --locale pt".split(" "));
  const { stdout } = await w.judge(["test", "mundo", "wrong.js"]);
  expect(stdout).toContain(PT);
  expect(stdout).toContain("mais as 2 bordas. Verifique o tamanho");
});

test.skipIf(lacks("sandbox"))("a Gradescope autograder keeps the locale of its export", async () => {
  const w = workspace({ ...CASES, "a/submission/ana.js": CASES["wrong.js"] });
  await w.judge("export lab --format gradescope --out a/source --locale pt".split(" "));
  await execa(w.path("a/source/run_autograder"));
  const { output, tests } = JSON.parse(w.read("a/results/results.json"));
  expect(output).toContain("ana.js: resposta errada\nDica: A saída só difere");
  expect(tests[0].output).toBe("casos certos: 0 de 1; resposta errada em 1");
});
