import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { explainBuildFailure, findCauses } from "../../diagnose/findings/find.ts";
import { quoted, say } from "../../message/message.ts";
import { codesOf, testAdvice } from "../../testing/advice.ts";
import { workspace } from "../../testing/cli.ts";
import { lacks } from "../../testing/machine.ts";
import { JAVA } from "../java.ts";
import { findPitfall } from "./built-in.ts";
import { JAVA_DIAGNOSTICS } from "./java.ts";

// Starting javac is slow, so every wrong program is this right one with one mistake, and its advice leads back to it.
// A row is the finding's code, a piece of this program, what is written instead, and what the finding must say.
const RIGHT = `import java.util.*;
public class Main {
  static Scanner in = new Scanner(System.in);
  static int read() {
    return in.nextInt();
  }
  static int sum(int n) {
    if (n == 0) return 0;
    return n + sum(n - 1);
  }
  static void pause() throws Exception {
    Thread.sleep(0);
  }
  public static void main(String[] args) throws Exception {
    int n = read();
    int m = read();
    in.nextLine();
    String word = in.nextLine();
    double half = Double.parseDouble(in.nextLine());
    double price = Double.parseDouble(in.nextLine().replace(",", "."));
    int first = Integer.parseInt(in.nextLine().split(" ")[0]);
    int[] v = new int[n];
    int total = 0;
    for (int i = 0; i < v.length; i++) {
      v[i] = i;
    }
    List<Integer> kept = new ArrayList<>();
    List<Integer> all = new ArrayList<>(List.of(1, 2, 3));
    for (Integer x : all) if (x != 1) kept.add(x);
    word = word.toUpperCase();
    if (word.equals("SIM") && m >= 1) {
      total = sum(n) * word.length();
    } else if (m == 0) {
      total = (int) (half * price);
    }
    if (n > 9) {
      total = 0;
    }
    String label = String.valueOf(first);
    System.out.printf("%d%n", total / m);
  }
}
`;
const PROBLEM = { "1.in": "3\n3\nsim\n0.5\n1,5\n7 8\n", "1.out": "6\n" };

const COMPILE_ERRORS = [
  ["other-spelling", "out.printf(", "out.println(", /Write printf/],
  ["missing-symbol", "int total = 0;", "int total = 0", /";"/],
  ["unbalanced", "if (n > 9)", "if ((n > 9)"],
  ["unbalanced", "int m = read();", "int m = read());"],
  ["unbalanced", "v[i] = i;", "v[i = i;"],
  ["unbalanced", "total / m);\n  }", "total / m);"],
  ["unbalanced", "  }\n  public static void", "  public static void"],
  ["unbalanced", '"%d%n"', '"%d%n'],
  ["stray-character", '"SIM"', "“SIM”"],
  ["single-quotes", '"SIM"', "'SIM'"],
  ["single-equals", "(m == 0)", "(m = 0)"],
  ["single-equals", "(m == 0)", "(m % 2 = 0)"],
  ["assignment-target", "v[i] = i;", "i + 0 = v[i];"],
  ["other-spelling", "m >= 1", "m => 1", /Write >=/],
  ["other-spelling", "&& m", "and m", /Write &&/],
  ["other-spelling", "else if", "elif", /Write else if/],
  ["other-spelling", "String word", "string word", /Write String/],
  ["other-spelling", "System.out", "system.out", /Write System/],
  ["other-spelling", "v.length", "v.length()", /Write length /],
  ["other-spelling", "word.length()", "word.length", /Write length\(\)/],
  ["else-condition", "else if (m == 0)", "else (m == 0)"],
  ["stray-else", "{\n      total = sum(n) * word.length();\n    } else", "\n total = sum(n); total *= 3;\n else"],
  ["stray-semicolon", "m >= 1) {", "m >= 1); {"],
  ["stray-semicolon", "i++) {", "i++); {"],
  ["stray-semicolon", "int read() {", "int read(); {"],
  ["for-separators", "0; i < v.length; i++", "0, i < v.length, i++"],
  ["bare-condition", "if (n > 9)", "if n > 9"],
  ["bare-condition", "if (n > 9)", "if (n > 9) && (n > 9)"],
  ["reserved-word", "int first", "int class"],
  ["typed-argument", "sum(n) *", "sum(int n) *"],
  ["missing-operator", '"%d%n", total', '"%d%n" total'],
  ["no-return-type", "static void pause", "static pause", /pause/],
  [
    "missing-import",
    "import java.util.*;\npublic class Main {\n  static",
    "public class Main {\n  static",
    /java\.util/,
  ],
  ["unknown-name", "total / m", "totl / m", /"totl"/],
  ["unknown-name", "sum(n) *", "soma(n) *", /"soma"/],
  ["no-member", "in.nextInt()", "in.nextint()", /"nextint"/],
  ["uncalled-function", "in.nextInt()", "in.nextInt"],
  ["out-of-scope", "total / m", "total / i", /"i"/],
  ["declared-twice", "total = sum(n)", "int total = sum(n)"],
  ["uninitialised", "int total = 0;", "int total; total++;"],
  [
    "not-static",
    "static int read() {\n    return in.nextInt();",
    "int other() { return 0; }\n static int read() { return other();",
  ],
  ["lossy-conversion", "(int) (half * price)", "half * price", /\(int\)/],
  ["text-as-number", 'Integer.parseInt(in.nextLine().split(" ")[0])', 'in.nextLine().split(" ")[0]', /parseInt/],
  ["number-as-text", "String.valueOf(first)", "first", /String\.valueOf/],
  ["argument-types", "sum(n) *", "sum(n, m) *", /"sum"/],
  ["wrong-type", "sum(n) *", "sum(v) *"],
  ["wrong-type", "(n > 9)", "(word > 9)"],
  ["missing-return", "    return n + sum(n - 1);\n  }", "  }"],
  ["unreachable", "return in.nextInt();", "return in.nextInt(); in.reset();"],
  ["unhandled-exception", " throws Exception {\n    Thread", " {\n    Thread", /InterruptedException/],
  // A warning comes before this error.
  ["unknown-name", "int total = 0;", "int total = new Integer(0);\n totl = 0;"],
];

const RUN_FAULTS = [
  ["two-scanners", "int m = read();", "int m = new Scanner(System.in).nextInt();"],
  ["closed-scanner", "int m = read();", "in.close(); int m = in.nextInt();"],
  ["unexpected-input", "String word = in.nextLine();", "in.nextInt(); in.nextLine(); String word = in.nextLine();"],
  ["decimal-as-integer", "half = Double.parseDouble", "half = Integer.parseInt"],
  ["decimal-comma", '.replace(",", ".")', ""],
  ["not-a-number", '.split(" ")[0]', ""],
  ["text-identity", 'word.equals("SIM")', 'word == "SIM"'],
  ["ignored-result", "word = word.toUpperCase", "word.toUpperCase"],
  ["stray-semicolon", "if (n > 9) {", "if (n > 9); {"],
  ["changed-in-loop", "if (x != 1) kept.add(x)", "if (x == 1) all.remove(x)"],
  ["out-of-range", "v[i] = i;", "v[i + 1] = i;"],
  ["division-by-zero", "total / m", "total / v[0]"],
  [
    "no-object",
    "new int[n];\n    int total = 0;\n    for (int i = 0; i < v",
    "null;\n int total = 0;\n for (int i = 0; i < v",
  ],
  ["wrong-format", '"%d%n"', '"%f%n"'],
  ["reads-past-end", "String label =", "in.nextLine(); String label ="],
  ["file-not-found", "String label =", 'new java.io.FileReader("dados.txt"); String label ='],
];

/** These go through the command, and each needs a JVM of its own. */
const JUDGED = [
  ["two-scanners", "return in.nextInt();", "return new Scanner(System.in).nextInt();"],
  [
    "leftover-line",
    "int m = read();\n    in.nextLine();\n    String word",
    "int m = in.nextInt();\n    String word",
    /^nextInt/,
  ],
  ["no-main", "public static void main", "public void main"],
  ["recursion", "if (n == 0) return 0;\n    return n", "return n"],
];

/** The wrong program, and the line of the finding: the last one of what is written instead. */
function withMistake(piece, instead) {
  const [before, ...after] = RIGHT.split(piece);
  expect(after, piece).toHaveLength(1);
  return { wrong: before + instead + after[0], line: `${before}${instead}`.split("\n").length };
}

/** Compiles and runs each folder's Main.java in one JVM. What each prints, errors included, ends in a form feed. */
const RUN_ALL = `import java.io.*;
import java.net.*;
class RunAll {
  public static void main(String[] folders) throws Exception {
    for (String folder : folders) {
      String[] flags = { "-encoding", "UTF-8", "-proc:none", folder + "/Main.java" };
      if (javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, System.out, flags) == 0) run(folder);
      System.out.print("\\f");
    }
  }
  static void run(String folder) throws Exception {
    System.setIn(new FileInputStream("1.in"));
    Class<?> main = new URLClassLoader(new URL[] { new File(folder).toURI().toURL() }).loadClass("Main");
    try {
      main.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } catch (java.lang.reflect.InvocationTargetException thrown) {
      System.out.print("Exception in thread \\"main\\" ");
      thrown.getCause().printStackTrace(System.out);
    }
  }
}`;

/** The findings on a program, from what its build or its run printed. */
async function explain(text, printed) {
  const source = {
    diagnostics: JAVA_DIAGNOSTICS,
    entry: "Main.java",
    fileSets: () => [new Map([["Main.java", text]])],
  };
  if (printed.includes(": error: ")) {
    return explainBuildFailure(source, { message: quoted(printed.replace(/^\d+[/\\]/gm, "")) });
  }
  const context = { source, instrument: async () => ({ run: async () => ({ stderr: Buffer.from(printed) }) }) };
  const result = { verdict: printed.startsWith("Exception") ? "RTE" : "WA" };
  if (result.verdict === "RTE") result.hint = findPitfall(printed, JAVA_DIAGNOSTICS);
  const failed = { read: () => ({ input: Buffer.from(PROBLEM["1.in"]) }), result, isShown: true };
  return findCauses({ problem: { judging: { kind: "checker" } } }, context, [failed]);
}

describe.skipIf(lacks("Java"))("in one JVM", () => {
  const rows = [...COMPILE_ERRORS, ...RUN_FAULTS].map(([code, piece, instead, says = /./], index) => {
    return { code, instead, says, index, ...withMistake(piece, instead) };
  });
  let outputs = [];
  beforeAll(async () => {
    const files = Object.fromEntries(rows.map(({ wrong, index }) => [`${index}/Main.java`, wrong]));
    const w = workspace({ ...PROBLEM, ...files, "RunAll.java": RUN_ALL });
    const { runtime } = await JAVA.findToolchain();
    const jvm = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.language=en", "-Duser.country=US"];
    const { stdout } = await execa(runtime, [...jvm, "RunAll.java", ...Object.keys(rows)], { cwd: w.root });
    outputs = stdout.split("\f");
  });

  test.each(rows)("$code is told of $instead", async ({ code, says, index, wrong, line }) => {
    const printed = outputs[index];
    expect(printed.trim()).not.toBe("6");
    const [finding] = await explain(wrong, printed);
    expect(finding.message.code, printed).toBe(code);
    expect(say(finding.message)).toMatch(says);
    // A brace that is missing at the end shows only on the last line.
    const isAtEnd = printed.includes("reached end of file") && !printed.includes("errors");
    expect(finding.line, printed).toBe(line + Number(isAtEnd));
  });
});

testAdvice(
  ["Java"],
  JUDGED.map(([code, piece, instead, says]) => {
    const { wrong, line } = withMistake(piece, instead);
    const marked = wrong
      .split("\n")
      .map((text, index) => (index + 1 === line && code !== "no-main" ? `${text} // here` : text));
    return { code, file: "Main.java", wrong: marked.join("\n"), fixed: RIGHT, problem: PROBLEM, says };
  }),
);

test("every finding of Java's has a program", () => {
  const tested = [...COMPILE_ERRORS, ...RUN_FAULTS, ...JUDGED].map(([code]) => code).concat("comma-locale");
  expect(codesOf(JAVA_DIAGNOSTICS).filter((code) => !tested.includes(code))).toEqual([]);
});

test.skipIf(lacks("Java"))(
  "decimal commas are read once the student or the teacher does as the hint says",
  async () => {
    const program = (first) =>
      `class Main { public static void main(String[] args) {\n${first}\nSystem.out.printf("%.2f%n", new java.util.Scanner(System.in).nextDouble() / 2);\n} }`;
    const w = workspace({ "c/1.in": "7,5\n", "c/1.out": "3,75\n", "a/Main.java": program("") });
    const { findings } = await w.test(["./c", "a/Main.java"]);
    expect(findings).toMatchObject([{ code: "comma-locale", line: 3 }]);
    const [, statement, setting] = /call (java\S+)\. .* with ("languages".*)\.$/.exec(findings[0].text);
    w.write({ "b/Main.java": program(`${statement};`) });
    expect((await w.test(["./c", "b/Main.java"])).verdict).toBe("AC");
    w.write({ "c/problem.json": `{ ${setting} }` });
    expect((await w.test(["./c", "a/Main.java"])).verdict).toBe("AC");
  },
);
