import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withRunner } from "../launch/runner.ts";
import { workspace } from "../testing/cli.ts";
import { judgeFiles } from "../testing/judge.ts";
import { lacks } from "../testing/machine.ts";
import { checkLanguageSettings } from "./toolchain-fault.ts";

const problemWith = (settings) => ({ "c/1.in": "", "c/1.out": "42\n", "c/problem.json": JSON.stringify(settings) });
const course = (settings, files = {}) => workspace({ ...problemWith(settings), ...files });
const STRICT = "-ansi -pedantic -Wall -Wextra -Werror";
const flags = (id, text) => ({ languages: { [id]: { flags: text } } });
const inC = (body, head = "") => `#include <stdio.h>\n${head}int main(void) { ${body} return 0; }\n`;

describe.skipIf(lacks("C"))("a course's flags for C", () => {
  test("take the place of ours", async () => {
    const files = { "right.c": inC('puts("42");'), "unused.c": inC('int n; puts("42");') };
    const w = course(flags("c", STRICT), files);
    expect((await w.test(["./c", "right.c"])).verdict).toBe("AC");
    expect(await w.test(["./c", "unused.c"])).toMatchObject({
      verdict: "CE",
      message: expect.stringContaining("unused variable"),
    });
    expect((await course({}, files).test(["./c", "unused.c"])).verdict).toBe("AC");
  });

  test("may start with a linker's, and pass a project of several files with -Werror", async () => {
    const files = {
      "p/main.c": inC('printf("%d\\n", n(1764));', '#include "N.h"\n'),
      "p/inc/n.h": "int n(double);\n",
      "p/conta.c": '#include <math.h>\n#include "n.h"\nint n(double x) { return (int) sqrt(x); }\n',
    };
    expect((await course(flags("c", `-lm ${STRICT}`), files).test(["./c", "p"])).verdict).toBe("AC");
  });

  test("do not bind the problem's own programs", async () => {
    const settings = { ...flags("c", STRICT), allowedLanguages: ["python"], solution: "ref.c", checker: "ok.c" };
    const w = course(settings, { "c/ref.c": inC('int n; puts("42");'), "c/ok.c": inC("int n;") });
    expect((await w.test(["./c"])).verdict).toBe("AC");
  });

  test.each(["-Wsuch-warning", "-lnothere"])(
    "are the teacher's error with %s, and no student is graded",
    async (flag) => {
      const w = course(flags("c", flag), { "turma/ana.c": inC('puts("42");') });
      const blame = expect.stringMatching(/even a right C program fails.*(such-warning|nothere)/s);
      expect(await w.test(["./c", "turma/ana.c"])).toMatchObject({ verdict: "JE", message: blame });
      expect(await w.judge(["grade", "./c", "turma", "--out", "out", "--no-sandbox"])).toMatchObject({
        exitCode: 2,
        stderr: blame,
      });
      expect(existsSync(w.path("out"))).toBe(false);
    },
  );
});

for (const [language, id, strict] of [
  ["C++", "cpp", STRICT],
  ["Java", "java", "-Xlint:all -Werror"],
  ["C#", "csharp", "-warn:9 -warnaserror"],
  ["Python", "python", "-W error"],
  ["JavaScript", "javascript", "--use-strict"],
  ["TypeScript", "typescript", "--minify"],
  ["Go", "go", "-gcflags=-N"],
  ["Rust", "rust", "-D warnings --edition 2018"],
]) {
  test.skipIf(lacks(language))(
    `the sample in ${language} passes ${strict}, and shows up a flag that does not exist`,
    async () => {
      const check = (text) => withRunner(1, (runner) => checkLanguageSettings(flags(id, text), runner));
      await check(strict);
      await expect(check("--no-such-flag")).rejects.toMatchObject({ reason: { code: "bad-flags" } });
    },
  );
}

describe("allowedLanguages", () => {
  const FILES = { "p/a.js": "console.log(42);", "p/gerador.py": "print(0)" };

  test("turns another language away with a message of its own", async () => {
    expect(await course({ allowedLanguages: ["c", "cpp"] }, FILES).test(["./c", "p/a.js"])).toMatchObject({
      verdict: "CE",
      message: "the program is in JavaScript, and this exercise takes only C or C++",
    });
  });

  test("settles which file of a folder is the program", async () => {
    expect((await course({ allowedLanguages: ["javascript"] }, FILES).test(["./c", "p"])).verdict).toBe("AC");
  });
});

describe("a language of the teacher's own", () => {
  const own = (commands) => ({ languages: { lab: { extensions: [".lab"], ...commands } } });
  const COMPILED = own({ build: `sh -c 'sh -n "$0" && cp "$0" program' {entry}`, run: "sh ./program" });
  const verdictOf = async (settings, text) =>
    (await judgeFiles({ ...problemWith(settings), "my $lab.LAB": text }, "c", "my $lab.LAB")).verdict;

  test.each([
    ["echo 42", "AC"],
    ["echo 42; fi", "CE"],
    ["echo no >&2; exit 1", "RTE"],
  ])("judges %s as %s", async (text, verdict) => {
    expect(await verdictOf(COMPILED, text)).toBe(verdict);
  });

  test.skipIf(lacks("sandbox"))("needs no build, and is sandboxed like the rest", async () => {
    const w = course(own({ run: "sh {entry}" }), { "right.lab": "echo 42" });
    w.write({ "peek.lab": `cat ${w.path("c/1.out")}` });
    const verdicts = [["right.lab", "--sandbox"], ["peek.lab"], ["peek.lab", "--sandbox"]].map(
      async (args) => (await w.test(["./c", ...args])).verdict,
    );
    expect(await Promise.all(verdicts)).toEqual(["AC", "AC", "RTE"]);
  });

  test.each([
    ["is missing", { build: "no-such-compiler {entry}", run: "./program" }],
    ["refuses the build's flags", { build: "cp --no-such-flag {entry} program", run: "./program" }],
    ["refuses the run's flags", { run: "sh --no-such-flag {entry}" }],
    ["makes no such program", { build: "cp {entry} other", run: "./program" }],
  ])("gives JE when its tool %s", async (_, commands) => {
    expect(await verdictOf(own(commands), "echo 42")).toBe("JE");
  });

  describe.skipIf(lacks("C"))("that is linked", () => {
    const linked = (words) => own({ build: `cc -x c -o program ${words}`, run: "./program" });
    const RIGHT = inC('puts("42");');

    test("gives CE for a misspelt main, though an empty program fails in the same words", async () => {
      const w = course(linked("{entry}"), { "p.lab": RIGHT.replace("main", "mian") });
      expect(await w.test(["./c", "p.lab"])).toMatchObject({ verdict: "CE", message: expect.stringMatching(/main/) });
    });

    test.each([
      ["lacks a library", "{entry} -lnothere"],
      ["finds no main because it is never given the program", "/dev/null"],
    ])("gives JE when the linker %s", async (_, words) => {
      expect(await verdictOf(linked(words), RIGHT)).toBe("JE");
    });
  });

  describe("whose run needs one of the problem's files", () => {
    const SETTINGS = { ...own({ run: "sh driver.sh {entry}" }), files: ["driver.sh"] };
    const resultOf = (driver, text) =>
      course(SETTINGS, { "c/driver.sh": driver, "c/1.in": "1234567\n", "p.lab": text }).test(["./c", "p.lab"]);

    test("gives RTE to a program that crashes on every case", async () => {
      const driver = 'read n || { echo no input >&2; exit 3; }; sh "$1"';
      expect((await resultOf(driver, "echo 42")).verdict).toBe("AC");
      expect((await resultOf(driver, "echo no >&2; exit 1")).verdict).toBe("RTE");
    });

    test("gives JE when that file fails on any program, and quotes no hidden input", async () => {
      const driver = "cat >&2; echo broken >&2; exit 3";
      const { verdict, message } = await resultOf(driver, "echo 42");
      expect([verdict, message.split("\n").slice(1)]).toEqual(["JE", ["broken"]]);
    });
  });

  test("may be that of the problem's checker", async () => {
    const w = course({ ...COMPILED, checker: "no.lab" }, { "c/no.lab": "echo never >&2; exit 1", "p.lab": "echo 42" });
    expect(await w.test(["./c", "p.lab"])).toMatchObject({ verdict: "WA", cases: [{ message: "never" }] });
  });
});

test.each([
  [{ allowedLanguages: ["C++"] }, 'allowedLanguages has "C++"; the languages are typescript,'],
  [flags("pascal", "-O2"), 'needs "extensions" and "run"'],
  [{ languages: { c: { run: "./a.out" } } }, 'languages.c takes only "flags"'],
  [{ languages: { c: { flag: "-O2" } } }, "the keys are flags, extensions, build, run"],
  [{ languages: { lab: { extensions: [".lab"], run: "make && ./a" } } }, "not read by a shell"],
])("the settings %j are refused by their cause", async (settings, cause) => {
  expect((await course(settings, { "p.js": "" }).judge(["test", "./c", "p.js"])).stderr).toContain(cause);
});

describe("a program given as a folder", () => {
  const READER = 'const read = (name) => Number(require("fs").readFileSync(name, "utf8"));\n';

  test("opens its data files, from its own folder or from the project's", async () => {
    const main = `${READER}console.log(read("a.txt") + read("dados/b.txt"));`;
    const w = course({}, { "p/src/main.js": main, "p/src/a.txt": "40", "p/dados/b.txt": "2" });
    expect((await w.test(["./c", "p"])).verdict).toBe("AC");
  });

  test("gets neither the cases that lie in it nor a copy of an answer", async () => {
    const main = 'console.error(require("fs").readdirSync(".", { recursive: true }).sort().join());';
    const w = workspace({
      "p/main.js": main,
      "p/c/1.in": "secret",
      "p/c/1.out": "42\n",
      "p/saida.txt": "42\r\n",
      "p/palavras.txt": "uva",
      "p/video.dat": Buffer.alloc(5 << 20),
    });
    expect((await w.test(["p/c", "p"])).cases[0].stderr).toBe("main.js,package.json,palavras.txt");
  });
});

test("a class is graded in the teacher's own language, and each student keeps their data files", async () => {
  const settings = { languages: { lab: { extensions: [".lab"], run: "sh {entry}" } }, allowedLanguages: ["lab"] };
  const w = course(settings, {
    "turma/ana/a.lab": "echo $(($(cat n.txt) * 2))",
    "turma/ana/n.txt": "21",
    "turma/bia/a.lab": "cat saida.txt",
    "turma/bia/saida.txt": "42\n",
    "turma/rui/a.js": "console.log(42);",
  });
  await w.judge(["grade", "./c", "turma", "--out", "out", "--no-sandbox"]);
  expect(JSON.parse(w.read("out/results.json")).students.map(({ verdict }) => verdict)).toEqual(["AC", "RTE", "CE"]);
});
