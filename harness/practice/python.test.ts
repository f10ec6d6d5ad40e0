// Loading Python takes seconds, so each browser opens one lab once, and the tests share that page.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { statOf } from "../system/files.ts";
import { closeTab, openTab, reloadWhileBusy } from "../testing/browser.ts";
import { problemPath, until, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { choose, loaded, verdictAfter } from "../testing/practice.ts";
import { SAVED_AS } from "../testing/saved.ts";

const HTML = '</script><img src="x" id="injected">';
const STARTER = "numbers = input().split()\n";
const SUM = 'total = 0\nfor word in input().split():\n    total += int(word)\nprint("Total é", total)\n';
const json = JSON.stringify;

const EXERCISES = {
  soma: {
    "README.md": `# Sum\n\nAdd the numbers. ${HTML}\n`,
    "README.pt.md": "# Soma\n\nSome os números.\n",
    "problem.json": json({
      timeLimit: 1,
      memoryLimit: 64,
      outputLimit: 1,
      handout: "soma.py",
      sourceRules: [{ forbid: "call", names: ["sum"], penalty: 40 }],
    }),
    "soma.py": STARTER,
    "1.in": "1 2\n",
    "1.out": "Total é 3\n",
    "2.in": "4 5 6\n",
    "2.out": "Total é 15\n",
  },
  busca: {
    "problem.json": json({ calls: "value", include: "given.py" }),
    "given.py": "PRIMES = [2, 3, 5]\n",
    "1.in": "find(5, PRIMES)\n",
    "1.out": "2\n",
  },
  dobro: { "dobro.doctest": ">>> double(0)\n0\n>>> double(3)\n6\n>>> double(2)\n4\n" },
  pilha: {
    "problem.json": json({ include: ["main.py", "unit.txt"], ignorePrompts: true }),
    "main.py": 'from stack import top\nprint(top(input("Items? ").split()), open("unit.txt").read())\n',
    "unit.txt": "kg",
    "1.in": "7 8\n",
    "1.out": "8 kg\n",
  },
  par: {
    "problem.json": json({ checker: "check.py", files: "table.txt" }),
    "check.py": 'import sys\nif int(open(sys.argv[2]).read()) % 2:\n    sys.exit("that is odd")\n',
    "table.txt": "4\n",
    "1.in": "\n",
    "1.out": "2\n",
  },
  media: {
    "media.cases": "case=a\ninput=2 4\noutput=3.0\ncase=b\nfail message=Keep the half.\ninput=1 2\noutput=1.5\n",
  },
};

const w = workspace({
  "lab/assignment.json": json({
    title: "Lab 1",
    exercises: {
      ...Object.fromEntries(Object.keys(EXERCISES).map((name) => [name, {}])),
      world: { problem: "tile-world", entry: "mundo.*" },
    },
  }),
  ...Object.fromEntries(
    Object.entries(EXERCISES).flatMap(([name, files]) =>
      Object.entries(files).map(([file, text]) => [`lab/${name}/${file}`, text]),
    ),
  ),
});

async function exportPage(problem, out, ...options) {
  const { stderr, exitCode } = await w.judge(["export", problem, "--format", "web", "--out", out, ...options]);
  expect(exitCode, stderr).toBe(0);
}

async function openExercise(page, name) {
  await page.locator("[data-exercise]", { hasText: name }).click();
}

/** Opens the stepper on the first failed case, and returns a function that reads it. */
async function openStepper(page) {
  await page.locator("[data-step]").first().click();
  await page.waitForSelector(".position");
  return async () => ({
    position: await page.innerText(".position"),
    variables: (await page.locator(".state .excerpt").first().innerText()).replace(/\s+/g, " "),
    output: await page.textContent(".printed pre"),
  });
}

async function typeProgram(page, text) {
  await page.click("#editor .cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

beforeAll(async () => {
  if (!lacks("Python")) await exportPage("lab", "lab.html", "--show", "{soma,busca,dobro,pilha,par,media}/*");
});

describe.for(["chromium", "firefox"])("from a file, offline, in %s", (name) => {
  const inEach = test.skipIf(lacks("Python", name));
  /** What does not depend on the browser is tried in one. */
  const once = name === "chromium" ? inEach : () => {};
  const [requests, errors] = [[], []];
  const downloads = workspace();
  let page: Page;
  const resultText = () => page.innerText("#result");

  beforeAll(async () => {
    if (lacks("Python", name)) return;
    page = await openTab(name, { downloadsPath: downloads.root });
    page.on("request", (request) => requests.push(request.url())).on("pageerror", (error) => errors.push(error));
    await page.goto(pathToFileURL(w.path("lab.html")).href);
    await loaded(page);
  });
  afterAll(() => page && closeTab(page));

  inEach("the starter code can be changed, and checked with a key", async () => {
    expect(await page.innerText("header")).toMatch(/neither submits nor grades.*hidden cases/s);
    expect(await page.innerText("#editor .cm-content")).toContain(STARTER.trim());
    await typeProgram(page, 'print("Total é", 3)');
    expect(await verdictAfter(page, () => page.keyboard.press("Control+Enter"))).toBe("WA");
    expect(await resultText()).toMatch(/Passes 1 of 2.*Total é 15.*Total é 3/s);
    expect(await page.innerText("[data-exercise='0']")).toBe("soma 1/2");
  });

  inEach.for(Object.keys(SAVED_AS))("a file in %s is accepted", async (encoding) => {
    expect(await choose(page, { "Soma.PY.txt": SAVED_AS[encoding](SUM) })).toBe("AC");
  });

  inEach.for([
    ["CE", "x = 1\nprint(x\n", "soma.py:2"],
    ["RTE", "x = 0\nprint(1 // x)\n", /by zero.*soma\.py:2/s],
    ["RTE", "import sys\nsys.setrecursionlimit(60)\ndef down():\n    down()\ndown()\n", "RecursionError"],
    ["TLE", "x = 1\nwhile x > 0:\n    y = x\n", /soma\.py:[23].*1 case did not run/s],
    ["OLE", 'while True:\n    print("x" * 1000)\n', "soma.py:"],
    ["MLE", "parts = []\nwhile len(parts) < 50:\n    parts.append(bytearray(10**7))\n", "64 MB"],
    ["WA", "import random\nprint(random.random())\n", /same input|each run|differ/],
    [
      "AC",
      `import sys\nsys.setrecursionlimit(10**6)\ndef down(n):\n    return n and down(n - 1)\ndown(10**5)\n${SUM}`,
      "2 of 2",
    ],
    ["AC", `import os\nos.system("cls")\n${SUM.replace("input()", 'open("/dev/stdin").read()')}exit()\n`, "2 of 2"],
  ])("%s: %j", async ([verdict, program, shown]) => {
    expect(await choose(page, { "soma.py": program })).toBe(verdict);
    expect(await resultText()).toMatch(shown);
  });

  inEach("a recursion that fills the browser's stack is a crash, and Python still works", async () => {
    const program =
      "import functools, sys\nsys.setrecursionlimit(10**7)\n@functools.cache\ndef down(n):\n    return down(n + 1)\ndown(0)\n";
    expect(await choose(page, { "soma.py": program })).toBe("RTE");
    expect(await choose(page, { "soma.py": SUM })).toBe("AC");
  });

  inEach("cases share neither modules nor files", async () => {
    const marking =
      'import math, os\nassert not hasattr(math, "seen") and not os.path.exists("/tmp/seen")\nmath.seen = open("/tmp/seen", "w")\n';
    expect(await choose(page, { "soma.py": marking + SUM })).toBe("AC");
  });

  inEach("the stepper opens where the first wrong character is printed, and goes back and forward", async () => {
    await choose(page, { "soma.py": 'print("Total é ", end="")\ntotal = 1\ntotal *= 2\nprint(total)\nprint("end")\n' });
    const read = await openStepper(page);
    expect(await read()).toEqual({ position: "Step 4: line 4 has run.", variables: "total 2", output: "Total é 2\n" });
    expect(await page.textContent(".printed mark")).toBe("2\n");
    await page.keyboard.press("ArrowLeft");
    await page.click("[data-move='-1']");
    expect(await read()).toEqual({ position: "Step 2: line 2 has run.", variables: "total 1", output: "Total é " });
    await page.keyboard.press("Tab");
    await page.keyboard.press("End");
    expect((await read()).output).toBe("Total é 2\nend\n");
  });

  once("of a long run, the stepper keeps only the steps around the wrong one", async () => {
    await choose(page, { "soma.py": "for i in range(5000):\n    x = i\nprint(x)\nfor i in range(5000):\n    pass\n" });
    expect((await (await openStepper(page))()).position).toBe("Step 10002: line 3 has run.");
    expect(await page.innerText(".stepper")).toContain("only steps 9103 to 10102");
  });

  once("the statement, the program and its output stay text", async () => {
    await choose(page, { "soma.py": `text = '${HTML}'\nprint(text)\n` });
    expect(await (await openStepper(page))()).toMatchObject({ variables: `text '${HTML}'`, output: `${HTML}\n` });
    expect(await page.innerText(".statement")).toContain(HTML);
    expect(await page.locator("img").count()).toBe(0);
  });

  once(
    "a broken source rule shows its line and its penalty, but not in a file that is no longer imported",
    async () => {
      const helper = "def add(words):\n    return sum(map(int, words))\n";
      const main = 'from helper import add\nprint("Total é", add(input().split()))\n';
      expect(await choose(page, { "helper.py": helper, "soma.py": main })).toBe("AC");
      expect(await resultText()).toMatch(/−40%.*does not allow.*helper\.py:2/s);
      await page.click("[data-line]");
      expect(await page.innerText("#editor .marked")).toContain("return sum");
      await choose(page, { "soma.py": SUM });
      expect(await resultText()).toMatch(/2 of 2.*Now try/s);
      // A new version of the helper does not take the place of the entry.
      expect(await choose(page, { "helper.py": "" })).toBe("AC");
    },
  );

  once("a function's wrong value opens the stepper at its return, with the teacher's data", async () => {
    const find = (more) => `def find(x, items):\n    print("looking")\n    at = items.index(x)\n    return at${more}\n`;
    expect(await choose(page, { "busca.py": find(" + 1") })).toBe("WA");
    expect(await (await openStepper(page))()).toEqual({
      position: "Step 4: line 4 has run. find returns 3",
      variables: "x 5 items [2, 3, 5] at 2",
      output: "looking\n",
    });
    expect(await choose(page, { "busca.py": find("") })).toBe("AC");
  });

  once("a doctest opens the stepper at the example that goes wrong", async () => {
    for (const [verdict, value, position] of [
      ["WA", "n * n", "double returns 9"],
      ["RTE", "2 * n if n != 3 else n / 0", "ZeroDivisionError"],
    ]) {
      expect(await choose(page, { "dobro.py": `def double(n):\n    return ${value}\n` })).toBe(verdict);
      expect(await (await openStepper(page))()).toMatchObject({
        position: expect.stringContaining(position),
        variables: "n 3",
      });
    }
  });

  once("the teacher's driver starts a file of any name, and the student's lines are found", async () => {
    await openExercise(page, "pilha");
    expect(await choose(page, { "ana.py": "def top(items):\n    return items[-1]\n" })).toBe("AC");
    expect(await choose(page, { "main.py": "def top(items):\n    return items[2]\n" })).toBe("RTE");
    expect(await resultText()).toContain("main.py:2");
    expect(await choose(page, { "ana.py": "def top(items):\n    return items[0]\n" })).toBe("WA");
    expect((await (await openStepper(page))()).position).toContain("top returns '7'");
  });

  once("a checker in Python judges a program that reads a data file", async () => {
    expect(await choose(page, { "par.py": 'print(open("table.txt").read())\n' })).toBe("AC");
    expect(await choose(page, { "par.py": "print(5)\n" })).toBe("WA");
    expect(await resultText()).toContain("that is odd");
  });

  once("VPL's cases are compared as VPL does, and a fail message is the hint", async () => {
    const mean = (divide) => `a, b = map(int, input().split())\nprint("The mean is", (a + b) ${divide} 2)\n`;
    expect(await choose(page, { "media.py": mean("/") })).toBe("AC");
    expect(await choose(page, { "media.py": mean("//") })).toBe("WA");
    expect(await resultText()).toContain("Keep the half.");
  });

  once("the check of a problem.ts judges a random output", async () => {
    const solution = readFileSync(problemPath("tile-world", "submissions/accepted/solution.py"));
    expect(await choose(page, { "mundo.py": solution })).toBe("AC");
    expect(await choose(page, { "mundo.py": 'print("+--+")\n' })).toBe("WA");
  });

  inEach("a dropped file goes to its exercise, and the code that it replaced can be brought back", async () => {
    await choose(page, { "soma.py": SUM });
    await openExercise(page, "par");
    const drop = () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["print(0)"], "soma.py"));
      document
        .querySelector("#editor .cm-content")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    expect(await verdictAfter(page, () => page.evaluate(drop))).toBe("WA");
    expect(await page.innerText("[data-exercise][aria-pressed=true]")).toBe("soma 0/2");
    await page.click("#undo");
    expect(await page.innerText("[data-exercise='0']")).toBe("soma 2/2");
  });

  once("a file that is no program is refused, and the draft stays", async () => {
    expect(await choose(page, { "soma.docx": "PK" })).toContain("soma.docx is not a .py file");
    expect(await choose(page, { "soma.py": "#".repeat(300_000) })).toContain("larger than 256 KB");
    expect(await page.innerText("#editor")).toContain("total += int(word)");
  });

  inEach("the program runs on the student's own input, and is saved under the exercise's name", async () => {
    await choose(page, { "my try.py": SUM });
    await page.click("summary:has(~ #own-input)");
    await page.fill("#own-input", "20 22");
    await page.keyboard.press("Control+Enter");
    expect(await page.innerText("#own-result pre")).toContain("Total é 42");
    // Playwright hears of a download only from Chromium, and only Firefox gives the file its name on the disk.
    const download = name === "chromium" && page.waitForEvent("download");
    await page.click("#save");
    const saved = download ? basename(await (await download).path()) : "soma.py";
    if (download) expect((await download).suggestedFilename()).toBe("soma.py");
    await until(() => statOf(downloads.path(saved))?.size > 0);
    expect(downloads.read(saved)).toBe(SUM);
  });

  once("a run that cannot be stopped loses its worker, and a new one takes over", async () => {
    expect(await choose(page, { "soma.py": "import collections\ncollections.deque(range(2 * 10**9), 0)\n" })).toBe(
      "TLE",
    );
    expect(await choose(page, { "soma.py": SUM })).toBe("AC");
  });

  inEach("drafts and their states survive a reload", async () => {
    await openExercise(page, "busca");
    await typeProgram(page, "# not finished");
    await page.reload();
    expect(await page.innerText("#editor .cm-content")).toContain("total += int(word)");
    expect(await page.innerText("nav")).toMatch(/soma 2\/2\s+busca draft/);
    expect(await page.isVisible("#no-storage")).toBe(false);
  });

  once("a draft survives a reload on a busy machine", async () => {
    for (let round = 0; round < 15; round++) {
      await typeProgram(page, `#${round}`);
      await reloadWhileBusy(page);
      expect(await page.innerText("#editor .cm-content")).toBe(`#${round}`);
    }
  });

  inEach("nothing was asked of the network, and no error went uncaught", () => {
    expect(requests.filter((url) => !/^(data|blob):/.test(url) && !url.endsWith("/lab.html"))).toEqual([]);
    expect(errors).toEqual([]);
  });
});

test.skipIf(lacks("Python", "chromium"))(
  "in a course site's sandboxed frame, on a phone, in Portuguese",
  async ({ onTestFinished }) => {
    await exportPage("lab/soma", "soma.html", "--locale", "pt", "--show", "*");
    const site =
      '<body style="margin: 0"><iframe sandbox="allow-scripts" src="soma.html" style="width: 100%; border: 0"></iframe>';
    const asked = [];
    const server = createServer(({ url }, response) => {
      asked.push(url);
      response.setHeader("content-type", "text/html").end(url === "/soma.html" ? w.read("soma.html") : site);
    }).on("upgrade", (_request, socket) => asked.push("a socket") && socket.destroy());
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const page = await openTab("chromium", { offline: false, viewport: { width: 390, height: 800 } });
    onTestFinished(() => closeTab(page).then(() => server.close()));
    const { port } = server.address();
    await page.goto(`http://127.0.0.1:${port}/`);
    const [frame] = page.mainFrame().childFrames();
    await loaded(frame);

    expect(await frame.innerText("main")).toMatch(/Some os números.*não deixa a página guardar/s);
    const calling = `import socket\ntry:\n    socket.socket().connect(("127.0.0.1", ${port}))\nexcept OSError:\n    pass\n`;
    expect(await choose(frame, { "soma.py": `${calling}print("Total e 3", "${"long ".repeat(30)}")\n` })).toBe("WA");
    await openStepper(frame);
    expect(await frame.innerText("#result")).toMatch(/Passa em 0 de 2.*a linha 6 foi executada/s);
    expect(await frame.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    expect(asked.filter((url) => url !== "/favicon.ico")).toEqual(["/", "/soma.html"]);
  },
);
