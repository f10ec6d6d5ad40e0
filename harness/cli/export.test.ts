import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { filesUnder } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { problemPath, SHIPPED, workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";
import { shippedWithFewCases } from "../testing/shipped.ts";

async function exported(w, problem, format, out, ...flags) {
  expect(await w.judge(["export", problem, "--format", format, "--out", out, ...flags])).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
}

describe.each(SHIPPED)("the Kattis package of %s", (problem) => {
  const w = shippedWithFewCases(problem);
  const first = (folder) => `pack/${folder}/${readdirSync(w.path(`pack/${folder}`))[0]}`;
  beforeAll(() => exported(w, problem, "kattis", "pack"));

  test("has its configuration and both statements", () => {
    expect(parse(w.read("pack/problem.yaml"))).toMatchObject({
      name: expect.any(String),
      uuid: expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/),
    });
    for (const language of ["en", "pt"])
      expect(w.read(`pack/problem_statement/problem.${language}.tex`)).toMatch(/^\\problemname\{.*\\section\*\{/s);
  });

  test("has an input validator that accepts a case and no untidy copy of it", async () => {
    const input = w.read(first("data/sample").replace(/ans$/, "in"));
    const spoiled = [
      input,
      ` ${input}`,
      `${input}\n`,
      `0${input}`,
      `${input}\x01junk`,
      input.trimEnd(),
      input.replaceAll("\n", "\r\n"),
      "",
    ];
    const statuses = spoiled.map(
      async (text) =>
        (await execa(w.path("pack/input_validators/strict/run"), { input: text, reject: false })).exitCode,
    );
    expect(await Promise.all(statuses)).toEqual([42, 43, 43, 43, 43, 43, 43, 43]);
  });

  test("is read back by judge test", async () => {
    expect((await w.test(["./pack", "pack/submissions/accepted/main.js"])).verdict).toBe("AC");
    expect((await w.test(["./pack", first("submissions/wrong_answer")])).verdict).toBe("WA");
  });
});

test("an output validator answers by the protocol", async () => {
  const w = shippedWithFewCases("tile-world");
  w.write({ "feedback/.keep": "" });
  await exported(w, "tile-world", "kattis", "pack");
  const stem = "pack/data/sample/1-three-by-five";
  const validate = async (input) =>
    (
      await execa("pack/output_validators/checker/run", [`${stem}.in`, `${stem}.ans`, "feedback/"], {
        cwd: w.root,
        input,
        reject: false,
      })
    ).exitCode;
  expect([await validate(w.read(`${stem}.ans`)), await validate(Buffer.of(0xff, 0))]).toEqual([42, 43]);
  expect(w.read("feedback/judgemessage.txt")).toContain("expected 3 rows");
});

test.each(["kattis", "gradescope", "student"])(
  "a %s export is the same bytes in another place and time zone",
  async (format) => {
    const zips = await Promise.all(
      ["America/Sao_Paulo", "Europe/Lisbon"].map(async (TZ) => {
        const w = workspace();
        await w.judge(["new", "maior"]);
        await w.judge(["export", "maior", "--format", format, "--out", "a.zip"], { env: { TZ } });
        await exported(w, "maior", format, "a.zip");
        return readFileSync(w.path("a.zip"));
      }),
    );
    expect(zips[0].equals(zips[1])).toBe(true);
    for (const bytes of Object.values(unzipSync(zips[0])))
      expect(Buffer.from(bytes).includes(PACKAGE_ROOT)).toBe(false);
  },
);

test("an export overwrites nobody's files", async () => {
  const w = workspace({ "folder/notes.txt": "mine", "turma.zip": "mine" });
  for (const out of ["folder", "turma.zip"])
    expect((await w.judge(["export", "hangman", "--format", "student", "--out", out])).exitCode).toBe(2);
  expect([w.read("turma.zip"), readdirSync(w.path("folder"))]).toEqual(["mine", ["notes.txt"]]);
});

test("a hand-out has the statements, the visible cases and the checker, and nothing hidden", async () => {
  const w = workspace();
  await exported(w, "tile-world", "student", "lab");
  expect(filesUnder(w.path("lab"))).toEqual([
    "checker/checker.cjs",
    "problem.json",
    "README.md",
    "README.pt.md",
    "sample/three-by-five.args",
    "sample/three-by-five.in",
  ]);
  expect(w.read("lab/checker/checker.cjs") + w.read("lab/problem.json")).not.toMatch(
    /rollCell|seededRandom|It looks as if|"large"/,
  );
  expect((await w.test(["./lab", problemPath("tile-world", "main.ts")])).verdict).toBe("AC");
  expect((await w.test(["./lab", problemPath("tile-world", "submissions/wrong/hyphen-border.ts")])).verdict).toBe("WA");
});

test("a statement's picture goes into the hand-out, and a Kattis package says that it lacks it", async () => {
  const w = workspace();
  await w.judge(["new", "maior"]);
  w.write({
    "problems/maior/README.md": `${w.read("problems/maior/README.md")}\n![A figure](img/gr%C3%A1fico.png "Title")\n`,
    "problems/maior/img/gráfico.png": "shown",
    "problems/maior/img/solution.png": "private",
  });
  await exported(w, "maior", "student", "lab");
  expect(filesUnder(w.path("lab/img"))).toEqual(["gráfico.png"]);
  expect((await w.judge(["export", "maior", "--format", "kattis", "--out", "pack"])).stdout).toContain("pictures");
});

for (const confinement of ["in the sandbox", "as another user"]) {
  const asUser = confinement === "as another user";

  describe.skipIf(asUser ? lacks("limits", "nobody") : lacks("sandbox"))(
    `a Gradescope autograder, ${confinement},`,
    () => {
      const w = workspace({ "no-bwrap/bwrap": "#!/bin/sh\nexit 1\n" });
      const READ = 'const fs = require("fs"); const [, ...n] = fs.readFileSync(0, "utf8").trim().split(/\\s+/);';
      const RIGHT = `${READ} console.log(String(Math.max(...n)));`;

      beforeAll(async () => {
        await w.judge(["new", "maior"]);
        await exported(w, "maior", "gradescope", "autograder/source", "--max-score", "10");
        cpSync(w.path("autograder/source/run_autograder"), w.path("autograder/run_autograder"));
        // The script pins the system's folders first, so the stand-in goes in by the same door as Gradescope's own Node.
        if (asUser)
          w.write({
            "autograder/run_autograder": w
              .read("autograder/run_autograder")
              .replace("/opt/judge/bin:", `${w.path("no-bwrap")}:`),
          });
      });

      async function submit(files) {
        rmSync(w.path("autograder/submission"), { recursive: true, force: true });
        w.write(
          Object.fromEntries(Object.entries(files).map(([name, text]) => [`autograder/submission/${name}`, text])),
        );
        const { exitCode } = await execa(w.path("autograder/run_autograder"), { reject: false });
        return exitCode === 0 ? JSON.parse(w.read("autograder/results/results.json")) : exitCode;
      }

      test("gives a right, a wrong, an uncompilable and a missing submission the scores of judge grade", async () => {
        const programs = {
          right: RIGHT,
          wrong: `${READ} console.error(n); console.log(String(Math.max(0, ...n)));`,
          broken: ") (",
        };
        w.write(Object.fromEntries(Object.entries(programs).map(([name, text]) => [`class/${name}.js`, text])));
        const { by } = await grade(w, ["--max-score", "10", "--no-diagnosis"], { problem: "maior" });
        expect(by).toMatchObject({ right: { grade: 10 }, wrong: { grade: 8.5 }, broken: { grade: 0 } });
        for (const [files, score, output] of [
          [{ "a.js": programs.right }, 10, /^a\.js: accepted$/],
          [{ "a.js": programs.wrong }, 8.5, /^a\.js: wrong answer\n.*you start from 0/s],
          [{ "a.js": programs.broken }, 0, /^a\.js: compil\w+ error\n.*SyntaxError/s],
          [{}, 0, /^Nothing was graded: no file was sent/],
        ]) {
          const results = await submit(files);
          expect(results).toMatchObject({ score, output: expect.stringMatching(output) });
          expect(results.tests.reduce((sum, { max_score }) => sum + max_score, 0)).toBe(10);
          for (const { status, visibility } of results.tests)
            expect(`${status} ${visibility}`).toMatch(/^(passed|failed) visible$/);
          expect(JSON.stringify(results)).not.toContain("-1000");
        }
      });

      test("lets a program neither read the answers nor write the results", async () => {
        const [answer, planted] = ["source/cases/1.out", "results/planted"].map((name) => w.path(`autograder/${name}`));
        const tries = `for (const act of [() => fs.readFileSync("${answer}"), () => fs.writeFileSync("${planted}", "")]) try { act(); console.log("done"); } catch {}`;
        expect((await submit({ "a.js": RIGHT + tries })).score).toBe(10);
        expect([existsSync(answer), existsSync(planted)]).toEqual([true, false]);
      });

      test("keeps what the known mistakes printed out of a program's sight", async () => {
        await submit({ "a.js": `${READ} console.log(String(Math.max(0, ...n)));` });
        const shelf = w.path("autograder/.cache/behaviours");
        const tries = `try { console.log(fs.readdirSync("${shelf}")); } catch {}`;
        expect(readdirSync(shelf)).not.toEqual([]);
        expect((await submit({ "a.js": RIGHT + tries })).score).toBe(10);
      });

      test("reads a source saved as Windows-1252", async () => {
        expect((await submit({ "a.js": Buffer.from(`// ação\r\n${RIGHT}`, "latin1") })).score).toBe(10);
      });
    },
  );
}

test.skipIf(lacks("sandbox"))(
  "an autograder works for a folder of cases with a checker, and for a problem with check",
  async () => {
    const w = shippedWithFewCases("tile-world");
    w.write({
      "c/1.in": "",
      "c/1.out": "",
      check: '#!/bin/sh\ngrep -q yes "$2"\n',
      "a/submission/a.js": 'console.log("yes");',
    });
    await exported(w, "./c", "gradescope", "a/source", "--checker", "check");
    await exported(w, "tile-world", "gradescope", "b/source");
    await w.judge(["bundle", "tile-world", "--out", "b/submission/a.js"]);
    for (const root of ["a", "b"]) {
      await execa(w.path(`${root}/source/run_autograder`));
      expect(JSON.parse(w.read(`${root}/results/results.json`)).score).toBe(100);
    }
  },
);
