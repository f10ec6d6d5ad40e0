// A teacher marks a made-up lab in a real browser.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { until, workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { CHROMIUM, lacks } from "../testing/machine.ts";
import { startReview } from "../testing/review.ts";

const RIGHT = "n = int(input())\nprint(2 * n)  # </code><script>alert(1)</script>\n";
const CRASHING = "n = int(input())\n\nprint(n // 0)\n";
const HOSTILE = "=<img src=x onerror=alert(1)>\n\tsecond line";

const FILES = {
  "lab/assignment.json": '{ "exercises": { "ex1": { "points": 10 }, "ex2": { "points": 10 } } }',
  "lab/ex2/problem.json": '{ "manual": 20 }',
  ...Object.fromEntries(
    ["ex1", "ex2"].flatMap((name) => [
      [`lab/${name}/1.in`, "2\n"],
      [`lab/${name}/1.out`, "4\n"],
    ]),
  ),
  ...Object.fromEntries(["ana", "bia", "rui", "eva"].map((name) => [`class/${name}/ex2.py`, RIGHT])),
  "class/ana/ex1.py": CRASHING,
  "class/bia/ex1.py": `import sys\n${CRASHING}`,
  "class/eva/ex1.py": RIGHT,
  "class/rui/ex1/um.py": "print(5)\n",
  "class/rui/ex1/dois.py": RIGHT,
};

describe.skipIf(lacks("Python", "chromium"))("judge review", () => {
  let [w, review, browser, page] = [];
  const surprises = [];
  const open = (path) => page.goto(review.root + path);
  const press = (name, root = page) => root.getByRole("button", { name, exact: true }).first().click();
  const saved = () => page.locator("#status", { hasText: "Saved." }).waitFor();
  const shownGrade = () => page.locator(".figures b").first().textContent();
  const csvGrade = (key) =>
    w
      .read("out/grades.csv")
      .match(new RegExp(`^${key},.*`, "m"))[0]
      .split(",")[5];

  beforeAll(async () => {
    w = workspace(FILES);
    await grade(w, ["--max-score", "20"], { problem: "./lab" });
    review = await startReview(w);
    browser = await chromium.launch({ executablePath: CHROMIUM });
    page = await (await browser.newContext()).newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => surprises.push(error));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "alert") surprises.push("alert");
      dialog.accept();
    });
  });
  afterAll(() => Promise.all([browser?.close(), review?.stop()]));

  test("goes through an exercise by keyboard, counts what is left, and gives the rest one mark", async () => {
    await open("index.html");
    await page.getByRole("link", { name: "Marking and files" }).click();
    await page.locator("tr", { hasText: "4 of 4 left to mark" }).getByRole("link").click();
    await page.locator("[name=percent]:focus").waitFor();
    await page.keyboard.type("J");
    await page.locator("h1", { hasText: "bia" }).waitFor();
    await page.locator("[name=percent]:focus").waitFor();
    await page.keyboard.type("2\n");
    await page.locator("#status", { hasText: "If you mean 2%, write the %" }).waitFor();
    await page.fill("[name=percent]", "50");
    // The save is held up until the next student's mark has been typed, too early.
    const held = [];
    await page.route("**/save", (route) => held.push(route));
    await page.keyboard.type("\n60\n");
    await until(() => held.length > 0);
    await held[0].continue();
    await page.unroute("**/save");
    await page.getByText("program 3 of 4 · 3 of 4 left to mark").waitFor();
    await page.locator("#status", { hasText: /^Saved\. bia: 50%\. .* was ignored/ }).waitFor();
    expect(await page.locator("[name=percent]:focus").count()).toBe(0);

    await open("review/_marking.html");
    await page.getByLabel("One mark for the other 3").fill("100");
    await press("Give");
    await page.getByText("0 of 4 left to mark").waitFor();
    expect(["ana", "bia", "eva", "rui"].map(csvGrade)).toEqual(["10", "9", "20", ""]);
    expect(w.read("out/feedback/bia.html")).toMatch(/gave 50% on the part that is worth 20%.*9 of 10/);
  });

  test("settles a review by showing each file with its score, and undoes the choice", async () => {
    await open("review/rui.html");
    expect(await page.locator(".candidate > summary").allTextContents()).toEqual([
      expect.stringMatching(/dois\.py 100%/),
      expect.stringMatching(/um\.py 0%/),
    ]);
    await press("Grade ex1/dois.py");
    await saved();
    expect([await shownGrade(), csvGrade("rui")]).toEqual(["20 / 20", "20"]);
    await press("Undo");
    await page.locator(".candidate").first().waitFor();
    expect([await shownGrade(), await review.get("grades.csv")]).toEqual([
      "–",
      expect.stringMatching(/rui,.*needs-review/),
    ]);
  });

  test("puts a comment on a line, with its points, and shows it there to the student as text", async () => {
    await open("review/eva.html#ex1");
    await page.locator("#ex1 .lines > p").nth(1).click();
    await page.keyboard.insertText(HOSTILE);
    await page.keyboard.press("Tab");
    await page.keyboard.type("-1,5\n");
    await saved();
    expect(await shownGrade()).toBe("18.5 / 20");
    expect(await page.locator("#ex1 .lines > p:nth-of-type(2) + aside").textContent()).toContain("<img src=x");
    await open("feedback/eva.html");
    expect(await page.locator("p:has-text('(−1.5)') + .excerpt mark").textContent()).toMatch(/^print\(2 \* n\)/);
  });

  test("gives a known comment to everybody with one finding, and an edit changes it for all", async () => {
    await open("index.html");
    await page.getByText("Comment on every program with this finding (2)").click();
    await page.getByLabel("Use again").selectOption({ index: 1 });
    await press("Add");
    await saved();
    const { comments, uses } = JSON.parse(w.read("out/marks.json"));
    expect(comments).toMatchObject([{ text: HOSTILE, points: -1.5 }]);
    expect(uses.map(({ student, line }) => `${student}:${line}`)).toEqual(["eva:2", "ana:3", "bia:4"]);

    await open("review/ana.html");
    await page.getByText("Edit, in all 3 places").click();
    const form = page.locator("[data-action=editComment]");
    await form.getByLabel("Comment").fill("Nice try.");
    await form.getByLabel("Points").fill("+2");
    await press("Save", form);
    await saved();
    expect(["ana", "bia", "eva"].map(csvGrade)).toEqual(["12", "11", "20"]);
    expect(w.read("out/feedback/bia.html")).toContain("Nice try. (+2)");
  });

  test("says why a save failed, and keeps what was typed there and in other forms", async () => {
    await open("review/ana.html");
    const form = page.locator("form:has([name=adjust])");
    await form.getByLabel("Set the grade").fill("25");
    await form.getByLabel("Note").fill("See me.");
    await press("Save", form);
    await expect.poll(() => form.locator("output").textContent()).toMatch(/^Not saved: .*0 to 20/);
    await page.locator("[data-id=ex2] > summary").click();
    await page.locator("#ex2 [name=percent]").fill("0");
    await page.keyboard.press("Enter");
    await saved();
    expect([await shownGrade(), await form.getByLabel("Note").inputValue()]).toEqual(["10 / 20", "See me."]);
  });

  test("does not replace a hand edit unseen, and does so when asked again", async () => {
    w.write({ "out/overrides.csv": "student,grade,note\nana,,By hand.\nbia,7,\n" });
    const form = page.locator("form:has([name=adjust])");
    await form.getByLabel("Set the grade").fill("");
    await press("Save", form);
    await form.getByText('changed elsewhere, to "By hand."').waitFor();
    await press("Save", form);
    await saved();
    expect([w.read("out/overrides.csv"), csvGrade("bia")]).toEqual(["student,grade,note\nana,,See me.\nbia,7,\n", "7"]);
  });

  test("lets another site's page neither read nor change anything, even one that knows the address", async () => {
    const site = createServer((_, response) => response.end("<p>another site")).listen(0, "127.0.0.1");
    await once(site, "listening");
    const other = await browser.newPage();
    await other.goto(`http://127.0.0.1:${site.address().port}/`);
    const read = await other.evaluate(async (root) => {
      const body = JSON.stringify({ action: "override", fields: { student: "eva", grade: "0" }, was: {} });
      await fetch(`${root}save`, { method: "POST", body, mode: "no-cors" }).catch(() => {});
      await fetch(`${root}save`, { method: "POST", body, headers: { "content-type": "application/json" } }).catch(
        () => {},
      );
      return fetch(`${root}grades.csv`).then(
        (response) => response.text(),
        () => "refused",
      );
    }, review.root);
    site.close();
    expect([read, csvGrade("eva")]).toEqual(["refused", "20"]);
  });

  test("keeps what is typed when the server has been killed, and has lost nothing that it saved", async () => {
    await review.stop("SIGKILL");
    const form = page.locator("form:has([name=adjust])");
    await form.getByLabel("Note").fill("Too late.");
    await press("Save", form);
    await form.getByText("does not answer").waitFor();
    expect(await form.getByLabel("Note").inputValue()).toBe("Too late.");
    review = await startReview(w);
    await open("review/ana.html");
    expect([await shownGrade(), await form.getByLabel("Note").inputValue()]).toEqual(["10 / 20", "See me."]);
    expect(surprises).toEqual([]);
  });
});
