import { expect, test } from "vitest";
import { workspace } from "../../testing/cli.ts";
import { openProblem } from "../open.ts";
import { readDoctest } from "./doctest.ts";

const casesOf = (text) => readDoctest(text, "lab.doctest").cases;

test("examples that no blank line separates are one case, and prose is left out", () => {
  const text = `Soma dois números.

    >>> soma(1, 2)
    3
    >>> for n in (1, 2):
    ...     print(soma(n, n), end="\\n\\n")
    2
    <BLANKLINE>
    4
    <BLANKLINE>

Sem resposta:
>>> mostra([])
"""`;
  expect(casesOf(text)).toEqual([
    { input: 'soma(1, 2)\nfor n in (1, 2):\n    print(soma(n, n), end="\\n\\n")\n', answer: "3\n2\n\n4\n\n" },
    { input: "mostra([])\n", answer: "" },
  ]);
});

test("examples that only prepare are put before each later case", () => {
  expect(casesOf(">>> f(0)\n0\n\n>>> from lab import f\n>>> n = 2\n\n>>> f(n)\n4\n\n>>> assert f(1) == 1\n")).toEqual([
    { input: "f(0)\n", answer: "0\n" },
    { input: "from lab import f\nn = 2\nf(n)\n", answer: "4\n" },
    { input: "from lab import f\nn = 2\nassert f(1) == 1\n", answer: "" },
  ]);
});

test("an expected error loses its stack and its module, and a skipped example is left out", () => {
  const text = ">>> f(1) # doctest: +SKIP\n1\n>>> f(-1)\nTraceback (most recent call last):\n  ...\nlab.Erro: a.b\n";
  expect(casesOf(text)).toEqual([{ input: "f(-1)\n", answer: "Traceback (most recent call last):\nErro: a.b\n" }]);
});

test("a case repeats what it needs of the earlier cases, and nothing else", () => {
  const paragraphs = ["import math\nv = [1]\nr = f(v)\nr\n", "inverte(v)\n", "g(v, math.pi)\n", "v = []\ng(v)\n"];
  const text = paragraphs.map((each) => `${each.replace(/^(?=.)/gm, ">>> ")}${each.includes("inverte") ? "" : "1\n"}`);
  expect(
    casesOf(text.join("\n"))
      .map(({ input }) => input)
      .slice(1),
  ).toEqual(["v = [1]\ninverte(v)\n", "import math\nv = [1]\ninverte(v)\ng(v, math.pi)\n", "v = []\ng(v)\n"]);
});

test.each([
  ["text\n>>>f(1)\n", "lab.doctest, line 2: expected a space after >>>"],
  ["  >>> f(1)\n1\n", "lab.doctest, line 2: expected at least the indentation"],
  [">>> f(1)  # doctest: +ELLIPSIS\n[1, ...]\n", "+ELLIPSIS"],
])("%j is refused", (text, reason) => {
  expect(() => casesOf(text)).toThrow(reason);
});

test("a doctest that Notepad saved makes a function exercise", async () => {
  const w = workspace({ "c/lab.doctest": Buffer.from("\ufeff>>> f('é')\r\n'É'\r\n \r\n>>> f('')\r\n''", "utf16le") });
  const { calls, cases } = await openProblem(w.path("c"), {});
  expect(calls).toBe("printed");
  expect(cases.map(({ held }) => held)).toEqual([
    { input: "f('é')\n", answer: "'É'\n" },
    { input: "f('')\n", answer: "''\n" },
  ]);
});
