// Values as Python's repr and Node's inspect write them, and as a teacher types them. They are read and compared here,
// outside the sandbox, so no method of a student's object has a say.
import type { Comparison } from "../../problem/model.ts";
import { composed } from "../../text/names.ts";
import { foldCase, INTEGER, isSameToken } from "../mismatch.ts";

export type ValueType = "nothing" | "boolean" | "number" | "string" | "list" | "tuple" | "set" | "dict" | "other";

/** A dict's items are its pairs, as tuples. An `other` has its name in `text`, and its arguments as items. */
export interface Value {
  type: ValueType;
  text: string;
  items: Value[];
}

const STRING = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|`[^`\\]*(?:\\.[^`\\]*)*`/s;
const NUMBER = /[+-]?(?:(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?n?|inf|Infinity|nan|NaN)(?![\p{L}\d_])/u;
const NAME = /<[^<>]*>|[\p{L}_$][\p{L}\p{M}\d_$.]*/u;
/** Text that is skipped: the size in Node's `Set(2) {`, its label for an object with no prototype, and a teacher's `new`. */
const NOISE = /(?<=\b(?:Set|Map))\(\d+\)(?= \{)|\[Object: null prototype\]|new /;
const TOKEN = new RegExp(
  `(${NOISE.source})|(?<string>b?(?:${STRING.source}))|(?<number>${NUMBER.source})|(?<name>${NAME.source})|=>|\\S`,
  "gsu",
);

const WORDS: Record<string, ValueType> = {
  None: "nothing",
  null: "nothing",
  undefined: "nothing",
  True: "boolean",
  False: "boolean",
  true: "boolean",
  false: "boolean",
};
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", 0: "\0" };
const SETS = /^(set|frozenset|Set)$/;
const DICTS = /^(dict|Map|(collections\.)?(OrderedDict|Counter|defaultdict))$/;
/** Two right ways to work out a real number may differ by this fraction of it, as 0.1 + 0.2 does from 0.3. */
const ROUNDING_ERROR = 1e-9;

/** The value that a text spells, if it spells one. */
export function parseValue(text: string): Value | undefined {
  const tokens = text.matchAll(TOKEN);
  let token: RegExpMatchArray | undefined;
  const advance = (): void => {
    do token = tokens.next().value;
    while (token?.[1]);
  };
  const take = (...symbols: string[]): boolean => {
    const isNext = symbols.includes(token?.[0] ?? "");
    if (isNext) advance();
    return isNext;
  };

  /** The items up to a closing bracket. `hasKeys` tells `{1: 2}` from `{(1, 2)}`, and `hasComma` `(1,)` from `(1)`. */
  function readItems(closing: string): { items: Value[]; hasKeys: boolean; hasComma: boolean } {
    const read = { items: [] as Value[], hasKeys: false, hasComma: false };
    while (!take(closing)) {
      const item = readValue();
      read.hasKeys = take(":", "=>", "=");
      read.items.push(read.hasKeys ? collection("tuple", [asKey(item), readValue()]) : item);
      if (take(",")) read.hasComma = true;
      else if (token?.[0] !== closing) throw new SyntaxError();
    }
    return read;
  }

  function readBraces(): Value {
    const { items, hasKeys } = readItems("}");
    return collection(hasKeys || items.length === 0 ? "dict" : "set", items);
  }

  function readValue(): Value {
    if (take("[")) return collection("list", readItems("]").items);
    if (take("{")) return readBraces();
    if (take("(")) {
      const { items, hasComma } = readItems(")");
      return items[0] && !hasComma ? items[0] : collection("tuple", items);
    }
    const { string, number, name } = token?.groups ?? {};
    advance();
    if (string?.startsWith("b"))
      return { type: "other", text: "bytes", items: [scalar("string", unquote(string.slice(1)))] };
    if (string) return scalar("string", unquote(string));
    if (number) return scalar("number", number.replace(/_|(?<=\d)n$/g, "").replace("inf", "Infinity"));
    if (!name) throw new SyntaxError();
    if (take("(")) return constructed(name, readItems(")").items);
    // Node writes an object's class before its fields.
    if (take("{")) return SETS.test(name) ? { ...readBraces(), type: "set" } : readBraces();
    return scalar(Object.hasOwn(WORDS, name) ? (WORDS[name] as ValueType) : "other", name);
  }

  try {
    advance();
    const value = readValue();
    return token ? undefined : value;
  } catch {
    // The text is no value, or is nested deeper than the stack.
    return undefined;
  }
}

/** Whether two values are equal as Python's `==` has it, with the problem's tolerance for real numbers. */
export function isSameValue(expected: Value, actual: Value, comparison: Comparison): boolean {
  const [wanted, given] = [numberOf(expected), numberOf(actual)];
  if (wanted && given) return isSameNumber(wanted, given, comparison);
  if (expected.type !== actual.type || expected.items.length !== actual.items.length) return false;
  if (foldCase(textOf(expected), comparison) !== foldCase(textOf(actual), comparison)) return false;
  const actualItems = inOrder(actual);
  return inOrder(expected).every((item, index) => isSameValue(item, actualItems[index] as Value, comparison));
}

/** The value with its tuples made lists, and with a string such as "12" or "True" made the value that it spells. */
export function withoutTypes(value: Value): Value {
  const spelled = value.type === "string" ? parseValue(value.text) : undefined;
  if (spelled && spelled.type !== "other") return withoutTypes(spelled);
  return { ...value, type: value.type === "tuple" ? "list" : value.type, items: value.items.map(withoutTypes) };
}

function scalar(type: ValueType, text: string): Value {
  return { type, text, items: [] };
}

function collection(type: ValueType, items: Value[]): Value {
  return { type, text: "", items };
}

/** JavaScript writes a key without quotes. */
function asKey(key: Value): Value {
  return key.type === "other" && key.items.length === 0 ? scalar("string", key.text) : key;
}

/** A value that is written as a call, such as `set()`, `Counter({'a': 1})`, `np.int64(3)` or `Point(x=1, y=2)`. */
function constructed(name: string, args: Value[]): Value {
  const last = args.at(-1);
  if (SETS.test(name)) return collection("set", last?.items ?? []);
  if (DICTS.test(name)) return collection("dict", last?.items.map(({ items }) => collection("tuple", items)) ?? []);
  return last && /^np\.(u?int|float|str)/.test(name) ? last : { type: "other", text: `${name}()`, items: args };
}

function unquote(literal: string): string {
  const escaped = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|u\{([\da-fA-F]+)\}|(.))/gs;
  return literal.slice(1, -1).replace(escaped, (whole, x, u, long, braced, other) => {
    if (other === undefined) return String.fromCodePoint(Number.parseInt(x ?? u ?? long ?? braced, 16));
    return ESCAPES[other] ?? ("\\'\"`".includes(other) ? other : whole);
  });
}

/** Python's True and False are numbers too. JavaScript's true and false are not. */
function numberOf({ type, text }: Value): string | undefined {
  if (type === "boolean") return { True: "1", False: "0" }[text];
  return type === "number" ? text : undefined;
}

/** As in an output, but a real number may always have a rounding error, and may stand for the integer that it equals. */
function isSameNumber(expected: string, actual: string, comparison: Comparison): boolean {
  const [wanted, given] = [Number(expected), Number(actual)];
  if (INTEGER.test(expected) && INTEGER.test(actual)) return BigInt(expected) === BigInt(actual);
  if (!Number.isFinite(wanted) || !Number.isFinite(given)) return Object.is(wanted, given);
  if (INTEGER.test(expected) && Number.isInteger(given)) return BigInt(expected) === BigInt(given);
  const { mode, absoluteTolerance = 0, relativeTolerance = 0 } = comparison;
  const allowed = Math.max(absoluteTolerance, Math.max(relativeTolerance, ROUNDING_ERROR) * Math.abs(wanted));
  return isSameToken(expected, actual, { mode, absoluteTolerance: allowed });
}

function textOf({ type, text }: Value): string {
  if (type === "nothing") return text === "undefined" ? text : "null";
  return type === "boolean" ? text.toLowerCase() : composed(text);
}

/** The items of a set or a dict are sorted, so that equal ones meet. */
function inOrder({ type, items }: Value): Value[] {
  if (type !== "set" && type !== "dict") return items;
  const keyed = items.map((item) => ({ item, key: sortKey(item) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

function sortKey(value: Value): string {
  const number = numberOf(value);
  if (number) return `${Number(number).toPrecision(9)} ${INTEGER.test(number) ? BigInt(number) : Number(number)}`;
  return `${value.type} ${textOf(value).toLowerCase()} ${textOf(value)}(${inOrder(value).map(sortKey)})`;
}
