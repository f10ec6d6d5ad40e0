import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { CLI, workspace } from "../testing/cli.ts";
import { judgeFiles } from "../testing/judge.ts";
import { lacks } from "../testing/machine.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const settings = (values) => ({ "c/problem.json": JSON.stringify(values) });

describe("where tidying changes an input", () => {
  const INPUTS = { "c/1.in": "ab\r\ncd\r\n", "c/2.in": latin1("pão\n"), "c/3.in": "x\n", p: "#!/bin/sh\nwc -c\n" };
  const forms = ({ cases }) => cases.map(({ verdict, inputForm }) => [verdict, inputForm]);

  test.each([
    ["as-saved", "AC", [8, 4]],
    ["tidied", "AC", [6, 5]],
    ["tidied", "WA", [7, 7]],
  ])("the result names the form %s, with %s, for the answers %j", async (form, verdict, [first, second]) => {
    const w = workspace({ ...INPUTS, "c/1.out": `${first}`, "c/2.out": `${second}`, "c/3.out": "2" });
    expect(forms(await w.test(["./c", "p"]))).toEqual([
      [verdict, form],
      [verdict, form],
      ["AC", undefined],
    ]);
  });

  test("an answer may echo the input's own bytes, and the hand-out keeps both as they are", async () => {
    const p = "#!/bin/sh\nhead -c 2\n";
    const w = workspace({ "c/sample.in": latin1("pão\r\n"), "c/sample.out": latin1("pã\r\n"), p });
    await w.judge(["export", "./c", "--format", "student", "--out", "lab"]);
    expect((await w.judge(["test", "./lab", "p"])).stdout).toMatch(
      /1 case passed only with the input as it was saved.*AC/s,
    );
  });

  test.skipIf(lacks("/usr/bin/time"))("a large one takes at most four times its size, plus 150 MB", async () => {
    const w = workspace({ "c/1.in": Buffer.alloc(60e6, "12\r\n"), "c/1.out": "45000000\n", p: INPUTS.p });
    const timed = ["-f", "%M", process.execPath, CLI, "test", "./c", "p"];
    expect(Number((await execa("/usr/bin/time", timed, { cwd: w.root })).stderr) / 1000).toBeLessThan(4 * 60 + 150);
  });
});

test("a megabyte of combining marks is a wrong answer like any other", async () => {
  const w = workspace({
    "c/1.in": "",
    "c/1.out": "á\n",
    "p.js": 'console.log("a" + "\\u0301".repeat(2e6) + "\\u0323".repeat(2e6));',
  });
  expect((await w.test(["./c", "p.js"])).verdict).toBe("WA");
});

test("with ignoreExitStatus only the output and a signal count", async () => {
  const verdictOf = async (script) => {
    const files = { "c/1.in": "", "c/1.out": "42\n", p: `#!/bin/sh\n${script}\n` };
    return (await judgeFiles({ ...files, ...settings({ ignoreExitStatus: true }) })).verdict;
  };
  const scripts = ["echo 42; exit 3", "echo 41; exit 3", "echo 42; kill -SEGV $$"];
  expect(await Promise.all(scripts.map(verdictOf))).toEqual(["AC", "WA", "RTE"]);
});

test("an uncaught exception is the verdict of a wrong output on VPL's cases", async () => {
  const files = { "c/vpl_evaluate.cases": "case = one\ninput = 1\noutput = 2\n", "p.js": "twice(1);" };
  expect((await judgeFiles(files, "c", "p.js")).verdict).toBe("RTE");
});

describe("data files", () => {
  const FILES = {
    "c/data/all.csv": "a\r\n",
    "c/1.in": "",
    "c/1.files/own/extra.in": "b\n",
    "c/1.out": "a\nb\n",
    "c/2.in": "",
    "c/2.out": "a\n",
    p: "#!/bin/sh\ncat data/all.csv own/extra.in 2>/dev/null; exit 0\n",
  };

  test("reach every case or one, with their paths, and are no cases themselves", async () => {
    const w = workspace({ ...FILES, ...settings({ files: ["data\\*.csv"] }) });
    expect(await w.test(["./c", "p"])).toMatchObject({ verdict: "AC", cases: [{ name: "1" }, { name: "2" }] });
  });

  test.each([
    ["dados/*", "matches no file"],
    ["*", "matches 1.out, which students must not get"],
  ])("listed as %s are refused", async (glob, message) => {
    const ran = await workspace({ ...FILES, ...settings({ files: [glob] }) }).judge(["test", "./c", "p"]);
    expect(ran).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  });
});

test.each([
  ["points 0.25 one of four", 7, {}, "WA", 25],
  ["points 1", 7, {}, "AC", 100],
  ["points 30", 7, { checkerPoints: 40 }, "WA", 75],
  ["points 30", 7, {}, "JE", null],
  ["partially correct (0) none", 0, {}, "WA", 0],
  ["partially correct (60) some", 60, {}, "WA", 60],
  ["partially correct (60) built for TESTSYS", 110, {}, "WA", 60],
  ["partially correct (100) all", 100, {}, "AC", 100],
  ["partially correct (99)", 1, {}, "WA", 0],
  ["the program printed\npartially correct (1)", 1, {}, "WA", 0],
  ["the program printed\npartially correct (0)", 0, {}, "AC", 100],
  ["points 0.5 for\npoints 1", 7, {}, "WA", 50],
])("testlib's %j with status %i and %j is %s and scores %s", async (said, status, more, verdict, score) => {
  const result = await judgeFiles({
    "c/1.in": "",
    "c/check": `#!/bin/sh\necho '${said}' >&2; exit ${status}\n`,
    ...settings({ checker: "check", ...more }),
    p: "#!/bin/sh\n",
  });
  expect(result).toMatchObject({ verdict, score });
});
