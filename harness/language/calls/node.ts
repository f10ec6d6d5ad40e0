// The driver of function exercises in JavaScript and TypeScript.
import { type CallMode, RECORD_END, RECORD_START, TRACE_REQUEST } from "./records.ts";

export const NODE_DRIVER_FILE = "judge-calls.cjs";

/** The text with a last line that lets the driver read its top-level names, so that a student need export nothing. */
export function withOpenScope(text: string): string {
  return `${text}\n;globalThis.judgeScopes?.push((judgeName) => eval(judgeName));\n`;
}

/** `modules` are loaded in turn, the teacher's first. With `esbuild`, a case may have TypeScript's types. */
export function nodeDriver(mode: CallMode, modules: string[], esbuild?: string): string {
  const constants = { MODE: mode, MODULES: modules, ESBUILD: esbuild ?? null, RECORD_START, RECORD_END, TRACE_REQUEST };
  return `const { ${Object.keys(constants)} } = ${JSON.stringify(constants)};\n${DRIVER}`;
}

const DRIVER = String.raw`
const { inspect } = require("node:util");
const { Script } = require("node:vm");

const CASE = "<case>";
const IN_FULL = { depth: null, compact: true, breakLength: Infinity, maxArrayLength: null, maxStringLength: null };
const write = process.stdout.write.bind(process.stdout);
const record = (kind, text = "") => write(RECORD_START + kind + " " + text.replaceAll(RECORD_END, "") + RECORD_END);
const { exit } = process;
const end = (status) => write("", () => process.stderr.write("", () => exit(status)));
const scopes = [];
/** The latest call that the case made to a function of the solution. */
let lastCall;

/** The statements of the case: as at a prompt, each ends at the first line where it is complete. */
function statementsOf(source) {
  const statements = [];
  let text = "";
  let failure;
  for (const piece of source.split(/^(?=[\p{L}_$([])(?!(?:else|catch|finally)\b)/mu)) {
    text += piece;
    try {
      statements.push({ text: text.trim(), script: new Script(text, { filename: CASE }) });
      text = "";
    } catch (error) {
      failure = error;
    }
  }
  if (text !== "") throw failure;
  return statements;
}

function readCase(source) {
  try {
    return statementsOf(source);
  } catch (error) {
    const plain = ESBUILD && require("node:child_process").spawnSync(ESBUILD, ["--loader=ts"], { input: source });
    if (plain?.status !== 0) throw error;
    return statementsOf(plain.stdout.toString());
  }
}

/** Makes a top-level name of the solution, or else an export, a global that the case can use. */
function share(name, exported) {
  const isDefinedIn = (scope) => {
    try {
      const value = scope(name);
      return !(name in globalThis) || value !== globalThis[name];
    } catch {
      return false;
    }
  };
  const holder = exported.find((each) => each && Object.hasOwn(each, name));
  const read = scopes.find(isDefinedIn) ?? (holder && (() => holder[name]));
  if (!read) return;
  const apply = (target, self, args) => {
    try {
      return Reflect.apply(target, self, args);
    } finally {
      lastCall = { name, target, given: args.length };
    }
  };
  const value = read(name);
  const watched = typeof value === "function" && !/^class\b/.test(value) && new Proxy(value, { apply });
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
  Object.defineProperty(globalThis, name, { get: () => watched || read(name), set, configurable: true });
}

/** Records a wrong number of parameters. One that got no argument may be optional, so it counts only if the call failed. */
function recordCall(statement, hasFailed) {
  if (!lastCall || !statement.replace(/^console\.log\(/, "").startsWith(lastCall.name + "(")) return;
  const { name, target, given } = lastCall;
  const takesAnyNumber = /^[^)]*(=[^>]|\.\.\.)|\barguments\b/.test(target);
  const isMiscounted = target.length < given ? !takesAnyNumber : target.length > given && hasFailed;
  record("function", name);
  if (isMiscounted) record("slip", "parameter-count");
}

function report(error) {
  const lines = (error instanceof Error ? String(error.stack) : "Uncaught " + inspect(error)).split("\n");
  const missing = /^(\S+) is not defined$/.exec(error?.message)?.[1];
  if (missing && lines.find((line) => /^ +at /.test(line))?.includes(CASE)) {
    record("slip", "no-function");
    record("function", missing);
  }
  record("raised", error instanceof Error ? String(error) : inspect(error));
  const isOurs = (line) => /^ +at .*(node:|judge-calls\.cjs|Reflect\.apply)/.test(line);
  process.stderr.write(lines.filter((line) => !isOurs(line)).join("\n") + "\n");
}

async function main() {
  record("language", "JavaScript");
  const [source] = require("node:fs").readFileSync(0, "utf8").split(TRACE_REQUEST);
  let statements;
  try {
    statements = readCase(source);
  } catch (error) {
    record("invalid", error.message);
    return 1;
  }
  const exported = [];
  globalThis.judgeScopes = scopes;
  // A solution's own tests may end by asking to exit.
  process.exit = () => {};
  for (const file of MODULES) {
    const loaded = await import(require("node:url").pathToFileURL(file));
    exported.push(loaded, loaded.default);
  }
  // The solution's own tests may still have something to print.
  await new Promise((resolve) => setTimeout(resolve));
  process.exit = exit;
  for (const name of new Set(source.match(/(?<![\p{L}\d_$]|[^.]\.)[\p{L}_$][\p{L}\d_$]*/gu))) share(name, exported);
  globalThis.require ??= require;

  let status = 0;
  for (const { text, script } of statements) {
    record("step", text);
    lastCall = undefined;
    try {
      const value = await script.runInThisContext({ displayErrors: false });
      recordCall(text, Number.isNaN(value));
      if (MODE === "printed" || script === statements.at(-1).script) record("value", inspect(value, IN_FULL));
    } catch (error) {
      recordCall(text, error instanceof TypeError);
      report(error);
      status = 1;
      if (MODE === "value") break;
    }
  }
  record("done");
  return status;
}

main().then(end, (error) => {
  report(error);
  end(1);
});
`;
