// Checks a program against a problem's source rules.
import type { SourceTexts } from "../language/language.ts";
import { excerptAround, type Finding, findingWithoutLocation } from "../message/finding.ts";
import type { Message } from "../message/message.ts";
import type { RuleKind } from "../message/source-rule.ts";
import { remember } from "../system/collections.ts";
import type { Definition, Grammar, Use } from "./grammar.ts";
import { type Outline, outlineOf, type Place, type Placed } from "./outline.ts";
import { LIBRARY_TYPE, lookUp, type Meaning, meaningsOf, type Outside } from "./resolve.ts";
import type { RuleCheck, SourceRule } from "./rules.ts";

/** The teacher's code. It is not checked, but the program may import it, and it may call the program's functions. */
export interface TeacherCode {
  files?: SourceTexts;
  /** The inputs of cases that are calls. */
  calls?: string[];
}

/** Somewhere that a program has what a rule is about. */
interface Occurrence {
  place: Place;
  name?: string;
  isSure: boolean;
}

/** A use with one of its meanings. */
type Reference = Meaning & { use: Placed<Use> };
/** A function, or undefined for the code outside any. */
type Caller = Placed<Definition> | undefined;

interface Program extends Outline {
  references: Reference[];
  /** The paths of the program's files and of the teacher's. */
  localFiles: string[];
  /** The functions that a function leads to, itself included. */
  reachedFrom(start: Caller, onlySure: boolean): Set<Caller>;
}

const CHANGING_METHODS = /^(append|extend|insert|add|update|set|push|unshift|pop|shift|splice|remove|delete|clear)$/;
/** A file without these words cannot have the construct, however badly it was parsed. */
const KEYWORDS: Partial<Record<RuleKind, string[]>> = {
  loop: ["for", "while"],
  for: ["for"],
  while: ["while"],
  goto: ["goto"],
};

export function checkRules(
  rules: SourceRule[],
  grammar: Grammar,
  texts: SourceTexts,
  teacherCode: TeacherCode = {},
): RuleCheck {
  try {
    return checkProgram(rules, readProgram(grammar, texts, teacherCode), texts, teacherCode);
  } catch (error) {
    // The source nests deeper than our stack, or its macros grow without end.
    if (!(error instanceof RangeError)) throw error;
    return { findings: [], doubt: { code: "source-unparsed", file: `${[...texts.keys()][0]}`, line: 1 } };
  }
}

function checkProgram(rules: SourceRule[], program: Program, texts: SourceTexts, teacherCode: TeacherCode): RuleCheck {
  const live = liveFunctions(program, teacherCode);
  const findings: Finding[] = [];
  let doubt: Message | undefined;
  for (const rule of rules) {
    const { forbid, require, names = [], penalty = 100, hint } = rule;
    const kind = (forbid ?? require) as RuleKind;
    const found = findOccurrences(program, rule);
    const stated = { kind, names, isRequired: !forbid };
    const report = (details: { name?: string; isUnused?: boolean }, place?: Place): void => {
      const message: Message = { code: "source-rule", ...stated, ...details, penalty, hint };
      findings.push(place ? findingAt(message, place, texts) : findingWithoutLocation(message));
    };

    if (forbid) {
      const sure = found.find((each) => each.isSure && !isNearError(program, each));
      const error = program.errors.find(({ file }) => couldHide(rule, texts.get(file) ?? ""));
      const unsure = found[0]?.place;
      if (sure) report({ name: sure.name }, sure.place);
      else if (penalty === 0) continue;
      else if (error) doubt ??= { code: "source-unparsed", file: error.file, line: error.line };
      else if (unsure) doubt ??= { code: "rule-undecided", ...stated, file: unsure.file, line: unsure.line };
      continue;
    }

    const running = found.filter(({ place }) => !place.isDead && live.has(place.scope.owner));
    // A function that is asked for by name need only be defined. One that is not must also be used.
    const isNamedFunction = kind === "function" && names.length > 0;
    const missing = isNamedFunction ? names.find((name) => !found.some((each) => each.name === name)) : undefined;
    const isUsed = kind === "function" ? found.some(({ place }) => live.has(place as Caller)) : running.length > 0;
    if (isNamedFunction ? !missing : isUsed) continue;
    const [error] = program.errors;
    const unused = isNamedFunction ? undefined : found[0]?.place;
    if (!error) report({ name: missing, isUnused: unused !== undefined }, unused);
    else if (penalty > 0) doubt ??= { code: "source-unparsed", file: error.file, line: error.line };
  }
  return { findings, doubt };
}

function findingAt(message: Message, { file, line }: Place, texts: SourceTexts): Finding {
  return { message, file, line, excerpt: excerptAround(texts.get(file) ?? "", line) };
}

function readProgram(grammar: Grammar, texts: SourceTexts, { files = new Map() }: TeacherCode): Program {
  const outline = outlineOf(grammar, texts);
  const references = outline.facts.flatMap((use) =>
    use.kind === "use" ? meaningsOf(outline, use).map((meaning) => ({ ...meaning, use })) : [],
  );
  const byCaller = new Map<Caller, Reference[]>();
  for (const reference of references) remember(byCaller, reference.use.scope.owner, () => []).push(reference);

  function reachedFrom(start: Caller, onlySure: boolean): Set<Caller> {
    const reached = new Set([start]);
    for (const caller of reached) {
      for (const reference of byCaller.get(caller) ?? []) {
        if ("own" in reference && (onlySure ? isSureCall(reference) : !reference.use.isDead))
          reached.add(reference.own);
      }
    }
    return reached;
  }
  return { ...outline, references, localFiles: [...texts.keys(), ...files.keys()], reachedFrom };
}

/** The functions that can run: those that the top level, the language or the teacher's code calls, and so on. */
function liveFunctions({ facts, reachedFrom }: Program, { files = new Map(), calls = [] }: TeacherCode): Set<Caller> {
  const teacherWords = new Set([...files.values(), ...calls].flatMap(wordsOf));
  const entries = facts.flatMap((fact) =>
    fact.kind === "function" && (fact.isEntry || teacherWords.has(fact.name ?? "")) ? fact : [],
  );
  return new Set([undefined, ...entries].flatMap((entry) => [...reachedFrom(entry, false)]));
}

function findOccurrences(program: Program, { forbid, require, names }: SourceRule): Occurrence[] {
  const kind = forbid ?? require;
  if (kind === "call") return findCalls(program, names ?? [], require !== undefined);
  if (kind === "import") return findImports(program, names);
  const isNamed = (name = ""): boolean => names?.includes(name) ?? true;
  if (kind === "recursion") return findRecursion(program).filter(({ name }) => isNamed(name));
  const kinds: unknown[] = kind === "loop" ? ["for", "while"] : [kind];
  const written = program.facts.flatMap((fact) => {
    const name = "name" in fact ? fact.name : undefined;
    const isExempt = fact.kind === "function" && !names && (!name || name === "main");
    return kinds.includes(fact.kind) && isNamed(name) && !isExempt ? { place: fact, name, isSure: true } : [];
  });
  return kind === "global" ? [...written, ...findChangedGlobals(program)] : written;
}

/** The program's own function meets a rule that requires a call, and never breaks one that forbids it. */
function findCalls(program: Program, names: string[], countsOwn: boolean): Occurrence[] {
  return program.references.flatMap((reference) => {
    const name = names.find((each) =>
      "own" in reference
        ? countsOwn && reference.own.name === partsOf(each).at(-1)
        : isCalled(program, reference, each),
    );
    return name ? { place: reference.use, name, isSure: reference.isSure } : [];
  });
}

/** `sort` is any function or method of that name. `Arrays.sort` is only that one, however it was imported. */
function isCalled({ facts }: Program, { path, isMethod }: Outside, name: string): boolean {
  const [last, holder] = partsOf(name).reverse();
  if (path.at(-1) !== last) return false;
  if (holder === undefined || path.includes(holder)) return true;
  // A rule's `list.sort` or `Array.prototype.sort` means the method of any value.
  if (isMethod) return LIBRARY_TYPE.test(holder);
  const opened = facts.flatMap((fact) => (fact.kind === "import" && fact.isWildcard ? partsOf(fact.name) : []));
  return path.length === 1 && ["std", "builtins", ...opened].includes(holder);
}

function findImports({ facts, references, localFiles, isLinked }: Program, names?: string[]): Occurrence[] {
  const imports = facts.flatMap((fact) => (fact.kind === "import" ? fact : []));
  const isLocal = (name: string): boolean => name.startsWith(".") || localFiles.some((path) => isNamedBy(name, path));
  if (!names) return imports.flatMap((place) => (isLocal(place.name) ? [] : { place, name: place.name, isSure: true }));

  // Java can reach a class with no import of its own: by its full name, or through its package's `*`.
  const prefixes = ["", ...imports.flatMap(({ name, isWildcard }) => (isWildcard ? `${name}.` : []))];
  const reached = (isLinked ? references : []).flatMap((reference) =>
    "own" in reference || reference.isMethod
      ? []
      : prefixes.flatMap((prefix) =>
          prefix || reference.path.length > 2 ? { ...reference.use, name: prefix + reference.path.join(".") } : [],
        ),
  );
  return [...imports, ...reached].flatMap((place) => {
    const name = names.find((each) => `${place.name}.`.replace("/", ".").startsWith(`${each.replace("/", ".")}.`));
    return name ? { place, name, isSure: true } : [];
  });
}

/** A header is named by its file, and a module by its file's stem or by its package's folder. */
function isNamedBy(imported: string, path: string): boolean {
  if (/\.h\w{0,2}$/.test(imported)) return path.split("/").at(-1) === imported.split("/").at(-1);
  const folders = path.replace(/\.\w+$/, "").split("/");
  return folders.includes(partsOf(imported)[0] as string);
}

/** The calls that lead back to the function that makes them. */
function findRecursion({ references, reachedFrom }: Program): Occurrence[] {
  return references.flatMap((reference) => {
    const caller = reference.use.scope.owner;
    if (!caller || !("own" in reference) || !reachedFrom(reference.own, false).has(caller)) return [];
    const isSure = isSureCall(reference) && reachedFrom(reference.own, true).has(caller);
    return { place: reference.use, name: caller.name, isSure };
  });
}

/** A script's top-level variables are ordinary ones. One is a global only if a function changes it. */
function findChangedGlobals(program: Program): Occurrence[] {
  return (program.isLinked ? [] : program.facts).flatMap((fact) => {
    const isChangingCall = fact.kind === "use" && fact.path.length > 1 && CHANGING_METHODS.test(`${fact.path.at(-1)}`);
    const name = fact.kind === "change" ? fact.name : isChangingCall ? fact.path[0] : undefined;
    const [definition] = name && fact.scope.owner ? lookUp(program, name, fact) : [];
    const isGlobal = definition?.kind === "variable" && definition.scope.kind === "file" && !definition.isImported;
    return isGlobal ? { place: fact, name, isSure: true } : [];
  });
}

/** A function that is only mentioned may never be called. */
function isSureCall({ isSure, use }: Reference): boolean {
  return isSure && use.argumentCount !== undefined;
}

/** A line that was not parsed may have been misread, or may define the name, as an old-style C function does. */
function isNearError({ errors }: Program, { place, name = "" }: Occurrence): boolean {
  const word = partsOf(name).at(-1) ?? "";
  return errors.some(
    ({ file, line, text }) => (file === place.file && line === place.line) || wordsOf(text).includes(word),
  );
}

function couldHide({ forbid, names }: SourceRule, text: string): boolean {
  const needed = names?.flatMap((name) => wordsOf(name).slice(-1)) ?? KEYWORDS[forbid as RuleKind];
  return !needed || wordsOf(text.normalize("NFKC")).some((word) => needed.includes(word));
}

function partsOf(name: string): string[] {
  return name.split(/\.|::/);
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\w$]+/gu) ?? [];
}
