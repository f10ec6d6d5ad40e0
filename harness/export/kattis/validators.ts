// Each validator is a folder with a `build` and a `run` script, which the format lets be in any language.

import { PERCENT_STATUS_BASES } from "../../judge/protocol.ts";
import { uncaughtPatterns } from "../../language/diagnostics/built-in.ts";
import { languageUnder } from "../../language/languages.ts";
import type { LanguageSettings } from "../../language/settings.ts";
import type { ExternalChecker, ProblemFunction, ProblemProgram } from "../../problem/model.ts";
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

const RUN_BUILT = '"$here"/program';

/** How to build and run a validator, by its language's id. `entry` and `sources` are quoted for the shell. */
const RECIPES: Record<string, (entry: string, sources: string) => Recipe> = {
  javascript: (entry) => ({ needs: "Node 18 or later", run: `node "$here"/${entry}` }),
  python: (entry) => ({ needs: "python3", run: `python3 -B "$here"/${entry}` }),
  c: (_, sources) => ({ needs: "gcc", build: `gcc -O2 -I. -o program ${sources} -lm`, run: RUN_BUILT }),
  cpp: (_, sources) => ({ needs: "g++", build: `g++ -O2 -std=gnu++2a -I. -o program ${sources}`, run: RUN_BUILT }),
  java: (entry) => ({ needs: "a JDK", run: `java "$here"/${entry}` }),
  go: (_, sources) => ({
    needs: "go",
    build: `GOCACHE="$PWD/.cache" go build -o program ${sources}\nrm -rf .cache`,
    run: RUN_BUILT,
  }),
  rust: (entry) => ({ needs: "rustc", build: `rustc -O --edition 2021 -o program ${entry}`, run: RUN_BUILT }),
};

const VALIDATE_DRIVER = `const bytes = require("fs").readFileSync(0);
const input = bytes.toString();
const fault = Buffer.from(input).equals(bytes) ? problem.validate(input) : "not UTF-8";
if (fault !== undefined) console.error(fault);
process.exitCode = fault === undefined ? 42 : 43;`;

const CHECK_DRIVER = `${READ_TEXT}
const [input, answer, feedback] = process.argv.slice(2);
const finding = problem.check(read(input), read(0), read(answer));
if (finding) fs.writeFileSync(feedback + "/judgemessage.txt", worded(finding.message) + "\\n");
process.exitCode = finding ? 43 : 42;`;

export function inputValidator(
  validator: ProblemFunction<"validate"> | ProblemProgram,
  languageSettings: LanguageSettings,
): Promise<Validator> {
  if (validator.kind === "function") return wrapFunction(validator, VALIDATE_DRIVER);
  return wrapProgram(
    validator.path,
    languageSettings,
    (command) => `${command}\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac`,
  );
}

export function outputValidator(
  checker: ExternalChecker | ProblemFunction<"check">,
  languageSettings: LanguageSettings,
): Promise<Validator> {
  if (checker.kind === "function") return wrapFunction(checker, wordingForDriver() + CHECK_DRIVER);
  return wrapProgram(checker.path, languageSettings, (command) => testlibAdapter(command, checker.fullPoints ?? 1));
}

/** A script that reads a testlib checker's ending as judge/ does, except that less than full points is a wrong answer. */
function testlibAdapter(command: string, fullPoints: number): string {
  const crashes = uncaughtPatterns().flatMap(({ source }) => ["-e", source.replaceAll("\\d", "[0-9]")]);
  return `message="$3/judgemessage.txt"
shows_crash() { grep -Eq ${shellCommand(crashes)} "$1"; }
cat >"$3/output.txt"
${command} "$1" "$3/output.txt" "$2" >"$3/stdout.txt" 2>"$message"
status=$?
first=$(head -n 1 "$message")
# An uncaught exception has the status of a wrong answer.
shows_crash "$message" && ! shows_crash "$3/output.txt" && status=crash
cat "$3/stdout.txt" >>"$message"
rm -f "$3/output.txt" "$3/stdout.txt"
cat "$message" >&2
[ "$status" = crash ] && exit 1
for base in ${PERCENT_STATUS_BASES.join(" ")}; do
  case $first in "partially correct ($((status - base)))"*) exit $((status - base == 100 ? 42 : 43)) ;; esac
done
case $status in
  0) exit 42 ;;
  1 | 2 | 4 | 8) exit 43 ;;
  7) printf '%s\\n' "$first" | awk '$1 == "points" { exit ($2 == ${fullPoints} ? 42 : 43) }' ;;
  *) exit 1 ;;
esac`;
}

async function wrapFunction(own: ProblemFunction<"check" | "validate">, driver: string): Promise<Validator> {
  const files = new Map([["validator.cjs", await bundleWithDriver(own, driver)]]);
  return withScripts(own.path, files, {}, (command) => `exec ${command} "$@"`);
}

async function wrapProgram(
  path: string,
  languageSettings: LanguageSettings,
  body: (command: string) => string,
): Promise<Validator> {
  const { name, files } = await makeStandalone(path, languageSettings);
  const inside = (file: string): string => (file === name ? file : file.slice(name.length + 1));
  return withScripts(
    path,
    new Map(Array.from(files, ([file, bytes]) => [inside(file), bytes])),
    languageSettings,
    body,
  );
}

function withScripts(
  path: string,
  files: Files,
  languageSettings: LanguageSettings,
  body: (command: string) => string,
): Validator {
  const { needs, build = "# Nothing to compile.", run } = recipeFor(path, files, languageSettings);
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

function recipeFor(path: string, files: Files, languageSettings: LanguageSettings): Recipe {
  const [entry = ""] = files.keys();
  const language = languageUnder(languageSettings, entry);
  if (!language) return { run: `"$here"/${shellCommand([entry])}` };
  const recipe = RECIPES[language.id];
  if (!recipe) throw new UserError(`a Kattis package cannot carry ${path}, which is in ${language.name}`);
  const sources = [...files.keys()].filter((file) => languageUnder(languageSettings, file) === language);
  return recipe(shellCommand([entry]), shellCommand(sources));
}
