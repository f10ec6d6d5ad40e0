import { existsSync, readdirSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { gradeWith } from "../../testing/grade.ts";
import { CHROMIUM, lacks } from "../../testing/machine.ts";

const DOUBLE = `import sys

def digits_of(text):
\treturn [int(digit) for digit in reversed(text.strip())]  # <script>alert(1)</script>

def doubled(digits):
\tresult, carry = [], 0
\tfor digit in digits:
\t\tcarry, low = divmod(2 * digit + carry, 10)
\t\tresult.append(low)
\tif carry > 0:
\t\tresult += [carry]
\treturn result

print("".join(str(digit) for digit in doubled(digits_of(sys.stdin.read()))[::-1]))
`;
const COPY = `# All my own work.\n${DOUBLE.replace(/digit|carry|result/g, "my_$&")}`;
const LEAK = "import sys\nn = int(input())\nprint('saw', 3 * n, file=sys.stderr)\nprint(2)\n";
const FILES = {
  "lab/assignment.json": '{ "version": 1 }',
  ...Object.fromEntries(
    ["ex1", "ex2"].flatMap((exercise) => [
      [`lab/${exercise}/sample.in`, "1\n"],
      [`lab/${exercise}/sample.out`, "2\n"],
      [`lab/${exercise}/far.in`, "73737\n"],
      [`lab/${exercise}/far.out`, "147474\n"],
    ]),
  ),
  "class/Ana Sá/ex1.py": DOUBLE,
  "class/Ana Sá/ex2.py": DOUBLE,
  "class/Rui/ex1.py": COPY,
  "class/Rui/ex2.py": COPY,
  "class/Bia/ex1.py": LEAK,
  "class/Bia/ex2.py": "n = int(input())\nprint(n // 0)\n",
  "class/Eva/ex1.py": "print(2)\n",
  "class/Leo/ex1.py": "print( 2 )\n",
  "out/overrides.csv": "grade;exercise;student;entry;note\n",
};

describe.skipIf(lacks("Python", "chromium"))("the teacher's pages", () => {
  let [w, browser, page, first] = [];
  const surprises = [];
  const grade = gradeWith({ problem: "./lab", sandbox: true });
  const open = (file) => page.goto(pathToFileURL(w.path(`out/${file}`)).href);
  const texts = (selector) => page.locator(selector).allTextContents();

  beforeAll(async () => {
    w = workspace(FILES);
    first = await grade(w);
    browser = await chromium.launch({ executablePath: CHROMIUM });
    page = await browser.newPage({ viewport: { width: 375, height: 700 } });
    page.on("dialog", () => surprises.push("dialog")).on("pageerror", (error) => surprises.push(error));
    page.on("console", (message) => surprises.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
  });
  afterAll(() => browser?.close());

  test("flag a disguised copy, and leave its score alone", () => {
    expect(first.similar).toEqual(
      ["ex1", "ex2"].map((exercise) => ({ students: ["ana-sa", "rui"], exercise, similarity: 1 })),
    );
    expect(first.similarGroups).toEqual([["ana-sa", "rui"]]);
    expect(first.mostAlike).toEqual([{ students: ["ana-sa", "rui"], exercises: ["ex1", "ex2"], flagged: true }]);
    const flagged = first.students.filter(({ flags }) => flags.includes("similar"));
    expect(flagged.map(({ key, score }) => [key, score])).toEqual([
      ["ana-sa", 100],
      ["rui", 100],
    ]);
  });

  test("have a column for each exercise, and a search that ignores accents and finds flags", async () => {
    await open("index.html");
    expect(await texts("#students th")).toEqual(["Student", "Grade", "ex1of 1", "ex2of 1", "Flags"]);
    const found = async (words) => {
      await page.getByRole("searchbox").fill(words);
      return texts("#students tr:visible td:first-child a");
    };
    expect([await found("SA an"), await found("similar"), await found("zé")]).toEqual([
      ["Ana Sá"],
      ["Ana Sá", "Rui"],
      [],
    ]);
    expect(await page.locator("#nobody").isVisible()).toBe(true);
    expect(await found("")).toHaveLength(5);
  });

  test("group the class by its wrong outputs, and leave out a same source that means nothing", async () => {
    await open("index.html");
    expect(await texts("section:has(h2:text('same wrong outputs')) li a")).toEqual(["Bia ex1", "Eva ex1", "Leo ex1"]);
    expect(await texts("#teach .size")).toEqual(["1", "3"]);
    expect(first.students.find(({ key }) => key === "eva").flags).toEqual(["same-source"]);
    for (const file of ["index.html", "review/eva.html"]) {
      await open(file);
      expect(await page.locator("body").innerText()).not.toContain("same-source");
    }
  });

  test("lead from a pair to both sources, with the matches marked and the text as it was sent", async () => {
    await open("index.html");
    await page.getByRole("link", { name: "ex2: 100% alike" }).click();
    expect((await texts("#ex2 .pair > :first-child code")).join("\n")).toBe(DOUBLE.trimEnd());
    expect(await texts("#ex2 .pair > :last-child .lines p:not([class])")).toEqual(["# All my own work."]);
    expect(await texts("#ex2 .unusual li")).toContain("doubled name, only in these two");
    await page.locator("#ex2 .badge").first().click();
    expect(await page.locator("#ex2 .pair > :last-child :target").count()).toBe(1);
  });

  test("show a hidden case in full, which neither feedback nor results.json does", async () => {
    await open("index.html");
    await page.locator("#students").getByRole("link", { name: "Bia" }).click();
    expect(await texts("#ex1 details[open] :is(pre, mark)")).toEqual(["73737", "147474", "2", "saw 221211"]);
    expect(w.read("out/feedback/bia.html")).not.toMatch(/73737|147474|221211/);
    expect(w.read("out/results.json")).not.toMatch(/73737|221211/);
  });

  test("put a finding under its line of the coloured source", async () => {
    await open("review/bia.html");
    expect(await texts("#ex2 .lines p:has(+ aside)")).toEqual(["print(n // 0)"]);
    expect(await texts("#ex2 .t-number")).toEqual(["0"]);
  });

  test("fit a phone, load nothing, and run nothing of a student's", async () => {
    for (const file of ["index.html", ...readdirSync(w.path("out/review")).map((name) => `review/${name}`)]) {
      await open(file);
      expect(await page.evaluate("document.documentElement.scrollWidth"), file).toBeLessThanOrEqual(375);
    }
    expect(surprises).toEqual([]);
  });

  test("do not count the starter code of the hand-out", async () => {
    w.write({ "lab/ex2/problem.json": '{ "handout": ["start.py"] }', "lab/ex2/start.py": DOUBLE });
    expect((await grade(w)).similar.map(({ exercise }) => exercise)).toEqual(["ex1"]);
  });

  test("give rows that fit the teacher's own overrides.csv, and go when their student does", async () => {
    await open("review/bia.html");
    const [ex1, , whole] = await texts(".paste");
    expect([ex1, whole]).toEqual([";ex1;bia;;", ";;bia;;"]);
    const [pair] = readdirSync(w.path("out/review")).filter((name) => name.startsWith("pair_"));
    rmSync(w.path("class/Rui"), { recursive: true });
    w.write({
      "out/overrides.csv": `${FILES["out/overrides.csv"]}80%${ex1}\n`,
      "out/review/mine.html": "",
    });
    const again = await grade(w);
    expect([again.judged, again.students.find(({ key }) => key === "bia").score]).toEqual([0, 40]);
    expect([pair, "rui.html", "mine.html"].filter((name) => existsSync(w.path(`out/review/${name}`)))).toEqual([
      "mine.html",
    ]);
    expect(w.read("out/review/bia.html")).toContain("saw 221211");
  });
});
