// Walks a program's files, and puts each fact that the grammar reads in its scope.
import type { SourceTexts } from "../language/language.ts";
import { remember } from "../system/collections.ts";
import { type Definition, ERROR_NODE, type Fact, type Grammar, parse, type SyntaxNode } from "./grammar.ts";

export interface SymbolTable {
  isLinked: boolean;
  /** In the order of the source. */
  facts: Located<Fact>[];
  /** The top-level scope of each file. */
  files: Map<string, Scope>;
  /** Methods and fields, by name. */
  members: Map<string, Located<Definition>[]>;
  /** The lines that the parser could not read. */
  errors: { file: string; line: number; text: string }[];
}

export interface Scope {
  kind: "file" | "class" | "function" | "block";
  parent?: Scope;
  names: Map<string, Located<Definition>[]>;
  /** The nearest class, and the nearest function that has a name. */
  className?: string;
  owner?: Located<Definition>;
}

export type Located<Kind extends Fact> = Kind & Position;

/** Where a fact stands in the source. */
export interface Position {
  file: string;
  line: number;
  offset: number;
  scope: Scope;
  isInLoop: boolean;
  /** The code can never run: it is under `if (0)`, or comes after a `return`. */
  isDead: boolean;
  /** The code is in a top-level statement that is under a main guard, prints or asserts. */
  looksLikeTest: boolean;
}

const NEVER = /^\(?\s*(0|false_?|False|None)\s*\)?$/;
const STATEMENT = /^(Expression|Assert|If|For|While|Try)Statement$/;
const TEST_WORD = /\b(__main__|require\.main|print|console|assert)\b/;

export function symbolsOf(grammar: Grammar, texts: SourceTexts): SymbolTable {
  const symbols: SymbolTable = {
    isLinked: grammar.isLinked,
    facts: [],
    files: new Map(),
    members: new Map(),
    errors: [],
  };
  const sharedScope: Scope = { kind: "file", names: new Map() };
  const classes = new Map<string, Scope>();

  /** A C++ class has one scope, though its methods may be defined in several places. */
  function classScope(className: string | undefined, parent: Scope): Scope {
    const make = (): Scope => ({ kind: "class", parent, names: new Map(), className, owner: parent.owner });
    return grammar.isLinked && className ? remember(classes, className, make) : make();
  }

  /** Records a fact, and returns the scope of what follows it. */
  function record(fact: Located<Fact>): Scope {
    symbols.facts.push(fact);
    if (fact.kind === "block") return { ...fact.scope, kind: "block", parent: fact.scope, names: new Map() };
    if (fact.kind !== "function" && fact.kind !== "class" && fact.kind !== "variable") return fact.scope;
    const { name, level, className } = fact;
    if (className) fact.scope = classScope(className, fact.scope);
    const { scope } = fact;
    if (name && level !== "member") remember(enclosing(scope, level).names, name, () => []).push(fact);
    if (name && (level === "member" || scope.kind === "class")) remember(symbols.members, name, () => []).push(fact);
    if (fact.kind === "variable") return scope;
    if (fact.kind === "class") return classScope(name, scope);
    const names = new Map(fact.ownName ? [[fact.ownName, [fact]]] : []);
    return { ...scope, kind: "function", parent: scope, names, owner: name ? fact : scope.owner };
  }

  function readFile(file: string, scope: Scope): void {
    const text = grammar.preprocess?.(file, texts) ?? texts.get(file) ?? "";
    const lines = text.split("\n");
    let line = 1;
    let nextLineStart = `${lines[0]}\n`.length;

    function visit(node: SyntaxNode, around: Pick<Position, "scope" | "isInLoop" | "isDead" | "looksLikeTest">): void {
      while (node.from >= nextLineStart && line < lines.length) nextLineStart += `${lines[line++]}\n`.length;
      if (node.type === ERROR_NODE) symbols.errors.push({ file, line, text: `${lines[line - 1]} ${node.text}` });
      const position = { ...around, file, line, offset: node.from };
      position.isInLoop ||= /^(For|While)Statement$/.test(node.type);
      position.isDead ||= node.type === "WhileStatement" && NEVER.test(node.children[1]?.text ?? "");
      position.looksLikeTest ||= !node.parent?.parent?.parent && STATEMENT.test(node.type) && TEST_WORD.test(node.text);
      for (const fact of grammar.readers[node.type]?.(node) ?? []) position.scope = record({ ...fact, ...position });
      let hasReturned = false;
      for (const child of node.children) {
        if (/Label|Case|FunctionDeclaration/.test(child.type)) hasReturned = false;
        const isSkipped = child.previous?.previous?.type === "if" && NEVER.test(child.previous.text);
        const isDead = position.isDead || hasReturned || (node.type === "IfStatement" && isSkipped);
        visit(child, { ...position, isDead });
        hasReturned ||= child.type === "ReturnStatement" && /^(Body|Block|CompoundStatement)$/.test(node.type);
      }
    }
    visit(parse(grammar.parser, text), { scope, isInLoop: false, isDead: false, looksLikeTest: false });
  }

  for (const file of texts.keys()) {
    const scope: Scope = grammar.isLinked ? sharedScope : { kind: "file", names: new Map() };
    symbols.files.set(file, scope);
    readFile(file, scope);
  }
  return symbols;
}

function enclosing(scope: Scope, level: Definition["level"]): Scope {
  return level && scope.kind !== level && scope.parent ? enclosing(scope.parent, level) : scope;
}
