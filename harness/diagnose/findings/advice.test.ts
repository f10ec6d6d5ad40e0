// Each row is a program with a fault, written «wrong→fixed». The fix is the one that the hint names.
// The finding is on the line of the first «, or on the line that ends in "@". A lone "@" at the start means no line.

import { expect, test } from "vitest";
import { CSHARP_DIAGNOSTICS } from "../../language/diagnostics/csharp.ts";
import { GO_DIAGNOSTICS } from "../../language/diagnostics/go.ts";
import { JAVA_DIAGNOSTICS } from "../../language/diagnostics/java.ts";
import { C_DIAGNOSTICS, CPP_DIAGNOSTICS } from "../../language/diagnostics/native.ts";
import { JAVASCRIPT_DIAGNOSTICS } from "../../language/diagnostics/node.ts";
import { PYTHON_DIAGNOSTICS } from "../../language/diagnostics/python.ts";
import { RUST_DIAGNOSTICS } from "../../language/diagnostics/rust.ts";
import { FAULT_MESSAGES } from "../../message/fault.ts";
import { HINT_MESSAGES } from "../../message/hint.ts";
import { say } from "../../message/message.ts";
import { NATIVE_FAULT_MESSAGES } from "../../message/native-fault.ts";
import { OUTPUT_HINT_MESSAGES } from "../../message/output-hint.ts";
import { SYNTAX_FAULT_MESSAGES } from "../../message/syntax-fault.ts";
import { VALUE_FAULT_MESSAGES } from "../../message/value-fault.ts";
import { codesOf, testAdvice } from "../../testing/advice.ts";

function problemOf(cases, settings = {}) {
  const files = Object.entries(cases).flatMap(([input, answer], at) => [
    [`${at}.in`, `${input}\n`],
    [`${at}.out`, `${answer}\n`],
  ]);
  const json = JSON.stringify({ compare: "exact", timeLimit: 1, outputLimit: 0.1, ...settings });
  return { ...Object.fromEntries(files), "problem.json": json };
}

const DOUBLES = { 3: 6, 4: 8, 5: 10 };
const DOUBLE = problemOf(DOUBLES);
const STRICT = problemOf({ 3: 6 }, { languages: { c: { flags: "-Wall -Wextra -Werror -ansi -pedantic" } } });
const COUNT = problemOf({ 2: "1\n2", 3: "1\n2\n3" });
const FORMATS = problemOf({ 3: "003 0.750", 5: "005 1.250" }, { timeLimit: 5 });
const LARGE = problemOf({ 3: 9000000000 }, { timeLimit: 5 });
const HUGE = problemOf({ "123456789012345678901234567": 7 });
const TALK = {
  ...problemOf({ 3: 6 }, { timeLimit: 0.2, interactor: "talk.sh" }),
  "talk.sh": '#!/bin/sh\nread word || exit 1\necho 3\nread n\n[ "$n" = 6 ]\n',
};

function rowsOf(file, problem, table) {
  return table.map(([code, source, says, never, advice]) => {
    const marked = source.includes("@") ? source.replace(/^@/, "") : source.replace(/«[^»]*».*/, "$&@");
    const version = (side) => marked.replace(/«([^→]*)→([^»]*)»/g, side);
    const [wrong, fixed] = [version("$1").replace("@", " /* here */"), version("$2").replace("@", "")];
    return { code, file, problem, wrong, fixed, says, never, advice };
  });
}

const READ = 'scanf("%d", &n);';
const PRINT = 'printf("%d\\n", 2 * n);';
const STDIO = "#include <stdio.h>\n";
const inMain = (body, above = "") => `${STDIO}${above}int main(void) {\nint n;\n${body}\nreturn 0;\n}\n`;
const afterRead = (body, above) => inMain(`${READ}\n${body}`, above);
const between = (body, above) => afterRead(`${body}\n${PRINT}`, above);
const RIGHT = afterRead(PRINT);
/** The right program, with `wrong` in place of `right`. */
const slip = (right, wrong, program = RIGHT) => program.replace(right, () => `«${wrong}→${right}»`);
const withTwice = (definition) => afterRead('printf("%d\\n", twice(n));', `${definition}\n`);
/** An endless program must end by itself, should a limit fail. */
const withAlarm = (source) => `#include <unistd.h>\n${source.replace("int n;", "int n; alarm(5);")}`;
const nowhere = (source) => `@${source}`;
/** A row for advice that stands inside the hint on a wrong exit status. */
const inStatus = (advice, code, source, says, never) => [code, source, says, never, advice];

const BUILD_ERRORS = rowsOf("p.c", STRICT, [
  ["loop-declaration", inMain(`«→int i;»\n${READ}\nfor («int →»i = 0; i < 1; i++) ${PRINT}@`)],
  [
    "late-declaration",
    inMain(`«→int m;»\n${READ}\n«int →»m = n;@\nprintf("%d\\n", 2 * m);`),
    /leave only its assignment/,
  ],
  ["line-comment", between("«// twice→/* twice */»")],
  ["variable-length", afterRead(`{ int v[«n→MAX»]; v[0] = n; n = v[0]; }@\n${PRINT}`, "«→#define MAX 9»\n")],
  ["unused", slip("int n;", "int n, m;")],
  ["main-parameters", slip("void", "int argc, char **argv")],
  ["void-main", slip("int main", "void main")],
  ["main-return", slip("return 0;\n}", "}"), /return 0/, /void|returns nothing/],
  ["missing-main", nowhere(`«→${RIGHT}»/* to do */`)],
  ["never-returns", withTwice("int twice(int n) { «n *= 2→return 2 * n»; }")],
  ["missing-return", withTwice("int twice(int n) { if (n) return 2 * n; «→return 0; »}"), /every path/, /void/],
  ["void-return", withTwice("«void→int» twice(int n) { return 2 * n; }")],
  ["returned-text", between('if (n < 0) «return "no"→puts("no")»;')],
  [
    "defined-below",
    `${afterRead('printf("%d\\n", twice(n));@', "«→int twice(int n);»\n")}int twice(int n) { return 2 * n; }\n`,
  ],
  ["missing-import", slip(STDIO, "").replace(READ, `${READ}@`), /#include <stdio.h>/],
  ["misspelt", slip("printf", "prinft"), /"prinft".*"printf"/],
  ["unknown-function", afterRead('printf("%d\\n", twice(n));@', "«→int twice(int n) { return 2 * n; }»\n")],
  ["unknown-name", inMain(`«→int m;»\n${READ}\nm = n;@\nprintf("%d\\n", 2 * m);`), /"m"/, /mean/],
  ["unknown-header", slip("stdio", "studio"), /mean stdio.h/],
  ["windows-only", `«#include <conio.h>→»\n${RIGHT}`],
  ["missing-type", withTwice("int twice(«→int »n) { return 2 * n; }")],
  [
    "function-in-function",
    `${STDIO}void nothing(void) {«→}»\nint main(void) {@\nint n;\n${READ}\n${PRINT}\nreturn 0;\n}«}→»\n`,
  ],
  ["missing-type", between("", "void clear(«→int »v[]) { v[0] = 0; }\n"), /\(v\)/],
  ["declared-twice", slip("int n;", "int n; int n;")],
  ["argument-count", afterRead('printf("%d\\n", twice(«→n»));', "int twice(int n) { return 2 * n; }\n")],
  ["for-separators", between("for (n = n + 0«,→;» n < 0«,→;» n++) {\n}")],
  ["else-condition", between("if (n < 0) { n = 0; }\nelse «→if »(n > 9) { n = 9; }")],
  ["bare-condition", between("if «n < 0→(n < 0)» n = 0;")],
  ["stray-else", between("if (n < 0) {\nn = 0; }«;→»\nelse n += 0;@")],
  ["unbalanced", `${RIGHT.replace(/\n\}\n$/, "@")}«→}»`],
  ["missing-symbol", slip(READ, READ.slice(0, -1))],
  ["missing-value", slip("&n", "&n,")],
  ["stray-character", slip("2 * n", "2 * \\n")],
  ["single-quotes", slip('"%d"', "'%d'")],
  ["double-quotes", between(`if (n < 0) putchar(«"-"→'-'»);`)],
  ["uncalled-function", between("if (n < 0) n = getchar«→()»;")],
  ["pointer-and-value", between("{ int v[1]; v[0] = n; n = v«→[0]»; }")],
  ["empty-initialiser", between("for («n→»; n < 0; n++) {\n}")],
  ["compares-only", between("if (n < 0) n «==→=» 0;")],
  ["no-effect", afterRead('«n * 2→n = n * 2»;\nprintf("%d\\n", n);'), /Store/, /==/],
  ["comma-operator", between("if (n < 0«,→ ||» n > 9) n = 0;")],
  ["chained-comparison", between("if (10 < «n→n && n» < 20) n = 0;")],
  ["mixed-logic", between("if (n < 0 || «n > 9 && n < 20→(n > 9 && n < 20)») n = 0;")],
  ["dangling-else", between("if (n < 0) «→{»\nif (n < -9) n = 0;\nelse n = 1;«→}»")],
  ["mixed-signs", between("if (n > «→(int) »sizeof n) n = 0;")],
  ["decimal-remainder", between("{ «float→int» x = n; n = x % 10; }")],
  ["assignment-as-condition", between("if (n «=→==» 0) n = 1;")],
  ["unguarded", between("if (n < 0)«;→»\n  n = 0;")],
  [
    "text-comparison",
    between('{ char s[] = "a"; if («s == "b"→strcmp(s, "b") == 0») n = 0; }', "#include <string.h>\n"),
  ],
  ["extra-address", afterRead('n *= 2;\nprintf("%d\\n", «&→»n);')],
  ["format-count", slip('"%d\\n"', '"d\\n"')],
  ["wrong-format", afterRead('{ short m = 2 * n; short *p = &m; printf("%d\\n", «→*»p); }')],
  ["forbidden-warning", between("n = «n++→n + 0»;"), /error\. Original message: operation on/],
  ["compile-error", between("«#if→»"), /follow from it\. Original message: #if with no expression$/],
]);

const FAULTS = rowsOf("p.c", DOUBLE, [
  ["misspelt", slip("printf", "prinft"), /"printf"/],
  ["missing-main", slip("main", "mian"), /"mian"/],
  ["undefined-function", afterRead('printf("%d\\n", twice(n));@', "«→int twice(int n) { return 2 * n; }»\n")],
  ["compile-error", `«#ifdef TEST→»\n${RIGHT}`, /unterminated #ifdef/],
  ["missing-address", slip("&n", "n"), /&/, /%c/],
  ["missing-address", inMain(`char c;\nscanf(«"%s", c→"%c", &c»);\nn = c - '0';\n${PRINT}`), /%c/],
  ["wrong-conversion", slip('"%d\\n"', '"%s\\n"'), /Use %d/, /scanf|%c|&/],
  ["wrong-conversion", inMain(`double x = 0;\nscanf("«%f→%lf»", &x);\nn = x;\n${PRINT}`), /Use %lf/],
  ["format-text", slip('"%d"', '"n=%d"'), /"n"/],
  ["scanf-precision", inMain(`float x = 0;\nscanf("%«.2→»f", &x);\nn = x;\n${PRINT}`)],
  ["single-quotes", slip('"%d\\n"', "'%d\\n'"), /double quotes/],
  [
    "unguarded",
    afterRead('int v[9], i;\nfor (i = 0; i < n; i++)«;→»\n  v[i] = n;\nprintf("%d\\n", v[n - 1] + v[n - 2]);'),
  ],
  ["word-into-char", inMain(`char c;\nscanf("«%s→ %c»", &c);\nn = c - '0';\nprintf("%d\\n", «→2 * »n);`), /"c"/],
  ["slash-n", slip("\\n", "/n")],
  ["uninitialised", afterRead('int factor«→ = 2»;\nprintf("%d\\n", factor * n);@'), /"factor"/],
  ["out-of-range", afterRead('int v[3] = {6, 8, 10};\nprintf("%d\\n", v[«n→n - 3»]);'), /index/, /loop/],
  [
    "out-of-bounds",
    between("int *v = malloc(«1→9» * sizeof n);\nv[n] = 1; n = v[n] * «0→n»;@", "#include <stdlib.h>\n"),
    /index/,
    /string/,
  ],
  [
    "freed-memory",
    between("int *p = malloc(sizeof n); *p = n;\n«free(p); n = *p + 99→n = *p; free(p)»;", "#include <stdlib.h>\n"),
  ],
  ["bad-pointer", between("volatile int *volatile p = «0→&n»;\n*p = n;@"), /NULL/, /scanf|index/],
  ["division-by-zero", between("volatile int d = n - n;\n«→if (d != 0) »n = n / d;")],
  ["recursion", withTwice("int twice(int n) { volatile int m = «→n == 0 ? -2 : »twice(n - 1); return m + 2; }")],
  [
    "huge-array",
    `${STDIO}«→volatile char v[400000000];»\nint main(void) {@\n«volatile char v[400000000];→»\nint n;\n${READ}\nv[n] = 1;\n${PRINT}\n}`,
  ],
  [
    "file-not-found",
    inMain(`«fscanf(fopen("in.txt", "r"), →scanf(»"%d", &n);\n${PRINT}`),
    /your teacher/,
    /problem\.json/,
  ],
  [
    "stuck-loop",
    withAlarm(inMain(`int i = 1, last = 1;\nwhile (i <= last) {@\n${READ}\n${PRINT}\n«→i++;»\n}`)),
    /\(i, last\)/,
    /input/,
  ],
  [
    "endless-after-input",
    withAlarm(inMain(`int c;\n${READ}\nwhile ((c = getchar()) != '.'«→ && c != EOF») «putchar(c)→»;\n${PRINT}`)),
    /end of the input/,
  ],
  ["endless", withAlarm(afterRead(`for (long i = 1; i != 2; i «+= 2→+= 1») ${PRINT}`)), /the loop/],
  ["endless-before-input", withAlarm(inMain(`for (long i = 1; i != 1«0→»; i += 2) puts("?");\n${READ}\n${PRINT}`))],
  inStatus("returned-result", "status-and-output", afterRead(`«return 2 * n;→${PRINT}»`), /return does not print/),
  inStatus("main-status", "exit-status", slip("return 0", "return n"), /return 0 here/, /print/),
  inStatus("failure-status", "exit-status", slip("return 0", "return 1"), /This line ends/),
  inStatus(
    "return-zero",
    "exit-status",
    nowhere(afterRead(`${PRINT}\nif (n > 3) return «1→0»;\nif (n) return «2→0»;`)),
    /every path/,
  ),
  ["no-output", nowhere(afterRead(`fprintf(«stderr→stdout», "%d\\n", 2 * n);`)), /standard output/],
  ["no-output", nowhere(afterRead(`if (n «<→>» 0) ${PRINT}`)), /does not reach/, /standard output/],
  ["same-output", nowhere(slip("2 * n", "2 * 3"))],
  ["extra-text", inMain(`«printf("Number: ");→»\n${READ}\n${PRINT}`)],
  ["last-line-extra", afterRead(`if (n > 0) ${PRINT}\n«→else »puts("0");`), /should be printed/, /loop/],
  [
    "one-too-high",
    nowhere(afterRead('int sum = «1→0»;\nwhile (n-- > 0) sum += 2;\nprintf("%d\\n", sum);')),
    /starts with/,
  ],
  ["one-too-low", nowhere(slip("2 * n", "2 * n - 1")), /too low\.$/],
  ["trailing-space", slip("\\n", " \\n")],
  ["prints-eof", afterRead(`${PRINT}\ngetchar();\nint c = getchar();\n«→if (c != EOF) »putchar(c);`)],
  ["control-character", afterRead(`«putchar(2 * n - 5);→»${PRINT}`), /number/, /string/],
  ["terminal-escapes", afterRead(`«printf("\\033[2J");→»${PRINT}`)],
]);

const OTHER_PROBLEMS = [
  ...rowsOf("p.c", COUNT, [
    ["first-line-missing", nowhere(afterRead('for (int i = «2→1»; i <= n; i++) printf("%d\\n", i);')), /loop starts/],
    ["last-line-missing", nowhere(afterRead('for (int i = 1; i «<→<=» n; i++) printf("%d\\n", i);')), /loop ends/],
    ["last-line-extra", afterRead('for (int i = 1; i <= n« + 1→»; i++) printf("%d\\n", i);'), /loop ends/],
    ["first-line-missing", nowhere(afterRead('«→puts("1");»\nputs(n > 2 ? "2\\n3" : "2");')), /that line/, /loop/],
  ]),
  ...rowsOf("p.c", FORMATS, [["rounding", nowhere(afterRead('printf("%03d %.3f\\n", n, n / 4.0« - 0.001→»);'))]]),
  ...rowsOf("p.c", LARGE, [
    [
      "overflow",
      afterRead('«int→long long» m = n;\nm *= 1000000000; m *= 3;@\nprintf("%lld\\n", (long long) m);'),
      /long long/,
    ],
  ]),
  ...rowsOf("p.c", problemOf({ 2: "*\n**" }), [["wrong-shape", afterRead('puts("«**\\n*→*\\n**»");')]]),
  ...rowsOf("p.c", HUGE, [
    [
      "huge-number",
      inMain(`«${READ} n %= 10;→for (int c; (c = getchar()) > ' '; ) n = c - '0';»\nprintf("%d\\n", n);`),
    ],
  ]),
  ...rowsOf("p.c", TALK, [
    ["unflushed", nowhere(inMain(`puts("?");«→ fflush(stdout);»\n${READ}\n${PRINT}`)), /fflush\(stdout\)/],
    [
      "reads-too-soon",
      nowhere(inMain(`«${READ}→»\nputs("?"); fflush(stdout);\n«→${READ}»\n${PRINT}`)),
      /should write/,
      /flush/i,
    ],
  ]),
  ...rowsOf("p.c", problemOf({ 3: 6 }, { timeLimit: 0.2 }), [
    ["waits", between("«sleep(30);→»", "#include <unistd.h>\n"), /Remove the sleep/],
  ]),
];

/** The rows for a language's idioms. `print` has the right code for FORMATS, and `slips` make it wrong. */
function idiomRows(file, right, slips) {
  const rows = slips.map(([code, from, to, says]) => [code, nowhere(slip(from, to, right)), says]);
  return rowsOf(file, FORMATS, rows);
}

const PRINTF = afterRead('printf("%03d %.3f\\n", n, (double) n / 4);');
const C_IDIOMS = [
  ...rowsOf("p.c", FORMATS, [
    ["decimals", slip("%.3f", "%f", PRINTF), /printf\("%.3f", x\)/],
    ["leading-zeros", slip("%03d", "%d", PRINTF), /printf\("%03d", n\)/],
    ["no-final-newline", slip("\\n", "", PRINTF)],
  ]),
  ...idiomRows("p.c", PRINTF, [["lost-fraction", "(double) n / 4", "(double) (n / 4)", /\(double\) a \/ b/]]),
  ...rowsOf("p.c", LARGE, [
    ["wrapped-number", nowhere(afterRead('«int→long long» m = n * 3000000000LL;\nprintf("%lld\\n", (long long) m);'))],
  ]),
];

const COUT = `#include <iomanip>\n#include <iostream>\nusing namespace std;\nint main() {\nint n; cin >> n;
cout << setfill('0') << setw(3) << n << ' ' << fixed << setprecision(3) << (double) n / 4 << endl;\n}\n`;
const CPP = [
  ...idiomRows("p.cpp", COUT, [
    ["decimals", " << fixed << setprecision(3)", "", /setprecision\(3\)/],
    ["leading-zeros", " << setfill('0') << setw(3)", "", /setw\(3\)/],
    ["no-final-newline", " << endl", "", /endl/],
  ]),
  ...idiomRows("p.cpp", PRINTF, [["decimals", "%.3f", "%f", /printf\("%.3f"/]]),
  ...rowsOf("p.cpp", FORMATS, [["missing-std", slip("using namespace std;", "", COUT).replace("cin >> n;", "$&@")]]),
];

const JS = `const n = Number(require("fs").readFileSync(0));
console.log([String(n).padStart(3, "0"), (n / 4).toFixed(3)].join(" "));\nprocess.exit(0);\n`;
const JAVASCRIPT = [
  ...idiomRows("p.js", JS, [
    ["decimals", ".toFixed(3)", "", /toFixed\(3\)/],
    ["leading-zeros", '.padStart(3, "0")', "", /padStart\(3/],
    ["no-final-newline", "console.log", "process.stdout.write"],
    ["trailing-space", '.join(" ")', '.map((each) => each + " ").join("")'],
    ["exit-status", "exit(0)", "exit(1)", /process.exit\(0\)/],
  ]),
  ...rowsOf("p.js", FORMATS, [
    ["missing-module", slip('"fs"', '"prompt-sync"', JS)],
    ["unset-name", slip("String(n)", "String(m)", JS)],
    ["browser-only", slip("String(n)", "String(prompt())", JS), /"prompt"/],
    ["no-member", slip("toFixed", "tofixed", JS)],
    ["no-object", slip("String(n)", "[][0]", JS)],
    ["wrong-type", slip("n / 4", "n / 4n", JS)],
    ["not-a-number", slip("String(n)", 'BigInt("1 2")', JS)],
  ]),
];

const GO = idiomRows(
  "p.go",
  'package main\nimport ("fmt"; "os")\nfunc main() {\nvar n int\nfmt.Scan(&n)\nfmt.Printf("%03d %.3f", n, float64(n) / float64(4))\nfmt.Println()\nos.Exit(0)\n}\n',
  [
    ["decimals", "%.3f", "%f", /%.3f/],
    ["leading-zeros", "%03d", "%d", /%03d/],
    ["no-final-newline", "fmt.Println()", ""],
    ["lost-fraction", "float64(n) / float64(4)", "float64(n / 4)"],
    ["exit-status", "Exit(0)", "Exit(1)", /os.Exit\(0\)/],
  ],
);

const RUST = idiomRows(
  "p.rs",
  'fn main() {\nlet n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\nprintln!("{:03} {:.3}", n, n as f64 / 4 as f64);\nstd::process::exit(0);\n}\n',
  [
    ["decimals", "{:.3}", "{}", /\{:.3\}/],
    ["leading-zeros", "{:03}", "{}", /\{:03\}/],
    ["no-final-newline", "println!", "print!"],
    ["lost-fraction", "n as f64 / 4 as f64", "(n / 4) as f64"],
    ["exit-status", "exit(0)", "exit(1)", /process::exit\(0\)/],
  ],
);

const CS = `var n = int.Parse(Console.ReadLine());
Console.WriteLine(n.ToString("D3") + " " + ((double) n / 4).ToString("F3"));\nEnvironment.Exit(0);\n`;
const CSHARP = [
  ...idiomRows("p.cs", CS, [
    ["decimals", '"F3"', "", /"F3"/],
    ["leading-zeros", '"D3"', "", /"D3"/],
    ["no-final-newline", "WriteLine", "Write"],
    ["lost-fraction", "(double) n / 4", "n / 4"],
    ["exit-status", "Exit(0)", "Exit(1)", /Environment.Exit\(0\)/],
  ]),
  ...rowsOf("p.cs", FORMATS, [
    ["reads-past-end", slip("Environment.Exit(0);", "Console.ReadKey();", CS)],
    ["missing-key", slip("Environment.Exit(0);", "n = new Dictionary<int, int>()[n];", CS)],
  ]),
];

const C = [...BUILD_ERRORS, ...FAULTS, ...OTHER_PROBLEMS, ...C_IDIOMS];
const LANGUAGES = [
  ["C", C_DIAGNOSTICS, C],
  ["C++", CPP_DIAGNOSTICS, CPP],
  ["JavaScript", JAVASCRIPT_DIAGNOSTICS, JAVASCRIPT],
  ["Go", GO_DIAGNOSTICS, GO],
  ["Rust", RUST_DIAGNOSTICS, RUST],
  ["C#", CSHARP_DIAGNOSTICS, CSHARP],
];

for (const [language, , rows] of LANGUAGES) testAdvice([language, "limits"], rows);

/** These only say what happened, or list what may have caused it. */
const NAME_NO_FIX = `crash-line unstable flush nothing-visible forgiven memory-unchecked not-utf8 extra-final-newline
  first-line-extra reversed wrong-order differs-only`.split(/\s+/);

const FAULT_TABLES = [FAULT_MESSAGES, NATIVE_FAULT_MESSAGES, SYNTAX_FAULT_MESSAGES, VALUE_FAULT_MESSAGES];
const HINTS = [...FAULT_TABLES, HINT_MESSAGES, OUTPUT_HINT_MESSAGES].flatMap(({ en }) => Object.keys(en));

test("every hint that names a fix has a row", () => {
  const tested = LANGUAGES.flatMap(([, , rows]) => rows.flatMap(({ code, advice }) => [code, advice]));
  const told = LANGUAGES.flatMap(([, diagnostics]) => codesOf(diagnostics));
  // Python and Java have tables of their own.
  const elsewhere = [PYTHON_DIAGNOSTICS, JAVA_DIAGNOSTICS].flatMap(codesOf).filter((code) => !told.includes(code));
  const excused = [...tested, ...elsewhere, ...NAME_NO_FIX];
  expect([...HINTS, ...told].filter((code) => !excused.includes(code))).toEqual([]);
});

test.each(LANGUAGES)("every idiom for printing in %s has a row", (_language, { idioms }, rows) => {
  const tested = [...rows, ...(rows === CPP ? C : [])].map(({ code }) => code);
  const forPrinting = Object.keys(idioms).filter((code) => !["return-zero", "wrapped-number"].includes(code));
  expect(forPrinting.filter((code) => !tested.includes(code))).toEqual([]);
});

test("a hint names a construct only if it is told that the program has it, or if its fault is in that construct", () => {
  const named = HINTS.filter((code) => /\b(loop|scanf|recursion|sleep)\b/.test(say({ code, aspect: "case" })));
  expect(named.sort()).toEqual([
    "changed-in-loop",
    "deep-recursion",
    "format-text",
    "loop-never-ran",
    "loop-runs-once",
    "missing-address",
    "outside-block",
    "recursion",
    "scanf-precision",
    "stuck-loop",
  ]);
});
