import { readFileSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { PYTHON } from "../language/python.ts";
import { withRunner } from "../launch/runner.ts";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { build } from "./build.ts";
import { rankEntries } from "./entry.ts";
import { fromTree } from "./submission.ts";
import { fileTreeOf } from "./tree.ts";

const CASES = { "c/1.in": "", "c/1.out": "42\n", "c/2.in": "2\n", "c/2.out": "42\n" };
const inMemory = (files) => fileTreeOf(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const C_MAIN = '#include <stdio.h>\nint main(void) { printf("%d\\n", n()); }';

const RIGHT = [
  [
    "TypeScript",
    "a comment that speaks of await",
    { "p/a.ts": "// no await\nif (require.main === module) console.log(42);" },
  ],
  ["TypeScript", "import.meta", { "p/a.ts": "console.log(import.meta.url.length > 0 ? 42 : 0);" }],
  ["JavaScript", "a require that is never reached", { "p/a.js": 'if (!process) require("../log");\nconsole.log(42);' }],
  [
    "Python",
    "an import after try:",
    { "p/a.py": "try: import n\nexcept OSError: pass\nprint(n.N)", "p/n.py": "N = 42" },
  ],
  [
    "C",
    "a helper that tests itself under #ifdef",
    { "p/a.c": `int n(void);\n${C_MAIN}`, "p/n.c": "int n(void) { return 42; }\n#ifdef T\nint main() {}\n#endif" },
  ],
  [
    "C",
    "its own header in angle brackets, and one named as the system's",
    { "p/a.c": `#include <n.h>\n${C_MAIN}`, "p/inc/n.h": "int n(void) { return 42; }", "p/inc/stdio.h": "#error" },
  ],
  [
    "Java",
    "a guard on ONLINE_JUDGE",
    {
      "p/A.java":
        'class A { public static void main(String[] a) { if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(42); } }',
    },
  ],
  [
    "C#",
    "a guard on ONLINE_JUDGE",
    { "p/A.cs": "var n = 0;\n#if ONLINE_JUDGE\nn = 42;\n#endif\nConsole.WriteLine(n);" },
  ],
];

for (const [language, habit, files] of RIGHT) {
  test.skipIf(lacks(language))(`a right program in ${language} passes with ${habit}`, async () => {
    const w = workspace({ ...CASES, ...files });
    for (const program of ["p", Object.keys(files)[0]]) expect((await w.test(["./c", program])).verdict).toBe("AC");
  });
}

test("a file that another one imports stays a candidate if it could be the program", () => {
  const files = {
    "conferir.py": "import lab, regras\nassert lab.dobro(1) == 2",
    "lab.py": 'def dobro(n): return 2 * n\nif __name__ == "__main__": print(dobro(21))',
    "regras.py": "def vale(n): return n > 0",
  };
  expect(rankEntries(inMemory(files), Object.keys(files))).toEqual({
    contenders: ["conferir.py"],
    possible: ["lab.py"],
  });
});

describe.skipIf(lacks("Python"))("Python", () => {
  const inEnvironment = async () => {
    const { stdout } = await execa((await PYTHON.findToolchain()).tool, [
      "-c",
      "import site; print(site.ENABLE_USER_SITE)",
    ]);
    return stdout !== "True";
  };

  test.skipIf(lacks("sandbox"))(
    "finds a package from pip install --user, and a class is then judged again",
    async ({ skip }) => {
      skip(await inEnvironment(), "a virtual environment has no packages of the user's");
      const w = workspace({ ...CASES, "turma/ana.py": "import resposta\nprint(resposta.N)" });
      const options = { env: { HOME: w.path("home"), PYTHONUSERBASE: undefined } };
      const score = async () => {
        await w.judge(["grade", "./c", "turma", "--out", "out"], options);
        return JSON.parse(readFileSync(w.path("out/results.json"), "utf8")).students[0].score;
      };
      expect(await score()).toBe(0);
      const { stdout: site } = await execa((await PYTHON.findToolchain()).tool, ["-m", "site", "--user-site"], options);
      w.write({ [`${site.slice(w.root.length)}/resposta.py`]: "N = 42" });
      expect((await w.test(["./c", "turma/ana.py"], options)).verdict).toBe("AC");
      expect(await score()).toBe(100);
    },
  );

  test("a name that is too long for the disk is given as the cause, and spoils no other file", async () => {
    const long = `${"a".repeat(300)}.py`;
    const tree = inMemory({ [long]: "print(42)", "b.py": "print(42)" });
    const built = (entry) => withRunner(1, (runner) => build(fromTree(entry, tree, entry), runner));
    expect((await built(long)).message).toMatchObject({
      code: "build-prevented",
      detail: { text: expect.stringMatching(/name too long/i) },
    });
    expect([...(await built("b.py")).invoke({}).files.keys()]).toEqual(["b.py"]);
  });
});

test.skipIf(lacks("C"))("a compiler that meets a full disk gives JE with that cause", async () => {
  const w = workspace({ ...CASES, "p.c": "", "bin/gcc": "#!/bin/sh\necho 'No space left on device' >&2; exit 1" });
  const { verdict, message } = await w.test(["./c", "p.c"], { env: { PATH: `${w.path("bin")}:${process.env.PATH}` } });
  expect([verdict, message]).toEqual(["JE", "the build could not be made on this machine: No space left on device"]);
});

test.skipIf(lacks("perl"))("a --command prints a hash in one order at every run", async () => {
  const w = workspace({ ...CASES, "p.pl": 'my %h = map { $_, 1 } "a" .. "z"; print STDERR keys %h; exit 1;' });
  const { cases } = await w.test(["./c", "p.pl", "--command", "perl"]);
  expect(cases[0].stderr).toHaveLength(26);
  expect(cases[1].stderr).toBe(cases[0].stderr);
});

describe.skipIf(lacks("sandbox"))("a --command that fails on every case in the sandbox", () => {
  test("gives JE when its tool needs a file that the sandbox hides", async () => {
    const w = workspace({ ...CASES, "p.lab": "echo 42", "settings/tool.conf": "" });
    w.write({ "tools/bin/tool": `#!/bin/sh\ncat ${w.path("settings/tool.conf")} || exit 1\nexec sh "$1"` });
    const args = ["./c", "p.lab", "--command", "tools/bin/tool"];
    expect((await w.test(args)).verdict).toBe("AC");
    expect(await w.test([...args, "--sandbox"])).toMatchObject({
      verdict: "JE",
      message: expect.stringMatching(/^tool does not work in the sandbox.*tool\.conf/s),
    });
  });

  test("gives RTE when it needs one of the problem's files, and the program crashes", async () => {
    const settings = JSON.stringify({ files: ["driver.sh"] });
    const w = workspace({ ...CASES, "c/problem.json": settings, "c/driver.sh": 'sh "$1"', "p.lab": "exit 1" });
    expect((await w.test(["./c", "p.lab", "--command", "sh driver.sh", "--sandbox"])).verdict).toBe("RTE");
  });

  test("gives RTE when the program is to blame", async () => {
    const w = workspace({ ...CASES, "p.lab": "echo no >&2; exit 1" });
    expect((await w.test(["./c", "p.lab", "--command", "sh", "--sandbox"])).verdict).toBe("RTE");
  });
});
