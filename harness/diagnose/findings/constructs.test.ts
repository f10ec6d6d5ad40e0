import { expect, test } from "vitest";
import { constructsAt, findStuckLoop } from "./constructs.ts";
import { atOffset, sitesOf } from "./location.ts";

/** The site of the word HERE. Code with no braces or semicolons is Python. */
function siteIn(text) {
  const diagnostics = { layout: /[;{]/.test(text) ? "braces" : "indentation" };
  const [file] = sitesOf({ diagnostics, entry: "p", fileSets: () => [new Map([["p", text]])] });
  return atOffset(file, text.indexOf("HERE"));
}

test.each([
  [true, "for (;;)\n  if (a) b();\n  else\n    HERE;"],
  [true, "do {\n  a();\n}\nwhile (HERE);"],
  [true, "for i := 0; i < n; i++ {\n  HERE\n}"],
  [true, "while a:\r\n    b()\r\n\r\n    HERE\r\n"],
  [false, "while (a) b();\nHERE;"],
  [false, "do { a(); } while (b);\n{\nHERE;\n}"],
  [false, 'puts("while (1) {"); // for (;;) {\nHERE;'],
  [false, "for a in b:\n    c()\nHERE"],
])("that the line is in a loop is %s of %j", (isInLoop, text) => {
  expect(constructsAt(siteIn(text)).includes("loop")).toBe(isInLoop);
});

test.each([
  [true, "while (c != '.') {\nHERE; c = getchar();\n}"],
  [true, 'while (1) {\nHERE; scanf("%d", &n);\n}'],
  [false, 'for (i = 0; i < n; i--) {\nHERE; scanf("%d", &v[i]);\n}'],
])("that the input decides when the loop ends is %s of %j", (isReading, text) => {
  expect(constructsAt(siteIn(text)).includes("reading-loop")).toBe(isReading);
});

test.each([
  [["i", "n"], 'while (i <= n) {\nHERE; scanf("%d", &x); printf("%d", i);\n}'],
  [["j"], "for (j = 0; j < MAX; i++)\nHERE;"],
  [["c"], "do {\nHERE;\n} while (c != EOF);"],
  [["n"], "while n > 0:\n    print(n)\n    HERE"],
  [undefined, "while (i <= n) {\nHERE; i--;\n}"],
  [undefined, 'while (n) {\nHERE; scanf("%d", &n);\n}'],
  [undefined, "while (n) {\nHERE; cin >> n;\n}"],
  [undefined, "while (s[0]) {\nHERE; fgets(s, 9, stdin);\n}"],
  [undefined, "while (ok) {\nHERE; if (x) break;\n}"],
  [undefined, "void step() { i++; }\nwhile (i < 9) {\nHERE; step();\n}"],
  [undefined, "p = &i;\nwhile (i < 9) {\nHERE; *p += 1;\n}"],
  [undefined, "do {\ni++;\n} while (HERE < i);"],
  [undefined, "while b:\n    b, a = a % b, b\n    HERE"],
  [undefined, "while queue:\n    queue.pop()\n    HERE"],
])("the variables that never change are %j in %j", (variables, text) => {
  expect(findStuckLoop(siteIn(text))?.variables).toEqual(variables);
});
