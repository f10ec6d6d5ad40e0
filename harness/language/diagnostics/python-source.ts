// What the lines of a Python source show of its blocks and names. They need not parse, so indentation is the guide.
// A line is given by its index in `lines`, which have no comments and no string literals.
import type { FaultValues } from "../../message/fault.ts";
import { identifiersIn } from "../outline.ts";

const BUILT_IN_FUNCTIONS = identifiersIn(
  "abs all any bin dict float id input int len list map max min ord pow print range round set sorted str sum tuple type",
);

const DEFINITION = /^\s*(?:def|class|import|from)\b(.*)/gu;
const PARAMETERS = /^\s*def\b[^(]*(.*)/gu;
const VARIABLE = /\bfor\b(.*?)\bin\b|\bas +([\p{L}\w]+)|\blambda\b([^:]*)|([\p{L}\w]+) *:=/gu;
const ASSIGNMENT = /(?<=^|[:;=])([\p{L}\w\s,]+)(?::[\w\s[\],]+)?[-+*/%]*=(?!=)/gu;
const OVER_POSITIONS = /^\s*for .* in range *\((?:\d, *)?len\((?<list>[\p{L}\w]+)\)[-\d ]*\) *:/u;
const COUNTING = /^\s*for (?<index>[\p{L}\w]+) in range *\((?:\d, *)?(?<end>len\([\p{L}\w]+\)|[\p{L}\w]+) *\) *:/u;
const OVER_ELEMENTS = /^\s*for .* in (?<list>[\p{L}\w]+) *:/u;

/** The line of the last bracket that is never closed. */
export function unclosedBracket(lines: string[]): number | undefined {
  const open: number[] = [];
  for (const [at, line] of lines.entries()) {
    for (const [bracket] of line.matchAll(/[()[\]{}]/g)) {
      if ("([{".includes(bracket)) open.push(at);
      else open.pop();
    }
  }
  return open.at(-1);
}

export function lacksColon(lines: string[], at: number): FaultValues | undefined {
  const isHeading = startsWith(lines[at], "if|elif|else|for|while|def|class|try|except|finally|with");
  const outsideBrackets = lines[at]?.replace(/\[[^[\]]*\]|\([^()]*\)/g, "") ?? "";
  return isHeading && !/[:([]/.test(outsideBrackets.replace(/\([^()]*\)/g, "")) ? { name: ":" } : undefined;
}

export function isStrayElse(lines: string[], at: number): boolean {
  if (!/^\s*(?:else *:|elif\b.*:)/.test(lines[at] ?? "")) return false;
  const indent = indentOf(lines[at]);
  const before = lines.slice(0, at).findLast((line) => indentOf(line) >= 0 && indentOf(line) <= indent);
  return indentOf(before) !== indent || !/^\s*(?:(?:if|elif|for|while|except)\b|[)\]])/.test(before ?? "");
}

/** The function that the line calls, and whose name a variable has taken. */
export function findHiddenFunction(lines: string[], at: number): FaultValues | undefined {
  const isFunction = (name: string): boolean => BUILT_IN_FUNCTIONS.includes(name) || definesFunction(lines, name);
  const isVariable = (name: string): boolean => assignmentsOf(lines, name).some((line) => isSeenFrom(lines, at, line));
  const called = lines[at]?.match(/(?<![.\p{L}\w])[\p{L}\w]+(?= *\()/gu) ?? [];
  const name = called.find((each) => isFunction(each) && isVariable(each));
  return name ? { name } : undefined;
}

export function isNeverDefined(lines: string[], _at: number, name: string): boolean {
  return bindingsOf(lines, name).length === 0;
}

export function isOnlyInOtherFunctions(lines: string[], at: number, name: string): boolean {
  const isGlobal = lines.some((line) => startsWith(line, "global") && identifiersIn(line).includes(name));
  return !isGlobal && !bindingsOf(lines, name).some((line) => isSeenFrom(lines, at, line, name));
}

/** Whether the name is that of a function whose `def` comes after the line, which is in no function. */
export function isDefinedBelow(lines: string[], at: number, name: string): boolean {
  const isTopLevel = (line: string): boolean => indentOf(line) === 0;
  return scopeOf(lines, at) === undefined && definesFunction(lines.slice(at).filter(isTopLevel), name);
}

/** Whether the line assigns to a position of a list that starts as `[]`, and to which nothing is appended. */
export function assignsIntoEmptyList(lines: string[], at: number): boolean {
  const [list = ""] = identifiersIn(lines[at]);
  const grows = lines.some((line) => line.includes(`${list}.append(`));
  return !grows && assignmentsOf(lines, list).every((line) => /= *\[ *\]\s*$/.test(lines[line] ?? ""));
}

/** Whether the line has nothing but `a + b` to compute, for two variables that only ever hold what `input` gave. */
export function joinsInputs(lines: string[], at: number): boolean {
  const sum = /[=(,] *([\p{L}\w]+) *\+ *([\p{L}\w]+) *(?:\)|\s*$)/u.exec(lines[at] ?? "");
  const isText = (name: string): boolean => {
    const assignments = assignmentsOf(lines, name).map((line) => lines[line] ?? "");
    return assignments.length > 0 && assignments.every((line) => /= *input\([^()]*\)(?:\.\w+\(\))?\s*$/.test(line));
  };
  return sum?.slice(1).every(isText) ?? false;
}

/** Whether the line's function uses a variable of the module, and assigns to that name only afterwards. */
export function lacksGlobal(lines: string[], at: number, name: string): boolean {
  const assignments = assignmentsOf(lines, name);
  const own = assignments.filter((line) => scopeOf(lines, line) === scopeOf(lines, at));
  return own.every((line) => line >= at) && assignments.some((line) => scopeOf(lines, line) === undefined);
}

/** Whether all that gives the name a value before this line is in loops that have ended. */
export function isSetOnlyInLoops(lines: string[], at: number, name: string): boolean {
  const around = headingsOf(lines, at);
  const isInEndedLoop = (line: number): boolean =>
    [line, ...headingsOf(lines, line)].some((each) => startsWith(lines[each], "for|while") && !around.includes(each));
  const earlier = assignmentsOf(lines, name).filter((line) => line < at && scopeOf(lines, line) === scopeOf(lines, at));
  return earlier.length > 0 && earlier.every(isInEndedLoop);
}

/** Only an empty sequence has no first element, or no last one. */
export function takesOnlyEnds(lines: string[], at: number): boolean {
  const code = lines[at]?.replaceAll(" ", "") ?? "";
  const indices = code.match(/(?<=[\p{L}\w\])]\[)[^:\]]+(?=\])/gu) ?? [];
  const isEnd = (index: string): boolean => /^(?:0|-1|len\([\p{L}\w]+\)-1)$/u.test(index);
  return indices.length > 0 && indices.every(isEnd) && !code.includes(".pop(");
}

/** Whether the line has `[i + 1]` in a loop that takes `i` up to the last position of a sequence. */
export function takesNextElement(lines: string[], at: number): boolean {
  const packed = lines.map((line) => line.replace(/\s/g, ""));
  return headingsOf(lines, at).some((heading) => {
    const { index, end = "" } = COUNTING.exec(lines[heading] ?? "")?.groups ?? {};
    const length = packed.find((line) => line.startsWith(`${end}=len(`)) ?? end;
    const list = /(?:^|=)len\(([^()]*)\)$/.exec(length)?.[1];
    return list && packed[at]?.includes(`${list}[${index}+1]`);
  });
}

/** Whether a method that the line calls, such as `sort`, is a list's, and not a module's or the program's own. */
export function isListMethod(lines: string[], at: number, name: string): boolean {
  const [, owner = ""] = new RegExp(String.raw`([\p{L}\w]*)\.${name}\(`, "u").exec(lines[at] ?? "") ?? [];
  const isModule = lines.some((line) => startsWith(line, "import") && identifiersIn(line).includes(owner));
  return !isModule && !definesFunction(lines, name);
}

/** Whether the line removes an element from the list that a loop around it goes through, and the loop then goes on. */
export function removesInLoop(lines: string[], at: number): boolean {
  return headingsOf(lines, at).some((heading) => {
    const loop = lines[heading] ?? "";
    const list = (OVER_POSITIONS.exec(loop) ?? OVER_ELEMENTS.exec(loop))?.groups?.list;
    const removal = new RegExp(String.raw`(?<![.\p{L}\w])(?:${list}\.(?:remove|pop)\(|del ${list}\[)`, "u");
    // In a loop over the elements, `pop(x)` takes an element for a position, which is another mistake.
    const popsElement = lines[at]?.includes(`.pop(${identifiersIn(loop)[1]})`) && OVER_ELEMENTS.test(loop);
    const leaves = blockOf(lines, heading).some((line) => line >= at && startsWith(lines[line], "break|return"));
    return list && removal.test(lines[at] ?? "") && !leaves && !popsElement;
  });
}

/** Whether the line ends a `for` that tests its elements, and returns on the first one whatever the test gives. */
export function endsLoopAtOnce(lines: string[], at: number): boolean {
  const loop = headingsOf(lines, at).find((heading) => startsWith(lines[heading], "for"));
  if (loop === undefined) return false;
  const block = blockOf(lines, loop);
  const tests = statementsOf(lines, loop).some((line) => startsWith(lines[line], "if"));
  const jumps = block.some((line) => /\b(?:continue|break)\b/.test(lines[line] ?? ""));
  return block.at(-1) === at && tests && !jumps && alwaysReturns(lines, loop);
}

/** Whether the name is that of a function of the program's in which no `return` gives a value. */
export function returnsNothing(lines: string[], _at: number, name: string): boolean {
  const heading = lines.findLastIndex((line) => definesFunction([line], name));
  const body = heading < 0 ? [] : blockOf(lines, heading).map((line) => lines[line] ?? "");
  return body.length > 0 && !body.some((line) => /\b(?:return\b.|yield\b)/.test(line));
}

function alwaysReturns(lines: string[], heading: number): boolean {
  const statements = statementsOf(lines, heading);
  const last = lines[statements.at(-1) ?? -1];
  if (!startsWith(last, "else")) return startsWith(last, "return");
  const branches = statements.slice(statements.findLastIndex((line) => !startsWith(lines[line], "elif|else")));
  return branches.every((branch) => alwaysReturns(lines, branch));
}

export function definesFunction(lines: string[], name: string): boolean {
  return lines.some((line) => startsWith(line, "def") && identifiersIn(line)[1] === name);
}

/** The lines of a block that are not in a block of their own. */
function statementsOf(lines: string[], heading: number): number[] {
  const block = blockOf(lines, heading);
  return block.filter((line) => indentOf(lines[line]) === indentOf(lines[block[0] ?? 0]));
}

function startsWith(line: string | undefined, keywords: string): boolean {
  return new RegExp(`^\\s*(?:${keywords})\\b`).test(line ?? "");
}

/** The column at which a line starts, or -1 for a blank line. */
function indentOf(line = ""): number {
  return line.replaceAll("\t", "        ").search(/\S/);
}

/** The headings of the blocks that a line is in, the innermost first. */
function headingsOf(lines: string[], at: number): number[] {
  const headings: number[] = [];
  let indent = indentOf(lines[at]);
  for (let above = at - 1; above >= 0 && indent > 0; above--) {
    const own = indentOf(lines[above]);
    if (own < 0 || own >= indent) continue;
    headings.push(above);
    indent = own;
  }
  return headings;
}

/** The lines of the block under a heading, without the blank ones. */
function blockOf(lines: string[], heading: number): number[] {
  const block: number[] = [];
  for (let at = heading + 1; at < lines.length; at++) {
    const indent = indentOf(lines[at]);
    if (indent >= 0 && indent <= indentOf(lines[heading])) break;
    if (indent >= 0) block.push(at);
  }
  return block;
}

/** The `def` of the function in which a line binds a name, or none for the module. A function's own name is bound outside it. */
function scopeOf(lines: string[], at: number, name?: string): number | undefined {
  if (startsWith(lines[at], "def") && identifiersIn(lines[at])[1] !== name) return at;
  return headingsOf(lines, at).find((heading) => startsWith(lines[heading], "def"));
}

function isSeenFrom(lines: string[], at: number, binding: number, name?: string): boolean {
  const scope = scopeOf(lines, binding, name);
  return scope === undefined || [at, ...headingsOf(lines, at)].includes(scope);
}

/** The lines that make `name` a variable or a parameter. */
function assignmentsOf(lines: string[], name: string): number[] {
  return linesThatBind(lines, name, [VARIABLE, ASSIGNMENT, PARAMETERS]);
}

/** The lines that give `name` a meaning of any kind. */
function bindingsOf(lines: string[], name: string): number[] {
  return linesThatBind(lines, name, [VARIABLE, ASSIGNMENT, DEFINITION]);
}

function linesThatBind(lines: string[], name: string, patterns: RegExp[]): number[] {
  const binds = (line: string): boolean =>
    patterns.some((pattern) =>
      [...line.matchAll(pattern)].some((match) => identifiersIn(match.slice(1).join()).includes(name)),
    );
  return lines.flatMap((line, at) => (line.includes(name) && binds(line) ? at : []));
}
