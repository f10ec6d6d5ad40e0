import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../files.ts";
import { decodeText } from "../text/decode.ts";
import type { Problem } from "./model.ts";

export interface Statement {
  file: string;
  /** `README.md` is in English, and `README.pt.md` in Portuguese. */
  language: string;
  markdown: string;
}

export function statementsOf({ home, casesFolder }: Problem): Statement[] {
  const folder = home ?? casesFolder;
  return namesIn(folder).flatMap((file) => {
    const match = /^README(?:\.([a-z]{2}(?:-[A-Z]{2})?))?\.md$/.exec(file);
    return match ? { file, language: match[1] ?? "en", markdown: decodeText(readFileSync(join(folder, file))) } : [];
  });
}

/** The fenced blocks whose opening line names a fixture, as in "```text sample/win.in". */
export function examplesIn({ markdown }: Statement): { path: string; text: string }[] {
  const blocks = markdown.matchAll(/^```\w*[ \t]+(\S.*\.(?:in|out|args))[ \t]*\n([\s\S]*?)^```/gm);
  return Array.from(blocks, ([, path = "", text = ""]) => ({ path, text }));
}
