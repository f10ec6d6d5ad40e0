// What each language tells the source rules. Nothing in this folder needs Node.
import type { Parser } from "@lezer/common";
import type { SourceTexts } from "../language/language.ts";

export interface Grammar {
  parser: Parser;
  /** The text to parse in place of a file's own, with the same lines. */
  preprocess?(file: string, texts: SourceTexts): string;
  /** All files share their top-level names, and a method sees the other members of its class by their bare names. */
  isLinked: boolean;
  /** What a node says, by its type. A fact that opens a scope holds the facts after it, and the node's children. */
  readers: Record<string, (node: SyntaxNode) => Fact[]>;
}

/** Something that the source has. A `block` opens a scope, and a `change` assigns to a variable or to a part of it. */
export type Fact =
  | Definition
  | Use
  | Import
  | { kind: "for" | "while" | "goto" | "block" }
  | { kind: "global" | "change"; name: string };

/** Gives a name a meaning. A function and a class also open a scope. */
export interface Definition {
  kind: "function" | "class" | "variable";
  /** A function with no name is part of the code around it. */
  name?: string;
  /** The name that only the function's own body knows it by, as in JavaScript's `exports.f = function g() {}`. */
  ownName?: string;
  /** The offset before which the name still has its outer meaning, as in Python's `sorted = sorted(v)`. */
  from?: number;
  /** Where the name is visible, if not in the nearest scope. A `member` is reached only through an object. */
  level?: "file" | "function" | "member";
  /** The class of a method that is defined outside it. */
  className?: string;
  /** The language itself may call the function, as it does `main` or a constructor. */
  isEntry?: boolean;
  /** The least and the most arguments, in a language that has overloads. */
  arity?: [number, number];
  /** The class of a variable's value, where the source shows it. */
  type?: string;
  /** The variable stands for this path: `s = sorted`. */
  alias?: string[];
  /** The alias starts at a module. */
  isImported?: boolean;
  /** A call of this name never means the variable. */
  isData?: boolean;
}

/** A call, or a mention that could become one. `v.sort()` has the path `v`, `sort`. An unnamed object is "". */
export interface Use {
  kind: "use";
  path: string[];
  /** Only a call has a number of arguments. */
  argumentCount?: number;
}

export interface Import {
  kind: "import";
  name: string;
  /** The module's names are visible without it: `from math import *`. */
  isWildcard?: boolean;
}

/** A node of the syntax tree. Comments are left out. */
export interface SyntaxNode {
  type: string;
  text: string;
  from: number;
  to: number;
  children: SyntaxNode[];
  parent?: SyntaxNode;
  previous?: SyntaxNode;
  next?: SyntaxNode;
}

export const ERROR_NODE = "⚠";

export function parse(parser: Parser, text: string): SyntaxNode {
  let open: SyntaxNode = { type: "", text, from: 0, to: text.length, children: [] };
  parser.parse(text).iterate({
    enter({ name: type, from, to }) {
      if (type.endsWith("Comment")) return false;
      const previous = open.children.at(-1);
      const node = { type, text: text.slice(from, to), from, to, children: [], parent: open, previous };
      if (previous) previous.next = node;
      open.children.push(node);
      open = node;
      return true;
    },
    leave() {
      open = open.parent as SyntaxNode;
    },
  });
  return open.children[0] as SyntaxNode;
}

export function childOf(node: SyntaxNode | undefined, ...types: string[]): SyntaxNode | undefined {
  return node?.children.find(({ type }) => types.includes(type));
}

/** The items between a list's brackets. */
export function listElements(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter(({ type }) => !["(", ")", ","].includes(type)) ?? [];
}

/** The use of a path by a node, which is a call if arguments follow the node. */
export function useOf(path: string[], { next }: SyntaxNode): Use {
  const isCall = next?.type === "ArgList" || next?.type === "ArgumentList";
  return { kind: "use", path, argumentCount: isCall ? listElements(next).length : undefined };
}

/** The name by which a file is imported: "./lib/list.js" is "list", and a package's file stands for its folder. */
export function moduleNameOf(path: string): string {
  return path.replace(/(\/(__init__|index))?\.\w+$/, "").replace(/.*[/\\]/, "");
}
