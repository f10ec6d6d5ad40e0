import { existsSync, readFileSync, statSync } from "node:fs";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { openProblem } from "../problem/open.ts";
import { SHIPPED, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { shippedWithFewCases } from "../testing/shipped.ts";

describe.each(SHIPPED)("the bundle of %s", (problem) => {
  const w = shippedWithFewCases(problem);
  const file = `${problem}.js`;
  beforeAll(async () => {
    expect((await w.judge(["bundle", problem])).exitCode).toBe(0);
  });

  test("is under 16 KB, readable, and needs only Node's own modules", () => {
    expect(statSync(w.path(file)).size).toBeLessThan(16_000);
    expect(w.read(file)).toContain("// rules.ts\n");
    expect(w.read(file)).not.toMatch(/require\("(?!readline")/);
  });

  test.skipIf(lacks("node12"))("passes on Node 12, with stdin a file and with stdin a pipe", async () => {
    expect((await execa(process.env.NODE_12, ["--version"])).stdout).toMatch(/^v12\./);
    // conda-forge's Node 12 takes a second to start, so the limit is raised and only the largest of all the cases is piped.
    expect((await w.test([problem, file, "--command", `"${process.env.NODE_12}"`, "--time-limit", "20"])).verdict).toBe(
      "AC",
    );
    const goldens = (await openProblem(problem, {})).cases.filter((each) => each.answerFile);
    const size = ({ inputFile, answerFile }) => statSync(inputFile).size + statSync(answerFile).size;
    const [{ inputFile, answerFile }] = goldens.sort((a, b) => size(b) - size(a));
    const piped = ["-c", 'cat "$1" | "$0" "$2"', process.env.NODE_12, inputFile, w.path(file)];
    expect((await execa("sh", piped, { stripFinalNewline: false })).stdout).toBe(readFileSync(answerFile, "utf8"));
  });
});

describe("a user's own program", () => {
  const FILES = {
    "c/1.in": "",
    "c/1.out": "a-b\n",
    "src/main.ts": 'import { text } from "./text.js";\nconsole.log(text?.replaceAll(" ", "-"));',
    "src/text.ts": 'export const text: string = "a b";',
  };

  test("becomes one file, with a note on what Node 12 lacks", async () => {
    const w = workspace(FILES);
    expect(await w.judge(["bundle", "./c", "src", "--out", "one.js"])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("lacks .replaceAll"),
    });
    expect(w.read("one.js")).not.toContain("?.");
    expect((await w.judge(["bundle", "./c", "src", "--out", "-"])).stdout).toBe(w.read("one.js").trimEnd());
  });

  test("runs under a package.json of type module too", async () => {
    const w = workspace({
      ...FILES,
      "package.json": '{ "type": "module" }',
      "p.ts": 'import { writeSync } from "fs"; writeSync(1, "a-b");',
    });
    await w.judge(["bundle", "./c", "p.ts", "--out", "one.js"]);
    expect((await execa(process.execPath, [w.path("one.js")])).stdout).toBe("a-b");
  });

  test("is not handed over when it fails", async () => {
    const w = workspace({ ...FILES, "c/1.out": "other\n" });
    expect((await w.judge(["bundle", "./c", "src", "--out", "one.js"])).exitCode).toBe(1);
    expect(existsSync(w.path("one.js"))).toBe(false);
  });

  test("replaces an earlier bundle and nothing else", async () => {
    const w = workspace(FILES);
    const to = async (out) => (await w.judge(["bundle", "./c", "src", "--out", out])).exitCode;
    expect([await to("one.js"), await to("one.js"), await to("src/text.ts")]).toEqual([0, 0, 2]);
    w.write({ "one.js": `${w.read("one.js")}// mine\n` });
    expect([await to("one.js"), w.read("one.js")]).toEqual([2, expect.stringContaining("// mine")]);
  });
});

test("a problem whose solution cannot be bundled is named", async () => {
  const w = workspace({ "p/1.in": "", "p/1.out": "", "p/problem.json": '{ "solution": "s.go" }', "p/s.go": "" });
  expect((await w.judge(["bundle", "./p"])).stderr).toContain("the solution of p is not");
});
