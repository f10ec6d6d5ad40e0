// A Markdown statement as LaTeX for Kattis, and as HTML for DOMjudge.
import { lexer, type MarkedToken, type Token } from "marked";
import type { Statement } from "../../problem/statement.ts";
import { markup } from "../../report/parts/markup.ts";
import type { Files } from "../../system/files.ts";
import { statementMarkup } from "../statement-html.ts";

const SYMBOLS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "|": "\\textbar{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "×": "$\\times$",
  "≤": "$\\le$",
  "≥": "$\\ge$",
  "≠": "$\\ne$",
  "−": "$-$",
};

/** A statement for a Kattis package. The section of examples is left out, because Kattis draws the samples itself. */
export function statementTex({ markdown }: Statement, fallbackTitle: string): { title: string; tex: string } {
  const tokens = lexer(markdown) as MarkedToken[];
  const heading = tokens.find((token) => token.type === "heading" && token.depth === 1);
  const title = heading?.type === "heading" ? heading.text : fallbackTitle;
  let inExamples = false;
  const kept = tokens.filter((token) => {
    if (token.type === "heading" && token.depth <= 2) inExamples = /^(Examples?|Exemplos?)$/i.test(token.text);
    return token !== heading && !inExamples;
  });
  return { title, tex: `\\problemname{${escapeTex(title)}}\n\n${render(kept).trim()}\n` };
}

function render(tokens: Token[] = []): string {
  return (tokens as MarkedToken[]).map(renderToken).join("");
}

function renderToken(token: MarkedToken): string {
  const environment = (name: string, body: string, argument = ""): string =>
    `\\begin{${name}}${argument}\n${body}\n\\end{${name}}\n\n`;
  switch (token.type) {
    case "heading":
      return `\\${token.depth > 2 ? "sub" : ""}section*{${render(token.tokens)}}\n\n`;
    case "paragraph":
      return `${render(token.tokens)}\n\n`;
    case "list":
      return environment(
        token.ordered ? "enumerate" : "itemize",
        token.items.map((item) => `\\item{} ${render(item.tokens).trim()}`).join("\n"),
      );
    case "table": {
      const rows = [token.header, ...token.rows].map(
        (cells) => `${cells.map((cell) => render(cell.tokens)).join(" & ")} \\\\`,
      );
      return environment("tabular", rows.toSpliced(1, 0, "\\hline").join("\n"), `{${"l".repeat(token.header.length)}}`);
    }
    case "blockquote":
      return environment("quote", render(token.tokens).trim());
    case "code":
      return environment("verbatim", token.text);
    case "codespan":
      // Braces keep TeX from joining characters such as -- and !` into one.
      return `\\texttt{${escapeTex(token.text).replace(/[-`'",](?=[-`'",])/g, "$&{}")}}`;
    case "strong":
      return `\\textbf{${render(token.tokens)}}`;
    case "em":
      return `\\emph{${render(token.tokens)}}`;
    case "br":
      return "\\\\\n";
    case "text":
    case "link":
    case "del":
      return token.tokens ? render(token.tokens) : escapeTex(token.text);
    default:
      return "text" in token ? escapeTex(token.text) : "";
  }
}

function escapeTex(text: string): string {
  return text.replace(/[\\^~|<>×≤≥≠−#$%&_{}]/g, (character) => SYMBOLS[character] ?? `\\${character}`);
}

/** A statement for DOMjudge, which reads no LaTeX and takes a single file. */
export function statementHtml({ markdown, language }: Statement, title: string, images: Files): string {
  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<title>${title}</title>
</head>
<body>
${statementMarkup(markdown, images)}</body>
</html>
`.source;
}
