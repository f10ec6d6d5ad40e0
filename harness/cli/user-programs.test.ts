import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { openDownload } from "../grading/intake/download.ts";
import { findPrograms } from "../grading/intake/programs.ts";
import { rosterOf } from "../grading/intake/roster.ts";
import { fingerprintOf } from "../program/submission.ts";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";
import { findUserProgram } from "./user-programs.ts";

const CASES = { "c/1.in": "0\n", "c/1.out": "0\n", "c/2.in": "21\n", "c/2.out": "42\n" };
const RIGHT = "print(2 * int(input()))";
const HALF_RIGHT = "print(input())";
const WRONG = "print(-1)";
const READS_DATA = 'print(len(open("fator.ini").read()) * int(input()))';
const USES_HELPER = "import util\nprint(util.N * int(input()))";

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const zipOf = (name, text) => zipSync({ [name]: Buffer.from(text) });

const PYTHON_FILES = [
  [
    ["main.py", "lab.py", "old.py", "lab.py.txt"],
    [RIGHT, HALF_RIGHT, WRONG, READS_DATA, USES_HELPER],
  ],
  [
    ["conferir.py", "test_lab.py"],
    ["import unittest\nfrom lab import *", "import lab\nassert False"],
  ],
  [["util.py"], ["N = 2", "N = 3"]],
  [["fator.ini", "fator.in", "README.md", "notes.pdf", "lab.rar", ".hidden.py", "venv/lib/x.py"], ["##"]],
  [["backup.zip"], [zipOf("main.py", RIGHT), zipOf("lab.py", WRONG)]],
];
const C_FILES = [
  [
    ["main.c", "lab.c"],
    ['#include "util.h"\nint main() { return n(); }', "int main() {}"],
  ],
  [
    ["util.c", "util (1).c", "util.h"],
    ["int n() { return 0; }", "int n();"],
  ],
];

/** Folders of programs, drafts, helpers and data files, some of them in subfolders. */
function folders(kinds) {
  const file = fc.oneof(
    ...kinds.map(([names, contents], index) => ({
      // The first kind is the programs, without which there is little to choose.
      weight: index === 0 ? 3 : 1,
      arbitrary: fc.tuple(
        fc.constantFrom("", "", "", "src/", "old/", ".vscode/"),
        fc.constantFrom(...names),
        fc.constantFrom(...contents),
      ),
    })),
  );
  return fc
    .array(file, { minLength: 1, maxLength: 6 })
    .map((files) => Object.fromEntries(files.map(([folder, name, content]) => [folder + name, content])))
    .filter((files) => !Object.keys(files).some((path) => `${path}.txt` in files));
}

test("test and grade rank the same candidates, each with the same sources and data", async () => {
  const problem = { name: "p", cases: [], secrets: [], languageSettings: {}, include: [], settings: {} };
  const assignment = { exercises: [{ name: "p", problem }], isSingle: true };
  const summarize = ({ candidates, unopened }) => ({
    candidates: candidates.map(({ entry, role, open }) => [entry, role, fingerprintOf(open())]),
    unopened,
  });
  let chosen = 0;
  const property = fc.asyncProperty(folders([...PYTHON_FILES, ...C_FILES]), async (files) => {
    const w = workspace(under("class/Ana_1_assignsubmission_file", files));
    const { students } = await rosterOf((await openDownload(w.path("class"), [])).items, false);
    const [{ found }] = (await findPrograms(students[0], assignment)).programs;
    const tested = findUserProgram(problem, w.path("class/Ana_1_assignsubmission_file"), {});
    if (found.status !== "found") return void (await expect(tested).rejects.toThrow(/holds-(no-source|several)/));
    expect(summarize(await tested)).toEqual(summarize(found));
    chosen++;
  });
  await fc.assert(property);
  expect(chosen).toBeGreaterThan(0);
});

describe.skipIf(lacks("Python"))("a folder", () => {
  /** The score that `test` gives, or null if it leaves the folder to a teacher. */
  async function scoreFromTest(w, folder) {
    const { stdout } = await w.judge(["test", "./c", folder, "--json"]);
    if (!stdout) return null;
    const { results, exercises } = JSON.parse(stdout);
    return (exercises ?? results)[0].score;
  }

  /** For each folder, its score from `test` and its score from `grade`. */
  async function scoresOf(folders) {
    const w = workspace(Object.assign({}, CASES, ...folders.map((files, at) => under(`class/s${at}`, files))));
    const { by } = await grade(w);
    const scores = [];
    for (const at of folders.keys()) scores.push([await scoreFromTest(w, `class/s${at}`), by[`s${at}`].score]);
    return scores;
  }

  test("gets the fair score from both test and grade", async () => {
    const examples = [
      [{ "lab.py": READS_DATA, "fator.ini": "##" }, 100],
      [{ "lab/src/lab.py": READS_DATA, "lab/fator.ini": "##", "README.md": "" }, 100],
      [{ "main.py": RIGHT, "old.py": WRONG }, 100],
      [{ "main.py": HALF_RIGHT, "old.py": RIGHT }, null],
      [{ "conferir.py": "import lab", "lab.py": `if __name__ == "__main__": ${RIGHT}` }, 100],
      [{ "lab.py": RIGHT, "backup.zip": zipOf("lab.py", WRONG) }, 100],
    ];
    expect(await scoresOf(examples.map(([files]) => files))).toEqual(examples.map(([, score]) => [score, score]));
  });

  test("drawn at random gets one score from both", async () => {
    const drawn = fc.sample(folders(PYTHON_FILES), { numRuns: 10, seed: Number(process.env.PROPERTY_SEED) });
    const scores = await scoresOf(drawn);
    for (const [at, [tested, graded]] of scores.entries()) expect(tested, JSON.stringify(drawn[at])).toBe(graded);
    expect(scores.some(([tested]) => tested !== null)).toBe(true);
  });

  test("has the same program under --case and stress as under test", async () => {
    const own = { "conferir.py": "import lab", "lab.py": `if __name__ == "__main__": ${RIGHT}` };
    const w = workspace({ ...CASES, ...under("p", own), "gen.py": "print(7)", "right.py": RIGHT });
    expect(await w.test(["./c", "p", "--case", "2"])).toMatchObject({ verdict: "AC", program: "p/lab.py" });
    const stressed = await w.judge([
      "stress",
      "./c",
      "p",
      "--generator",
      "gen.py",
      "--solution",
      "right.py",
      "--runs",
      "2",
    ]);
    expect(stressed).toMatchObject({ exitCode: 0 });
  });

  test("of the user's own may hold what an upload may not: a link, a broken zip", async () => {
    const w = workspace({ ...CASES, "p/lab.py": USES_HELPER, "p/broken.zip": "PK", "util.py": "N = 2" });
    symlinkSync(w.path("util.py"), w.path("p/util.py"));
    expect(await w.test(["./c", "p"])).toMatchObject({ verdict: "AC", program: "p" });
  });

  test("keeps a data file whose path in the upload is a case's path on the disk", async () => {
    const own = { "lab.py": READS_DATA.replace("fator.ini", "c/1.in"), "c/1.in": "##" };
    expect((await scoresOf([own, { "lab.py": RIGHT }]))[0]).toEqual([100, 100]);
  });

  test("that holds the problem's solution is not judged by it", async () => {
    const own = {
      "c/problem.json": '{ "solution": "right.py" }',
      "c/right.py": RIGHT,
      "c/main.py": WRONG,
      "c/1.args": "",
    };
    expect(await scoreFromTest(workspace({ ...CASES, ...own }), "./c")).toBe(0);
  });
});

test.skipIf(lacks("C"))("a folder's build may take a header from the folder above", async () => {
  const main = '#include <stdio.h>\n#include "../n.h"\nint main() { int n; scanf("%d", &n); printf("%d\\n", N * n); }';
  const w = workspace({ ...CASES, "p/src/a.c": main, "p/n.h": "#define N 2" });
  expect((await w.test(["./c", "p/src"])).verdict).toBe("AC");
});
