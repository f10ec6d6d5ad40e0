// JavaScript and TypeScript, which one parser reads.
import { parser } from "@lezer/javascript";
import { childOf, type Fact, type Grammar, listElements, moduleNameOf, type SyntaxNode, useOf } from "./grammar.ts";

export const JAVASCRIPT_GRAMMAR: Grammar = {
  parser,
  isLinked: false,
  readers: {
    VariableName: readUse,
    MemberExpression: readUse,
    VariableDefinition: readVariable,
    PropertyDefinition: readProperty,
    FunctionDeclaration: (node) => [{ kind: "function", name: childOf(node, "VariableDefinition")?.text }],
    FunctionExpression: readFunctionValue,
    ArrowFunction: readFunctionValue,
    MethodDeclaration: readMethod,
    Property: (node) => (childOf(node, "ParamList") ? readMethod(node) : []),
    ClassBody: ({ parent }) => [{ kind: "class", name: childOf(parent, "VariableDefinition")?.text }],
    Block: () => [{ kind: "block" }],
    ForStatement: () => [{ kind: "for" }, { kind: "block" }],
    WhileStatement: () => [{ kind: "while" }],
    DoStatement: () => [{ kind: "while" }],
    String(node) {
      const name = importedBy(node);
      return name === undefined ? [] : [{ kind: "import", name }];
    },
  },
};

export const TYPESCRIPT_GRAMMAR: Grammar = { ...JAVASCRIPT_GRAMMAR, parser: parser.configure({ dialect: "ts" }) };

const FUNCTIONS = ["ArrowFunction", "FunctionExpression"];

function readUse(node: SyntaxNode): Fact[] {
  const { parent, previous, next } = node;
  const path = pathOf(node);
  const isTarget = parent?.type === "AssignmentExpression" && !previous;
  if (isTarget || [previous, next].some((each) => each?.text === "++" || each?.text === "--")) {
    const change: Fact = { kind: "change", name: node.text.split(/[.[\s]/)[0] as string };
    return path.length > 1 ? [change, { kind: "variable", name: path.at(-1), level: "member" }] : [change];
  }
  if (parent?.type === "MemberExpression" && !previous) {
    const isCalled = /^(call|apply|bind)$/.test(childOf(parent, "PropertyName")?.text ?? "");
    return isCalled ? [{ kind: "use", path, argumentCount: 0 }] : [];
  }
  return parent?.type === "ImportGroup" || previous?.type === "instanceof" ? [] : [useOf(path, node)];
}

function readVariable(node: SyntaxNode): Fact[] {
  const { text: name, parent, previous } = node;
  const value = initialValue(node);
  if (/^(Function|Class)/.test(parent?.type ?? "") || FUNCTIONS.includes(value?.type ?? "")) return [];
  const from = childOf(parent?.type === "ImportGroup" ? parent.parent : parent, "from")?.next;
  if (from) {
    const member =
      parent?.type === "ImportGroup" ? [previous?.type === "as" ? `${previous.previous?.text}` : name] : [];
    return [{ kind: "variable", name, alias: [moduleOf(from), ...member], isImported: true }];
  }
  // `const { sort: s } = v` stands for `v.sort`.
  const object = parent?.type === "PatternProperty" ? initialValue(parent.parent as SyntaxNode) : undefined;
  const source = object ?? value;
  const path = source ? [...pathOf(source), ...(object ? [`${parent?.children[0]?.text}`] : [])] : [""];
  const constructed = value?.type === "NewExpression" ? value.children[1]?.text : undefined;
  return [
    {
      kind: "variable",
      name,
      type: value?.type === "ArrayExpression" ? "Array" : constructed,
      alias: path.at(-1) && !constructed ? path : undefined,
      isImported: /^require\b/.test(source?.text ?? ""),
      level: childOf(parent, "var") ? "function" : undefined,
    },
  ];
}

/** `{ sort }` both names a property and mentions a variable. */
function readProperty({ text: name, parent, next }: SyntaxNode): Fact[] {
  if (parent?.type === "Property" && !next) return [{ kind: "use", path: [name] }];
  const isMethod = childOf(parent, "ParamList", ...FUNCTIONS);
  const type = childOf(parent, "ArrayExpression") ? "Array" : childOf(parent, "NewExpression")?.children[1]?.text;
  return isMethod ? [] : [{ kind: "variable", name, type, level: "member" }];
}

function readMethod(node: SyntaxNode): Fact[] {
  const name = childOf(node, "PropertyDefinition", "PrivatePropertyDefinition")?.text;
  const isEntry = /^(constructor|toString|valueOf|toJSON|next)$/.test(name ?? "");
  return [{ kind: "function", name, level: "member", isEntry }];
}

/** A function takes the name of the variable or the property that it is given to. */
function readFunctionValue(node: SyntaxNode): Fact[] {
  const ownName = node.type === "FunctionExpression" ? childOf(node, "VariableDefinition")?.text : undefined;
  let target = node.previous?.type === "Equals" || node.previous?.type === ":" ? node.previous.previous : undefined;
  if (target?.type === "TypeAnnotation") target = target.previous;
  const name = target && (target.type.endsWith("Definition") ? target.text : pathOf(target).at(-1));
  if (!name) return [{ kind: "function", name: ownName, isEntry: true }];
  return [{ kind: "function", name, ownName, level: target?.type.startsWith("Variable") ? undefined : "member" }];
}

function initialValue({ next }: SyntaxNode): SyntaxNode | undefined {
  const equals = next?.type === "TypeAnnotation" ? next.next : next;
  return equals?.type === "Equals" ? equals.next : undefined;
}

/** The module that a string names, if it is in an import or a call of `require`. */
function importedBy({ text, parent, previous }: SyntaxNode): string | undefined {
  const isImport = /Import/.test(parent?.type ?? "") || previous?.type === "from";
  return isImport || parent?.previous?.text === "require" ? text.slice(1, -1).replace(/^node:/, "") : undefined;
}

function moduleOf(string: SyntaxNode): string {
  return moduleNameOf(importedBy(string) ?? "");
}

function pathOf(node: SyntaxNode): string[] {
  const { type, text, children } = node;
  const [first, second] = children;
  if (["VariableName", "this", "super"].includes(type)) return [text];
  if (type === "NewExpression" && second) return pathOf(second);
  const required = type === "CallExpression" && first?.text === "require" ? listElements(second)[0] : undefined;
  if (required) return [moduleOf(required)];
  if (type !== "MemberExpression" || !first) return [""];
  const key = childOf(node, "PropertyName", "PrivatePropertyName")?.text;
  return [...pathOf(first), key ?? (children[2]?.type === "String" ? children[2].text.slice(1, -1) : "")];
}
