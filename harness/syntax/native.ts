// C and C++, which one parser reads.
import { parser } from "@lezer/cpp";
import { childOf, type Fact, type Grammar, listElements, type SyntaxNode, useOf } from "./grammar.ts";
import { expandMacros } from "./macros.ts";

export const CPP_GRAMMAR: Grammar = {
  parser,
  preprocess: expandMacros,
  isLinked: true,
  readers: {
    Identifier: readName,
    FieldIdentifier: (node) => (node.parent?.type === "FieldExpression" ? [] : readName(node)),
    ScopedIdentifier: readName,
    FieldExpression: (node) => (node.next?.type === "ArgumentList" ? [useOf(pathOf(node), node)] : []),
    FunctionDefinition: readFunction,
    LambdaExpression: readLambda,
    FieldDeclarationList: ({ parent }) => [{ kind: "class", name: childOf(parent, "TypeIdentifier")?.text }],
    CompoundStatement: ({ parent }) => (/^(Namespace|Linkage)/.test(parent?.type ?? "") ? [] : [{ kind: "block" }]),
    // The names in a namespace count as the file's own, so the namespace stands for an empty path.
    NamespaceDefinition: ({ children: [, name, value] }) => [
      { kind: "variable", name: name?.text, alias: value?.type === "ScopedIdentifier" ? pathOf(value) : [] },
    ],
    ForStatement: () => [{ kind: "for" }, { kind: "block" }],
    ForRangeLoop: () => [{ kind: "for" }, { kind: "block" }],
    WhileStatement: () => [{ kind: "while" }],
    // Macros use `do … while (0)` to make one statement of several.
    DoStatement: ({ children }) => (/^\(\s*0\s*\)$/.test(children.at(-1)?.text ?? "") ? [] : [{ kind: "while" }]),
    GotoStatement: () => [{ kind: "goto" }],
    PreprocDirective: ({ children: [, header] }) => [{ kind: "import", name: header?.text.slice(1, -1) ?? "" }],
  },
};

/** Words that C leaves free for names. The parser would take them for C++'s keywords. */
const CPP_KEYWORDS =
  /\b(class|new|delete|this|template|typename|namespace|using|public|private|protected|virtual|friend|operator|try|catch|throw|explicit|mutable|final|override|concept|requires|bool|true|false)\b/g;

/** C has neither overloads nor methods. */
export const C_GRAMMAR: Grammar = {
  ...CPP_GRAMMAR,
  preprocess: (file, texts) =>
    expandMacros(file, texts).replace(/^(?!#).*/gm, (line) => line.replace(CPP_KEYWORDS, "$1_")),
  readers: {
    ...CPP_GRAMMAR.readers,
    FieldExpression: () => [],
    FunctionDefinition: (node) => readFunction(node).map((fact) => ({ ...fact, arity: undefined })),
  },
};

function readFunction(node: SyntaxNode): Fact[] {
  let declarator: SyntaxNode | undefined = node;
  while (declarator && !childOf(declarator, "ParameterList")) declarator = declarator.children.find(isDeclarator);
  const path = declarator?.children[0] ? pathOf(declarator.children[0]) : [""];
  const name = path.at(-1) as string;
  const parameters = listElements(childOf(declarator, "ParameterList")).filter(({ text }) => text !== "void");
  const least = parameters.filter(({ type }) => type === "ParameterDeclaration").length;
  const most = declarator?.text.includes("...") ? Infinity : parameters.length;
  // A constructor or a destructor has no type before its name.
  const isEntry = name === "main" || name.startsWith("operator") || (node.children[0] === declarator && isMember(node));
  return [{ kind: "function", name, className: path.at(-2), isEntry, arity: [least, most] }];
}

/** A lambda recurs by being passed to itself: `[](auto self, int n) { self(self, n - 1); }`. */
function readLambda({ text, parent, previous }: SyntaxNode): Fact[] {
  const name = parent?.type === "InitDeclarator" ? previous?.text : undefined;
  const self = /\b(\w+)\(\s*\1\s*[,)]/.exec(text)?.[1];
  const alias: Fact[] = name && self && self !== name ? [{ kind: "variable", name: self, alias: [name] }] : [];
  return [{ kind: "function", name }, ...alias];
}

function readName(node: SyntaxNode): Fact[] {
  if (/^(ScopedIdentifier|UsingDeclaration|NamespaceDefinition)$/.test(node.parent?.type ?? "")) return [];
  let declarator = node;
  while (declarator.parent && isDeclarator(declarator.parent) && !isValue(declarator)) declarator = declarator.parent;
  const declaration = declarator.parent as SyntaxNode;
  const declares = /Declaration$|^(FunctionDefinition|ForRangeLoop|Enumerator)$/.test(declaration.type);
  if (declares && !isValue(declarator)) return readVariable(node, declarator, declaration);
  if (node.type === "FieldIdentifier" || declaration.type === "FieldExpression") return [];
  return [useOf(pathOf(node), declaration.type === "TemplateFunction" ? declaration : node)];
}

function readVariable(node: SyntaxNode, declarator: SyntaxNode, declaration: SyntaxNode): Fact[] {
  const { text: name, parent, next } = node;
  const isTopLevel = declaration.type === "Declaration" && !isLocal(declaration);
  // Within a function, `vector<int> v(n)` looks like a prototype, and is a variable.
  const isObject = declaration.type === "Declaration" && !isTopLevel && !childOf(declaration, "PrimitiveType", "void");
  if ((parent?.type === "FunctionDeclarator" && !isObject) || next?.type === "LambdaExpression") return [];
  const type = childOf(declaration, "TypeIdentifier", "TemplateType", "ScopedTypeIdentifier")?.text;
  const value = declarator.type === "InitDeclarator" ? declarator.children.at(-1) : undefined;
  const alias = value?.type === "Identifier" ? [value.text] : undefined;
  const facts: Fact[] = [{ kind: "variable", name, type: type?.replace(/<.*/s, "").replace(/.*::/, ""), alias }];
  // A prototype's parameters name nothing outside it.
  if (declaration.parent?.type === "ParameterList" && !isLocal(declaration)) return [];
  const isStaticField = declaration.type === "FieldDeclaration" && childOf(declaration, "static");
  const isConstant = childOf(declaration, "const", "constexpr", "extern") || childOf(parent, "const");
  return (isTopLevel || isStaticField) && !isConstant ? [...facts, { kind: "global", name }] : facts;
}

/** Whether a part of a declaration is an initial value or a size, and not what is declared. */
function isValue({ previous }: SyntaxNode): boolean {
  if (previous?.parent?.type === "StructuredBindingDeclarator") return false;
  return previous !== undefined && (isDeclarator(previous) || /^(Identifier|FieldIdentifier|\[)$/.test(previous.type));
}

function isDeclarator({ type }: SyntaxNode): boolean {
  return type.endsWith("Declarator");
}

function isLocal({ parent }: SyntaxNode): boolean {
  return parent !== undefined && (/^(FunctionDefinition|LambdaExpression)$/.test(parent.type) || isLocal(parent));
}

function isMember({ parent, children }: SyntaxNode): boolean {
  return parent?.type === "FieldDeclarationList" || children[0]?.children[0]?.type === "ScopedIdentifier";
}

function pathOf(node: SyntaxNode): string[] {
  const { type, text, children } = node;
  if (type === "FieldExpression") return [...pathOf(children[0] as SyntaxNode), children.at(-1)?.text ?? ""];
  if (!/Identifier$|Name$|^this$/.test(type)) return [""];
  const withoutTemplates = text.replace(/<.*>|\s/gs, "");
  return withoutTemplates.split("::").filter(Boolean);
}
