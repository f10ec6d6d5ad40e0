// Finds where a program has what a source rule is about: a call, an import, a loop, recursion or a global variable.
import type { SourceTexts } from "../language/language.ts";
import { remember } from "../system/collections.ts";
import type { Definition, Grammar, Import, Use } from "./grammar.ts";
import { LIBRARY_TYPE, lookUp, type Meaning, meaningsOf, type Outside } from "./resolve.ts";
import type { SourceRule } from "./rules.ts";
import { type Located, type Position, type SymbolTable, symbolsOf } from "./symbols.ts";

export interface Occurrence {
  position: Position;
  name?: string;
  isSure: boolean;
}

/** A function, or undefined for the code outside any. */
export type Caller = Located<Definition> | undefined;

/** A use with one of its meanings. */
type ResolvedUse = Meaning & { use: Located<Use> };

/** A program's source, with what each name means where it is used. */
export interface ResolvedSource extends SymbolTable {
  texts: SourceTexts;
  uses: ResolvedUse[];
  /** The paths of the program's files and of the teacher's. */
  localFiles: string[];
  /** Whether the code only tries out the functions of a function exercise. */
  isOwnTest(position: Position): boolean;
  /** The functions that a function leads to, itself included. */
  reachedFrom(start: Caller, onlySure: boolean): Set<Caller>;
}

const CHANGING_METHODS = /^(append|extend|insert|add|update|set|push|unshift|pop|shift|splice|remove|delete|clear)$/;

export function resolveSource(
  grammar: Grammar,
  texts: SourceTexts,
  teacherFiles: string[],
  isCalledByCases: boolean,
): ResolvedSource {
  const symbols = symbolsOf(grammar, texts);
  const isOwnTest = ({ looksLikeTest, scope }: Position): boolean => isCalledByCases && looksLikeTest && !scope.owner;
  const uses = symbols.facts.flatMap((use) =>
    use.kind === "use" ? meaningsOf(symbols, use).map((meaning) => ({ ...meaning, use })) : [],
  );
  const byCaller = new Map<Caller, ResolvedUse[]>();
  for (const resolved of uses) {
    if (!isOwnTest(resolved.use)) remember(byCaller, resolved.use.scope.owner, () => []).push(resolved);
  }

  function reachedFrom(start: Caller, onlySure: boolean): Set<Caller> {
    const reached = new Set([start]);
    // The loop also visits the functions that it adds.
    for (const caller of reached) {
      for (const resolved of byCaller.get(caller) ?? []) {
        if ("own" in resolved && (onlySure ? isSureCall(resolved) : !resolved.use.isDead)) reached.add(resolved.own);
      }
    }
    return reached;
  }
  return { ...symbols, texts, uses, localFiles: [...texts.keys(), ...teacherFiles], isOwnTest, reachedFrom };
}

export function findOccurrences(source: ResolvedSource, { forbid, require, names }: SourceRule): Occurrence[] {
  const kind = forbid ?? require;
  if (kind === "call") return findCalls(source, names ?? [], require !== undefined);
  if (kind === "import") return findImports(source, names);
  const isNamed = (name = ""): boolean => names?.includes(name) ?? true;
  if (kind === "recursion") return findRecursion(source).filter(({ name }) => isNamed(name));
  const kinds: unknown[] = kind === "loop" ? ["for", "while"] : [kind];
  const written = source.facts.flatMap((fact) => {
    const name = "name" in fact ? fact.name : undefined;
    const isExempt = fact.kind === "function" && !names && (!name || name === "main");
    return kinds.includes(fact.kind) && isNamed(name) && !isExempt ? { position: fact, name, isSure: true } : [];
  });
  return kind === "global" ? [...written, ...findChangedGlobals(source)] : written;
}

/** The program's own function meets a rule that requires a call, and never breaks one that forbids it. */
function findCalls(source: ResolvedSource, names: string[], countsOwn: boolean): Occurrence[] {
  return source.uses.flatMap((resolved) => {
    const name = names.find((each) =>
      "own" in resolved ? countsOwn && resolved.own.name === partsOf(each).at(-1) : isCalled(source, resolved, each),
    );
    return name ? { position: resolved.use, name, isSure: resolved.isSure } : [];
  });
}

/** `sort` is any function or method of that name. `Arrays.sort` is only that one, however it was imported. */
function isCalled({ facts }: ResolvedSource, { path, isMethod }: Outside, name: string): boolean {
  const [last, holder] = partsOf(name).reverse();
  if (path.at(-1) !== last) return false;
  if (holder === undefined || path.includes(holder)) return true;
  // A rule's `list.sort` or `Array.prototype.sort` means the method of any value.
  if (isMethod) return LIBRARY_TYPE.test(holder);
  const opened = facts.flatMap((fact) => (fact.kind === "import" && fact.isWildcard ? partsOf(fact.name) : []));
  return path.length === 1 && ["std", "builtins", ...opened].includes(holder);
}

function findImports(source: ResolvedSource, names?: string[]): Occurrence[] {
  const imports = source.facts.filter((fact) => fact.kind === "import");
  if (!names) {
    const isLocal = (name: string): boolean =>
      name.startsWith(".") || source.localFiles.some((path) => isNamedBy(name, path));
    return imports
      .filter(({ name }) => !isLocal(name))
      .map((each) => ({ position: each, name: each.name, isSure: true }));
  }
  const asPrefix = (name: string): string => `${name.replace("/", ".")}.`;
  return [...imports, ...impliedImports(source, imports)].flatMap((position) => {
    const name = names.find((each) => asPrefix(position.name).startsWith(asPrefix(each)));
    return name ? { position, name, isSure: true } : [];
  });
}

/** Java can reach a class with no import of its own: by its full name, or through its package's `*`. */
function impliedImports({ uses, isLinked }: ResolvedSource, imports: Import[]): (Position & { name: string })[] {
  const packages = imports.filter(({ isWildcard }) => isWildcard).map(({ name }) => `${name}.`);
  return uses.flatMap((resolved) => {
    if (!isLinked || "own" in resolved || resolved.isMethod) return [];
    const prefixes = resolved.path.length > 2 ? ["", ...packages] : packages;
    return prefixes.map((prefix) => ({ ...resolved.use, name: prefix + resolved.path.join(".") }));
  });
}

/** A header is named by its file, and a module by its file's stem or by its package's folder. */
function isNamedBy(imported: string, path: string): boolean {
  if (/\.h\w{0,2}$/.test(imported)) return path.split("/").at(-1) === imported.split("/").at(-1);
  const folders = path.replace(/\.\w+$/, "").split("/");
  return folders.includes(partsOf(imported)[0] as string);
}

/** The calls that lead back to the function that makes them. */
function findRecursion({ uses, reachedFrom }: ResolvedSource): Occurrence[] {
  return uses.flatMap((resolved) => {
    const caller = resolved.use.scope.owner;
    if (!caller || !("own" in resolved) || !reachedFrom(resolved.own, false).has(caller)) return [];
    const isSure = isSureCall(resolved) && reachedFrom(resolved.own, true).has(caller);
    return { position: resolved.use, name: caller.name, isSure };
  });
}

/** A script's top-level variables are ordinary ones. One is a global only if a function changes it. */
function findChangedGlobals(source: ResolvedSource): Occurrence[] {
  return (source.isLinked ? [] : source.facts).flatMap((fact) => {
    const isChangingCall = fact.kind === "use" && fact.path.length > 1 && CHANGING_METHODS.test(`${fact.path.at(-1)}`);
    const name = fact.kind === "change" ? fact.name : isChangingCall ? fact.path[0] : undefined;
    const [definition] = name && fact.scope.owner ? lookUp(source, name, fact) : [];
    const isGlobal = definition?.kind === "variable" && definition.scope.kind === "file" && !definition.isImported;
    return isGlobal ? { position: fact, name, isSure: true } : [];
  });
}

/** A function that is only mentioned may never be called. */
function isSureCall({ isSure, use }: ResolvedUse): boolean {
  return isSure && use.argumentCount !== undefined;
}

function partsOf(name: string): string[] {
  return name.split(/\.|::/);
}
