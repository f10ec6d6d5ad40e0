import { describe, expect, test } from "vitest";
import { chooseProgram, judgeCandidates } from "./choice.ts";
import { readData, withData } from "./data.ts";
import { startFolders } from "./submission.ts";
import { fileTreeOf } from "./tree.ts";

function choose(files, { unopened = [], ...options } = {}) {
  const tree = fileTreeOf(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
  const paths = Object.keys(files);
  return chooseProgram({ tree, paths, names: paths, unopened }, options);
}

const IMPORTER = { "conferir.py": "import lab, regras", "lab.py": "print(1)", "regras.py": "N = 1" };
const DRAFT = { "draft.py": "print(0)", "main.py": "print(1)" };

test.each([
  ["a helper is no candidate", { "a.c": "int main() {}", "n.c": "int n;" }, ["a.c"]],
  ["an imported file that does something is a candidate", IMPORTER, ["conferir.py", "lab.py"]],
  ["main comes before its equals", DRAFT, ["main.py", "draft.py"]],
  ["a loose file comes before one in a zip", { "a.py": "1", "b.zip/main.py": "2" }, ["a.py", "b.zip/main.py"]],
  ["copies count once", { "a.py": "1", "b.py": "1" }, ["a.py"]],
  ["a lone source with no main is the entry", { "lista.c": "int n;" }, ["lista.c"]],
  ["two equals are not guessed between", { "a.js": "1;", "b.js": "2;" }, "several-programs"],
  ["two mains are not guessed between", { "a/main.py": "1", "b/main.py": "2" }, "several-programs"],
  ["data is no program", { "a.txt": "1" }, "no-source"],
])("%s", (_, files, expected) => {
  const { candidates, reason } = choose(files);
  expect(reason?.code ?? candidates.map(({ entry }) => entry)).toEqual(expected);
});

test("a data file is found from each folder between the entry's and the top", () => {
  const files = { "lab/src/a.py": "1", "lab/fator.ini": "2", "lab/a.out": "\x7fELF", "lab/notes.pdf": "" };
  const submission = choose(files).candidates[0].open();
  const placed = withData(new Map(), readData(submission.data), startFolders(submission, submission.source.root));
  expect([...placed.keys()]).toEqual(["fator.ini", "lab/fator.ini"]);
});

describe("the score that counts", () => {
  /** The entry that counts, the code of the doubt, and how many candidates were judged. */
  async function decide(choice, scores) {
    const { candidate, doubt, results } = await judgeCandidates(choice, async ({ label }) => ({
      score: scores[label],
    }));
    return [candidate.entry, doubt?.code, results.length];
  }

  test.each([
    [0, 100, ["lab.py", undefined, 2]],
    [0, 50, ["conferir.py", "other-program", 2]],
    [0, null, ["conferir.py", "other-program", 2]],
    [0, 0, ["conferir.py", undefined, 2]],
    [50, 100, ["lab.py", undefined, 2]],
    [50, 75, ["conferir.py", "better-program", 2]],
    [50, 50, ["conferir.py", undefined, 2]],
    [100, 0, ["conferir.py", undefined, 1]],
    [null, 100, ["conferir.py", undefined, 1]],
  ])("when an importer has %s and the file that it imports %s", async (importer, imported, expected) => {
    expect(await decide(choose(IMPORTER), { "conferir.py": importer, "lab.py": imported })).toEqual(expected);
  });

  test.each([
    [100, 100, ["main.py", undefined, 1]],
    [50, 50, ["main.py", undefined, 2]],
    [50, 100, ["main.py", "several-programs", 2]],
    [0, 50, ["main.py", "several-programs", 2]],
  ])("when main.py has %s and a draft %s", async (main, draft, expected) => {
    expect(await decide(choose(DRAFT), { "main.py": main, "draft.py": draft })).toEqual(expected);
  });

  test("is never that of a file that was not asked for", async () => {
    const choice = choose(DRAFT, { shortlist: ["main.py"], alternatives: ["draft.py"] });
    expect(await decide(choice, { "main.py": 0, "draft.py": 100 })).toEqual(["main.py", "other-program", 2]);
  });

  test("is in doubt while an archive cannot be opened, and a zero while any file cannot", async () => {
    const choice = choose({ "a.py": "1" }, { unopened: ["lab.rar"] });
    expect(await decide(choice, { "a.py": 0 })).toEqual(["a.py", "doubtful-zero", 1]);
    expect(await decide(choice, { "a.py": 1 })).toEqual(["a.py", "better-program", 1]);
    expect(await decide(choice, { "a.py": 100 })).toEqual(["a.py", undefined, 1]);
    const unknown = choose({ "a.py": "1" }, { unopened: ["a.novo"] });
    expect(await decide(unknown, { "a.py": 0 })).toEqual(["a.py", "doubtful-zero", 1]);
    expect(await decide(unknown, { "a.py": 1 })).toEqual(["a.py", undefined, 1]);
  });

  test("is in doubt if there are too many drafts to try", async () => {
    const files = { "main.py": "x", ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`v${n}.py`, `${n}`])) };
    const zeros = Object.fromEntries(Object.keys(files).map((path) => [path, 0]));
    expect(await decide(choose(files), zeros)).toEqual(["main.py", "several-programs", 13]);
  });
});
