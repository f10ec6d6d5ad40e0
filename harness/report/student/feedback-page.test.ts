import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { gradeWith } from "../../testing/grade.ts";
import { CHROMIUM, lacks } from "../../testing/machine.ts";
import { gradeChanges } from "../parts/grade-text.ts";
import { cutList } from "../parts/page.ts";

test.each([
  [100, 0, 2, 20, "Your teacher's bonus of 2 points changes nothing, since a grade cannot go above 20."],
  [95, 0, 2, 20, "Your teacher's bonus of 2 points changes the grade by only 1, since a grade cannot go above 20."],
  [100, 10, 2, 20, "Your teacher added 2 points."],
  [5, 0, -3, 0, "Your teacher's deduction of 3 points changes the grade by only 1, since a grade cannot go below 0."],
  [50, 0, -1, 9, "Your teacher took off 1 point."],
])(
  "a score of %d with a penalty of %d, adjusted by %d, is told as what really changed",
  (earned, penalty, adjustment, grade, sentence) => {
    expect(gradeChanges({ earned, penalty, adjustment, grade }, 20)).toEqual([{ sentence, grade }]);
  },
);

test("a list that is cut says how many it leaves out", () => {
  expect(cutList(["a", "b", "c", "d"], 2)).toEqual(["a", "b", "and 2 more"]);
  expect(cutList(["a", "b", "c"], 2)).toEqual(["a", "b", "c"]);
});

const RIGHT = "n = int(input())\nprint('twice')\nprint(2 * n)\nprint('end')\n";
const WIDE = "w".repeat(150);
const UPLOADS = {
  Ana: { "ex1.py": RIGHT, "ex2.py": RIGHT.replace("2 * n", "2") },
  Bia: { "ex1.py": RIGHT.replace("2 * n", `3 * n, '${WIDE}'`), "ex2.py": `print(${WIDE}\n` },
  Caio: { "trabalho.pdf": "" },
  Dora: { "a.py": "print(0)\n", "b.py": "print(1)\n", "ex1.py": RIGHT },
  Eva: { "a.py": "print(0)\n" },
  Gil: { "a.py": "print(0)\n", "ex1.py": RIGHT },
};
const row = (name, index) => `Participant ${index},${name},Submitted,,20,"Wednesday, 4 March 2026, 10:00 AM",\n`;
const FILES = {
  "lab/assignment.json": '{ "due": "2026-03-03 12:00", "latePenalty": 10 }',
  ...Object.fromEntries([
    ...["ex1", "ex2", "ex3"].flatMap((exercise) => [
      [`lab/${exercise}/sample.in`, "1\n"],
      [`lab/${exercise}/sample.out`, "twice\n2\nend\n"],
      [`lab/${exercise}/far.in`, "73737\n"],
      [`lab/${exercise}/far.out`, "twice\n147474\nend\n"],
    ]),
    ...Object.entries(UPLOADS).flatMap(([name, files], index) =>
      Object.entries(files).map(([file, text]) => [`class/${name}_${index}_assignsubmission_file/${file}`, text]),
    ),
  ]),
  "sheet.csv": `Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Feedback comments\n${Object.keys(UPLOADS).map(row).join("")}`,
  "out/overrides.csv": `student,exercise,entry,grade,adjust,note
Ana,,,,2,"Good.
See v[0] & <b>"
Ana,ex2,,,,Close
Eva,,none,,,
Gil,,,15,,
`,
};

describe.skipIf(lacks("Python", "chromium"))("a student's page", () => {
  let [w, browser, page] = [];
  const grade = gradeWith({ problem: "./lab" }, ["--max-score", "20", "--gradebook", "sheet.csv"]);
  const texts = (selector) => page.locator(selector).allInnerTexts();
  async function read(key) {
    await page.goto(pathToFileURL(w.path(`out/feedback/${key}.html`)).href);
    return page.locator("body").innerText();
  }

  beforeAll(async () => {
    w = workspace(FILES);
    expect((await grade(w)).stderr).toBe("");
    browser = await chromium.launch({ executablePath: CHROMIUM });
    page = await browser.newPage({ viewport: { width: 390, height: 700 } });
  });
  afterAll(() => browser?.close());

  test("shows the sum, and each step from there to the grade", async () => {
    await read("ana-0");
    expect(await texts(".steps tr")).toEqual([
      "Sum\t1.5 of 3",
      "That is 50%. As a grade out of 20:\t10 / 20",
      "Sent at 2026-03-04 10:00, 1 day late: it was due at 2026-03-03 12:00. That takes 10% off.\t9 / 20",
      "Your teacher added 2 points.\t11 / 20",
    ]);
  });

  test("says that only hidden cases fail, and what to try", async () => {
    const text = await read("ana-0");
    expect(text).toMatch(/No visible case fails. The program fails 1 of 1 hidden case: wrong answer.*statement again/s);
    expect(await read("bia-1")).toMatch(/1 hidden case.*Start with what is shown above/);
  });

  test("shows the whole answer and output of a visible case, and of no hidden one", async () => {
    await read("bia-1");
    expect(await texts("#exercise-1 pre")).toEqual(["1", "twice\n2\nend", `twice\n3 ${WIDE}\nend`]);
    for (const key of ["ana-0", "bia-1"]) expect(await read(key)).not.toMatch(/73737|147474|221211/);
  });

  test("labels a tool's own text, and puts it after the hint", async () => {
    expect(await read("bia-1")).toMatch(/does not compile.*ex2.py:1.*interpreter's own message.*SyntaxError/s);
  });

  test.each(["screen", "print"])("wraps every long line on %s", async (media) => {
    await page.emulateMedia({ media });
    await read("bia-1");
    const cut = (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName);
    expect(await page.locator("html, section, section *").evaluateAll(cut)).toEqual([]);
  });

  test("keeps a note's line breaks, as Moodle's comment does", async () => {
    expect(await read("ana-0")).toContain("Good.\nSee v[0] & <b>");
    const [ana] = parse(w.read("out/gradebook.csv"), { columns: true });
    await page.setContent(ana["Feedback comments"]);
    expect(await page.locator("body").innerText()).toMatch(/added 2 points.\nGood.\nSee v\[0\] & <b>\nex2: Close\]$/);
  });

  test("gives each reason for a review once", async () => {
    expect((await read("caio-2")).match(/no source file|to be reviewed/g)).toEqual(["no source file"]);
    expect((await read("dora-3")).match(/.*it may be in.*/g)).toEqual([expect.stringMatching(/^ex2, ex3: /)]);
  });

  test("promises no review once the grade is given, and does not call dismissed files unsent", async () => {
    expect(await read("gil-5")).toMatch(/not judged automatically.*set the grade by hand:\t15 \/ 20/s);
    expect(await read("gil-5")).not.toContain("review");
    expect(await read("eva-4")).toContain("There is no grade: none of the files sent counts.");
    expect(await read("eva-4")).not.toContain("not sent");
  });

  test("has Portuguese dates, numbers and groups", async () => {
    await grade(w, ["--locale", "pt"]);
    expect(await read("ana-0")).toMatch(/1,5 de 3.*em 04\/03\/2026 às 10:00.*era 03\/03\/2026 às 12:00/s);
    expect(await texts("#exercise-2 td:first-child")).toEqual(["casos", "exemplos"]);
  });
});
