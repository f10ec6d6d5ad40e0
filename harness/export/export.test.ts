// An export is run before it is written, replaces only itself, and judges as the problem does.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../system/files.ts";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

const FORMATS = ["student", "kattis", "gradescope"];
const ECHO = 'process.stdout.write(require("fs").readFileSync(0));';
const CASES = { "lab/sample1.in": "1\n", "lab/sample1.out": "1\n", "lab/hidden.in": "2\n", "lab/hidden.out": "2\n" };

const lab = (settings = {}, more = {}) =>
  workspace({ ...CASES, "lab/problem.json": JSON.stringify(settings), ...more });
const exportLab = (w, format, out = "out", ...options) =>
  w.judge(["export", "./lab", "--format", format, "--out", out, ...options]);
const refusal = (pattern) => ({ exitCode: 2, stderr: expect.stringMatching(pattern) });
const WRITTEN = { exitCode: 0, stderr: "" };

describe("a check that another function made", () => {
  const suite = () =>
    workspace({
      "problems/echo/main.ts": ECHO,
      "problems/echo/problem.ts": `const make = (message) => (input, output) => (input === output ? undefined : { message });
export default { check: make("not an echo") };`,
      "fixtures/echo/sample/1.in": "1\n",
      "wrong.js": "console.log(7);",
    });

  test("works in a Kattis package", async () => {
    const w = suite();
    expect(await w.judge(["export", "echo", "--format", "kattis", "--out", "out"])).toMatchObject(WRITTEN);
    expect((await w.test(["./out", "wrong.js"])).stdout).toContain("not an echo");
  });

  test("stops a hand-out, though it would crash only on a wrong output", async () => {
    const w = suite();
    const ran = await w.judge(["export", "echo", "--format", "student", "--out", "out"]);
    expect(ran).toMatchObject(refusal(/nothing was written.*message is not defined.*another function/));
    expect(existsSync(w.path("out"))).toBe(false);
  });
});

test.each(FORMATS)("a %s export whose checker crashes on a right answer is not written", async (format) => {
  const w = lab({ checker: "check.js" }, { "lab/check.js": 'throw new Error("broken");' });
  expect(await exportLab(w, format)).toMatchObject(refusal(/the answer of .* gets JE/));
  expect(existsSync(w.path("out"))).toBe(false);
});

test("answers that fit only the inputs as saved stop a Kattis package, and no other export", async () => {
  const w = lab(
    { solution: "size.js" },
    {
      "lab/size.js": 'console.log(require("fs").readFileSync(0).length);',
      "lab/sample1.in": "1\r\n",
      "lab/sample1.out": "3\n",
    },
  );
  expect(await exportLab(w, "kattis")).toMatchObject(refusal(/sample1 gets WA.*1 input only as tidied/s));
  for (const format of ["student", "gradescope"]) expect(await exportLab(w, format, format)).toMatchObject(WRITTEN);
});

describe("exporting again", () => {
  test.each(FORMATS)("with fewer cases replaces a %s folder, and keeps a file that somebody added", async (format) => {
    const w = lab({}, { "lab/samples/2.in": "3\n", "lab/samples/2.out": "3\n" });
    await exportLab(w, format);
    w.write({ "out/notes.txt": "mine" });
    rmSync(w.path("lab/samples"), { recursive: true });
    expect((await exportLab(w, format)).stdout).toContain("not the export's: notes.txt");
    await exportLab(w, format, "fresh");
    expect(filesUnder(w.path("out")).filter((name) => name !== "notes.txt")).toEqual(filesUnder(w.path("fresh")));
    expect([w.read("out/notes.txt"), existsSync(w.path("out/samples"))]).toEqual(["mine", false]);
  });

  test.each([
    ["would replace", "sample1.out", []],
    ["would drop", "hidden.out", ["--show", "hidden"]],
    ["would now write", "hidden.out", []],
  ])("changes nothing if somebody wrote a file that it %s", async (fate, file, options) => {
    const w = lab();
    await exportLab(w, "student", "out", ...options);
    w.write({ [`out/${file}`]: "mine", "lab/sample1.in": "new\n" });
    const ran = await exportLab(w, "student", "out", ...(fate === "would now write" ? ["--show", "hidden"] : []));
    expect(ran).toMatchObject(refusal(`${file} has been edited`));
    expect([w.read(`out/${file}`), w.read("out/sample1.in")]).toEqual(["mine", "1\n"]);
  });

  test("keeps a zip that somebody has added to", async () => {
    const w = lab();
    await exportLab(w, "student", "a.zip");
    const entries = { ...unzipSync(readFileSync(w.path("a.zip"))), "notes.txt": Buffer.from("mine") };
    writeFileSync(w.path("a.zip"), zipSync(entries, { mtime: new Date(2000, 0, 1, 12) }));
    expect(await exportLab(w, "student", "a.zip")).toMatchObject(refusal("has been edited"));
  });
});

describe("a hand-out", () => {
  test("carries the listed files, and names the others", async () => {
    const files = { "lab/ref.js": ECHO, "lab/início (1).c": "//", "lab/enunciado.pdf": "%PDF" };
    const w = lab({ solution: "ref.js", handout: "*.c" }, files);
    expect((await exportLab(w, "student")).stdout).toContain("left out: enunciado.pdf. ");
    expect(filesUnder(w.path("out"))).toEqual(["início (1).c", "problem.json", "sample1.in", "sample1.out"]);
  });

  test.each([
    ["the generator", { generator: "gen.js", handout: "*.js" }, { "lab/gen.js": ECHO }],
    ["a copy of the solution", { solution: "ref.js", handout: "old" }, { "lab/ref.js": ECHO, "lab/old/a.js": ECHO }],
    ["a hidden case's arguments", { handout: "*.args" }, { "lab/hidden.args": "1" }],
    ["a hidden case's data", { handout: "**/*.csv" }, { "lab/hidden.files/a.csv": "" }],
  ])("never holds %s", async (_, settings, files) => {
    expect(await exportLab(lab(settings, files), "student")).toMatchObject(refusal("the hand-out would hold"));
  });
});

describe("a course's data files, exit statuses and points", () => {
  const SETTINGS = { files: "data", ignoreExitStatus: true, checker: "check.js", checkerPoints: 5 };
  const FILES = {
    "lab/data/all (1).txt": "a",
    "lab/sample1.files/own.txt": "b",
    "lab/hidden.files/own.txt": "c",
    "lab/sample1.out": "ab",
    "lab/hidden.out": "ac",
    "lab/check.js": `const [output, answer] = process.argv.slice(3).map((file) => require("fs").readFileSync(file, "utf8"));
console.error("points", output === answer ? 5 : 1); process.exit(7);`,
    "auto/submission/a.js": `for (const file of ["data/all (1).txt", "own.txt"]) process.stdout.write(require("fs").readFileSync(file));
process.exitCode = 3;`,
  };

  test("hold in the hand-out", async () => {
    const w = lab(SETTINGS, FILES);
    await exportLab(w, "student");
    expect(await w.test(["./out", "auto/submission/a.js"])).toMatchObject({ verdict: "AC", score: 100 });
    expect(existsSync(w.path("out/hidden.files"))).toBe(false);
  });

  test.skipIf(lacks("sandbox"))("hold in the autograder", async () => {
    const w = lab(SETTINGS, FILES);
    await exportLab(w, "gradescope", "auto/source");
    await execa(w.path("auto/source/run_autograder"));
    expect(JSON.parse(w.read("auto/results/results.json")).score).toBe(100);
  });

  test("are named by a Kattis package, which cannot carry them", async () => {
    expect(await exportLab(lab(SETTINGS, FILES), "kattis")).toMatchObject(refusal(/"files".*data\/all/));
    expect((await exportLab(lab({ ignoreExitStatus: true }), "kattis")).stdout).toContain('"ignoreExitStatus"');
  });
});

describe.skipIf(lacks("C"))("a course's flags and languages", () => {
  const SETTINGS = {
    solution: "ref.shell",
    allowedLanguages: ["c", "shell"],
    languages: { c: { flags: "-DCOURSE" }, shell: { extensions: [".shell"], run: "sh {entry}" } },
  };
  const PROGRAMS = {
    "flagged.c": "#include <stdio.h>\nint main(void) { putchar(getchar() * COURSE); }",
    "own.shell": "read n; echo $n",
    "forbidden.js": ECHO,
  };
  const course = () => lab(SETTINGS, { ...PROGRAMS, "lab/ref.shell": "cat" });

  test("hold in the hand-out", async () => {
    const w = course();
    await exportLab(w, "student");
    const results = await Promise.all(Object.keys(PROGRAMS).map((program) => w.test(["./out", program])));
    expect(results.map(({ verdict }) => verdict)).toEqual(["AC", "AC", "CE"]);
  });

  test.skipIf(lacks("sandbox"))("give in the autograder what they give in judge grade", async () => {
    const w = course();
    expect((await exportLab(w, "gradescope", "auto/source")).stdout).toContain("setup.sh does not know shell");
    const scores = [];
    for (const [name, text] of Object.entries(PROGRAMS)) {
      rmSync(w.path("auto/submission"), { recursive: true, force: true });
      w.write({ [`auto/submission/${name}`]: text, [`class/${name}`]: text });
      await execa(w.path("auto/source/run_autograder"));
      scores.push(JSON.parse(w.read("auto/results/results.json")).score);
    }
    const { students } = await grade(w, [], { problem: "./lab", sandbox: true });
    const graded = ["flagged", "own", "forbidden"].map((name) => students.find(({ key }) => key === name)?.score ?? 0);
    expect({ scores, graded }).toEqual({ scores: [100, 100, 0], graded: [100, 100, 0] });
  });

  test("are named by a Kattis package, which cannot carry them", async () => {
    expect((await exportLab(course(), "kattis")).stdout).toContain('cannot carry "languages", "allowedLanguages"');
  });

  test("stop an export if no program could meet them", async () => {
    const w = lab({ languages: { c: { flags: "-std=c1000" } } });
    expect(await exportLab(w, "student")).toMatchObject(refusal("c1000"));
  });
});

describe("an interactive problem", () => {
  const FILES = {
    "lab/talk.js": `const fs = require("fs");
fs.writeSync(1, fs.readFileSync(process.argv[2]));
fs.writeFileSync(process.argv[3], fs.readFileSync(0));`,
    "lab/check.js": `const [output, answer] = process.argv.slice(3).map((file) => require("fs").readFileSync(file, "utf8"));
process.exit(output === answer ? 0 : 1);`,
    "auto/submission/one.js": 'process.stdin.once("data", () => { console.log(1); process.exit(); });',
  };
  const interactive = (more) => lab({ interactor: "talk.js", checker: "check.js", ...more }, FILES);

  test("keeps its interactor and its checker in the hand-out", async () => {
    const w = interactive();
    await exportLab(w, "student", "out", "--show", "hidden");
    const { cases } = await w.test(["./out", "auto/submission/one.js"]);
    expect(cases.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(["hidden WA", "sample1 AC"]);
  });

  test.skipIf(lacks("sandbox"))("keeps them in the autograder, with what its groups require", async () => {
    const groups = { a: { cases: "hidden", points: 1 }, b: { cases: "sample1", points: 3 } };
    const scores = [];
    for (const requires of [[], ["a"]]) {
      const w = interactive({ groups: { ...groups, b: { ...groups.b, requires } } });
      await exportLab(w, "gradescope", "auto/source");
      await execa(w.path("auto/source/run_autograder"));
      scores.push(JSON.parse(w.read("auto/results/results.json")).score);
    }
    expect(scores).toEqual([75, 0]);
  });

  test("is refused by name as a Kattis package", async () => {
    expect(await exportLab(interactive(), "kattis")).toMatchObject(refusal('"interactor"'));
  });
});

test.skipIf(lacks("sandbox", "Python"))("an autograder grades the program, not a check that imports it", async () => {
  const w = lab(
    {},
    {
      "auto/submission/lab.py": 'def same(n):\n    return n\nif __name__ == "__main__":\n    print(same(input()))\n',
      "auto/submission/conferir.py": 'import lab\nif __name__ == "__main__":\n    print("ok", lab.same(9))\n',
    },
  );
  await exportLab(w, "gradescope", "auto/source");
  await execa(w.path("auto/source/run_autograder"));
  expect(JSON.parse(w.read("auto/results/results.json")).score).toBe(100);
});

test.skipIf(lacks("sandbox"))("an autograder gives the reason for a score in doubt", async () => {
  const w = lab({}, { "auto/submission/main.js": "", "auto/submission/final.rar": "Rar!" });
  await exportLab(w, "gradescope", "auto/source");
  await execa(w.path("auto/source/run_autograder"));
  const output = expect.stringContaining("final.rar cannot be opened");
  expect(JSON.parse(w.read("auto/results/results.json"))).toMatchObject({ score: 0, output });
});

test("an autograder warns of limits that Gradescope's defaults may not hold", async () => {
  const w = lab();
  expect((await exportLab(w, "gradescope", "a.zip")).stdout).not.toMatch(/minutes|MB/);
  const { stdout } = await exportLab(w, "gradescope", "a.zip", "--time-limit", "200", "--memory-limit", "700");
  expect(stdout).toMatch(/take 14 minutes.*take 850 MB/s);
});

describe("the Kattis package of a plain folder", () => {
  test("says what it lacks", async () => {
    const { stdout, exitCode } = await exportLab(lab(), "kattis");
    expect(stdout).toMatch(/lacks a statement.*lacks an input validator.*lacks an accepted submission/s);
    expect(exitCode).toBe(0);
  });

  test("has a page for DOMjudge, with its picture inside and its HTML as text", async () => {
    const w = lab({}, { "lab/README.md": "# Ação\n\nA <script><img/x> ![b](b.png)\n", "lab/b.png": "png" });
    await exportLab(w, "kattis");
    expect(w.read("out/problem_statement/problem.html")).toContain(
      '<h1>Ação</h1>\n<p>A &lt;script&gt;&lt;img/x&gt; <img src="data:image/png;base64,cG5n"',
    );
  });

  test("is not written if its validator rejects an input", async () => {
    const w = lab({ validator: "v.js" }, { "lab/v.js": 'if (require("fs").readFileSync(0) > 1) process.exit(1);' });
    expect(await exportLab(w, "kattis")).toMatchObject(refusal(/the input of secret\/.*hidden/));
  });

  test("has a testlib checker that answers by Kattis's protocol, and a build that needs no tool", async () => {
    const check = `const order = require("fs").readFileSync(process.argv[3], "utf8").trim();
if (order === "crash") throw new Error();
if (order === "panic") { console.error("panic: index out of range\\n\\ngoroutine 1 [running]:"); process.exit(2); }
const [status, ...words] = order.length > 1 ? order.split(" ") : [0];
console.error(words.join(" ")); process.exit(Number(status));`;
    const w = lab({ checker: "check.js", checkerPoints: 5 }, { "lab/check.js": check, "feedback/.keep": "" });
    await exportLab(w, "kattis");
    const folder = w.path("out/output_validators/checker");
    await execa(`${folder}/build`, { cwd: folder, env: { PATH: "/nowhere" } });
    const expected = {
      "0 ok": 42,
      "2 format": 43,
      "3 fail": 1,
      "7 points 5": 42,
      "7 points 4.5": 43,
      "0 partially correct (0)": 43,
      "100 partially correct (100)": 42,
      "1 partially correct (100)": 43,
      "0 got\npartially correct (0)": 42,
      "1 got\nTraceback (most recent call last):": 43,
      crash: 1,
      panic: 1,
      "1 too small": 43,
    };
    for (const [input, status] of Object.entries(expected)) {
      const args = ["lab/hidden.in", "lab/hidden.out", "feedback/"];
      const { exitCode } = await execa(`${folder}/run`, args, { cwd: w.root, input, reject: false });
      expect([input, exitCode]).toEqual([input, status]);
    }
    expect(w.read("feedback/judgemessage.txt")).toBe("too small\n");
  });
});

test("one exercise's list cannot hand out the data of another's hidden case", async () => {
  const w = workspace({
    "lab/assignment.json": '{ "handout": "**/*.csv" }',
    ...Object.fromEntries(
      ["a/sample.in", "a/sample.out", "b/sample.in", "b/sample.out"].map((name) => [`lab/${name}`, "1"]),
    ),
    "lab/b/problem.json": '{ "handout": [] }',
    "lab/b/hidden.in": "2",
    "lab/b/hidden.out": "2",
    "lab/b/hidden.files/data.csv": "2",
  });
  expect(await exportLab(w, "student")).toMatchObject(refusal("data.csv, of a hidden case"));
});
