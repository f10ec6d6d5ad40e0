import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { say } from "../../message/message.ts";
import { workspace } from "../../testing/cli.ts";
import { LIMITS, openDownload } from "./download.ts";
import { findPrograms } from "./programs.ts";
import { rosterOf } from "./roster.ts";

const zip = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [name, Array.isArray(content) ? content : Buffer.from(content)]),
      ),
    ),
  );

/** Each student with the text of their program, or else the reason why there is none. */
async function intake(path, isZip, options) {
  const download = await openDownload(path, []);
  const { students } = await rosterOf(download.items, isZip, options);
  const exercise = { name: "p", problem: { languageSettings: options?.languageSettings, include: [], settings: {} } };
  const overrides = { named: new Map(options?.named ? [[exercise, options.named]] : []), dismissed: false };
  const results = [];
  for (const student of students) {
    const { key, name, id, late, sentAt } = student;
    const { programs } = await findPrograms(student, { exercises: [exercise], isSingle: true }, options, overrides);
    const { status, reason, candidates } = programs[0].found;
    const submission = status === "found" ? candidates[0].open() : undefined;
    results.push({
      key,
      name,
      id,
      late,
      sentAt,
      status,
      reason: reason && say(reason),
      files: submission && [...submission.source.texts.keys()],
      text: submission?.source.texts.get(submission.source.entry),
    });
  }
  download.close();
  return results;
}

const fromBytes = (bytes, options) => intake(workspace({ "class.zip": bytes }).path("class.zip"), true, options);
const fromZip = (files, options) => fromBytes(zip(files), options);
const ANA = "Ana_1_assignsubmission_file";

const LAYOUTS = {
  Moodle: [
    {
      "João Conceição_101_assignsubmission_file/a.py": "1",
      "Ana_102_assignsubmission_file_/b.py": "2",
      "Rui_103_assignsubmission_file_c_d.py": "3",
      "index.html": "",
    },
    [
      { key: "ana-102", text: "2" },
      { key: "joao-conceicao-101", name: "João Conceição", id: "101", text: "1" },
      { name: "Rui", files: ["c_d.py"] },
    ],
  ],
  Canvas: [
    {
      "silvaana_LATE_7_100_jogo-1.py": "import regras",
      "silvaana_LATE_7_101_regras-2.py": "",
      "rui_8_95_x.js": "3",
    },
    [
      { id: "8", late: false, text: "3" },
      { name: "silvaana", id: "7", late: true, files: ["jogo.py", "regras.py"], text: "import regras" },
    ],
  ],
  Blackboard: [
    {
      "Lab_4_a_silva_attempt_2026-03-01-10-00-00_old.py": "old",
      "Lab_4_a_silva_attempt_2026-03-02-09-00-00_new.py": "new",
      "Lab_4_a_silva_attempt_2026-03-02-09-00-00.txt": "Name: Ana Sílvia (a_silva)\r\n",
      "Lab_4_rui_attempt_2026-03-01-10-00-00_x.py": "3",
    },
    [
      { name: "Ana Sílvia", id: "a_silva", sentAt: "2026-03-02 09:00:00", text: "new" },
      { id: "rui", text: "3" },
    ],
  ],
  "Moodle by teams": [
    { "Equipa A_12_assignsubmission_file/a.py": "1", "Default group_assignsubmission_file/a.py": "2" },
    [
      { name: "Default group", id: null, text: "2" },
      { key: "equipa-a-12", text: "1" },
    ],
  ],
  "Canvas, with an upload that a group shares": [
    { "saana_1101_5550_lab.py": "1", "limabia_1102_5550_lab.py": "1" },
    [{ id: "1102" }, { id: "1101" }],
  ],
  "Canvas, anonymous": [
    { "anon_Ab3xY_5550_main.py": "import util", "anon_Ab3xY_5551_util.py": "1", "LATE_anon_Qq9Zk_5552_main.py": "2" },
    [
      { id: "Ab3xY", late: false, files: ["main.py", "util.py"] },
      { id: "Qq9Zk", late: true },
    ],
  ],
  "Moodle VPL": [
    {
      "Sá Ana 7 2024001/2026-03-01-10-00-00/a.py": "old",
      "Sá Ana 7 2024001/2026-03-02-09-00-00/a.py": "new",
      "Sá Ana 7 2024001/2026-03-02-09-00-00.ceg/execution.txt": "",
      "Turma 1 Group 9 /2026-03-01-10-00-00/a.py": "2",
      "Report.txt": "",
      "Reis Bia 8 2024002/2026-03-02-09-00-00.ceg/execution.txt": "",
    },
    [
      { name: "Reis Bia", id: "8", status: "no-submission" },
      { name: "Sá Ana", id: "7", sentAt: "2026-03-02 09:00:00", text: "new" },
      { name: "Turma 1", id: "9" },
    ],
  ],
  Teams: [
    {
      "Submitted files/Ana Sá/Lab 4/Version 9/a.py": "old",
      "Submitted files/Ana Sá/Lab 4/Version 10/b.py": "new",
      "Submitted files/Rui/Lab 4/Version 1/a.py": "2",
      "Working files/Rui/Lab 4/a.py": "draft",
    },
    [
      { name: "Ana Sá", text: "new" },
      { name: "Rui", text: "2" },
    ],
  ],
  "GitHub Classroom": [
    {
      "lab-4-ana-s/.git/HEAD": "",
      "lab-4-ana-s/src/a.py": "1",
      "lab-4-ana-s/README.md": "",
      "lab-4-rui/.git/HEAD": "",
      "lab-4-rui/a.py": "2",
    },
    [
      { key: "ana-s", id: "ana-s", text: "1" },
      { id: "rui", text: "2" },
    ],
  ],
  "by hand": [
    { "Ana.py": "1", "J. Rui/x.c": "int main() {}", "lab_4_1_bia.py": "3", "lab_4_1_caio.py": "4", "Zé.pdf": "" },
    [
      { name: "Ana", id: null },
      { name: "J. Rui" },
      { name: "lab_4_1_bia" },
      { name: "lab_4_1_caio" },
      { name: "Zé", status: "needs-review" },
    ],
  ],
};

describe.each(Object.entries(LAYOUTS))("the layout of %s", (_, [files, expected]) => {
  test("is read from a folder, a zip, and a zip with a wrapper folder and litter", async () => {
    const wrapped = Object.entries(files).map(([name, text]) => [`turma/${name}`, text]);
    expect(await intake(workspace(files).root, false)).toMatchObject(expected);
    expect(await fromZip(files)).toMatchObject(expected);
    expect(
      await fromZip({ ...Object.fromEntries(wrapped), "__MACOSX/turma/._x.py": "", ".DS_Store": "" }),
    ).toMatchObject(expected);
  });
});

test.each([
  ["lab_04_2024001_ana.py", "lab_04_2024002_rui.py"],
  ["lab_04_2024001_media.py", "lab_04_2024002_media.py"],
  ["lab_2026_2024001_media.py", "lab_2026_2024002_media.py"],
  ["lab_04_2024001_ex-1.py", "lab_04_2024002_ex-1.py"],
])("%s and %s, named by hand, are not one student of Canvas", async (first, second) => {
  const results = await fromZip({ [first]: "1", [second]: "2" });
  expect(results.map(({ text }) => text)).toEqual(["1", "2"]);
});

test("of several assignments on Teams, only the one that the teacher names is read", async () => {
  const files = { "Ana/Lab 3/Version 1/a.py": "3", "Ana/Lab 4/Version 1/a.py": "4", "Rui/Lab 3/Version 1/a.py": "3" };
  await expect(fromZip(files)).rejects.toThrow('--teams-assignment: "Lab 3", "Lab 4"');
  expect(await fromZip(files, { teamsAssignment: "lab 4" })).toMatchObject([
    { text: "4" },
    { status: "no-submission" },
  ]);
});

test.each([
  ["ex05.py", "ex07.py", "needs-review"],
  ["exercicio_5.py", "ex07.*", "needs-review"],
  ["q5.py", "ex07.py", "needs-review"],
  ["ex05/main.py", "ex07.py", "needs-review"],
  ["lab3_ex7.py", "lab4_ex7.py", "needs-review"],
  ["ex7b.py", "ex7a.py", "needs-review"],
  ["1002.py", "1001.py", "needs-review"],
  ["laboratorio3.py", "lab04.*", "needs-review"],
  ["ex3.py", "lab04.*", "needs-review"],
  ["ex05/main.py", "ex07/main.py", "needs-review"],
  ["B.py", "a.py", "needs-review"],
  ["laboratorio4_ex2.py", "lab04.*", "found"],
  ["ex05/ex7_v2.py", "ex07.py", "found"],
  ["Ex7_v2.py", "ex07.py", "found"],
  ["lab2_ex7.py", "ex07.py", "found"],
  ["2024001.py", "ex07.py", "found"],
  ["jogo2.py", "ex07.py", "found"],
  ["main.py", "ex07.py", "found"],
])("a lone %s, where %s was asked for: %s", async (path, entry, status) => {
  expect(await fromZip({ [`${ANA}/${path}`]: "1" }, { entry })).toMatchObject([{ status }]);
});

test.each(["\n", "\0".repeat(70_000)])("a zip is read whatever bytes follow its end (%#)", async (extra) => {
  const padded = (files) => Buffer.concat([zip(files), Buffer.from(extra)]);
  const inner = [padded({ "a.py": "1" }), { level: 0 }];
  expect(await fromBytes(padded({ [`${ANA}/a.zip`]: inner }))).toMatchObject([{ text: "1" }]);
});

test("two files on Canvas that differ by a number are two candidates, and the teacher can ask for either", async () => {
  const files = { "ana_7_90_questao-1.py": "1", "ana_7_91_questao-2.py": "2" };
  const texts = [{}, { entry: "questao*" }, { entry: "questao-1.py" }, { named: "questao-1.py" }].map(
    async (options) => (await fromZip(files, options))[0].text,
  );
  expect(await Promise.all(texts)).toEqual([undefined, undefined, "1", "1"]);
});

test("an empty last attempt on Blackboard needs review, and an override revives the earlier one", async () => {
  const files = { "Lab_ana_attempt_2026-03-01-10-00-00_a.py": "1", "Lab_ana_attempt_2026-03-02-09-00-00.txt": "" };
  expect(await fromZip(files, { entry: "a.py" })).toMatchObject([
    { status: "needs-review", reason: expect.stringContaining("earlier ones have a.py") },
  ]);
  expect(await fromZip(files, { named: "a.py" })).toMatchObject([{ text: "1" }]);
});

test("a lone student's folder is not taken for a wrapper", async () => {
  expect(await intake(workspace({ "ana/forca.py": "1", "ana/notas.pdf": "" }).root, false)).toMatchObject([
    { name: "ana" },
  ]);
  expect(await fromZip({ "ana_101_90_a.py": "import b", "ana_101_91_b.py": "1" })).toMatchObject([{ id: "101" }]);
  expect(await fromZip({ [`${ANA}/a.py`]: "import b", [`${ANA}/b.py`]: "1" })).toMatchObject([
    { name: "Ana", files: ["a.py", "b.py"] },
  ]);
});

test("a file of the teacher's among the students' is passed over with --ignore", async () => {
  expect(await fromZip({ "ana.py": "1", "LEIAME.txt": "" }, { ignore: ["leiame.*"] })).toMatchObject([{ name: "ana" }]);
});

test("a file in a language of the teacher's own is a student's work", async () => {
  const languageSettings = { languages: { shell: { extensions: [".sh"], run: "sh {entry}" } } };
  const besideMoodle = await fromZip({ [`${ANA}/a.sh`]: "1", "bia.sh": "2" }, { languageSettings });
  const wrapped = await intake(workspace({ "turma/ana.sh": "1", "turma/bia.sh": "2" }).root, false, {
    languageSettings,
  });
  for (const results of [besideMoodle, wrapped]) expect(results.map(({ text }) => text)).toEqual(["1", "2"]);
});

test("two students of one name get two rows with two keys", async () => {
  const results = await fromZip({
    [`${ANA}/a.py`]: "1",
    "Ana_2_assignsubmission_file/a.py": "2",
    "José.py": "3",
    "jose.py": "4",
    "李.py": "5",
  });
  expect(new Set(results.map(({ key }) => key)).size).toBe(5);
  for (const { key } of results) expect(key).toMatch(/^[a-z0-9-]+$/);
});

describe("a name", () => {
  /** fflate writes only UTF-8, so the name's bytes are put in afterwards, over a stand-in that needs no flag. */
  function named(bytes, extra) {
    const standIn = "x".repeat(bytes.length);
    const archive = zip({ [`${standIn}/a.py`]: [Buffer.from("1"), { extra }], "b.py": "2" });
    return Buffer.from(archive.toString("latin1").replaceAll(`${standIn}/`, `${bytes.toString("latin1")}/`), "latin1");
  }
  const unicodePath = Buffer.concat([Buffer.of(1, 0, 0, 0, 0), Buffer.from("João/a.py")]);
  unicodePath.writeUInt32LE(crc32("Jo_o/a.py"), 1);

  test.each([
    ["in CP850", named(iconv.encode("João", "cp850"))],
    ["in unflagged UTF-8", named(Buffer.from("João"))],
    ["in the Unicode path field", named(Buffer.from("Jo_o"), { 28789: unicodePath })],
    ["that is decomposed", zip({ "Joa\u0303o/a.py": "1", "b.py": "2" })],
    ["with backslashes", zip({ "João\\a.py": "1", "b.py": "2" })],
  ])("%s is read as João", async (_, bytes) => {
    expect((await fromBytes(bytes))[1]).toMatchObject({ name: "João", text: "1" });
  });

  test.skipIf(process.platform !== "linux")("that unzip left in CP850 is read as João", async () => {
    const { root } = workspace();
    writeFileSync(Buffer.concat([Buffer.from(`${root}/`), iconv.encode("João.py", "cp850")]), "1");
    expect(await intake(root, false)).toMatchObject([{ name: "João", text: "1" }]);
  });
});

describe("a student's files", () => {
  const sent = async (files, options) => {
    const own = Object.entries(files).map(([name, content]) => [`${ANA}/${name}`, content]);
    const [ana, rui] = await fromZip({ ...Object.fromEntries(own), "Rui_2_assignsubmission_file/a.py": "2" }, options);
    expect(rui.text).toBe("2");
    return ana;
  };
  const nested = (depth) => (depth === 0 ? { "a.py": "1" } : { "inner.zip": zip(nested(depth - 1)) });

  test.each([
    [
      "a zip with a wrapper and litter",
      { "lab.ZIP": zip({ "lab/a.py": "1", "__MACOSX/lab/._a.py": "x", "lab/.DS_Store": "" }) },
    ],
    ["zips nested to the limit", nested(LIMITS.nesting)],
    ["a file and a zip of that file", { "a.py": "1", ...nested(1) }],
    ["an environment beside the program", { "a.py": "1", "venv/lib/x.py": "2", "node_modules/x/index.js": "3" }],
    ["unit tests that import the program", { "a.py": "1", "test_a.py": "import unittest\nimport a" }],
    ["the program at the top of its environment", { "venv/a.py": "1", "venv/Scripts/x.py": "2" }],
    ["the program in VS Code's folder", { ".vscode/a.py": "1", ".vscode/tasks.json": "{}" }],
    ["what Code Runner left", { "a.py": "1", "tempCodeRunnerFile.py": "2" }],
    ["a .txt that Notepad added", { "a.py.txt": "1" }],
  ])("with %s give the program", async (_, files) => {
    expect((await sent(files)).text).toBe("1");
  });

  test.each([
    ["two programs", { "a.py": "1", "b.py": "2" }, "could be the program: a.py, b.py"],
    ["a teste.py that may or may not be the program", { "a.py": "1", "teste.py": "import a" }, "a.py, teste.py"],
    ["a NUL in a name", { "a\0.py": "1" }, "NUL character"],
    ["only a hidden folder", { ".venv/a.py": "1", ".DS_Store": "" }, "nothing outside .venv, which"],
    ["only a PDF", { "lab.pdf": "" }, "no source file"],
    ["only a .rar", { "lab.rar": "" }, "lab.rar"],
    ["only a .7z", { "lab.7z": "" }, "lab.7z"],
    ["a PDF under the name of a program", { "a.py": "%PDF-1.7" }, "not source code"],
    ["a zip that was cut short", { "a.zip": zip({ "a.py": "1" }).subarray(0, 40) }, "a.zip cannot be read"],
    ["an empty zip", { "a.zip": zip({}) }, "holds no file"],
    ["an entry with ..", { "a.py": "1", "../../x.py": "" }, "points outside"],
    ["an absolute path", { "a.zip": zip({ "/tmp/a.py": "1" }) }, "points outside"],
    ["a link", { "a.py": [Buffer.from("../x"), { os: 3, attrs: 0o120777 << 16 }] }, "is a link"],
    ["zips nested past the limit", nested(LIMITS.nesting + 1), "nested more than 3 deep"],
  ])("with %s need review", async (_, files, reason) => {
    expect(await sent(files)).toMatchObject({ status: "needs-review", reason: expect.stringContaining(reason) });
  });

  test("that unpack past the limit are refused unread, and so are those that lie about their size", async () => {
    const declaring = (size) => {
      const bytes = zip({ "a.py": "#".repeat(100_000) });
      bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
      return { "a.zip": bytes };
    };
    expect((await sent(declaring(2 ** 30))).reason).toBe(`refused: it unpacks to more than ${LIMITS.studentMb} MB`);
    expect((await sent(declaring(10))).reason).toContain("too many bytes");
  });

  test("are settled by --entry, by --ignore, or by name", async () => {
    const files = { "src/Lab04.py": "1", "testador.py": "2" };
    for (const options of [{ entry: "lab*.py" }, { ignore: ["testador.py"] }])
      expect((await sent(files, options)).text).toBe("1");
    const [result] = await fromZip({ [`${ANA}/a.py`]: "1", [`${ANA}/src/b.py`]: "2" }, { named: "src\\B.py" });
    expect(result.text).toBe("2");
  });

  test("leave out the folder of a copy or of an older version, and tests that would not build", async () => {
    const project = (folder, main) => ({ [`${folder}/main.c`]: main, [`${folder}/lib/util.c`]: "int f() {}" });
    const copied = await sent({ ...project("lab", "int main() {}"), ...project("lab - Cópia", "int main() {}") });
    const older = await sent(
      { ...project(".", "int main() { }"), ...project("v2", "int main() {}") },
      { entry: "v2/*" },
    );
    for (const { files } of [copied, older]) expect(files).toEqual(["main.c", "lib/util.c"]);
    const java = await sent({
      "src/A.java": "class A { void main() {} }",
      "test/ATest.java": "import org.junit.Test;",
    });
    expect(java.files).toEqual(["A.java"]);
  });

  test("in a folder are not followed through a link, and an empty folder is no submission", async () => {
    const w = workspace({ "private.py": "secret", "class/ana/notes.txt": "" });
    symlinkSync(w.path("private.py"), w.path("class/ana/a.py"));
    mkdirSync(w.path("class/rui/.git"), { recursive: true });
    expect(await intake(w.path("class"), false)).toMatchObject([
      { reason: expect.stringContaining("is a link") },
      { status: "no-submission" },
    ]);
  });
});

test("a path that climbs out of the download is refused for its own row, and nothing is unpacked", async () => {
  const w = workspace({ "deep/class.zip": zip({ "ana.py": "1", "../rui.py": "2" }) });
  expect(await intake(w.path("deep/class.zip"), true)).toMatchObject([{ text: "1" }, { status: "needs-review" }]);
  expect(readdirSync(w.root, { recursive: true })).toEqual(["deep", "deep/class.zip"]);
});

test("a zip with too many entries is refused before any is read", async () => {
  const bytes = zip({ "a.py": "1" });
  for (const offset of [8, 10])
    bytes.writeUInt16LE(LIMITS.studentEntries + 1, bytes.lastIndexOf("PK\x05\x06") + offset);
  const [ana] = await fromZip({ [`${ANA}/a.zip`]: bytes });
  expect(ana.reason).toContain(`more than ${LIMITS.studentEntries} entries`);
});

test("a download that is no zip is refused by its cause", async () => {
  await expect(fromBytes("Rar!")).rejects.toThrow("cannot be read as a zip: it is another kind of file");
});
