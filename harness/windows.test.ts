// A smoke test of the installed command with Windows builds of Node, Python and gcc, under Wine: npm run test:windows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { workspace } from "./testing/cli.ts";
import { processesWith } from "./testing/processes.ts";
import { SAVED_AS } from "./testing/saved.ts";
import { casesOf } from "./testing/shipped.ts";
import { INSTALLED, setUpWine, windowsPath, wine } from "./testing/wine.ts";

// Wine starts hundreds of processes for one test, which takes many minutes on a busy machine.
vi.setConfig({ testTimeout: 1_800_000, hookTimeout: 1_800_000 });
beforeAll(setUpWine);

const installed = (path) => windowsPath(join(INSTALLED, path));
const judge = (w, args, input) => wine(["node", installed("harness/dist/cli.cjs"), ...args], w.root, input);
/** Wine starts a process slowly, and only the clock is limited there. */
const ROOMY = ["--time-limit", "30"];
const CASES = { "c/1.in": "21\n", "c/1.out": "42\n" };

async function judged(file, source, ...flags) {
  const { stdout, stderr } = await judge(workspace({ ...CASES, [file]: source }), [
    "test",
    "c",
    file,
    "--json",
    ...ROOMY,
    ...flags,
  ]);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).results[0];
}

test.each([
  ["p.js", 'console.log(String(2 * require("fs").readFileSync("/dev/stdin", "utf8")));'],
  ["p.ts", 'import { cpSync, readFileSync } from "fs"; console.log(String(2 * Number(readFileSync("/dev/stdin"))));'],
  ["p.py", "print(2 * int(input()))"],
  ["p.c", '#include <stdio.h>\nint main() { volatile int v[1 << 20]; scanf("%d", v); printf("%d\\n", 2 * v[0]); }'],
  ["p.cpp", "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << 2 * n << std::endl; }"],
])("a right %s passes an exact comparison", async (file, source) => {
  expect(await judged(file, source, "--compare", "exact")).toMatchObject({ verdict: "AC", message: "" });
});

test("a crash is named as on Linux, and a traceback has no scratch folder", async () => {
  const crash = await judged("p.c", "int main() { return *(volatile int *)0; }");
  expect(crash.cases[0].message).toContain("SIGSEGV");
  expect((await judged("p.py", "1 / 0")).cases[0].stderr).toContain('File "p.py", line 1');
});

test("memory and the clock are limited", async () => {
  const hoard = await judged("p.py", "import time\nkept = b'x' * (400 << 20)\ntime.sleep(20)");
  const sleep = await judged("p.py", "import time\ntime.sleep(60)", "--time-limit", "1");
  expect([hoard.verdict, sleep.verdict]).toEqual(["MLE", "TLE"]);
});

test("no process outlives its run", async () => {
  const child = 'subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100) # left behind"])';
  expect((await judged("p.py", `import subprocess, sys\n${child}\nprint(42)`)).verdict).toBe("AC");
  await expect.poll(() => processesWith("# left behind"), { timeout: 20_000 }).toEqual([]);
});

test("a failure is repeated by a command that cmd.exe reads, and a text file is not run", async () => {
  const w = workspace({ ...CASES, "meu lab/p.py": "print(0)", "p.txt": "" });
  expect((await judge(w, ["test", "c", "meu lab\\p.py", ...ROOMY])).stdout).toContain('judge test c "meu lab\\p.py"');
  expect((await judge(w, ["test", "c", "p.txt"])).stderr).toContain("neither an executable nor a source file");
});

test("--command finds a .cmd file", async () => {
  const w = workspace({ ...CASES, "tool.cmd": "@echo 42\r\n" });
  expect((await judge(w, ["test", "c", "--command", ".\\tool", ...ROOMY])).stdout).toContain("AC (accepted)");
});

test("doctor gives advice for Windows, and says what is not enforced", async () => {
  expect((await judge(workspace(), ["doctor"])).stdout).toMatch(/✓ +C .*✗ +Java .*winget install.*✗ +limits.*Wine/s);
});

test("run, bundle and stress work on a shipped problem", async () => {
  const sample = (ending) => readFileSync(join(INSTALLED, `fixtures/hangman/sample/whole-word.${ending}`), "utf8");
  const w = workspace({ "p.py": 'print("Vitórias do jogador 1: 0\\nVitórias do jogador 2: 0\\nEmpates: 0")' });
  expect((await judge(w, ["run", "hangman"], SAVED_AS["UTF-16 LE"](sample("in")))).stdout).toBe(sample("out"));
  await judge(w, ["new", "maior"]);
  expect((await judge(w, ["bundle", "maior", ...ROOMY])).stdout).toContain("Wrote maior.js");
  w.write({ "p.py": "print(0.5)" });
  const { stdout } = await judge(w, ["stress", "maior", "p.py", "--seed", "1", "--json", "--max-time", "5", ...ROOMY]);
  expect(JSON.parse(stdout).counterexample.verdict).toBe("WA");
});

test("the made-up class gets the grades that it gets on Linux, and a sheet that is open stops the next grading whole", async () => {
  const w = casesOf("rock-paper-scissors");
  const options = ["--out", "notas", "--max-score", "10", "--no-sandbox", "--no-diagnosis", ...ROOMY];
  const grade = ["grade", "c", installed("harness/sample/turma"), ...options];
  expect((await judge(w, grade)).stdout).toContain("9 of 10 students graded");
  const { students } = JSON.parse(w.read("notas/results.json"));
  expect(students.map((each) => each.grade)).toEqual([10, 9, 0, 8, 7.9, 6.02, null, 10, 0, 7.9]);

  const before = w.read("notas/index.html");
  // cmd.exe holds a redirected file as Excel does: others may read it, and nobody may replace it.
  const again = ["node", installed("harness/dist/cli.cjs"), ...grade, "--max-score", "20"].join(" ");
  w.write({ "again.cmd": `@${again} <notas\\grades.csv\r\n` });
  const blocked = await wine(["cmd", "/c", "again.cmd"], w.root);
  expect(blocked).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("grades.csv is open in another program"),
  });
  expect(w.read("notas/index.html")).toBe(before);
});
