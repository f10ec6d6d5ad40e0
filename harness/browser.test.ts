// Judging, scoring, findings and wording must work in a browser. Here they are bundled for one, and used where nothing
// of Node exists. Real Python runs outside, behind the interfaces that a page would implement.

import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { EMPTY_RUN_RESULT } from "./launch/launch.ts";
import { DEFAULT_LIMITS } from "./problem/model.ts";
import { workspace } from "./testing/cli.ts";
import { lacks } from "./testing/machine.ts";

const MODULES = [
  "diagnose/findings/find.ts",
  "judge/case.ts",
  "judge/checker.ts",
  "judge/protocol.ts",
  "judge/score.ts",
  "language/calls/python.ts",
  "language/diagnostics/native.ts",
  "language/diagnostics/python.ts",
  "language/python-prompts.ts",
  "message/locale.ts",
  "message/message.ts",
  "report/shared/result-markup.ts",
  "syntax/check.ts",
  "syntax/java.ts",
  "syntax/javascript.ts",
  "syntax/native.ts",
  "syntax/python.ts",
  "text/output.ts",
];

const PROBLEM = { limits: DEFAULT_LIMITS, comparison: { mode: "lines" }, judging: { kind: "comparison" } };
const bytesOf = (text) => new TextEncoder().encode(text);
const caseOf = (input, answer) => ({
  name: input,
  group: "all",
  visible: true,
  args: [],
  files: new Map(),
  input: bytesOf(input),
  answer: bytesOf(answer),
});

const { outputFiles } = await build({
  stdin: { contents: MODULES.map((path) => `export * from "./${path}";`).join("\n"), resolveDir: import.meta.dirname },
  bundle: true,
  platform: "browser",
  globalName: "core",
  minifyWhitespace: true,
  write: false,
});
const bundle = outputFiles[0].text;
const core = runInContext(`${bundle}; core`, createContext({ TextDecoder, TextEncoder, structuredClone }));

/** Judges a Python program on some cases, and explains its failures. */
async function judgePython(text, cases, check = core.comparingChecker(PROBLEM.comparison, false)) {
  const { root } = workspace({ "main.py": text });
  const instrument = async ({ command = (usual) => usual }) => ({
    files: new Map(),
    async run({ input }) {
      const [python, ...args] = command(["python3", "main.py"]);
      const { exitCode, stdout, stderr } = await execa(python, args, { cwd: root, input, reject: false });
      const printed = { stdout: bytesOf(stdout), stderr: bytesOf(stderr.replaceAll(`${root}/`, "")) };
      return { ...EMPTY_RUN_RESULT, exitCode, ...printed };
    },
  });
  const diagnostics = core.PYTHON_DIAGNOSTICS;
  const judge = { problem: PROBLEM, check, onWindows: false, hash: (output) => output };
  const program = { kind: "program", diagnostics, run: (await instrument({})).run };
  const caseRuns = [];
  for (const data of cases) {
    caseRuns.push({ ...(await core.judgeCase(judge, program, data)), read: () => data, isShown: true });
  }
  const source = { diagnostics, entry: "main.py", fileSets: () => [new Map([["main.py", text]])] };
  const findings = await core.findCauses(judge, { source, instrument, isInteractive: false }, caseRuns);
  return { results: caseRuns.map(({ result }) => result), findings };
}

test("no branch of the bundle uses a global of Node", () => {
  // The parsers read `process.env` only where there is one.
  const code = bundle.replaceAll('"process.exit(0)"', "").replace(/typeof process!="undefined"[^;]*;/g, "");
  expect(code.match(/\b(Buffer|process)\.\w+|\brequire\(/g)).toBeNull();
});

test.skipIf(lacks("Python"))("a wrong answer gets its difference, its hint and the line that printed it", async () => {
  const { results, findings } = await judgePython('name = input()\nprint("Ola", name)\n', [caseOf("Ana", "Olá Ana\n")]);
  const hint = { code: "differs-only", aspect: "accents" };
  expect(results).toMatchObject([{ verdict: "WA", message: { code: "difference", line: 1, column: 3 }, hint }]);
  expect(findings).toMatchObject([{ message: hint, file: "main.py", line: 2 }]);
  const failure = core.failureMarkup(results[0], String);
  expect(failure.source).toContain('Ol<mark class="none">a Ana</mark>');
  expect(core.findingMarkup(findings[0]).source).toContain('<mark class="part">print(&quot;Ola&quot;, name)');
});

test.skipIf(lacks("Python"))("a crash is scored, and its traceback becomes a finding in Portuguese", async () => {
  const cases = [caseOf("2", "3\n"), caseOf("3", "2\n"), caseOf("0", "0\n")];
  const { results, findings } = await judgePython("n = int(input())\n\nprint(6 // n)\n", cases);
  expect(results.map(({ verdict }) => verdict)).toEqual(["AC", "AC", "RTE"]);
  expect(core.scoreOf([{ name: "all", points: 1, scoring: "proportional" }], results).score).toBe(66.67);
  expect(findings).toMatchObject([{ message: { code: "division-by-zero" }, file: "main.py", line: 3 }]);
  core.askForLocale("pt");
  expect(core.say(findings[0].message)).toMatch(/divi\S+ por zero/);
});

test.skipIf(lacks("Python"))("a problem's check function judges the output", async () => {
  const isEven = (_input, output) => (Number(output) % 2 === 0 ? undefined : { message: "odd" });
  const check = core.functionChecker(isEven, core.decodeOutput);
  const { results } = await judgePython("print(input())\n", [caseOf("4", "2"), caseOf("5", "2")], check);
  expect(results).toMatchObject([{ verdict: "AC" }, { verdict: "WA", message: { text: "odd" } }]);
});

test("a C compiler's error becomes a finding on its line", () => {
  const texts = new Map([["main.c", "int main(void) {\n  return total;\n}\n"]]);
  const source = { diagnostics: core.C_DIAGNOSTICS, entry: "main.c", fileSets: () => [texts] };
  const message = core.quoted("./main.c:2:10: error: use of undeclared identifier 'total'");
  expect(core.explainBuildFailure(source, { verdict: "CE", message })).toMatchObject([
    { message: { code: "unknown-name", name: "total" }, file: "main.c", line: 2 },
  ]);
});

test("a broken source rule becomes a finding on its line, and lowers the score", () => {
  const rules = [{ forbid: "call", names: ["sorted"], penalty: 40 }];
  const { findings } = core.checkRules(rules, core.PYTHON_GRAMMAR, new Map([["main.py", "v = [2, 1]\nsorted(v)\n"]]));
  expect(findings).toMatchObject([{ message: { code: "source-rule" }, file: "main.py", line: 2 }]);
  const groups = [{ name: "all", points: 1, scoring: "proportional" }];
  expect(core.scoreOf(groups, [{ group: "all", verdict: "AC" }], findings).score).toBe(60);
});
