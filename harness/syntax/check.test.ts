import { describe, expect, test } from "vitest";
import { checkRules } from "./check.ts";
import { GRAMMARS } from "./rules.ts";

const EXTENSIONS = { python: "py", javascript: "js", typescript: "ts" };

/** "kept", "review", the line at which the rule is broken, or "broken" if it has no line. */
async function outcome(language, rule, source, teacherCode) {
  const files = typeof source === "string" ? { [`main.${EXTENSIONS[language] ?? language}`]: source } : source;
  const grammar = await GRAMMARS.get(language)();
  const { findings, doubt } = checkRules([rule], grammar, new Map(Object.entries(files)), teacherCode);
  if (doubt) return "review";
  return findings.length === 0 ? "kept" : (findings[0].line ?? "broken");
}

function table(title, rule, rows, teacherCode) {
  describe(title, () => {
    test.each(rows)("%s: %j is %s", async (language, source, expected) => {
      expect(await outcome(language, rule, source, teacherCode)).toBe(expected);
    });
  });
}

const OWN_LIST = "class L:\n  def __init__(self): self.items = []\n  def sort(self): pass\n";
const inMain = (code) => `class Main { public static void main(String[] a) {\n${code}\n} }`;

table("a forbidden call", { forbid: "call", names: ["sort", "sorted", "qsort"] }, [
  ["python", '# sorted(v)\nprint("v.sort()")', "kept"],
  ["python", "def f(v, sort):\n  sorted = []\n  return sorted, sort, g(sorted=1)", "kept"],
  ["python", "def main(): sort([])\ndef sort(v): return v\nsort([])", "kept"],
  ["python", "for sort, (a, sorted) in v: print(sort, sorted)", "kept"],
  ["python", "print([sorted for sorted in v])\nsorted(v)", 2],
  ["python", "def f():\n  sorted = 1\ndef g(v):\n  return sorted(v)", 4],
  ["python", "def sort(v):\n  v.sort()", 2],
  ["python", "v = []\nsorted = sorted(v)", 2],
  ["python", "def sorted(v, s=sorted): return s(v)", 1],
  ["python", "if False: sorted = 1\nsorted(v)", 2],
  ["python", "def f(v):\n  global sorted\n  return sorted(v)", 3],
  ["python", "x = 1\r\ns = sorted\r\ns(v)", 2],
  ["python", "from builtins import sorted as z\nz(v)", 2],
  ["python", "max(v, key=sorted)", 1],
  ["python", 'print(f"{sorted(v)}")', 1],
  ["python", "ｓｏｒｔｅｄ(v)", 1],
  ["python", "p = P()\np.sort = 1\nprint(p.sort)", "kept"],
  ["python", `${OWN_LIST}v = L()\nv.sort()`, "kept"],
  ["python", `${OWN_LIST}  def other(self): self.items.sort()`, 4],
  ["python", `${OWN_LIST}def f(v): v.sort()`, "review"],
  ["python", { "main.py": "import u\nfrom u import sort\nsort(u.sort(1))", "u.py": "def sort(v): pass" }, "kept"],
  ["python", { "main.py": "from u import *\nsorted(1)", "u.py": "def sorted(v): pass" }, "kept"],
  ["python", { "main.py": "import u\nsorted(1)", "u.py": "def sorted(v): pass" }, 2],
  ["c", 'int main() { /* qsort() */ int sort = 1, new = sort; puts("qsort()"); s.sort(1); }', "kept"],
  ["c", "void qsort(int *v) {}\nint main() { qsort(0); }", "kept"],
  ["c", "void qsort();\nint main() { qsort(0); }", 2],
  ["c", "int main() {\n  void (*p)() = qsort;\n}", 2],
  ["c", "int f(int qsort);\nint main() { g(&qsort); }", 2],
  ["c", "#define S qsort\nint main() {\n  S(v);\n}", 3],
  ["c", "#define J(a, b) \\\n  a##b\nint main() { J(q,\n sort)(v); }", 3],
  ["c", { "main.c": '#include "s.h"\nint main() { S(v); }', "s.h": "#define S(v) qsort(v)" }, 2],
  ["c", "#define S qsort\n#if 0\nint f() { qsort(v); }\n#endif\nint main() {}", "kept"],
  ["cpp", "int main() {\n  std::sort(a, b);\n}", 2],
  ["cpp", "void sort(vector<int> &v) {\n  sort(v.begin(), v.end());\n}", 2],
  ["cpp", "namespace my { void sort(int n) {} }\nint main() { my::sort(1); }", "kept"],
  ["cpp", "struct L { void sort(); };\nvoid L::sort() {}\nint main() { L a; a.sort();\nlist<int> b; b.sort(); }", 4],
  ["java", inMain("Arrays.sort(a);"), 2],
  ["java", inMain("rows.forEach(Arrays::sort);"), 2],
  ["java", `import static java.util.Arrays.sort;\n${inMain("sort(a);")}`, 3],
  ["java", `class S { static void sort(int[] v) {} }\n${inMain("int sort = 1; S.sort(a);")}`, "kept"],
  ["java", "class S { void sort(List<Integer> v) {\nv.sort(null); } }", 2],
  ["javascript", "function sort(v) { return v; }\nconst o = { sorted: sort([]) }; o.sorted;", "kept"],
  ["javascript", 'let v = [];\nv["sort"]();', 2],
  ["javascript", "[].sort.call(v);", 1],
  ["javascript", 'const { sort: s } = require("lib");\ns(v);', 2],
  ["javascript", { "main.js": 'require("./u").sort(1);', "u.js": "exports.sort = (v) => v;" }, "kept"],
  ["typescript", 'import { sort as s } from "lib";\nconst v: number[] = s([]);', 2],
  ["typescript", { "main.ts": 'import { sort } from "./u.ts";\nsort();', "u.ts": "export function sort() {}" }, "kept"],
]);

table("a qualified name", { forbid: "call", names: ["math.pow", "std::sort", "Arrays.fill", "list"] }, [
  ["python", "def f(v: list): return pow(2, 3), isinstance(v, (list, str)), type(v) == list", "kept"],
  ["python", "import math as m\nm.pow(2, 3)", 2],
  ["python", { "pow.py": "from math import pow\npow(2, 3)" }, 2],
  ["python", "from math import *\npow(2, 3)", 2],
  ["cpp", "using namespace std;\nint main() { sort(a, b); }", 2],
  ["java", inMain("Collections.fill(a, 0);"), "kept"],
  ["java", inMain("java.util.Arrays.fill(a, 0);"), 2],
]);

table("a forbidden import", { forbid: "import", names: ["os.path", "string.h", "java.util.Arrays", "fs"] }, [
  ["python", "import os, fsx", "kept"],
  ["python", "from os import (sep,\n  path as p)", 1],
  ["python", '__import__("os.path")', 1],
  ["c", "#include <stdio.h>\n# include <string.h>", 2],
  ["java", `import java.util.*;\n${inMain("new Scanner(System.in);")}`, "kept"],
  ["java", `import java.util.*;\n${inMain("Arrays.sort(a);")}`, 3],
  ["javascript", 'const fs = require("node:fs/promises");', 1],
]);

table("any import", { forbid: "import" }, [
  ["python", { "main.py": "from u import f", "u.py": "def f(): pass" }, "kept"],
  ["python", { "sqrt.py": "from math import sqrt" }, 1],
  ["c", { "main.c": '#include "list.h"\n#include <math.h>', "list.h": "", "math.c": "" }, 2],
]);

table("a forbidden loop", { forbid: "loop" }, [
  ["python", "before = 'for'  # while", "kept"],
  ["python", "x = 1\nsum(x for x in v)", 2],
  ["c", "#define SWAP do { f(); } while (0)\nint main() { SWAP; }", "kept"],
  ["cpp", "#define rep(i, n) for (int i = 0; i < n; i++)\nint main() {\n  rep(i, 3) f(i);\n}", 3],
  ["java", inMain("do {} while (x);"), 2],
  ["typescript", "v.forEach(f);\nfor (const x of v) f(x);", 2],
]);

table("forbidden recursion", { forbid: "recursion" }, [
  ["python", "def even(n): return odd(n)\ndef odd(n): return even(n)", 1],
  ["python", { "main.py": "import u\ndef f(): u.g()", "u.py": "from main import f\ndef g(): f()" }, 2],
  ["python", "def f(n):\n  g = f\n  return g(n)", 3],
  ["python", "class A:\n  def len(self): return len(self.v)", "kept"],
  ["python", "def total(v):\n  total = 0\n  return total", "kept"],
  ["c", { "main.c": "int g();\nint f() { return g(); }", "g.c": "int g() { return f(); }" }, 2],
  ["cpp", "int f(int a, int b) { return a; }\nint f(int a) { return f(a, 0); }", "kept"],
  ["java", "class A { int f(int n) {\nint f = f(n - 1); return f; } }", 2],
  ["java", "class A extends B { void f() { super.f(); } }", "kept"],
  ["java", "class A { void p(int n) { p(str(n)); } void p(String s) {} }", "review"],
  ["javascript", "const f = (n) => [n].map(() => f(n));", 1],
]);

table("required recursion", { require: "recursion" }, [
  ["python", "def f(n): return f(n - 1) if n else 0\nf(3)", "kept"],
  ["python", "f = lambda n: n and f(n - 1)\nf(3)", "kept"],
  ["python", "def f(v): return sum(map(f, v))\nf([])", "kept"],
  ["python", "class T:\n  def size(self): return self.left.size()\nT().size()", "kept"],
  ["python", "print(1)", "broken"],
  ["python", "def unused(): unused()\nprint(1)", 1],
  ["python", "def f():\n  if False: f()\n  return 1\n  f()\nf()", 2],
  ["c", "int f(int n) { switch (n) { case 0: return 1; default: return f(0); } }\nint main() { f(1); }", "kept"],
  ["c", "int f() { return f(); }\nint main() { if (0) f(); }", 1],
  ["cpp", "int main() { function<int(int)> f = [&](int n) { return f(n); }; f(1); }", "kept"],
  ["cpp", "int main() { auto f = [](auto self, int n) -> int { return self(self, n); }; f(f, 1); }", "kept"],
  ["cpp", "int f(int n) { return f(n); }\nint main() { vector<int> v(f(n)); }", "kept"],
  ["cpp", "struct N { unique_ptr<N> next; int f() { return next->f(); } };\nint main() { N n; n.f(); }", "kept"],
  ["java", { "Main.java": inMain("p.H.f();"), "p/H.java": "class H { static void f() { f(); } }" }, "kept"],
  ["cpp", "template <class T> T f(T n) { return f<T>(n); }\nint main() { f<int>(1); }", "kept"],
  ["javascript", "input.on('line', (line) => f(line));\nfunction f(n) { return f(n); }", "kept"],
  [
    "javascript",
    { "main.js": 'const g = require("./u");\ng();', "u.js": "function f() { f(); }\nmodule.exports = f;" },
    "kept",
  ],
]);

table("a required function", { require: "function" }, [
  ["c", "int f() {}\nint main() { f(); }", "kept"],
  ["c", "int f() {}\nint main() {}", 1],
  ["python", "def main(): pass\nmain()", "broken"],
]);

table("functions required by name", { require: "function", names: ["read", "add"] }, [
  ["python", "def read(): pass\ndef add(): pass", "kept"],
  ["python", "def read(): pass\nadd = 1", "broken"],
]);

table("a forbidden global", { forbid: "global" }, [
  ["c", "const int N = 3; enum { A }; int f(int n); struct p { int x; };\nint main() { static int k; }", "kept"],
  ["c", "typedef int T;\nT total[3];", 2],
  ["cpp", "constexpr int N = 3;\nnamespace n { vector<int> v; }", 2],
  ["java", "class A { static final int N = 1; int x;\nstatic int total; }", 2],
  ["python", "N = 3\nv = []\nv.append(1)\ndef f(w): w.append(N + v[0])", "kept"],
  ["python", "def f():\n  global n", 2],
  ["python", "memo = {}\ndef f(n): memo[n] = 1", 2],
  ["javascript", "let n = 0;\nfunction f() { let k; k++;\nn++; }", 3],
]);

const OLD_STYLE = "int f(a) int a; { return a; }\n";
table("a source that cannot be parsed, under a ban", { forbid: "goto" }, [
  ["c", `${OLD_STYLE}int main() {}`, "kept"],
  ["c", `${OLD_STYLE}int main() { end: goto end; }`, 2],
  ["c", "int main() { void *p = &&end; goto *p; end: ; }", "review"],
  ["c", `${Array.from({ length: 30 }, (_, n) => `#define M${n} M${n + 1} M${n + 1}\n`).join("")}M0`, "review"],
]);

table("a gap in the parser, under a demand", { require: "recursion" }, [
  ["python", "def f():\n  yield\n\f\nx = 2.*3", "broken"],
  ["c", 'int main() { int true = va_arg(list, int); printf("%" PRId64, 1); }', "broken"],
  ["c", "int f(a) int a; { return f(a); }\nint main() { f(1); }", "review"],
]);

test("a function that only the teacher's code calls is not dead", async () => {
  const judge = (teacherCode) => outcome("python", { require: "while" }, "def f():\n  while x: pass", teacherCode);
  expect(await judge({ calls: ["f()"] })).toBe("kept");
  expect(await judge({ files: new Map([["driver.py", "from main import f"]]) })).toBe("kept");
  expect(await judge({ calls: ["g()"] })).toBe(2);
});

table(
  "a ban in a function exercise, which covers what the cases reach",
  { forbid: "call", names: ["sorted"] },
  [
    ["python", 'def f(v): return v\nif __name__ == "__main__":\n  ok = f([]) == sorted([])', "kept"],
    ["python", "def f(v): return v\ndef check(): assert f([]) == sorted([])\nprint(check(), sorted([]))", "kept"],
    ["python", "def f(v): return v\ndef other_exercise(v): return sorted(v)", "kept"],
    ["python", "def f(v): return g(v)\ndef g(v): return sorted(v)", 2],
    ["python", "if print:\n  def f(v): return sorted(v)", 2],
    ["python", "if print: s = sorted\ndef f(v): return s(v)", 2],
    ["python", "f = sorted", 1],
    ["javascript", "function f(v) {}\nif (require.main === module) { sorted([]); }", "kept"],
  ],
  { calls: ["f([])"] },
);

test.each([
  "exports.f = function f(n) { return n && f(n - 1); };",
  "module.exports = { f: function g(n) { return n && g(n - 1); } };",
])("an exported function may call itself by its own name: %s", async (source) => {
  expect(await outcome("javascript", { require: "recursion" }, source, { calls: ["f(1)"] })).toBe("kept");
});
