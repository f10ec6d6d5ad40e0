import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { reloadWhileBusy } from "../../testing/browser.ts";
import { workspace } from "../../testing/cli.ts";
import { gradeWith } from "../../testing/grade.ts";
import { CHROMIUM, lacks } from "../../testing/machine.ts";

const RIGHT = "print(2 * int(input()))\n";
const HALF = "print(2)\n";
const OLD = `${HALF}# old\n`;
const DIVIDES = "n = int(input())\nprint(n // 0)\n";
const BROKEN = "print(2\n";
const CROWD = Array.from({ length: 30 }, (_, index) => [`Zeca ${index}`, { "ex1.py": RIGHT, "ex2.py": BROKEN }]);
const UPLOADS = [
  ["Ana Sá", { "ex1.py": RIGHT, "ex2.py": DIVIDES }],
  ["Łukasz", { "ex1.py": HALF, "ex2.py": RIGHT }],
  ["Rosa", { "ex1.py": RIGHT, "ex2.py": DIVIDES, "velho.py": OLD }],
  ["Gil", { "ex1.py": RIGHT, "ex2.py": DIVIDES, "velho.py": OLD }],
  ...CROWD,
  ["Ivo", { "ex1.py": RIGHT, "ex2-a.py": HALF, "ex2-b.py": RIGHT }],
  ["Ivone", { "ex1.py": RIGHT, "dobro.py": `${RIGHT}# 2\n` }],
];
const row = ([name], index) => `Participant ${index},${name},Submitted,,20,"${index < 2 ? 4 : 1} March 2026, 10:00"\n`;
const FILES = {
  "lab/assignment.json": '{ "due": "2026-03-03 12:00", "latePenalty": 10 }',
  ...Object.fromEntries([
    ...["ex1", "ex2"].flatMap((exercise) => [
      [`lab/${exercise}/sample.in`, "1\n"],
      [`lab/${exercise}/sample.out`, "2\n"],
      [`lab/${exercise}/far.in`, "4\n"],
      [`lab/${exercise}/far.out`, "8\n"],
    ]),
    ...UPLOADS.flatMap(([name, files], index) =>
      Object.entries(files).map(([file, text]) => [`class/${name}_${index}_assignsubmission_file/${file}`, text]),
    ),
  ]),
  "sheet.csv": `Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n${UPLOADS.map(row).join("")}`,
  "out/overrides.csv": 'student,exercise,entry,grade,extension,note\nAna Sá,,,,2,"Ill.\nSeen."\nGil,,,14,,\n',
};

describe.skipIf(lacks("Python", "chromium"))("a lab of 36 made-up students", () => {
  let [w, browser, page, graded] = [];
  const grade = gradeWith({ problem: "./lab", text: true }, ["--max-score", "20", "--gradebook", "sheet.csv"]);
  const open = (file) => page.goto(pathToFileURL(w.path(`out/${file}`)).href);
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const restoredSearch = () => page.locator("#search:enabled").inputValue();
  const visibleNames = () => texts("#grid tr:visible td:first-child a");

  beforeAll(async () => {
    w = workspace(FILES);
    graded = await grade(w);
    browser = await chromium.launch({ executablePath: CHROMIUM });
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  test("has a summary within a screen, with decisions first and the zeros by cause", () => {
    const lines = graded.stdout.split("\n");
    expect([lines.length <= 24, lines[2]]).toEqual([true, expect.stringMatching(/^Needs review/)]);
    expect(graded.stdout).toMatch(/Scored 0.*\n +30× +CE .*\n +zeca-0-4, .*and \d+ more\n +1× +RTE +.*divides by zero/);
    expect(graded.stdout).toMatch(/Penalised for lateness +\S*ukasz-1\n/);
  });

  test("has every zero on the page", async () => {
    await open("index.html");
    expect([await texts("#zeros .size"), await page.locator("#zeros li a").count()]).toEqual([["30", "1"], 31]);
  });

  test("counts programs that do not compile in the means and the hardest cases", async () => {
    expect(await texts("#exercises tr:has(td)")).toEqual(["ex2\t3%\t1\t30\t0", "ex1\t99%\t35\t0\t0"]);
    expect((await texts("#cases tr"))[0]).toBe("ex2 · far\t31 of 32 fail");
  });

  test("has a histogram on the grade's scale", async () => {
    const bars = await page.locator(".histogram > div").evaluateAll((all) => all.map(({ title }) => title));
    expect([bars[5], bars[10]]).toEqual([
      "31 students with a grade of 10 to under 12",
      "0 students with a grade of 20",
    ]);
  });

  test("leads from what to teach again to the line of code", async () => {
    expect((await texts("main h2")).slice(0, 2)).toEqual(["Needs review", "What to teach again"]);
    await page.locator("#teach summary", { hasText: "divides by zero" }).click();
    await page.locator("#teach").getByRole("link", { name: "Ana Sá" }).click();
    expect(await texts(".lines p:has(+ :target)")).toEqual(["print(n // 0)"]);
  });

  test("shows a failed exercise first, and folds an accepted one until a link leads to it", async () => {
    await open("review/ana-sa-0.html");
    expect((await texts("h2")).map((text) => text.split(" ")[0])).toEqual(["ex2", "ex1"]);
    expect(await page.locator("#ex1").isVisible()).toBe(false);
    await page.locator(".contents").getByRole("link", { name: "ex1" }).click();
    await page.locator("#ex1").waitFor({ timeout: 5000 });
  });

  test("shows extensions, notes, lateness and given grades apart from the flags", async () => {
    const ana = /Extension until 2026-03-05 12:00.\s+Your note: Ill.\nSeen./;
    expect(await page.locator("body").innerText()).toMatch(ana);
    await open("index.html");
    const [decisions] = await texts("#decisions");
    for (const told of [ana, /Łukasz\s+Sent 1 day late.*Penalty: 10%/, /Gil\s+Grade given: 14 \/ 20/]) {
      expect(decisions).toMatch(told);
    }
    expect((await texts("section:has-text('never changes a score')")).join()).not.toMatch(/late|overrides/);
  });

  test("asks for no review of a student whose grade was given", async () => {
    expect(await texts("#review a")).toEqual(["Ivo", "Ivone", "Rosa"]);
    expect(await page.locator("#grid tr", { hasText: "Gil" }).innerHTML()).not.toMatch(/review"|>\?</);
    await open("review/gil-3.html");
    expect(await page.locator("body").innerText()).not.toContain("needs review");
  });

  test("shows each file that a review is about, with its score, its source and a row that chooses it", async () => {
    await open("review/rosa-2.html");
    expect(await texts(".candidate > summary :is(b, .tag)")).toEqual([
      ...["velho.py", "50% · wrong answer"],
      ...["ex2.py", "0% · run-time error"],
    ]);
    expect(await page.locator(".candidate .lines").allTextContents()).toEqual([
      expect.stringContaining("# old"),
      expect.stringContaining("n // 0"),
    ]);
    expect(await page.locator(".candidate + p .paste").first().textContent()).toBe("rosa-2,ex2,velho.py,,,");
  });

  test.each([
    [
      "two programs that are equally likely",
      "ivo-34",
      ["ex2-b.py", "100% · accepted", "ex2-a.py", "50% · wrong answer"],
    ],
    ["a file with no exercise's name", "ivone-35", ["dobro.py", "100% · accepted"]],
  ])("scores %s, though none counts", async (_, key, shown) => {
    await open(`review/${key}.html`);
    expect(await texts(".candidate > summary :is(b, .tag)")).toEqual(shown);
    expect(graded.by[key]).toMatchObject({ status: "needs-review", grade: null });
  });

  test.each([
    ["Sá", ["Ana Sá"]],
    ["lukasz", ["Łukasz"]],
    ["ŁUK", ["Łukasz"]],
    ["late", ["Łukasz"]],
    ["needs review", ["Ivo", "Ivone", "Rosa"]],
    ["zeca 29", ["Zeca 25", "Zeca 29"]],
  ])("finds %s", async (query, names) => {
    await open("index.html");
    await page.getByRole("searchbox").fill(query);
    expect(await visibleNames()).toEqual(names);
  });

  test("keeps the search and the order on the way back from a student", async () => {
    await page.getByRole("searchbox").fill("zeca 29");
    for (const _ of ["up", "down"]) await page.getByRole("button", { name: "Student" }).click();
    for (const back of [() => page.goBack(), () => page.getByRole("link", { name: "The class" }).click()]) {
      await page.locator("#grid").getByRole("link", { name: "Zeca 29" }).click();
      await back();
      expect(await restoredSearch()).toBe("zeca 29");
      expect(await visibleNames()).toEqual(["Zeca 29", "Zeca 25"]);
    }
  });

  test("keeps the search through a reload on a busy machine", async () => {
    for (let round = 0; round < 10; round++) {
      await page.getByRole("searchbox").fill(`zeca ${round}`);
      await reloadWhileBusy(page);
      expect(await restoredSearch()).toBe(`zeca ${round}`);
    }
  });

  test("can be crossed by keyboard without going through the grid", async () => {
    const focusedSection = () => page.evaluate("document.activeElement.closest('section').id");
    await page.locator("nav").getByRole("link", { name: "Lateness" }).press("Enter");
    await page.keyboard.press("Tab");
    expect(await focusedSection()).toBe("decisions");
    await page.getByRole("searchbox").press("Tab");
    for (const key of ["Enter", "Tab"]) await page.keyboard.press(key);
    expect(await focusedSection()).toBe("zeros");
  });

  test("has Portuguese flags and dates", async () => {
    await grade(w, ["--locale", "pt"]);
    await open("index.html");
    await page.getByRole("searchbox").fill("atraso");
    expect(await texts("#grid tr:visible .tag")).toContain("atraso");
    expect((await texts("#decisions"))[0]).toContain("prorrogado até 05/03/2026 às 12:00");
  });
});
