// Each validator is a folder with a `build` and a `run` script, which the format lets be in any language.

import { languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import type { Judging, ProblemFunction, ProblemProgram } from "../../problem/model.ts";
import { shellCommand } from "../../system/command-line.ts";
import { UserError } from "../../system/errors.ts";
import type { Files } from "../../system/files.ts";
import { bundleWithDriver, makeStandalone, READ_TEXT, wordingForDriver } from "../standalone.ts";

export interface Validator {
  files: Files;
  /** The tool that the judging machine must have. */
  needs?: string;
}

/** In `run`, `$here` is the validator's folder. */
interface Recipe {
  needs?: string;
  build?: string;
  run: string;
}

/** Whether the scripts can be run on this machine. */
export const HAS_SHELL = process.platform !== "win32";

const BUILT = '"$here"/program';

/** By the language's id. `entry` and `sources` are quoted for the shell. */
const RECIPES: Record<string, (entry: string, sources: string) => Recipe> = {
  javascript: (entry) => ({ needs: "Node 18 or later", run: `node "$here"/${entry}` }),
  python: (entry) => ({ needs: "python3", run: `python3 -B "$here"/${entry}` }),
  c: (_, sources) => ({ needs: "gcc", build: `gcc -O2 -I. -o program ${sources} -lm`, run: BUILT }),
  cpp: (_, sources) => ({ needs: "g++", build: `g++ -O2 -std=gnu++2a -I. -o program ${sources}`, run: BUILT }),
  java: (entry) => ({ needs: "a JDK", run: `java "$here"/${entry}` }),
  go: (_, sources) => ({
    needs: "go",
    build: `GOCACHE="$PWD/.cache" go build -o program ${sources}\nrm -rf .cache`,
    run: BUILT,
  }),
  rust: (entry) => ({ needs: "rustc", build: `rustc -O --edition 2021 -o program ${entry}`, run: BUILT }),
};

const VALIDATE = `const bytes = require("fs").readFileSync(0);
const input = bytes.toString();
const fault = Buffer.from(input).equals(bytes) ? problem.validate(input) : "not UTF-8";
if (fault !== undefined) console.error(fault);
process.exitCode = fault === undefined ? 42 : 43;`;

const CHECK = `${READ_TEXT}
const [input, answer, feedback] = process.argv.slice(2);
const finding = problem.check(read(input), read(0), read(answer));
if (finding) fs.writeFileSync(feedback + "/judgemessage.txt", worded(finding.message) + "\\n");
process.exitCode = finding ? 43 : 42;`;

export function inputValidator(
  validator: ProblemFunction<"validate"> | ProblemProgram,
  rules: LanguageSettings = {},
): Promise<Validator> {
  if (validator.kind === "function") return ofFunction(validator, VALIDATE);
  return ofProgram(validator.path, rules, (command) => `${command}\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac`);
}

export function outputValidator(
  checker: Exclude<Judging, { kind: "comparison" }>,
  rules: LanguageSettings = {},
): Promise<Validator> {
  if (checker.kind === "interactor") {
    throw new UserError('a Kattis package cannot carry an "interactor", since Kattis has another protocol for it');
  }
  if (checker.kind === "function") return ofFunction(checker, wordingForDriver() + CHECK);
  return ofProgram(checker.path, rules, (command) => fromTestlib(command, checker.fullPoints ?? 1));
}

/** Reads a testlib checker's ending as judge/referee.ts does, except that less than full points is a wrong answer. */
function fromTestlib(command: string, fullPoints: number): string {
  return `said="$3/judgemessage.txt"
cat >"$3/output.txt"
${command} "$1" "$3/output.txt" "$2" >"$said" 2>&1
status=$?
rm -f "$3/output.txt"
cat "$said" >&2
grep -q '^partially correct (' "$said" && exit 43
# An uncaught exception has the status of a wrong answer.
grep -Eq '^(Traceback \\(most|Exception in thread "|Node\\.js v)' "$said" && exit 1
case $status in
  0) exit 42 ;;
  1 | 2 | 4 | 8) exit 43 ;;
  7) awk '$1 == "points" { exit ($2 == ${fullPoints} ? 42 : 43) }' "$said" ;;
  *) exit 1 ;;
esac`;
}

async function ofFunction(own: ProblemFunction<"check" | "validate">, driver: string): Promise<Validator> {
  const files = new Map([["validator.cjs", await bundleWithDriver(own, driver)]]);
  return scripted(own.path, files, {}, (command) => `exec ${command} "$@"`);
}

async function ofProgram(path: string, rules: LanguageSettings, body: (command: string) => string): Promise<Validator> {
  const { name, files } = await makeStandalone(path, rules);
  const inside = (file: string): string => (file === name ? file : file.slice(name.length + 1));
  return scripted(path, new Map(Array.from(files, ([file, bytes]) => [inside(file), bytes])), rules, body);
}

function scripted(path: string, files: Files, rules: LanguageSettings, body: (command: string) => string): Validator {
  const { needs, build = "# Nothing to compile.", run } = recipeFor(path, files, rules);
  const scripts = {
    build: `#!/bin/sh\nset -e\n${build}\n`,
    run: `#!/bin/sh\nhere=$(dirname "$0")\n${body(run)}\n`,
  };
  for (const [name, text] of Object.entries(scripts)) {
    if (files.has(name))
      throw new UserError(`${path}: in a Kattis package, a validator's file cannot be named ${name}`);
    files.set(name, Buffer.from(text));
  }
  return { files, needs };
}

function recipeFor(path: string, files: Files, rules: LanguageSettings): Recipe {
  const [entry = ""] = files.keys();
  const language = languageUnder(rules, entry);
  if (!language) return { run: `"$here"/${shellCommand([entry])}` };
  const recipe = RECIPES[language.id];
  if (!recipe) throw new UserError(`a Kattis package cannot carry ${path}, which is in ${language.name}`);
  const sources = [...files.keys()].filter((file) => languageUnder(rules, file) === language);
  return recipe(shellCommand([entry]), shellCommand(sources));
}
