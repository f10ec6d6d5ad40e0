import { existsSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { lacks } from "../../testing/machine.ts";

const CASE = { "round/a/1.in": "4\n", "round/a/1.out": "8\n" };

async function bundle(w, program, env = {}) {
  const args = ["bundle", `round/a/${program}`, "--json"];
  const { stdout, stderr, exitCode } = await w.judge(args, { env });
  expect(stderr).toBe("");
  const report = JSON.parse(stdout);
  return { ...report, exitCode, text: report.out && w.read(report.out) };
}

const times = (text, part) => text.split(part).length - 1;

describe.skipIf(lacks("C", "C++"))("C and C++", () => {
  test("headers come once where that is certain, and every #if is left to the judge", async () => {
    const w = workspace({
      ...CASE,
      "kit/my/all": '#include "my/guarded.hpp"\n#include <my/once.hpp>\n#include <my/guarded.hpp>\n',
      "kit/my/guarded.hpp": "#ifndef G\n#define G 1\n#include <my/all>\nstruct Guarded {};\n#endif // G",
      "kit/my/once.hpp": "#pragma once\r\nstruct Once {};\r\n",
      "lib/debug.h": '#pragma once\n#include "twice.h"\nint debugging;\n',
      "lib/twice.h": Buffer.from("#pragma once\n// função\ninline int twice(int x) { return 2 * x; }", "latin1"),
      "round/a/names.def": "X(one) X(two)\n",
      "round/a/math.h": "#pragma once\n#include <math.h>\n",
      "round/a/main.cpp": `#include <cstdio>
#ifndef ONLINE_JUDGE
#include "../../lib/debug.h"
#include "nowhere.h"
#endif
#if __has_include(<my/all>)
#include <my/all>
#endif
#include "..\\..\\lib\\Twice.h" // saved on Windows
#if !__has_include("names.def")
#error
#endif
#include "math.h"
/*
#include "names.def"
*/
#define X(name) int name = 1'0;
#include "names.def"
#undef X
#define X(name) + name
int main() { Once o; Guarded g; int x; scanf("%d", &x); printf("%d\\n", twice(x) + (int)sqrt(x) - 22
#include "names.def"
); }`,
    });
    const { text, notes, exitCode } = await bundle(w, "main.cpp", { CPLUS_INCLUDE_PATH: "kit" });
    expect([exitCode, notes]).toEqual([0, []]);
    const parts = [
      "struct Guarded",
      "struct Once",
      "// função",
      "X(one)",
      "int debugging",
      '#include "',
      "#pragma once",
    ];
    expect(parts.map((part) => times(text, part))).toEqual([1, 1, 2, 2, 1, 2, 0]);
  });

  test("a header's own source comes too, and a draft does not, under the course's flags", async () => {
    const w = workspace({
      ...CASE,
      "round/a/problem.json": '{ "languages": { "c": { "flags": "-ansi -pedantic -Werror" } } }',
      "round/a/pair.h": "struct pair { int a, b; };\nint sum(struct pair);\n",
      "round/a/pair.c":
        '#include "pair.h"\n#define N 0\n#include "zero.c"\nint sum(struct pair p) { return p.a + p.b + zero; }\n',
      "round/a/zero.c": '#ifdef DEBUG\n#include "late.h"\n#endif\nint zero = N;\n',
      "round/a/late.h": "#define ZERO 0\n",
      "round/a/draft.c": "int draft;\n",
      "round/a/main.c": `#include <stdio.h>\n#include "pair.h"\n#include "late.h"
int main(void) { struct pair N; scanf("%d", &N.a); N.b = N.a; printf("%d\\n", sum(N)); return ZERO; }\n`,
    });
    const { text, out, exitCode } = await bundle(w, "main.c");
    expect([exitCode, out]).toEqual([0, "a.c"]);
    expect(text).not.toContain("draft");
  });

  test.each([
    ["a static name in two sources", "static int k;\n", "t.c and main.c both have a static k"],
    ["a macro for a header that has come already", "#define BIG\n", "main.c defines BIG for t.h"],
  ])("%s would change the program, and is refused", async (_, above, reason) => {
    const w = workspace({
      ...CASE,
      "round/a/t.h": "#ifdef BIG\n#define MAX 9\n#endif\nint f(void);\n",
      "round/a/t.c": '#include "t.h"\nstatic int j = 0, k = 8;\nint f(void) { return j + k; }\n',
      "round/a/main.c": `#include <stdio.h>\n${above}#include "t.h"\nint main(void) { printf("%d\\n", f()); }\n`,
    });
    expect(await w.judge(["bundle", "round/a/main.c"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(reason),
    });
  });

  test("a header that is found by its full path, or by -I, is not taken for the judge's", async () => {
    const w = workspace({
      ...CASE,
      "far.h": "#include <half.h>\n#define EIGHT 2 * HALF\n",
      "kit/half.h": "#define HALF 4",
    });
    w.write({
      "round/a/problem.json": JSON.stringify({ languages: { c: { flags: `-I "${w.path("kit")}"` } } }),
      "round/a/p.c": `#include <stdio.h>\n#include "${w.path("far.h")}"\nint main() { printf("%d", EIGHT); }`,
    });
    expect(await bundle(w, "p.c")).toMatchObject({ notes: [], text: expect.stringContaining("#define HALF") });
  });

  test("a program that does not build gets its own error, and no file", async () => {
    const w = workspace({ ...CASE, "round/a/main.c": '#include "lost.h"\nint main() {}' });
    const { exitCode, results, notes } = await bundle(w, "main.c");
    expect([exitCode, results[0].message, notes]).toEqual([1, expect.stringMatching(/main\.c.*lost\.h/), []]);
    expect(existsSync(w.path("a.c"))).toBe(false);
  });
});

describe.skipIf(lacks("Python"))("Python", () => {
  test("modules and packages keep their names, their texts and their own __name__", async () => {
    const w = workspace({
      ...CASE,
      "kit/pack/__init__.py": '__all__ = ["starred"]\nfrom .deep.arith import twice\n',
      "kit/pack/starred.py": String.raw`TEXT = r"""\n""" + '""""' + "é\t"`,
      "kit/pack/math.py": "import math\nTWO = math.floor(2.5)\n",
      "kit/pack/deep/arith.py": "from ..math import TWO\ndef twice(x): return TWO * x\n",
      "kit/pack/unused.py": "UNUSED = 1\n",
      "shared/above.py": "",
      "round/near/far.py": "",
      "round/a/helper.py": 'def read(): return int(input())\nif __name__ == "__main__": print("self-test")\n',
      "round/a/main.py": Buffer.from(
        `# coding: latin-1
"""Doubles."""
from __future__ import annotations
import os, sys
ROOT = os.path.join(os.path.dirname(__file__), "../..")
sys.path.append(ROOT)
sys.path.append("../near")
import far, pack, shared.above
from pack import *
def main():
    import helper
    assert starred.TEXT == chr(92) + "n" + chr(34) * 4 + "é" + chr(9)
    print(pack.twice(helper.read()))
if __name__ == "__main__": main()
`,
        "latin1",
      ),
    });
    const { text, notes, exitCode } = await bundle(w, "main.py", { PYTHONPATH: "kit" });
    expect([exitCode, notes]).toEqual([0, []]);
    expect(text).not.toContain("UNUSED");
    expect((await execa("python3", ["-I", "-"], { input: text.replace("int(input())", "5") })).stdout).toBe("10");
  });

  test('"as it is" is said only of a file that passes alone, and newer syntax gets a note', async () => {
    const w = workspace({
      ...CASE,
      "round/a/alone.py": "print(8)\r\n",
      "round/a/newer.py": "match int(input()):\n    case x: print(2 * x)\n",
      "round/a/wrong.py": "print(7)\n",
      "round/a/hidden.py": 'print(__import__("eig" + "ht").VALUE)\n',
      "kit/eight.py": "VALUE = 8\n",
    });
    expect((await bundle(w, "alone.py")).notes).toEqual([expect.stringContaining("as it is")]);
    expect((await bundle(w, "newer.py")).notes).toEqual([expect.stringContaining("Python 3.10")]);
    expect(await bundle(w, "wrong.py")).toMatchObject({ exitCode: 1, notes: [], out: null });
    expect(await bundle(w, "hidden.py", { PYTHONPATH: "kit" })).toMatchObject({ exitCode: 1, notes: [], out: null });
  });

  test("a bundle takes neither the program's name nor its place", async () => {
    const w = workspace({ ...CASE, "round/a/a.py": "print(8)\n" });
    const inFolder = (...args) => w.judge([...args, "--json"], { cwd: w.path("round/a") });
    expect(JSON.parse((await inFolder("bundle", ".")).stdout).out).toBe("a.bundle.py");
    w.write({ "round/a/a.py": "print(9)\n" });
    expect(JSON.parse((await inFolder("test", ".")).stdout).results).toMatchObject([
      { program: "a.py", verdict: "WA" },
    ]);
  });
});

test("JavaScript takes a package from NODE_PATH", async () => {
  const w = workspace({
    ...CASE,
    "kit/eight/index.js": "exports.n = 8;",
    "round/a/main.js": 'console.log(require("eight").n);',
  });
  expect(await bundle(w, "main.js", { NODE_PATH: w.path("kit") })).toMatchObject({ exitCode: 0, out: "a.js" });
});
