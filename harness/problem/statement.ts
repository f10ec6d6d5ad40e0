import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Files, filesUnder, namesIn } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";
import type { Problem } from "./model.ts";

export interface Statement {
  file: string;
  /** `README.md` is in English, and `README.pt.md` in Portuguese. */
  language: string;
  markdown: string;
}

export function statementsOf({ folder }: Pick<Problem, "folder">): Statement[] {
  return namesIn(folder).flatMap((file) => {
    const match = /^README(?:\.([a-z]{2}(?:-[A-Z]{2})?))?\.md$/.exec(file);
    return match ? { file, language: match[1] ?? "en", markdown: decodeText(readFileSync(join(folder, file))) } : [];
  });
}

/** The pictures that a statement shows from its own folder, by the paths that it gives them. */
export function imagesOf(problem: Pick<Problem, "folder">): Files {
  const { folder } = problem;
  const text = statementsOf(problem)
    .map(({ markdown }) => markdown)
    .join("\n");
  const links = Array.from(text.matchAll(/!\[[^\]\n]*\]\(<?(?:\.\/)?([^)>"\n]+)/g), ([, link = ""]) => link.trim());
  const pictures = filesUnder(folder).filter((file) => /\.(png|jpe?g|gif|svg|webp)$/i.test(file));
  const linked = pictures.filter((file) => links.includes(file) || links.includes(encodeURI(file)));
  return new Map(linked.map((file) => [file, readFileSync(join(folder, file))]));
}

/** The fenced blocks whose opening line names a fixture, as in "```text sample/win.in". */
export function examplesIn({ markdown }: Statement): { path: string; text: string }[] {
  const blocks = markdown.matchAll(/^```\w*[ \t]+(\S.*\.(?:in|out|args))[ \t]*\n([\s\S]*?)^```/gm);
  return Array.from(blocks, ([, path = "", text = ""]) => ({ path, text }));
}
