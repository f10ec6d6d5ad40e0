import { execFileSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, onTestFinished, test } from "vitest";
import { say } from "../message/message.ts";
import { findTool } from "../system/tools.ts";
import { workspace } from "../testing/cli.ts";
import { judgedWithin } from "../testing/judge.ts";
import { lacks } from "../testing/machine.ts";
import { BUILD_LIMITS } from "./failure.ts";

const CASES = { "c/1.in": "maçã\n", "c/1.out": "Olá, maçã – 1.5\n" };

/** Each reads a line with accents, and prints accents and a decimal from its source. */
const GREETERS = {
  TypeScript: [
    ".ts",
    'import { readFileSync } from "fs";\nconst name: string = readFileSync(0, "utf8").trim();\nconsole.log("Olá, " + name + " –", (1.5).toLocaleString());',
  ],
  JavaScript: [
    ".js",
    'console.log("Olá, " + require("fs").readFileSync(0, "utf8").trim() + " –", (1.5).toLocaleString());',
  ],
  Python: [".py", '# -*- coding: cp1252 -*-\nprint(f"Olá, {input()} – {1.5}")'],
  C: [
    ".c",
    '#include <locale.h>\n#include <math.h>\n#include <stdio.h>\nint main() { char s[20]; setlocale(LC_ALL, ""); int n = scanf("%19s", s); printf("Olá, %s – %.1f\\n", s, sqrt(2.25 * n)); }',
  ],
  "C++": [
    ".cpp",
    '#include <iostream>\nint main() { std::string s; std::cin >> s; std::cout << "Olá, " << s << " – " << 1.5 << "\\n"; }',
  ],
  Java: [
    ".java",
    'package br.unicamp;\n// public class Comentario {}\nclass Ajuda {}\npublic class Saudação { public static void main(String[] a) { System.out.printf("Olá, %s – %.1f%n", new java.util.Scanner(System.in).next(), 1.5); } }',
  ],
  Go: [
    ".go",
    'package main\nimport "fmt"\nfunc main() { var s string; fmt.Scan(&s); fmt.Printf("Olá, %s – %.1f\\n", s, 1.5) }',
  ],
  Rust: [
    ".rs",
    'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("Olá, {} – {}", s.trim(), 1.5); }',
  ],
  "C#": [".cs", 'Console.WriteLine($"Olá, {Console.ReadLine()} – {new List<double> { 1.5 }.First()}");'],
};

const windows = (text) => iconv.encode(text.replaceAll("\n", "\r\n"), "windows-1252");
const verdictOf = async (files, program = "p") =>
  (await workspace({ "c/1.in": "", "c/1.out": "42\n", ...files }).test(["./c", program])).verdict;

for (const [language, [extension, source]] of Object.entries(GREETERS)) {
  describe.skipIf(lacks(language))(language, () => {
    test("builds from Windows-1252, under an awkward name, on a Portuguese machine", async () => {
      const file = `-pasta d'água/-$(touch made) "João", 1;2${extension.toUpperCase()}`;
      const w = workspace({ ...CASES, [file]: windows(source) });
      expect(
        await w.test(["./c", "--", file], { env: { LANG: "pt_BR.ISO-8859-1", LC_ALL: "pt_BR.ISO-8859-1" } }),
      ).toMatchObject({ verdict: "AC", message: "" });
      expect(existsSync(w.path("made"))).toBe(false);
    });

    test.skipIf(lacks("sandbox"))("builds with a BOM, in the sandbox, under the C locale", async () => {
      const w = workspace({ ...CASES, [`p${extension}`]: `\ufeff${source}` });
      expect(await w.test(["./c", `p${extension}`, "--sandbox"], { env: { LC_ALL: "C" } })).toMatchObject({
        verdict: "AC",
        message: "",
      });
    });

    test("gives CE once, with the compiler's words", async () => {
      const result = await workspace({ ...CASES, [`p${extension}`]: `${source}\n) broken (` }).test([
        "./c",
        `p${extension}`,
      ]);
      expect(result).toMatchObject({
        verdict: "CE",
        score: 0,
        cases: [],
        exitCode: 1,
        message: expect.stringMatching(/error/i),
      });
    });
  });
}

test.each([
  ["module", 'console.log(String(require("os").EOL.length * 42));'],
  ["commonjs", 'import { EOL } from "os"; console.log(String(EOL.length * 42));'],
])("JavaScript works under a package.json of type %s", async (type, source) => {
  expect(await verdictOf({ "package.json": JSON.stringify({ type }), "p.js": source }, "p.js")).toBe("AC");
});

test("--command runs any other language, with no shell", async () => {
  const w = workspace({
    "c/1.in": "",
    "c/1.args": "'a b' $HOME",
    "c/1.out": "a b|$HOME\n",
    "my lab.sh": 'echo "$1|$2"',
  });
  expect((await w.test(["./c", "--command", "sh 'my lab.sh'"])).verdict).toBe("AC");
  expect((await w.test(["./c", "my lab.sh", "--command", "sh"])).verdict).toBe("AC");
});

describe("a toolchain", () => {
  const SOURCE = { "c/1.in": "", "c/1.out": "42\n", "p.c": '#include <stdio.h>\nint main() { puts("42"); }' };
  const withGcc = (w) => ({ env: { PATH: `${w.path("bin")}:${process.env.PATH}` } });

  test("that is missing gives JE and says what to install", async () => {
    const result = await workspace(SOURCE).test(["./c", "p.c"], { env: { PATH: "/nowhere" } });
    expect(result).toMatchObject({
      verdict: "JE",
      score: null,
      exitCode: 2,
      message: expect.stringContaining("apt install gcc"),
    });
  });

  test("that fails on everything gives JE, not CE", async () => {
    const w = workspace({ ...SOURCE, "bin/gcc": "#!/bin/sh\necho 'cc1: not found' >&2; exit 1\n" });
    expect(await w.test(["./c", "p.c"], withGcc(w))).toMatchObject({
      verdict: "JE",
      message: expect.stringMatching(/does not work.*cc1: not found/s),
    });
  });

  test("whose programs never start gives JE, not RTE", async () => {
    const w = workspace({ ...SOURCE, "bin/gcc": "#!/bin/sh\nprintf '#!/bin/sh\\nexit 127\\n' > program\n" });
    expect((await w.test(["./c", "p.c"], withGcc(w))).verdict).toBe("JE");
  });

  describe.skipIf(lacks("C", "limits"))("for C", () => {
    test("runs once for one content", async () => {
      const w = workspace(SOURCE);
      w.write({ "bin/gcc": `#!/bin/sh\necho >> ${w.path("builds")}\nexec ${findTool(["gcc", "clang", "cc"])} "$@"\n` });
      for (const source of [SOURCE["p.c"], SOURCE["p.c"], `${SOURCE["p.c"]}\n`]) {
        w.write({ "p.c": source });
        expect((await w.test(["./c", "p.c"], withGcc(w))).verdict).toBe("AC");
      }
      expect(readFileSync(w.path("builds"), "utf8")).toBe("\n\n");
      expect(readdirSync(w.root).sort()).toEqual(["bin", "builds", "c", "p.c"]);
    });

    test("that floods gives CE", async () => {
      const doubling = Array.from({ length: 13 }, (_, i) => `#define M${i + 1} M${i} M${i}`).join("\n");
      const result = await workspace({ ...SOURCE, "p.c": `#define M0 @;\n${doubling}\nM13` }).test(["./c", "p.c"]);
      expect(result).toMatchObject({ verdict: "CE", message: expect.stringContaining("the build was stopped") });
      expect(result.message.length).toBeLessThan(6000);
    });

    test("that hangs gives CE", async () => {
      const w = workspace(SOURCE);
      execFileSync("mkfifo", [w.path("never")]);
      // Opening and closing the pipe frees a compiler that the limit has failed to stop.
      onTestFinished(() => closeSync(openSync(w.path("never"), "r+")));
      w.write({ "p.c": `#include "${w.path("never")}"\n${SOURCE["p.c"]}` });
      const { verdict, message } = await judgedWithin(BUILD_LIMITS, w.path("c"), w.path("p.c"));
      expect([verdict, say(message)]).toEqual(["CE", expect.stringContaining("time limit")]);
    });
  });
});

test.skipIf(lacks("Java")).each([
  [190, "AC"],
  [480, "MLE"],
])("Java with one array of %i MB gets %s under a limit of 256 MB", async (size, verdict) => {
  const source = `public class P { public static void main(String[] a) { System.out.println(42 + (new byte[${size} << 20])[0]); } }`;
  expect(await verdictOf({ "P.java": source }, "P.java")).toBe(verdict);
});

test.skipIf(lacks("C++"))("a contestant's template finds ONLINE_JUDGE defined", async () => {
  const source =
    '#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen("out", "w", stdout);\n#endif\nputs("42"); }';
  expect(await verdictOf({ "p.cpp": source }, "p.cpp")).toBe("AC");
});

test("doctor tells what works from what is missing", async () => {
  const { stdout } = await workspace().judge(["doctor", "--json"], { env: { PATH: "/nowhere" } });
  const { languages } = JSON.parse(stdout);
  expect(languages.find(({ name }) => name === "JavaScript").works).toBe(true);
  expect(languages.find(({ name }) => name === "C++")).toMatchObject({
    works: false,
    detail: expect.stringContaining("apt install g++"),
  });
});
