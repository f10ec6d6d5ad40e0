import { parser } from "@lezer/java";
import { childOf, type Fact, type Grammar, listElements, type SyntaxNode, useOf } from "./grammar.ts";

export const JAVA_GRAMMAR: Grammar = {
  parser,
  isLinked: true,
  readers: {
    MethodName: (node) => [useOf([...objectPath(node.previous?.previous), node.text], node)],
    MethodReference({ children }) {
      const path = [...objectPath(children[0]), children.at(-1)?.text ?? ""];
      return [{ kind: "use", path: path.at(-1) === "new" ? path.slice(0, -1) : path }];
    },
    ObjectCreationExpression: (node) => [{ kind: "use", path: typePath(childOf(node, "new")?.next), argumentCount: 0 }],
    MethodDeclaration: readMethod,
    ConstructorDeclaration: () => [{ kind: "function" }],
    LambdaExpression: () => [{ kind: "function" }],
    ClassBody: readClass,
    EnumBody: readClass,
    InterfaceBody: readClass,
    RecordBody: readClass,
    Block: () => [{ kind: "block" }],
    Definition: readVariable,
    ForStatement: () => [{ kind: "for" }, { kind: "block" }],
    EnhancedForStatement: () => [{ kind: "for" }, { kind: "block" }],
    WhileStatement: () => [{ kind: "while" }],
    DoStatement: () => [{ kind: "while" }],
    ImportDeclaration(node) {
      const alias = typePath(childOf(node, "ScopedIdentifier", "Identifier"));
      const name = alias.join(".");
      if (childOf(node, "Asterisk")) return [{ kind: "import", name, isWildcard: true }];
      return [
        { kind: "import", name },
        { kind: "variable", name: alias.at(-1), alias, isImported: true },
      ];
    },
  },
};

function readClass({ parent }: SyntaxNode): Fact[] {
  return [{ kind: "class", name: childOf(parent, "Definition")?.text }];
}

/** The library may call any public method of an object, as it does `toString` and `compare`. */
function readMethod(node: SyntaxNode): Fact[] {
  const name = childOf(node, "Definition")?.text;
  if (!childOf(node, "Block")) return [{ kind: "block" }];
  const parameters = listElements(childOf(node, "FormalParameters"));
  const isSpread = parameters.at(-1)?.type === "SpreadParameter";
  const isEntry = name === "main" || (hasModifier(node, "public") && !hasModifier(node, "static"));
  const count = parameters.length;
  return [{ kind: "function", name, isEntry, arity: isSpread ? [count - 1, Infinity] : [count, count] }];
}

function readVariable({ text: name, parent }: SyntaxNode): Fact[] {
  if (!parent || parent.type.endsWith("Declaration")) return [];
  const declaration = parent.type === "VariableDeclarator" ? (parent.parent as SyntaxNode) : parent;
  const written = childOf(declaration, "TypeName", "GenericType", "ScopedTypeName");
  const type = written ?? childOf(childOf(parent, "ObjectCreationExpression"), "new")?.next;
  const variable: Fact = { kind: "variable", name, type: type && typePath(type).at(-1), isData: true };
  const isGlobal = hasModifier(declaration, "static") && !hasModifier(declaration, "final");
  return isGlobal ? [variable, { kind: "global", name }] : [variable];
}

function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return childOf(childOf(declaration, "Modifiers"), modifier) !== undefined;
}

/** The path of what a method is called on. A new object has that of its class. */
function objectPath(node: SyntaxNode | undefined): string[] {
  if (node?.type === "ObjectCreationExpression") return typePath(childOf(node, "new")?.next);
  if (!node) return [];
  return /^[\p{L}\w$.\s]+$/u.test(node.text) ? typePath(node) : [""];
}

function typePath(node: SyntaxNode | undefined): string[] {
  return (node?.text ?? "").replace(/<.*|\s/gs, "").split(".");
}
