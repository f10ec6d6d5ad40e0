// What a practice page holds, and what its export refuses. practice/ has the tests in browsers.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { decodePractice } from "../../practice/model.ts";
import { workspace } from "../../testing/cli.ts";
import { lacks } from "../../testing/machine.ts";

const CASES = { "p/sample/1.in": "1\n", "p/sample/1.out": "2\n" };
const exportTo = (w, out, ...options) => w.judge(["export", "p", "--format", "web", "--out", out, ...options]);

test.skipIf(lacks("Python"))("a page has its licences and nothing secret, and a later export replaces it", async () => {
  const w = workspace({
    ...CASES,
    "p/problem.json": JSON.stringify({
      solution: "right.py",
      generator: "make.py",
      validator: "valid.py",
      checker: "check.py",
      mistakes: [{ file: "wrong.py", hint: "SECRET hint" }],
    }),
    "p/SECRET/1.in": "737373\n",
    "p/SECRET/1.out": "1474746\n",
    "p/notes.txt": "SECRET",
    "p/check.py": "# accepts anything\n",
    ...Object.fromEntries(
      ["right", "make", "valid", "wrong"].map((name) => [`p/${name}.py`, "print(2 * int(input()))  # SECRET\n"]),
    ),
    "p/page.html": '<meta name="generator" content="stdio-judge"><script type="application/json" id="practice">',
  });
  const { stdout, stderr } = await exportTo(w, "p/page.html");
  expect(stdout, stderr).toMatch(/Wrote p.page\.html.*can read/s);
  const html = w.read("p/page.html");
  const { exercises } = decodePractice(/id="practice">(.*?)<\/script>/.exec(html)[1]);
  const asText = (_key, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString() : value instanceof Map ? [...value] : value;
  const readable = JSON.stringify(exercises, asText) + html.replace(/<script type="text\/plain".*/g, "");
  expect(exercises[0].cases.map(({ name }) => name)).toEqual(["sample/1"]);
  for (const secret of ["SECRET", "737373", "1474746", w.root]) expect(readable.includes(secret), secret).toBe(false);
  // No branch of the script may use a global of Node. The parsers and pathe use `process` only where there is one,
  // and a hint quotes `process.exit(0)`.
  const script = /<script>(.*?)<\/script>/s.exec(html)[1].replace(/typeof process[^;]*;/g, "");
  expect(script.replace('"process.exit(0)"', "").match(/\b(Buffer|process)\.\w+|\brequire\(/g)).toBeNull();
  for (const part of ["accepts anything", "depends on hidden cases", "Mozilla Public License", "@codemirror/view"])
    expect(readable.includes(part), part).toBe(true);
});

test.for([
  [{ interactor: "talk.js" }, [], /cannot carry "interactor" \(talk\.js\)/],
  [{ checker: "talk.js" }, [], /cannot run the checker .*talk\.js/],
  [{ allowedLanguages: ["java"] }, [], /allows only java/],
  [{ languages: { pypy: { extensions: [".py"], run: "pypy3 {entry}" } } }, [], /commands of its own/],
  [{ calls: "value" }, ["--language", "c"], /in C: it has "calls"/],
  [{}, ["--language", "java"], /java.*python, c/],
  [{ groups: { sample: { visible: false } } }, [], /no visible case/],
  [{ solution: "right.py", handout: "right.py" }, [], /right\.py/],
  [{}, ["--out", "page"], /--out page\.html/],
  [{}, ["--out", "mine.html"], /mine\.html exists and is not an earlier practice page/],
])("%j with %j is refused", async ([settings, options, reason]) => {
  const files = { "p/talk.js": "", "p/right.py": "print(2)\n", "mine.html": "<p>mine" };
  const w = workspace({ ...CASES, ...files, "p/problem.json": JSON.stringify(settings) });
  expect(await exportTo(w, "page.html", ...options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(reason),
  });
  expect([existsSync(w.path("page.html")), w.read("mine.html")]).toEqual([false, "<p>mine"]);
});

test.skipIf(lacks("C", "Python", "@yowasp/clang")).for([
  [{}, "Python"],
  [{ languages: { c: { flags: "-ansi" } } }, "C"],
  [{ languages: { c: { flags: "-ansi" } }, solution: "right.py" }, "Python"],
])("%j makes a page for %s, and says so", async ([settings, language]) => {
  const w = workspace({ ...CASES, "p/right.py": "print(2)\n", "p/problem.json": JSON.stringify(settings) });
  const { stdout, stderr } = await exportTo(w, "page.html");
  expect(stdout, stderr).toContain(`for programs in ${language}.`);
  const data = /id="practice">(.*?)<\/script>/.exec(w.read("page.html"))[1];
  expect(decodePractice(data).language).toBe(language.toLowerCase());
});

test("a check that needs Node is refused", async () => {
  const w = workspace({
    "fixtures/p/sample/1.in": "1\n",
    "problems/p/main.ts": "console.log(2);\n",
    "problems/p/problem.ts": `import { EOL } from "node:os";
export default { check: (_input, output) => (output.endsWith(EOL) ? undefined : { message: "no line" }) };\n`,
  });
  expect((await exportTo(w, "page.html")).stderr).toContain("check uses node:os, which a browser does not have");
});
