import { expect, test } from "vitest";
import { codesOf, testAdvice } from "../../testing/advice.ts";
import { workspace } from "../../testing/cli.ts";
import { lacks } from "../../testing/machine.ts";
import { PYTHON_DIAGNOSTICS } from "./python.ts";

// Each program reads a line and must print 6. «wrong¦right» marks the mistake, and what the advice makes of it.
// A row is the finding's code, the program, and what the finding must say.

const N = "n = int(input())\n";
const V = "v = [1, 2, int(input())]\n";

const SYNTAX = [
  [
    "other-spelling",
    `${N}if n < 0:\n    print(0)\n«else if¦elif» n > 0: # here\n    print(6)`,
    /"else if".*Write elif/,
  ],
  ["other-spelling", `${N}if n < 0:\n    print(0)\n«elseif¦elif» n > 0: # here\n    print(6)`, /Write elif/],
  ["other-spelling", `${N}«If¦if» n > 0: # here\n    print(6)`, /Write if/],
  ["other-spelling", `${N}if n > 0 «&&¦and» n < 9: # here\n    print(6)`, /Write and/],
  ["other-spelling", `${N}if «!¦not »(n < 0): # here\n    print(6)`, /Write not/],
  ["other-spelling", `${N}if n «=>¦>=» 3: # here\n    print(6)`, /Write >=/],
  ["other-spelling", `n = 5\nn«++¦ += 1» # here\nprint(n)`, /Write \+= 1/],
  ["other-spelling", "«//¦#» o dobro # here\nprint(6)", /Write #/],
  ["python-2", "print« 6¦(6)» # here", /Python 2.*print\(…\)/],
  ["python-2", 'print« "6"¦("6")» # here'],
  ["python-2", "print« int(raw_input()) * 2¦(int(input()) * 2)» # here"],
  ["python-2", `${N}if n «<>¦!=» 0: # here\n    print(6)`, /!=/],
  ["written-as-c", "for «(i = 0; i < 1; i++)¦i in range(1)»: # here\n    print(6)", /range/],
  ["written-as-c", "«int ¦»n = 6 # here\nprint(n)"],
  ["braces", `${N}if (n > 0)« {¦:» # here\n    print(6)\n«}¦»`],
  ["else-condition", `${N}if n < 0:\n    print(0)\n«else¦elif» n > 0: # here\n    print(6)`, /"elif"/],
  ["stray-else", `${N}if n < 0:\n    print(0)\n«    ¦»else: # here\n    print(6)`],
  ["stray-else", `${N}if n < 0:\n    n = 0\n«¦    »print(n)\nelse: # here\n    print(6)`],
  ["missing-symbol", `${N}if n > 0«¦:» # here\n    print(6)`, /":"/],
  ["missing-symbol", `${V}for x in v[2:]«¦:» # here\n    print(6)`],
  ["missing-symbol", "def dobro(n)«¦:» # here\n    return 2 * n\nprint(dobro(3))"],
  ["single-equals", `${N}if n «=¦==» 3: # here\n    print(6)`],
  ["single-equals", `${N}if (abs(n) % 2 «=¦==» 1): # here\n    print(6)`],
  ["assignment-target", `${N}«n * 2 = dobro¦dobro = n * 2» # here\nprint(dobro)`],
  ["assignment-target", "o« ¦_»dobro = 6 # here\nprint(o_dobro)"],
  ["missing-operator", `${N}print(2«¦ * »n) # here`],
  ["missing-operator", `${N}print(""«¦ +» str(2 * n)) # here`],
  ["reserved-word", "«class¦turma» = 6 # here\nprint(«class¦turma»)"],
  ["outside-block", "def f():\n    n = 6\n«¦    »return n # here\nprint(f())", /function/],
  ["outside-block", "print(6)\n«break¦» # here", /loop/],
  ["unbalanced", "n = int(input()«¦)» # here\n\nif n > 0:\n    print(6)"],
  ["unbalanced", `${N}print(int(2 * n)«¦)» # here\n`],
  ["unbalanced", "print(6)«)¦» # here"],
  ["unbalanced", 'print("6«¦"») # here'],
  ["indentation", `${N}if n > 0:\n«¦    »print(6) # here`],
  ["indentation", `${N}if n > 0:\n    n = 6\n  «¦  »print(n) # here`],
  ["stray-character", 'print(«“6”¦"6"») # here'],
];

const NAMES = [
  ["undefined-name", "média = 6\nprint(«media¦média») # here", /"media"/],
  ["undefined-name", "«Print¦print»(6) # here"],
  ["defined-below", "«print(f())¦» # here\ndef f():\n    return 6\n«¦print(f())»"],
  ["out-of-scope", "def f(dia):\n    return dia\ndef g(data):\n    return «dia¦data» # here\nprint(g(6))"],
  ["unset-name", "«¦soma = 0»\nfor i in range(4):\n    soma += i # here\nprint(soma)"],
  ["unset-name", `${N}«¦r = 6»\nif n < 0:\n    r = 0\nprint(r) # here`],
  [
    "needs-global",
    "total = 3\ndef f():\n    «¦global total»\n    total += 3 # here\nf()\nprint(total)",
    /global total/,
  ],
  ["loop-never-ran", "def f(v):\n    «¦i = 5»\n    for i in v:\n        pass\n    return i + 1 # here\nprint(f([]))"],
  ["missing-import", "«¦import math»\nprint(math.floor(6.5)) # here", /import math/],
  ["missing-import", "«¦from math import sqrt»\nprint(int(sqrt(36))) # here", /from math import sqrt/],
  ["missing-module", "«import utilidades¦» # here\nprint(6)"],
  ["other-spelling", "if «true¦True»: # here\n    print(6)", /Write True/],
  ["python-2", "print(2 * int(«raw_¦»input())) # here", /input\(\)/],
  ["hidden-function", `${V}«sum¦soma» = 0\nprint(sum(v)) # here`, /"sum".*Rename the variable/],
  ["hidden-function", "def f(«max¦maior»):\n    return max(1, 6) # here\nprint(f(0))", /"max"/],
  ["hidden-function", "def área(n):\n    return n\n«área¦a» = área(1)\nprint(área(6)) # here", /"área"/],
  ["no-member", "v = []\nv.«add¦append»(6) # here\nprint(v[0])"],
  ["missing-self", "class A:\n    def f(«¦self»):\n        return 6\nprint(A().f()) # here"],
  ["argument-count", "def f(a, b):\n    return a * b\nprint(f(3«¦, 2»)) # here"],
];

const TYPES = [
  ["number-as-text", `${N}print("" + «2 * n¦str(2 * n)») # here`, /str\(/],
  ["number-as-text", `${N}print(«2 * n¦str(2 * n)» + '') # here`],
  ["number-as-text", 'print(" ".join(«[6]¦map(str, [6])»)) # here', /map\(str/],
  ["text-and-number", "n = «input()¦int(input())»\nprint(n + 3) # here", /int\(\)/],
  ["text-and-number", 'n = «input()¦int(input())»\nprint("" + str(n + 3)) # here'],
  ["text-as-number", "n = «input()¦int(input())»\nif n > 0: # here\n    print(6)", /int\(/],
  ["text-as-number", "n = «input()¦int(input())»\nprint(n % 2 + 5) # here"],
  ["text-as-number", "n = «input()¦int(input())»\nprint(len(range(n)) * 2) # here"],
  ["text-as-number", "print(2 * sum(«input().split()¦map(int, input().split())»)) # here", /map\(int/],
  ["needs-integer", `${V}print(3 * v[len(v) «/¦//» 2]) # here`, /\/\//],
  ["other-spelling", "print(int(6.0 «^¦**» 1)) # here", /Write \*\*/],
  ["none-value", "def f(n):\n    «¦return »2 * n\nprint(f(3) + 0) # here"],
  ["after-print", 'print("{}"«).format(6¦.format(6)») # here'],
  ["prints-none", "def show(n):\n    print(n)\n«print(show(6))¦show(6)» # here", /"show"/],
  ["format-first", 'print("%d" % «12 / 2¦(12 / 2)») # here'],
  ["format-first", 'print("%d" % «5 + 1¦(5 + 1)») # here'],
  ["none-result", "v = []\n«v = ¦»v.append(6) # here\nprint(v[0])", /"append"/],
  ["none-result", "v = [6]\n«print(v.sort()[0])¦v.sort()\nprint(v[0])» # here"],
  ["not-a-function", `${V}print(2 * v«(2)¦[2]») # here`],
  ["uncalled-function", `${V}print(2 * len«[v]¦(v)») # here`],
  ["uncalled-function", "print(2 * int(input«¦()»)) # here"],
  ["type-as-value", "v = [6]\nfor x in «list¦v»: # here\n    print(x)"],
  ["unchangeable", 's = «"5"¦list("5")»\ns[0] = "6" # here\nprint(s[0])'],
  ["loop-over-number", "v = [6]\nfor i in «len(v)¦range(len(v))»: # here\n    print(v[i])"],
  ["range-of-sequence", "v = [6]\nfor i in range(«v¦len(v)»): # here\n    print(v[i])"],
  ["add-element", `${N}v = []\nv += «n¦[n]» # here\nprint(2 * v[0])`, /\[x\]/],
  ["add-element", `${N}v = ()\nv = v + (n«¦,») # here\nprint(2 * v[0])`, /\(x,\)/],
  ["not-a-list", "v = «¦list(»map(int, input().split())«¦)»\nprint(2 * v[0]) # here"],
  ["not-a-sequence", "v = «6¦[6]»\nprint(v[0]) # here"],
  ["wrong-type", "print(«[7]¦7» - 1) # here"],
];

const VALUES = [
  ["empty-sequence", "v = []\nprint(v[0]«¦ if v else 6») # here"],
  ["empty-sequence", "v = []\nprint(max(v)«¦ if v else 6») # here"],
  ["next-element", `${V}for i in range(len(v)«¦ - 1»):\n    s = v[i] * v[i + 1] # here\nprint(s)`],
  ["next-element", `${V}n = len(v)\nfor i in range(0, n«¦ - 1»):\n    s = v[i] * v[i + 1] # here\nprint(s)`],
  ["fill-by-index", "v = []\nfor i in range(1):\n    v«[i] = 6¦.append(6)» # here\nprint(v[0])"],
  ["out-of-range", "v = [6]\nfor i in range(len(v)):\n    w = [1]\n    print(«w[i + 1]¦v[i]») # here"],
  ["out-of-range", "v = [6]\nfor x in v:\n    print(v.pop(«x¦0»)) # here"],
  ["out-of-range", `${V}print(2 * v[«3¦2»]) # here`],
  ["missing-key", 'd = {}\nprint(d["a"]«¦ if "a" in d else 6») # here'],
  ["not-in-list", `${V}«¦if 9 in v: »v.remove(9) # here\nprint(6)`],
  ["value-count", "a, b = 2, 3«, 4¦» # here\nprint(a * b)"],
  ["division-by-zero", `${N}print(6 // (n - 3)«¦ if n != 3 else 6») # here`],
  ["outside-domain", `import math\n${N}print(math.sqrt(-n)«¦ if -n >= 0 else 6») # here`],
  ["deep-recursion", "def f(n):\n    «¦if n == 0: return 0»\n    return 2 + f(n - 1) # here\nprint(f(3))"],
  [
    "deep-recursion",
    "import sys\n«¦sys.setrecursionlimit(2000)»\ndef f(n):\n    return n and f(n - 1) # here\nprint(f(1500) + 6)",
  ],
  ["file-not-found", 'print(2 * int(«open("dados.txt").read()¦input()»)) # here'],
  ["reads-past-end", `${N}«m = int(input())¦» # here\nprint(2 * n)`],
  ["unexpected-input", "print(2 * int(«input() + 'x'¦input()»)) # here"],
];

/** These give a wrong answer, and most of them no error. */
const SLIPS = [
  [
    "changed-in-loop",
    "v = [1, 1, 6]\n«for x in v:\n    if x == 1:\n        v.remove(x) # here¦v = [x for x in v if x != 1]»\nprint(v[0])",
  ],
  [
    "changed-in-loop",
    "v = [1, 6]\n«for i in range(len(v)):\n    if v[i] == 1:\n        del v[i] # here¦v = [x for x in v if x != 1]»\nprint(v[0])",
  ],
  [
    "loop-runs-once",
    "def f(v):\n    for x in v:\n        if x > 5:\n            return x\n«        else:\n        ¦»    return 0 # here\nprint(f([1, 6]))",
  ],
  ["none-result", "v = [6]\n«v = ¦»v.sort() # here\nprint(v and v[0])"],
  ["ignored-result", 's = "x"\n«¦s = »s.replace("x", "6") # here\nprint(s)', /"replace"/],
  ["uncalled-function", "v = [9, 6]\nv.sort«¦()» # here\nprint(v[0])"],
  ["constant-alternative", `${N}if n == 1 or «¦n == »2: # here\n    n = 0\nprint(2 * n)`],
];

const READING = [
  ["2\n4", "joined-numbers", "a = «input()¦int(input())»\nb = «input()¦int(input())»\nprint(a + b) # here"],
  ["2 3", "not-a-number", "a, b = «int(input()), int(input())¦map(int, input().split())» # here\nprint(a * b)"],
  ["2 3", "unsplit-line", "a, b = input()«¦.split()» # here\nprint(int(a) * int(b))"],
  ["2 3", "value-count", "a, b«, c¦» = input().split() # here\nprint(int(a) * int(b))"],
  ["1.5", "decimal-as-integer", "print(round(4 * «int¦float»(input()))) # here"],
  ["1,5", "decimal-comma", 'print(round(4 * float(input()«¦.replace(",", ".")»))) # here'],
];

const MISTAKE = /«([^¦]*)¦([^»]*)»/g;

function toRow(input, code, program, says) {
  const problem = { "1.in": `${input}\n`, "1.out": "6\n" };
  const [wrong, fixed] = ["$1", "$2"].map((side) => `${program.replace(MISTAKE, side)}\n`);
  return { code, file: "main.py", wrong, fixed, problem, says };
}

const ROWS = [
  ...[...SYNTAX, ...NAMES, ...TYPES, ...VALUES, ...SLIPS].map((row) => toRow("3", ...row)),
  ...READING.map((row) => toRow(...row)),
];

testAdvice(["Python"], ROWS);

test("every finding of Python's has a program", () => {
  const tested = [...ROWS.map(({ code }) => code), "hidden-module"];
  expect(codesOf(PYTHON_DIAGNOSTICS).filter((code) => !tested.includes(code))).toEqual([]);
});

test.skipIf(lacks("Python"))("a file that hides a standard module is named, until it is renamed", async () => {
  const program = "import statistics\nprint(statistics.median([6]))\n";
  const w = workspace({
    "c/1.in": "",
    "c/1.out": "6\n",
    "itself/statistics.py": program,
    "beside/main.py": program,
    "beside/statistics.py": "",
    "renamed/main.py": program,
  });
  const hidden = [{ code: "hidden-module", line: 2, text: expect.stringContaining("statistics.py") }];
  expect((await w.test(["./c", "itself/statistics.py"])).findings).toMatchObject(hidden);
  expect((await w.test(["./c", "beside/main.py"])).findings).toMatchObject(hidden);
  expect((await w.test(["./c", "renamed/main.py"])).verdict).toBe("AC");
});

test.skipIf(lacks("Python"))(
  "a fault is sought in the imported files, and not in the folder's other programs",
  async () => {
    const faulty = "v = [1]\nv = v.sort()\n";
    const w = workspace({
      "c/1.in": "",
      "c/1.out": "6\n",
      "aula/alone.py": "print(5)\n",
      "aula/user.py": "import velho\nprint(5)\n",
      "aula/velho.py": faulty,
    });
    const filesOf = async (program) => (await w.test(["./c", program])).findings.flatMap(({ file }) => file ?? []);
    expect([await filesOf("aula/alone.py"), await filesOf("aula/user.py")]).toEqual([[], ["velho.py"]]);
  },
);

test.skipIf(lacks("Python"))("a test that takes a function's name for its result is found on its line", async () => {
  const w = workspace({ "c/a.doctest": ">>> f()\n6\n", "main.py": "def f():\n    return 6\nf = f()\n" });
  expect((await w.test(["./c", "main.py"])).findings).toMatchObject([{ code: "hidden-function", line: 3 }]);
});
