import { extname } from "node:path";
import { Marked } from "marked";
import { type Markup, markup } from "../report/parts/markup.ts";
import type { Files } from "../system/files.ts";

/** A statement as HTML, with its pictures inside. HTML in the Markdown stays text. */
export function statementMarkup(markdown: string, images: Files): Markup {
  const marked = new Marked({
    renderer: {
      html: ({ text }) => markup`${text}`.source,
      // Marked would pass on unescaped what follows a tag such as <script>.
      text: (token) => ("escaped" in token && token.escaped ? markup`${token.text}`.source : false),
    },
    walkTokens(token) {
      if (token.type === "image") token.href = dataUrlOf(token.href, images) ?? token.href;
      if (token.type === "link" && !/^(https?:|mailto:|#)/i.test(token.href)) token.href = "#";
    },
  });
  return { source: marked.parse(markdown, { async: false }) };
}

function dataUrlOf(link: string, images: Files): string | undefined {
  const wanted = link.replace(/^\.\//, "");
  const [name, bytes] = [...images].find(([file]) => file === wanted || encodeURI(file) === wanted) ?? [];
  if (!name || !bytes) return undefined;
  const extension = extname(name).slice(1).toLowerCase();
  const type = { jpg: "jpeg", svg: "svg+xml" }[extension] ?? extension;
  return `data:image/${type};base64,${bytes.toString("base64")}`;
}
