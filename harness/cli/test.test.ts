import { renameSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, until, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

const FILES = {
  "c/1.in": "first\n",
  "c/1.out": "same\nright\n",
  "c/10.in": "second\n",
  "c/10.out": "same\nwrong\n",
  "my lab": "#!/bin/sh\necho same; echo wrong; echo thinking >&2\n",
};
const atTerminal = (w, args, env = {}) =>
  execa("script", ["-qec", `"$NODE" "$CLI" ${args}`, "/dev/null"], {
    cwd: w.root,
    reject: false,
    env: { NODE: process.execPath, CLI, TERM: "xterm", NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
  });

test("a failure shows the input, the difference, stderr, and a command that repeats just that case", async () => {
  const w = workspace(FILES);
  const { stdout, stderr, exitCode } = await w.judge(["test", "./c", "my lab", "--compare", "lines"]);
  expect([stderr, exitCode]).toEqual(["", 1]);
  expect(stdout).toMatch(
    /Input:\n +first\n.*\n +1 │ same\n +expected │ right\n +found │ wrong\n +│ \^\n.*\n +thinking\n/,
  );
  const command = /^ +judge (test .*)$/m.exec(stdout)[1];
  const again = await execa("sh", ["-c", `"$0" "$1" ${command} --json`, process.execPath, CLI], {
    cwd: w.root,
    reject: false,
  });
  expect(JSON.parse(again.stdout).results).toMatchObject([{ score: null, cases: [{ name: "1", verdict: "WA" }] }]);
});

test("--json has the documented fields", async () => {
  const { stdout } = await workspace(FILES).judge(["test", "./c", "my lab", "--json"]);
  const figure = expect.toSatisfy((value) => value === null || value > 0);
  const cases = ["WA", "AC"].map((verdict) => ({
    verdict,
    cpuMs: figure,
    wallMs: figure,
    memoryMb: figure,
    message: expect.any(String),
  }));
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    results: [
      {
        problem: "c",
        program: "my lab",
        verdict: "WA",
        score: 50,
        hints: [],
        groups: [{ points: 2, earned: 1 }],
        limits: { timeLimit: 2, memoryLimit: 256 },
        cases,
      },
    ],
  });
});

test("escapes and stray bytes in an output harm neither the terminal nor a report", async () => {
  const w = workspace({ ...FILES, p: "#!/bin/sh\nprintf '\\033[2J\\377\\000<a>&]]>' | tee /dev/stderr\n" });
  const { stdout } = await w.judge(["test", "./c", "p", "--junit", "report.xml"]);
  expect(stdout).toContain("\\x1B[2J\\xFF\\x00<a>");
  for (const text of [stdout, w.read("report.xml")]) expect(text).not.toMatch(/(?!\n)[\p{C}\ufffd]/u);
});

test.skipIf(lacks("Python"))("--junit writes XML that a parser reads", async () => {
  const w = workspace({ ...FILES, "c/<a>&'.in": "]]>\n", "c/<a>&'.out": "\x01" });
  for (const cases of ["10", "*"])
    await w.judge(["test", "./c", "my lab", "--case", cases, "--junit", "out/report.xml"]);
  const script =
    "import xml.etree.ElementTree as x; r = x.parse('out/report.xml').getroot(); print(r.get('tests'), r.get('failures'), [(c.get('name'), len(c)) for c in r.iter('testcase')])";
  expect((await execa("python3", ["-c", script], { cwd: w.root })).stdout).toBe(
    `3 2 [("<a>&'", 1), ('1', 1), ('10', 0)]`,
  );
});

test.each([
  [["test", "forca"], 'unknown problem "forca": use a folder of cases or one of '],
  [["test", "./nowhere", "my lab"], "no such folder of cases: ./nowhere"],
  [["test", "hangman", "forca.py"], "no such program: forca.py"],
  [["test", "my lab", "hangman"], "the problem comes first, then the program: judge test hangman 'my lab'"],
  [["test", "my lab", "./c"], "judge test ./c 'my lab'"],
  [["test", "./c"], "name a program"],
  [["test", "./c", "c/1.in"], "use --command"],
  [["test", "./c", "my lab", "--case", "7"], "no case matches 7"],
  [["test", "./c", "my lab", "--time-limit", "2s"], "Expected a number"],
  [["test", "./c", "--command", "no-such-tool x"], "no-such-tool is not an installed"],
  [["test", "./c", "--command", "cat < x"], "not run by a shell"],
  [["test", "hangman", "--junit", "my lab"], "my lab exists and is not an earlier report"],
  [["tset"], "Did you mean test?"],
  [["stress", "./c", "my lab"], "has no generator"],
])("judge %j gets one helpful line and status 2", async (args, message) => {
  const { stdout, stderr, exitCode } = await workspace(FILES).judge(args);
  expect([stdout, exitCode, stderr.split("\n").length]).toEqual(["", 2, 1]);
  expect(stderr).toContain(message);
});

test.skipIf(lacks("limits", "script"))(
  "a terminal gets each step of the progress, and colour unless NO_COLOR is set",
  async () => {
    const w = workspace(FILES);
    const { stdout } = await atTerminal(w, "test ./c 'my lab'");
    expect(stdout).toMatch(/c: building.*c: 1\/2 cases.*c: looking for a known mistake/s);
    expect(stdout).toContain("\x1b[31m");
    expect((await atTerminal(w, "test ./c 'my lab'", { NO_COLOR: "1" })).stdout).not.toContain("\x1b[31m");
  },
);

test("--watch judges again when an editor replaces an imported file, and outlives a broken folder", async () => {
  const w = workspace({
    "c/1.in": "",
    "c/1.out": "2\n",
    "p.js": 'console.log(require("./n"));',
    "n.js": 'module.exports = "1";',
  });
  const watcher = execa(process.execPath, [CLI, "test", "./c", "p.js", "--watch"], {
    cwd: w.root,
    all: true,
    reject: false,
  });
  let screen = "";
  watcher.all.on("data", (chunk) => {
    screen += chunk;
  });
  await until(() => screen.includes("Watching"));
  w.write({ "n.js.new": 'module.exports = "2";' });
  renameSync(w.path("n.js.new"), w.path("n.js"));
  await until(() => screen.includes("AC (accepted)"));
  w.write({ "c/problem.json": "{" });
  await until(() => screen.includes("is not valid JSON"));
  w.write({ "c/problem.json": "{}", "c/2.in": "", "c/2.out": "2\n" });
  await until(() => screen.includes("2/2 cases"));
  watcher.kill("SIGINT");
  expect((await watcher).stdout).toMatch(/WA \(wrong answer\).*AC \(accepted\)/s);
});

test("a report is written through a link, which stays one", async () => {
  const w = workspace({ ...FILES, "real.xml": "" });
  symlinkSync("real.xml", w.path("link.xml"));
  await w.judge(["test", "./c", "my lab", "--junit", "link.xml"]);
  expect(w.read("real.xml")).toContain("<testsuites");
});

test("a traceback names the program's files without the scratch folder", async () => {
  const { cases } = await workspace({ ...FILES, "p.js": "null.x;" }).test(["./c", "p.js"]);
  expect(cases[0].stderr).toMatch(/^p\.js:1\n.*\(p\.js:1:\d+\)$/s);
});

test("judge list shows limits and case counts", async () => {
  expect((await workspace().judge(["list"])).stdout).toMatch(/^tile-world +Mundo de jogo +10 s +256 MB +23$/m);
});

test("a tolerance that lets everything pass gets a warning with the likely slip", async () => {
  const { stderr } = await workspace(FILES).judge(["test", "./c", "my lab", "--tolerance", "1e6"]);
  expect(stderr).toContain("did you mean 1e-6?");
});

test.skipIf(process.platform !== "linux")("output that cannot be written gets one line and status 2", async () => {
  const ran = await execa("sh", ["-c", '"$0" "$1" list --json >/dev/full', process.execPath, CLI], { reject: false });
  expect(ran).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^judge: cannot write the output: ENOSPC.*$/),
  });
});

test("--watch judges again when an interactor outside the problem's folder is edited", async () => {
  const w = workspace({ "c/1.in": "", "tools/talk": "#!/bin/sh\nexit 1\n", "work/p": "#!/bin/sh\n" });
  const args = [CLI, "test", "./c", "work/p", "--interactor", "tools/talk", "--watch"];
  const watcher = execa(process.execPath, args, { cwd: w.root, all: true, reject: false });
  let screen = "";
  watcher.all.on("data", (chunk) => {
    screen += chunk;
  });
  await until(() => screen.includes("Watching"));
  w.write({ "tools/talk": "#!/bin/sh\nexit 0\n" });
  await until(() => screen.includes("AC (accepted)"));
  watcher.kill("SIGINT");
  expect((await watcher).stdout).toMatch(/WA \(wrong answer\).*AC \(accepted\)/s);
});

test("an exercise that was not sent is a failure in the JUnit report", async () => {
  const cases = { "lab/ex1/1.in": "", "lab/ex1/1.out": "", "lab/ex2/1.in": "", "lab/ex2/1.out": "" };
  const w = workspace({ ...cases, "mine/ex1.js": "" });
  await w.judge(["test", "./lab", "mine", "--assignment", "--junit", "r.xml"]);
  expect(w.read("r.xml")).toMatch(/<testsuites tests="2" failures="1".*name="ex2".*<failure type="no-submission"/s);
});

test.skipIf(process.platform !== "linux")("a full disk is said with the path of the file", async () => {
  expect(await workspace(FILES).judge(["test", "./c", "my lab", "--junit", "/dev/full"])).toMatchObject({
    exitCode: 2,
    stderr: "judge: cannot write /dev/full: ENOSPC: no space left on device",
  });
});

test("judge run, on cases with no program, advises only what it takes", async () => {
  const { stderr } = await workspace(FILES).judge(["run", "./c"]);
  expect(stderr).toBe('judge: c has no program to run: name one with "solution" in its problem.json');
});
