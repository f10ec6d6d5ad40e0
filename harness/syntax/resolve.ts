// Tells what a name means where it is used: one of the program's own functions, or something from outside it.
import { type Definition, moduleNameOf, type Use } from "./grammar.ts";
import type { Located, Position, Scope, SymbolTable } from "./symbols.ts";

/** Types are known only where the source shows them, so `v.sort()` may have two meanings, and neither is sure. */
export type Meaning = { isSure: boolean } & ({ own: Located<Definition> } | Outside);

export interface Outside {
  /** With every alias replaced: `math`, `sqrt`. */
  path: string[];
  /** The path ends in a method of some value, and not in a member of a module or a class. */
  isMethod?: boolean;
}

/** The libraries' usual types. Any other may stand for a class of the program's, as a smart pointer does. */
export const LIBRARY_TYPE =
  /^(\w*(List|Set|Map|Queue|Deque)|(unordered_)?(set|map)|(priority_)?queue|[Ss]tack|[Vv]ector|[Ss]tring|StringBuilder|Scanner|Array|prototype|list|str|dict|tuple|deque)$/;

export function meaningsOf(symbols: SymbolTable, use: Located<Use>, followed = new Set<Definition>()): Meaning[] {
  const [head = "", ...rest] = use.path;
  const definitions = lookUp(symbols, head, use, rest.length === 0 && use.argumentCount !== undefined);
  const aliases = definitions.filter((each) => each.alias && !followed.has(each));
  for (const alias of aliases) followed.add(alias);
  const aliased = aliases.flatMap(({ alias = [], isImported, scope, offset }) => {
    const target = { ...use, path: [...alias, ...rest], scope, offset };
    return isImported ? inModule(symbols, target, followed) : meaningsOf(symbols, target, followed);
  });
  if (definitions.length > 0 && aliases.length === definitions.length) return aliased;

  const isOnValue = rest.length > 0 && (definitions.length > 0 || ["", "this", "super"].includes(head));
  if (isOnValue) return methodMeanings(symbols, use, definitions);
  if (definitions.length > 0) return [...aliased, ...overloads(use, definitions)];
  const isInherited = symbols.isLinked && rest.length === 0 && use.scope.className && symbols.members.has(head);
  if (isInherited) return methodMeanings(symbols, { ...use, path: ["", head] }, []);
  for (const fact of symbols.facts) {
    if (fact.kind !== "import" || !fact.isWildcard || fact.file !== use.file) continue;
    const found = inModule(symbols, { ...use, path: [...fact.name.split("."), ...use.path] }, followed);
    if (found.some((meaning) => "own" in meaning)) return found;
  }
  // A path may start at a module with no import: `require("./list").sort(v)`, or Java's `util.Lists.sort(v)`.
  return rest.length > 0 ? inModule(symbols, use, followed) : [{ path: use.path, isSure: true }];
}

/** The definitions that a bare name has at a position. */
export function lookUp(
  { isLinked }: SymbolTable,
  name: string,
  position: Position,
  isCall = false,
): Located<Definition>[] {
  // Code in a function or a loop may run after a definition that is written below it.
  let mayRunLater = position.isInLoop && !isCall;
  for (let scope: Scope | undefined = position.scope; scope; scope = scope.parent) {
    const isHidden = scope.kind === "class" && scope !== position.scope && !isLinked;
    const visible = (isHidden ? [] : (scope.names.get(name) ?? [])).filter(
      ({ from = 0, isData, isDead }) =>
        (mayRunLater || from <= position.offset) && !(isData && isCall) && (!isDead || position.isDead),
    );
    if (visible.length > 0) return visible;
    mayRunLater ||= scope.kind === "function";
  }
  return [];
}

/** The meanings of a path that starts at a module, which may be one of the program's own files. */
function inModule(symbols: SymbolTable, use: Located<Use>, followed: Set<Definition>): Meaning[] {
  for (const [file, scope] of symbols.files) {
    const start = use.path.indexOf(moduleNameOf(file));
    // In `math.sqrt`, the last name is not the student's `sqrt.py`.
    if (start < 0 || (start > 0 && start === use.path.length - 1)) continue;
    // Java's file is named after its class, and a JavaScript module may be a function itself.
    const path = use.path.slice(symbols.isLinked ? start : start + 1);
    const [head = moduleNameOf(file)] = path;
    if (scope.names.has(head)) {
      return meaningsOf(symbols, { ...use, path: [head, ...path.slice(1)], file, scope, offset: Infinity }, followed);
    }
    const exported = symbols.members.get(head)?.filter((member) => member.file === file) ?? [];
    if (exported.length > 0) return overloads(use, exported);
  }
  return [{ path: use.path, isSure: true }];
}

/** `definitions` are those of the path's first name. */
function methodMeanings(symbols: SymbolTable, use: Located<Use>, definitions: Located<Definition>[]): Meaning[] {
  const { path, scope, argumentCount } = use;
  const [object = "", name = ""] = path.slice(-2);
  const members = symbols.members.get(name) ?? [];
  if (argumentCount === undefined && members.some(({ kind }) => kind === "variable")) return [];
  const methods = members.filter(
    (member) => member.kind !== "variable" && !(object === "super" && member.scope.className === scope.className),
  );
  const holders = path.length === 2 ? definitions : (symbols.members.get(object) ?? []);
  const isSelf = ["self", "this", "cls"].includes(object);
  const types = isSelf
    ? [scope.className]
    : holders.flatMap((each) => (each.kind === "class" ? each.name : (each.type ?? [])));
  const outside = { path: [`${types[0] ?? object}`, name], isMethod: true };

  const ofType = methods.filter((method) => types.includes(method.scope.className));
  if (ofType.length > 0) return overloads(use, ofType);
  if (methods.length === 0) return [{ ...outside, isSure: true }];
  const isOwnType = symbols.facts.some((fact) => fact.kind === "class" && types.includes(fact.name));
  if (!isOwnType && types.length > 0 && types.every((type) => LIBRARY_TYPE.test(`${type}`))) {
    return [{ ...outside, isSure: true }];
  }
  const guesses = overloads(use, methods).map((meaning) => ({ ...meaning, isSure: false }));
  return isOwnType || object === "super" ? guesses : [...guesses, { ...outside, isSure: false }];
}

/** With `using namespace std`, a call that fits none of the program's own functions goes to the library. */
function overloads({ path, argumentCount, file }: Located<Use>, definitions: Located<Definition>[]): Meaning[] {
  const functions = definitions.filter(({ kind }) => kind === "function");
  const fitting = functions.filter(
    ({ arity }) => !arity || argumentCount === undefined || (arity[0] <= argumentCount && argumentCount <= arity[1]),
  );
  const inFile = fitting.filter((each) => each.file === file);
  const chosen = inFile.length > 0 ? inFile : fitting;
  if (chosen.length > 0 || functions.length === 0) return chosen.map((own) => ({ own, isSure: chosen.length === 1 }));
  // A prototype may give default values that the definition does not show.
  const longer = functions.filter(({ arity = [0] }) => arity[0] > (argumentCount ?? 0));
  return [...longer.map((own) => ({ own, isSure: false })), { path, isSure: longer.length === 0 }];
}
