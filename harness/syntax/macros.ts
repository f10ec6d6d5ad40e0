// As much of C's preprocessor as the rules need, since a macro can hide a call or a loop from the parser.
// Every line stays where it was. Only the program's own macros are known, so of the conditions only `#if 0` is decided.
import type { SourceTexts } from "../language/language.ts";

interface Macro {
  parameters?: string[];
  body: string[];
}

const TOKEN =
  /\/\/(?:\\\n|.)*|\/\*[\s\S]*?\*\/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.']*|[\p{L}\w$]+|##|\\\n|[\s\S]/gu;
const MAX_EXPANSIONS = 100_000;
/** Stand-ins for the library's macros that are not valid syntax until they are replaced. */
const LIBRARY_MACROS: [string, Macro][] = [
  ["va_arg", { parameters: ["list", "type"], body: ["va_arg", "(", "list", ")"] }],
  ...["PRId64", "PRIu64", "SCNd64", "SCNu64"].map((name): [string, Macro] => [name, { body: ['""'] }]),
];

/** A file's text without comments or directives, but for `#include`, and with its macros replaced. */
export function expandMacros(file: string, texts: SourceTexts): string {
  const macros = new Map(LIBRARY_MACROS);
  const visited = new Set<string>();
  let expansions = 0;

  function readFile(path: string): string {
    visited.add(path);
    const output: string[] = [];
    let code: string[] = [];
    let skippedDepth = 0;
    for (const line of logicalLines(texts.get(path) ?? "")) {
      const text = line.join("");
      const directive = /^\s*#\s*(\w*)/.exec(text)?.[1];
      if (directive === undefined && skippedDepth === 0) {
        for (const token of line) code.push(token);
        continue;
      }
      output.push(expand(code, []).join(""));
      code = [];
      output.push(directive === "include" && skippedDepth === 0 ? text.replace(/^\s*#\s*/, "#") : lineEndsOf(text));
      if (skippedDepth === 0) obey(directive, line);
      if (/^\s*#\s*if\s+0\s*$/.test(text) || (skippedDepth > 0 && directive?.startsWith("if"))) skippedDepth++;
      else if (skippedDepth > 0 && directive === "endif") skippedDepth--;
      else if (skippedDepth === 1 && directive?.startsWith("el")) skippedDepth = 0;
    }
    return output.join("") + expand(code, []).join("");
  }

  function obey(directive: string | undefined, line: string[]): void {
    const operands = line.slice(line.indexOf(directive ?? "") + 1);
    const [name = "", ...rest] = operands.slice(operands.findIndex((token) => token.trim()));
    if (directive === "undef") macros.delete(name);
    if (directive === "define") {
      const list = rest[0] === "(" ? readArguments(rest, 0) : undefined;
      const parameters = list?.values.map((tokens) => tokens.join("").replace(/^\.\.\.$/, "__VA_ARGS__"));
      macros.set(name, { parameters, body: withoutSpace(rest.slice(list ? list.end + 1 : 0)) });
    }
    if (directive !== "include") return;
    const header = /([^"</\\]+)[">]/.exec(operands.join("").trim())?.[1]?.toLowerCase();
    const path = [...texts.keys()].find((each) => `/${each.toLowerCase()}`.endsWith(`/${header}`));
    if (path && !visited.has(path)) readFile(path);
  }

  /** A macro is not replaced within itself, so `active` has the names of those that are being replaced. */
  function expand(tokens: string[], active: string[]): string[] {
    const output: string[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const name = tokens[index] as string;
      const macro = active.includes(name) ? undefined : macros.get(name);
      const call = macro?.parameters && readArguments(tokens, index + 1);
      if (!macro || (macro.parameters && !call)) {
        output.push(name);
        continue;
      }
      if (++expansions > MAX_EXPANSIONS) throw new RangeError("too many macros");
      const values = call?.values.map((value) => expand(value, active)) ?? [];
      output.push(expand(substitute(macro, values), [...active, name]).join(""));
      if (!call) continue;
      output.push(lineEndsOf(tokens.slice(index, call.end).join("")));
      index = call.end;
    }
    return output;
  }

  return readFile(file);
}

/** The tokens of each line. A backslash or a comment may carry a line over several of the file's. */
function logicalLines(text: string): string[][] {
  const lines: string[][] = [[]];
  for (const token of `${text}\n`.replace(/\r\n?/g, "\n").match(TOKEN) ?? []) {
    lines.at(-1)?.push(/^(\/[/*]|\\\n)/.test(token) ? ` ${lineEndsOf(token)}` : token);
    if (token === "\n") lines.push([]);
  }
  return lines;
}

/** The arguments in the brackets that open at `start`, and the index of the bracket that closes them. */
function readArguments(tokens: string[], start: number): { values: string[][]; end: number } | undefined {
  const values: string[][] = [[]];
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index] as string;
    if (depth === 0 && token !== "(" && token.trim()) return undefined;
    if (token === ")" && --depth === 0) return { values: values.map(withoutSpace), end: index };
    if (token === "," && depth === 1) values.push([]);
    else if (depth > 0) values.at(-1)?.push(token);
    if (token === "(") depth++;
  }
  return undefined;
}

function substitute({ parameters = [], body }: Macro, values: string[][]): string[] {
  const texts = values.map((value) => value.join(""));
  const parts = body.map((token, index) => {
    const position = parameters.indexOf(token);
    if (position < 0) return token === "#" ? "" : token;
    if (body[index - 1] === "#") return '""';
    return token === "__VA_ARGS__" ? texts.slice(position).join() : texts[position];
  });
  const pasted = parts.join("").replace(/\s*##\s*/g, "");
  return pasted.match(TOKEN) ?? [];
}

/** Puts tokens on one line, with no space at either end. */
function withoutSpace(tokens: string[]): string[] {
  const text = tokens.join("").replaceAll("\n", " ");
  return text.trim().match(TOKEN) ?? [];
}

function lineEndsOf(text: string): string {
  return text.replace(/[^\n]/g, "");
}
