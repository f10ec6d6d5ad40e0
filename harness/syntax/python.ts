import { parser } from "@lezer/python";
import { childOf, type Definition, type Fact, type Grammar, listElements, type SyntaxNode, useOf } from "./grammar.ts";

export const PYTHON_GRAMMAR: Grammar = {
  parser,
  preprocess: (file, texts) => respell(texts.get(file) ?? ""),
  isLinked: false,
  readers: {
    VariableName: readName,
    MemberExpression: readName,
    Body: readBody,
    LambdaExpression: (node) => [
      { kind: "function", name: isAssigned(node) ? node.previous?.previous?.text : undefined, from: node.to },
    ],
    ArrayComprehensionExpression: () => [{ kind: "block" }],
    DictionaryComprehensionExpression: () => [{ kind: "block" }],
    SetComprehensionExpression: () => [{ kind: "block" }],
    ComprehensionExpression: () => [{ kind: "block" }],
    ArgList: (node) => (childOf(node, "for") ? [{ kind: "block" }] : []),
    for: () => [{ kind: "for" }],
    while: () => [{ kind: "while" }],
    ImportStatement: readImport,
    CallExpression({ text }) {
      const name = /^(?:__import__|(?:importlib\.)?import_module)\(\s*["']([\w.]+)["']\s*\)$/.exec(text)?.[1];
      return name ? [{ kind: "import", name }] : [];
    },
  },
};

const GROUPS = ["TupleExpression", "ArrayExpression", "ParenthesizedExpression"];
const LITERAL_TYPES: Record<string, string> = {
  ArrayExpression: "list",
  ArrayComprehensionExpression: "list",
  DictionaryExpression: "dict",
  String: "str",
};

/** Python takes "ｓｏｒｔｅｄ" for "sorted". The parser knows neither a form feed, a number such as `2.`, nor a bare `yield`. */
function respell(text: string): string {
  return `${text}\n`
    .replace(/\r\n?/g, "\n")
    .replaceAll("\f", "")
    .replace(/\p{L}+/gu, (word) => word.normalize("NFKC"))
    .replace(/(?<![\w.])\d+\.(?![\w.])/g, "$&0")
    .replace(/\byield(?=[ \t]*[\n#)])/g, "yield None");
}

/** A function's scope starts at its body, since decorators and default values belong to the code around it. */
function readBody({ parent, to }: SyntaxNode): Fact[] {
  const name = childOf(parent, "VariableName")?.text;
  if (parent?.type === "ClassDefinition") return [{ kind: "class", name, from: to }];
  if (parent?.type !== "FunctionDefinition") return [];
  const parameters = childOf(parent, "ParamList")?.children.filter(isParameter) ?? [];
  return [
    { kind: "function", name, from: to, isEntry: /^__\w+__$/.test(name ?? "") },
    ...parameters.map(({ text, next }): Fact => ({ kind: "variable", name: text, type: annotationOf(next) })),
  ];
}

function readName(node: SyntaxNode): Fact[] {
  const { text: name, parent, next } = node;
  if (!parent || /^(ImportStatement|FunctionDefinition|ClassDefinition)$/.test(parent.type)) return [];
  if (parent.type === "ScopeStatement") {
    const variable: Fact = { kind: "variable", name, level: "file", isData: true };
    return childOf(parent, "global") ? [{ kind: "global", name }, variable] : [];
  }
  if (isParameter(node)) {
    return parent.parent?.type === "LambdaExpression" ? [{ kind: "variable", name, from: parent.to }] : [];
  }
  const statement = statementThatBinds(node);
  if (statement) return readTarget(node, statement);
  const isKeyword = parent.type === "ArgList" && next?.text === "=";
  const isObject = parent.type === "MemberExpression" && next?.next?.text !== "__call__";
  return isKeyword || isObject || namesType(node) ? [] : [useOf(pathOf(node), node)];
}

function readTarget(node: SyntaxNode, statement: SyntaxNode): Fact[] {
  const path = pathOf(node);
  const last = statement.children.at(-1) as SyntaxNode;
  const value = isAssigned(last) && node.parent === statement && node.previous?.type !== "," ? last : undefined;
  const callee = value?.type === "CallExpression" ? value.children[0]?.text : undefined;
  const variable: Definition = {
    kind: "variable",
    name: path.at(-1),
    type: annotationOf(node.next) ?? LITERAL_TYPES[value?.type ?? ""] ?? callee?.match(/\b(\p{Lu}\w*|list)$/u)?.[0],
  };
  if (node.type === "MemberExpression") {
    const [root = ""] = node.text.split(/[.[\s]/);
    return [
      { ...variable, level: "member" },
      { kind: "change", name: root },
    ];
  }
  if (value?.type === "LambdaExpression") return [];
  const alias = value?.type === "VariableName" || value?.type === "MemberExpression" ? pathOf(value) : undefined;
  const from = statement.type === "AssignStatement" ? statement.to : undefined;
  return [{ ...variable, alias, from, level: statement.type === "NamedExpression" ? "function" : undefined }];
}

/** The statement or clause in which a node is assigned to, if it is. */
function statementThatBinds(node: SyntaxNode): SyntaxNode | undefined {
  const { parent, previous, next } = node;
  if (!parent) return undefined;
  if (GROUPS.includes(parent.type)) return statementThatBinds(parent);
  if (previous?.type === "as" || parent.type === "CapturePattern") return parent;
  if (/^(AssignStatement|UpdateStatement|NamedExpression)$/.test(parent.type)) {
    const operator = parent.children.findLast(({ type }) => /^(AssignOp|UpdateOp|TypeDef)$/.test(type));
    return operator && node.to <= operator.from ? parent : undefined;
  }
  if (next?.type !== "in" && next?.type !== ",") return undefined;
  let before = previous;
  while (before && [",", "*", "VariableName", ...GROUPS].includes(before.type)) before = before.previous;
  return before?.type === "for" ? parent : undefined;
}

function readImport({ children }: SyntaxNode): Fact[] {
  const words = children.map(({ type, text }) => (["import", "as"].includes(type) ? ` ${text} ` : text)).join("");
  const [source = "", list = ""] = words.replace(/^from|[()]/g, "").split(" import ");
  const module = source.split(".").filter(Boolean);
  if (list === "*") return [{ kind: "import", name: module.join("."), isWildcard: true }];
  const items = list.split(",").filter(Boolean);
  return items.flatMap((item): Fact[] => {
    const [written = "", renamed] = item.split(" as ");
    const path = [...module, ...written.split(".")];
    const alias = source || renamed ? path : path.slice(0, 1);
    return [
      { kind: "import", name: path.join(".") },
      { kind: "variable", name: renamed ?? alias.at(-1), alias, isImported: true },
    ];
  });
}

/** `list` is no call in `v: list`, `type(v) == list` or `isinstance(v, list)`. */
function namesType({ parent }: SyntaxNode): boolean {
  if (parent?.type === "TupleExpression") return namesType(parent);
  if (parent?.type === "BinaryExpression") return childOf(parent, "CompareOp", "is", "in") !== undefined;
  if (parent?.type === "Subscript") return namesType(parent.parent as SyntaxNode);
  if (parent?.type !== "ArgList") return parent?.type === "TypeDef";
  return parent.previous?.text === "isinstance" || parent.parent?.type === "ClassDefinition";
}

function pathOf(node: SyntaxNode): string[] {
  const [object] = node.children;
  const property = childOf(node, "PropertyName");
  if (node.type === "VariableName") return [node.text];
  if (node.type === "ParenthesizedExpression") return pathOf(listElements(node)[0] as SyntaxNode);
  if (node.type === "CallExpression" && object?.text === "super") return ["super"];
  return object && property ? [...pathOf(object), property.text] : [""];
}

function isParameter({ type, parent, previous }: SyntaxNode): boolean {
  return type === "VariableName" && parent?.type === "ParamList" && previous?.type !== "AssignOp";
}

/** Whether a node is all of an assignment's value. */
function isAssigned({ parent, previous, next }: SyntaxNode): boolean {
  return parent?.type === "AssignStatement" && previous?.type === "AssignOp" && !next;
}

function annotationOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "TypeDef" ? /\w+/.exec(node.text)?.[0] : undefined;
}
