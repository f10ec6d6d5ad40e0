import { harmless } from "../../text/visible.ts";

/** HTML or XML whose text is already escaped. */
export interface Markup {
  source: string;
}

type Part = string | number | Markup | Part[] | null | undefined | false;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** A template in which every value is escaped, unless it is markup itself. */
export function markup(pieces: TemplateStringsArray, ...parts: Part[]): Markup {
  return { source: pieces.map((piece, index) => piece + render(parts[index])).join("") };
}

function render(part: Part): string {
  if (part === null || part === undefined || part === false) return "";
  if (Array.isArray(part)) return part.map(render).join("");
  if (typeof part === "object") return part.source;
  return harmless(String(part)).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}
