// The practice page for C, in real browsers, from file:// and offline. It is exported once, and loaded once in each.
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { MB } from "../system/files.ts";
import { closeTab, openTab } from "../testing/browser.ts";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { choose, loaded } from "../testing/practice.ts";

/** The statements start on line 4. */
const main = (...statements) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n${statements.join("\n")}\nreturn 0;\n}\n`;
const READ = 'int a, b; scanf("%d %d", &a, &b);';
const PRINT = 'printf("%d\\n", a + b);';
const STRICT = { languages: { c: { flags: "-Wall -Wextra -Werror -ansi -pedantic" } } };

function exercise(name, settings, more = {}) {
  const files = { "1.in": "2 3\n", "1.out": "5\n", "problem.json": JSON.stringify(settings), ...more };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`lab/${name}/${path}`, text]));
}

const LAB = {
  "lab/assignment.json": "{}",
  ...exercise("loop", { timeLimit: 0.25 }),
  ...exercise("sum", { memoryLimit: 32, outputLimit: 1 }),
  ...exercise("strict", { ...STRICT, sourceRules: [{ forbid: "call", names: ["abs"] }] }),
  ...exercise("table", { files: ["table.txt"] }, { "table.txt": "7\n", "1.args": "ação é\n", "1.out": "7 ação é\n" }),
  ...exercise(
    "driven",
    { include: ["main.c"], languages: { c: { flags: "-Wall -Werror" } } },
    { "main.c": `#include <stdio.h>\nint add(int, int);\nint main(int n, char **v) { printf("%d\\n", add(2, 3)); }\n` },
  ),
  ...exercise(
    "odd",
    { checker: "check.py" },
    { "check.py": 'import sys\nif int(open(sys.argv[2]).read()) % 2 == 0:\n    sys.exit("it is even")\n' },
  ),
};

/** Each row has a fault, its exercise, the program, its verdict, and the line and the words of its first finding. */
const LIMITS = [
  ["an endless loop", "loop", main(READ, "while (a < b) b = 9;"), "TLE", 5, /loop/],
  ["a loop past the input's end", "loop", main("while (getchar() != '.');"), "TLE", 4, /end/],
  ["a flood of output", "sum", main(READ, 'for (;;) puts("more");'), "OLE", 5, /loop/],
  ["a runaway allocation", "sum", main("for (;;) *(volatile char *)malloc(999) = 1;"), "MLE"],
  [
    "a deep recursion",
    "strict",
    `\nint f(int n) { return n ? f(n + 1) : 0; }\n${main("f(1);")}`,
    "RTE",
    2,
    /base case/,
  ],
  ["a huge array", "sum", main(READ, 'int v[b * 9000000]; scanf("%d", v);'), "RTE", 5, /large arrays/],
];
const FAULTS = [
  ["a null pointer", "sum", main("int *p = NULL;", 'printf("%d", *p);'), "RTE", 5, /pointer/],
  ["a division by zero", "sum", main(READ, 'printf("%d", a / (b - 3));'), "RTE", 5, /by zero/],
  ["an index out of bounds", "sum", main(READ, "int v[3] = {0};", 'printf("%d", v[b] & 2);'), "WA", 6, /3/],
  ["an overflow", "sum", main(READ, 'printf("%d", b * 1000000000);'), "WA", 5, /long long/],
  ["an unset variable", "sum", main(READ, "int c; if (a > b) c = 5;", 'printf("%d", c & 2);'), "WA", 5, /\bc\b/],
  ["a scanf without &", "sum", main("int a = 0;", 'scanf("%d", a);'), "WA", 5, /&/],
  ["a prompt", "sum", main('printf("Numbers: ");', READ, PRINT), "WA", 4, /prompt|question/i],
  ["a file that is not there", "sum", main(READ, 'FILE *f = fopen("in.txt", "r");', "fgetc(f);"), "RTE", 5, /in\.txt/],
  ["a void main", "sum", '#include <stdio.h>\nvoid main() { puts("5"); }\n', "RTE", 2, /int main/],
  ["a misspelt main", "sum", "int mian(void) { return 0; }\n", "CE", 1, /mian/],
  ["a function with no body", "sum", `int add(int);\n${main("add(1);")}`, "CE", 1, /add/],
  ["a main with no return", "strict", "int main() {\n}\n", "CE", 2, /return 0/],
  ["a forbidden call", "strict", main(READ, "a = abs(a);", PRINT), "AC", 5, /abs/],
];

describe.skipIf(lacks("C", "Python", "@yowasp/clang"))("the page for C", () => {
  const w = workspace(LAB);
  beforeAll(async () => {
    const { stderr, exitCode } = await w.judge(
      "export lab --show * --format web --language c --out lab.html".split(" "),
    );
    expect(exitCode, stderr).toBe(0);
  });

  test("is under 40 MB, without the Python that a checker adds", () => {
    expect(w.read("lab.html").replace(/data-worker="python".*/g, "").length).toBeLessThan(40 * MB);
  });

  // The browsers differ in how they stop a program and report its stack, and not in what the compiler says.
  describe.for([
    ["chromium", [...LIMITS, ...FAULTS]],
    ["firefox", LIMITS],
  ] as const)("in %s", ([name, faults]) => {
    const it = test.skipIf(lacks(name));
    let page: Page;
    beforeAll(async () => {
      page = await openTab(name);
      await page.goto(pathToFileURL(w.path("lab.html")).href);
      await loaded(page);
      return () => closeTab(page);
    });

    async function check(exercise, files) {
      await page.dispatchEvent(`[data-exercise]:has-text("${exercise}")`, "click");
      await page.dispatchEvent("[data-action=restart]", "click");
      const verdict = await choose(page, files);
      const shown = await page.$eval("#result", (result) => ({
        place: result.querySelector(".place")?.textContent,
        advice: result.querySelector(".topic p")?.textContent,
        text: result.textContent,
      }));
      return { verdict, ...shown };
    }

    it.for(faults)("%s gets its verdict, and its finding", async ([_, exercise, text, verdict, line, advice]) => {
      const result = await check(exercise, { "a.c": text });
      const finding = line && { place: `a.c:${line}`, advice: expect.stringMatching(advice) };
      expect(result, result.text).toMatchObject({ verdict, ...finding });
    });

    it("a program has its data files, its arguments, and what Linux would give it", async () => {
      const text = `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(int count, char **words) {
        long double n; fscanf(fopen("table.txt", "r"), "%Lf", &n); system("pause"); clock();
        printf("%.0Lf %s %s\\n", n, words[1], words[2]); }`;
      expect(await check("table", { "a.c": text })).toMatchObject({ verdict: "AC" });
    });

    it("a helper and its header are built, and a draft with a main does no harm", async () => {
      const files = {
        "a.c": `#include "Add.h"\n${main(READ, 'printf("%d\\n", add(a, b));')}`,
        "add.h": "int add(int, int);\n",
        "add.c": "int add(int a, int b) { return a + b; }\n",
        "draft.c": main("abs(not C);"),
      };
      expect(await check("strict", files)).toMatchObject({ verdict: "AC", advice: undefined });
    });

    it("the teacher's driver starts a program that has a main of its own", async () => {
      const text = "int add(int a, int b) { return a + b; }\nint main(void) { add(1, 1); }\n";
      expect(await check("driven", { "a.c": text })).toMatchObject({ verdict: "AC" });
    });

    it("a checker in Python judges the output", async () => {
      expect(await check("odd", { "a.c": main('puts("9");') })).toMatchObject({ verdict: "AC" });
      expect((await check("odd", { "a.c": main('puts("8");') })).text).toContain("it is even");
    });
  });
});
