import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { findPrograms } from "./programs.ts";

const c = (word) => `int main() { return puts("${word}"); }`;
const itemsOf = (files) =>
  Object.entries(files).map(([path, text]) => {
    const bytes = Buffer.from(text);
    return { path, kind: "file", size: bytes.length, read: async () => bytes };
  });
const labOf = (entry) => ({
  isSingle: false,
  exercises: ["ex01", "ex02"].map((name) => ({
    name,
    entry,
    problem: { languageSettings: {}, include: [], settings: {} },
  })),
});

/** For each exercise, the files of its program or else the code of the reason. The strays follow. */
async function shareOut(files, { entry, ...upload } = {}) {
  const { programs, strays } = await findPrograms({ items: itemsOf(files), ...upload }, labOf(entry), {});
  const filesOf = ({ label, source }) => [label, ...[...source.texts.keys()].slice(1)].join(" + ");
  return [...programs.map(({ found }) => found.reason?.code ?? filesOf(found.candidates[0].open())), ...strays];
}

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test.each([
  [
    "each program stands apart from the others",
    { "Lab/EX1.c": c(1), "Lab/ex02-ana.c": c(2) },
    ["Lab/EX1.c", "Lab/ex02-ana.c"],
  ],
  ["what was not sent needs no review", { "ex02.c": c(2), "tests/ex01/ex01.in": "" }, ["not-sent", "ex02.c"]],
  [
    "a report is listed, and holds nothing up",
    { "ex02.c": c(2), "relatorio.pdf": "" },
    ["not-sent", "ex02.c", "relatorio.pdf"],
  ],
  [
    "a stray program may be what was not sent",
    { "ex02.c": c(2), "maior.c": c(1) },
    ["may-be-stray", "ex02.c", "maior.c"],
  ],
  [
    "so may an archive that we cannot open",
    { "ex02.c": c(2), "resto.rar": "" },
    ["may-be-stray", "ex02.c", "resto.rar"],
  ],
  ["a document named for an exercise may hold it", { "ex02.c": c(2), "ex01.docx": "" }, ["no-source", "ex02.c"]],
  ["a copy under another name is no stray", { "ex02.c": c(2), "backup.c": c(2) }, ["not-sent", "ex02.c + backup.c"]],
  ["a shared helper is no stray", { "ex02.py": "import util", "util.py": "x = 1" }, ["not-sent", "ex02.py + util.py"]],
  [
    "an exercise may import another",
    { "ex01.py": "x = 1", "ex02.py": "import ex01" },
    ["ex01.py", "ex02.py + ex01.py"],
  ],
  [
    "an exercise may be a folder",
    { "1/main.c": c(1), "1/io.c": "int a;", "Ex 2/main.c": c(2), "Ex 2/io.c": "int b;" },
    ["1/main.c + io.c", "Ex 2/main.c + io.c"],
  ],
  [
    "a zip that is named after its first file claims nothing",
    { "ex01.zip": zip({ "ex01.c": c(1), "ex02.c": c(2), "jogo.c": c(3) }) },
    ["ex01.zip/ex01.c", "ex01.zip/ex02.c", "ex01.zip/jogo.c"],
  ],
  [
    "a file in another exercise's folder leaves that one in doubt",
    { "ex02/ex01.c": c(1) },
    ["ex02/ex01.c", "may-be-stray"],
  ],
  [
    "the very name comes before a draft",
    { "ex01.c": c(1), "ex01-old.c": c(0), "ex02.c": c(2) },
    ["ex01.c", "ex02.c", "ex01-old.c"],
  ],
  [
    "a second download is as good as the first",
    { "ex01.c": c(1), "ex01 (1).c": c(0) },
    ["several-programs", "not-sent"],
  ],
  ["with no source at all, nothing counts as not sent", { "lab.pdf": "" }, ["no-source", "no-source", "lab.pdf"]],
])("%s", async (_, files, expected) => {
  expect(await shareOut(files)).toEqual(expected);
});

test("a Java program is offered the other exercises, since it may use a class of theirs", async () => {
  const java = (name) => `class ${name} { public static void main(String[] a) {} }`;
  expect((await shareOut({ "Ex1.java": java("Ex1"), "Ex2.java": java("Ex2") }))[1]).toBe("Ex2.java + Ex1.java");
});

test("a document in an exercise's folder may hold that exercise", async () => {
  expect(await shareOut({ "ex01/codigo.docx": "", "ex02.c": c(2) })).toEqual(["no-source", "ex02.c"]);
});

test("an entry that all the exercises share picks the file within each folder", async () => {
  const files = { "ex01/main.py": "print(1)", "ex01/try.py": "print(0)", "ex02/main.py": "print(2)" };
  expect(await shareOut(files, { entry: "main.*" })).toEqual(["ex01/main.py", "ex02/main.py", "ex01/try.py"]);
});

test("an exercise that only an earlier attempt has goes to review", async () => {
  const earlier = (files) => shareOut({ "ex02.c": c(2) }, { earlier: [{ items: itemsOf(files) }] });
  expect(await earlier({ "ex01.c": c(1) })).toEqual(["sent-earlier", "ex02.c"]);
  expect(await earlier({ "ex02.c": c(0) })).toEqual(["not-sent", "ex02.c"]);
});

test("a student's files are read once, however many exercises there are", async () => {
  let reads = 0;
  const [item] = itemsOf({ "lab.zip": zip({ "ex01.c": c(1), "ex02.c": c(2) }) });
  await findPrograms({ items: [{ ...item, read: () => ++reads && item.read() }] }, labOf(), {});
  expect(reads).toBe(1);
});

describe("for a single problem", () => {
  /** The code of the reason, or else the candidates with their roles and what would put a zero in doubt. */
  async function choose(items, options) {
    const assignment = {
      isSingle: true,
      exercises: [{ name: "p", problem: { languageSettings: {}, include: [], settings: {} } }],
    };
    const { reason, candidates, isMisnamed, unopened } = (await findPrograms({ items }, assignment, options))
      .programs[0].found;
    return (
      reason?.code ?? { entries: candidates.map(({ entry }) => entry), role: candidates[1]?.role, isMisnamed, unopened }
    );
  }

  test("--entry settles the program, and a file of another name cannot stand in for it", async () => {
    const items = itemsOf({ "lab.js": "1;", "old.js": "2;" });
    expect(await choose(items)).toBe("several-programs");
    expect(await choose(items, { entry: "lab.*" })).toMatchObject({
      entries: ["lab.js", "old.js"],
      role: "other-name",
      isMisnamed: false,
    });
  });

  test("an only program is taken though --entry asks for another name", async () => {
    expect(await choose(itemsOf({ "x.js": "1;" }), { entry: "lab.*" })).toMatchObject({
      entries: ["x.js"],
      isMisnamed: true,
    });
  });

  test("an archive or an unknown kind of file may hold the work, but a document or a compiled program does not", async () => {
    const files = { "main.js": "1;", "a.rar": "", "a.tar.xz": "", "a.novo": "", "a.pdf": "", jogo: "\x7fELF" };
    expect((await choose(itemsOf(files))).unopened).toEqual(["a.rar", "a.tar.xz", "a.novo"]);
  });

  test("a damaged data file only puts a zero in doubt, and a damaged source needs review", async () => {
    const damaged = (path) => ({ path, kind: "file", size: 1, read: () => Promise.reject(new Error("bad checksum")) });
    const program = itemsOf({ "a.py": "1" });
    expect(await choose([...program, damaged("foto.png")])).toMatchObject({
      entries: ["a.py"],
      unopened: ["foto.png"],
    });
    expect(await choose([...program, damaged("b.py")])).toBe("unreadable");
  });

  test("a file saved as .txt or in .vscode yields to one that was saved in the usual way", async () => {
    for (const unusual of ["main.py.txt", ".vscode/main.py"]) {
      const { entries, role } = await choose(itemsOf({ [unusual]: "1", "lab.py": "2" }));
      expect([entries[0], role]).toEqual(["lab.py", "tied"]);
    }
  });
});
