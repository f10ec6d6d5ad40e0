import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findTool } from "../system/tools.ts";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { sourcesUsedBy } from "./build.ts";
import { compileModule } from "./module.ts";
import { openProgram } from "./open.ts";

const CASES = { "c/1.in": "", "c/1.out": "42\n" };
const verdictOf = async (files, program = "p") =>
  (await workspace({ ...CASES, ...files }).test(["./c", program])).verdict;

describe("a program in several files", () => {
  const PROJECTS = {
    TypeScript: [
      "p/app.ts",
      {
        "p/app.ts": 'import { n } from "./lib/n.js";\nconsole.log(await n);',
        "p/lib/n.ts": 'export const n = Promise.resolve("42");',
      },
    ],
    JavaScript: [
      "p/app.js",
      {
        "p/app.js": 'console.log(require("./n").n);',
        "p/n.js": 'exports.n = require("./n.json");',
        "p/n.json": '"42"',
      },
    ],
    Python: [
      "p/jogo.py",
      { "p/jogo.py": "from lib import n\nprint(n.N)", "p/lib/n.py": "import base\nN = base.N", "p/base.py": "N = 42" },
    ],
    C: [
      "p/a.c",
      {
        "p/a.c": '#include <stdio.h>\n#include "n.h"\n#include "m.c"\nint main() { printf("%d\\n", n() + m()); }',
        "p/include/n.h": "int n();",
        "p/n.c": "int n() { return 40; }",
        "p/m.c": "int m() { return 2; }",
      },
    ],
    Java: [
      "p/src/jogo/App.java",
      {
        "p/src/jogo/App.java":
          "package jogo;\npublic class App { public static void main(String[] a) { System.out.println(N.N); } }",
        "p/src/jogo/N.java": "package jogo;\nclass N { static int N = 42; }",
      },
    ],
    Go: [
      "p/jogo.go",
      {
        "p/jogo.go": 'package main\nimport "jogo/n"\nfunc main() { show(n.N) }',
        "p/saida.go": 'package main\nimport "fmt"\nfunc show(n int) { fmt.Println(n) }',
        "p/n/n.go": "package n\nconst N = 42",
        "p/go.mod": "module jogo\n\ngo 1.99\n",
      },
    ],
    Rust: [
      "p/src/jogo.rs",
      { "p/src/jogo.rs": 'mod n;\nfn main() { println!("{}", n::N); }', "p/src/n/mod.rs": "pub const N: i32 = 42;" },
    ],
    "C#": [
      "p/Program.cs",
      {
        "p/Program.cs": 'using Jogo;\nConsole.WriteLine($"{N.Value}");',
        "p/N.cs": "namespace Jogo;\npublic static class N { public const int Value = 42; }",
        "p/obj/Debug/Info.cs": "not C#",
        "p/bin/Debug/p.dll": "",
        "p/p.csproj": "<Project />",
      },
    ],
  };
  for (const [language, [entry, files]] of Object.entries(PROJECTS)) {
    test.skipIf(lacks(language))(`in ${language} works as a folder and by its entry file`, async () => {
      expect([await verdictOf(files), await verdictOf(files, entry)]).toEqual(["AC", "AC"]);
    });

    test.skipIf(lacks(language))(
      `in ${language} is made of its own files, without the solution beside it`,
      async () => {
        const solution = entry.replace(/\w+(?=\.)/, "Gabarito");
        const w = workspace({ ...files, [solution]: files[entry].replaceAll("App", "Gabarito") });
        const used = await sourcesUsedBy(openProgram(w.path(entry)));
        const own = Object.keys(files).filter((path) => !/\/(obj|bin)\/|csproj/.test(path));
        expect([...used.values()].sort()).toEqual(own.map((path) => files[path]).sort());
      },
    );
  }

  test.skipIf(lacks("Python"))("finds its module among a thousand files", async () => {
    const others = Array.from({ length: 1200 }, (_, i) => [`p/aluno${i}.py`, "print(0)"]);
    const own = { "p/jogo.py": "import regras\nprint(regras.N)", "p/regras.py": "N = 42" };
    expect(await verdictOf({ ...Object.fromEntries(others), ...own }, "p/jogo.py")).toBe("AC");
  });

  test.skipIf(lacks("Python"))("may import a module by a name that it works out", async () => {
    const files = { "p/a.py": 'print(__import__("re" + "gras").N)', "p/regras.py": "N = 42" };
    expect(await verdictOf(files, "p/a.py")).toBe("AC");
  });

  test.skipIf(lacks("Java"))("may keep a class in a file of another name, beside a draft", async () => {
    const main = "class A { public static void main(String[] a) { System.out.println(Conta.n); } }";
    const files = { "p/A.java": main, "p/Tudo.java": "class Conta { static int n = 42; }", "p/Rascunho.java": "for (" };
    expect(await verdictOf(files, "p/A.java")).toBe("AC");
  });

  test.skipIf(lacks("C#"))("in C# builds beside a draft", async () => {
    expect(await verdictOf({ ...PROJECTS["C#"][1], "p/Rascunho.cs": "class R { for (" }, "p/Program.cs")).toBe("AC");
  });

  test("may leave its folder and come back to name a neighbour", async () => {
    const files = { "p/src/a.js": 'console.log(require("../../p/src/n"));', "p/src/n.js": 'module.exports = "42";' };
    expect([await verdictOf(files), await verdictOf(files, "p/src/a.js")]).toEqual(["AC", "AC"]);
  });

  test("is not guessed at when two files could be it", async () => {
    const ran = await workspace({ ...CASES, "p/a.js": "1;", "p/b.js": "2;" }).judge(["test", "./c", "p"]);
    expect(ran).toMatchObject({
      exitCode: 2,
      stderr: "judge: p holds several programs; name one of them: p/a.js, p/b.js",
    });
  });
});

describe.skipIf(lacks("C"))("a C project", () => {
  const main = (header) => `#include <stdio.h>\n#include "${header}"\nint main() { printf("%d\\n", n()); }`;
  const FILES = { "p/main.c": main("n.h"), "p/n.h": "int n();", "p/n.c": "int n() { return 42; }" };

  test("builds beside a draft and an old copy", async () => {
    expect(await verdictOf({ ...FILES, "p/rascunho.c": "for (", "p/n - Cópia.c": "int n() { return 1; }" })).toBe("AC");
  });

  test("with an error in a file that it needs is told of that error", async () => {
    const w = workspace({ ...CASES, "p/main.c": main("stdlib.h"), "p/conta.c": "int n() { return 42 }" });
    expect(await w.test(["./c", "p"])).toMatchObject({ verdict: "CE", message: expect.stringContaining("conta.c:1") });
  });

  test("is told of the error in n.c, and is not built from an old copy of it", async () => {
    const w = workspace({ ...CASES, ...FILES, "p/n.c": "int n() { return 42 }", "p/velho.c": FILES["p/n.c"] });
    expect(await w.test(["./c", "p"])).toMatchObject({ verdict: "CE", message: expect.stringContaining("n.c:1") });
  });

  test("does not borrow what it lacks from the project beside it", async () => {
    const { "p/n.c": helper, ...own } = FILES;
    expect(await verdictOf({ ...own, "q/main.c": FILES["p/main.c"], "q/n.c": helper }, "p/main.c")).toBe("CE");
  });

  test("finds a header and a library in the folder above", async () => {
    const files = { "p/src/a.c": main("n.h"), "p/include/n.h": FILES["p/n.h"], "p/lib/n.c": FILES["p/n.c"] };
    expect(await verdictOf(files, "p/src/a.c")).toBe("AC");
  });

  test.skipIf(lacks("limits")).each([
    ["AC", "int n() { return 42; }"],
    ["CE", "int n();"],
  ])("of one file gets %s beside 100 other programs, none of which is compiled", async (verdict, header) => {
    const others = Array.from({ length: 100 }, (_, i) => [`p/outro${i}.c`, "int n() { return 42; }\nint main() {}"]);
    const w = workspace({ ...CASES, ...Object.fromEntries(others), "p/a.c": `${header}\n${main("stdlib.h")}` });
    w.write({ "bin/gcc": `#!/bin/sh\necho "$@" >> ${w.path("calls")}\nexec ${findTool(["gcc", "cc"])} "$@"\n` });
    const result = await w.test(["./c", "p/a.c"], { env: { PATH: `${w.path("bin")}:${process.env.PATH}` } });
    expect(result.verdict).toBe(verdict);
    expect(w.read("calls").match(/\b(a|outro\d+)\.c\b/g)).toEqual(["a.c"]);
  });

  test("names its headers as Windows allows: in any letter case, and with backslashes", async () => {
    const files = { "p/src/main.c": main("..\\inc\\N.H"), "p/inc/n.h": "int n() { return 42; }" };
    expect(await verdictOf(files, "p/src/main.c")).toBe("AC");
  });
});

test.skipIf(lacks("Java"))("a Java project builds with its packages, and without what the IDE put there", async () => {
  const files = {
    "p/src/app/Jogo.java":
      "package app;\nimport modelo.*;\npublic class Jogo { public static void main(String[] a) { System.out.println(N.n + M.m); } }",
    "p/src/modelo/N.java": "package modelo;\npublic class N { public static int n = 40; }",
    "p/src/modelo/M.java": "package modelo;\npublic class M { public static int m = 2; }",
    "p/src/module-info.java": "module p {}",
  };
  expect([await verdictOf(files), await verdictOf(files, "p/src/app/Jogo.java")]).toEqual(["AC", "AC"]);
});

test("a problem's module is compiled again when a file that it imports is edited", async () => {
  const w = workspace({ "a.ts": 'export { n } from "./lib/n.ts";', "lib/n.ts": "export const n = 41;" });
  await compileModule(w.path("a.ts"));
  w.write({ "lib/n.ts": "export const n = 42;" });
  expect(readFileSync(await compileModule(w.path("a.ts")), "utf8")).toContain("42;");
});
