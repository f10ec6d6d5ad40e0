import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { MB, writeWhole } from "../system/files.ts";
import { closeTab, openTab } from "../testing/browser.ts";
import { choose, loaded } from "../testing/practice.ts";
import { cappedRow, median, type Row, shell, sizeRow, timed } from "./measure.ts";

const ROUNDS = 5;
const CAP_SECONDS = 1;

/** Each program adds two numbers. */
const PAGES = [
  { name: "Python", capMb: 10, file: "sum.py", program: "print(sum(map(int, input().split())))\n" },
  {
    name: "C",
    capMb: 40,
    file: "sum.c",
    program: '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n',
  },
];

export async function practice(folder: string): Promise<Row[]> {
  for (let n = 1; n <= 10; n++) {
    writeWhole(join(folder, `ten/${n}.in`), `${n} 7\n`);
    writeWhole(join(folder, `ten/${n}.out`), `${n + 7}\n`);
  }
  const rows: Row[] = [];
  for (const { name, capMb, file, program } of PAGES) {
    const path = join(folder, `${name}.html`);
    await shell(folder, `judge export ten --format web --language ${name.toLowerCase()} --show '*' --out ${name}.html`);
    const visits: Visit[] = [];
    for (let round = 0; round < ROUNDS; round++) visits.push(await visit(path, file, program));
    const row = (work: string, key: keyof Visit): Row =>
      cappedRow(`${name} page, ${work}`, median(visits.map((each) => each[key])), CAP_SECONDS);
    rows.push(
      sizeRow(`${name} page, size`, statSync(path).size / MB, "the cap", capMb, 1),
      row("until a typed key shows", "typing"),
      row("ten cases, the first time", "checking"),
    );
  }
  return rows;
}

/** In seconds. */
interface Visit {
  typing: number;
  checking: number;
}

/** Opens the page in a new browser, types while its tools load, and then checks a program. */
async function visit(path: string, file: string, program: string): Promise<Visit> {
  const page = await openTab("chromium");
  try {
    const typing = await timed(async () => {
      await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
      await page.locator("#editor .cm-content").press("x");
      await page.waitForSelector("#editor :text-is('x')");
    });
    await loaded(page);
    const checking = await timed(async () => {
      const verdict = await choose(page, { [file]: program });
      if (verdict !== "AC") throw new Error(`${file} got ${verdict}`);
    });
    return { typing, checking };
  } finally {
    await closeTab(page);
  }
}
