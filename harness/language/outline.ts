// A rough reading of a source's text. It needs no parser, so it serves every built-in language, and code that does not compile.

/** How a language marks its comments and its blocks: as C does, or as Python does. */
export type BlockStyle = "braces" | "indentation";

/** A part of a source: the offsets of its first character, and of the one after its last. */
export interface Span {
  start: number;
  end: number;
}

export interface Loop extends Span {
  /** Empty for a loop that has none, such as one over a list. */
  condition: string;
  /** All that runs on each turn, the condition included. */
  repeated: string;
}

export interface BracedFunction extends Span {
  name: string;
}

export interface KeywordDefinition {
  name: string;
  start: number;
  isNested: boolean;
}

const BRACED_HEADING =
  /\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\([^;{}()]*\)\s*(?:const\s*|throws [\w\s,.]+)?(?=\{)/g;
const KEYWORD_HEADING =
  /^(?<indent>[ \t]*)(?:(?:export|default|async) +)*(?:(?:def|class|function\*?) +|(?:const|let|var) +(?=.*(?:=>|function)))(?<name>[\p{L}\d_$]+)/gmu;

const NOT_CODE: Record<BlockStyle, RegExp> = {
  braces: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g,
  indentation: /#.*|("""|''')[\s\S]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g,
};

/** A source with spaces in place of its comments and string literals, so that every offset and line stays the same. */
export function withoutComments(text: string, layout: BlockStyle = "braces"): string {
  return text.replace(NOT_CODE[layout], (found) => found.replace(/[^\n]/g, " "));
}

/** The words of a text (its runs of letters, digits and underscores), in lower case. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The names and the keywords of some code, as they are written. */
export function identifiersIn(code = ""): string[] {
  return code.match(/[\p{L}_$][\p{L}\w$]*/gu) ?? [];
}

export function namesCalledIn(code: string): string[] {
  return code.match(/(?<![\p{L}\d_$])[\p{L}\d_$]+(?= *\()/gu) ?? [];
}

/** The functions that are written as in C or Java: a name, its parameters, and a body in braces. */
export function bracedFunctionsIn(code: string): BracedFunction[] {
  return Array.from(code.matchAll(BRACED_HEADING), ({ 0: heading, 1: name = "", index: start }) => ({
    name,
    start,
    end: endOfBrackets(code, start + heading.length),
  }));
}

/** The functions and classes that are introduced by a keyword, as in Python, JavaScript and TypeScript. */
export function definitionsIn(code: string): KeywordDefinition[] {
  return Array.from(code.matchAll(KEYWORD_HEADING), ({ groups = {}, index }) => ({
    name: groups.name ?? "",
    start: index,
    isNested: groups.indent !== "",
  }));
}

/** The loops of code that has been through `withoutComments`. A loop comes before those inside it. */
export function loopsIn(code: string, layout: BlockStyle = "braces"): Loop[] {
  return layout === "braces" ? bracedLoops(code) : indentedLoops(code);
}

/** The offset after the bracket that closes the first one from `start` on. */
export function endOfBrackets(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    if ("([{".includes(code.charAt(at))) depth++;
    else if (")]}".includes(code.charAt(at)) && --depth <= 0) return at + 1;
  }
  return code.length;
}

function bracedLoops(code: string): Loop[] {
  const loops: Loop[] = [];
  const endsOfDo = new Set<number>();
  for (const { 0: opening, index: start } of code.matchAll(
    /\b(?:(?:for|foreach|while)\b\s*\(?|(?:do|loop)\s*(?=\{))/g,
  )) {
    const afterKeyword = start + opening.length;
    // Go and Rust have no parentheses around a loop's heading.
    const hasParentheses = opening.endsWith("(");
    const bodyStart = hasParentheses ? endOfBrackets(code, start) : Math.max(afterKeyword, code.indexOf("{", start));
    if (endsOfDo.has(bodyStart)) continue;
    let heading = code.slice(afterKeyword, hasParentheses ? bodyStart - 1 : bodyStart);
    let end = endOfStatement(code, bodyStart);
    const body = code.slice(bodyStart, end);
    if (opening.startsWith("do")) {
      const headingStart = code.indexOf("(", end) + 1;
      end = endOfBrackets(code, end);
      heading = code.slice(headingStart, end - 1);
      endsOfDo.add(end);
    }
    const [condition = "", step = ""] = opening.startsWith("for") ? heading.split(";").slice(1) : [heading];
    loops.push({ start, end, condition, repeated: `${condition};${step};${body}` });
  }
  return loops;
}

/** A statement ends at a semicolon or a closing brace, unless `else` follows. */
function endOfStatement(code: string, start: number): number {
  let at = start;
  while (at < code.length) {
    const character = code.charAt(at);
    at = "({".includes(character) ? endOfBrackets(code, at) : at + 1;
    if (";{".includes(character) && !/^\s*else\b/.test(code.slice(at))) break;
  }
  return at;
}

function indentedLoops(code: string): Loop[] {
  const statements = /^([ \t]*)(?:while\b(?<condition>[^:\n]*)|for\b).*(?:\n(?:\1[ \t].*|[ \t\r]*$))*/my;
  const unixCode = code.replaceAll("\r", " ");
  return Array.from(code.matchAll(/^[ \t]*(?:while|for)\b/gm), ({ index: start }) => {
    statements.lastIndex = start;
    const { 0: repeated = "", groups } = statements.exec(unixCode) ?? {};
    return { start, end: start + repeated.trimEnd().length, condition: groups?.condition ?? "", repeated };
  });
}
