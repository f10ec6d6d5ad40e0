// The frame of every page, and the blocks that pages are laid out with.
import { createHash } from "node:crypto";
import { currentLocale } from "../../message/locale.ts";
import { remember } from "../../system/collections.ts";
import { readPackageFile } from "../../system/paths.ts";
import { resultLabels } from "../labels/result.ts";
import { type Markup, markup } from "./markup.ts";

/** Marks a page as ours, so that a later grading may delete it. */
export const GENERATOR = '<meta name="generator" content="stdio-judge">';

export interface PageOptions {
  script?: string;
  /** CSS to add to page.css. */
  style?: string;
  narrow?: boolean;
  /** The folder that the page's links start from. */
  base?: string;
  /** What the security policy allows besides the script: first more sources of scripts, and then other directives. */
  policy?: string;
  /** Comes after the script, which then need not wait for it. */
  trailer?: Markup[];
}

/** A whole page in one file. Its security policy lets it load nothing, and run no script but the one given. */
export function page(
  title: string,
  body: Markup,
  { script = "", style = "", narrow, base, policy, trailer }: PageOptions = {},
): string {
  const scriptPolicy = script && `; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return markup`<!doctype html>
<html lang="${currentLocale()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scriptPolicy}${policy}">
${{ source: GENERATOR }}
${base && markup`<base href="${base}">`}
<title>${title}</title>
<style>${{ source: readStylesheet("report/parts/page.css") + style }}</style>
</head>
<body${narrow && markup` class="narrow"`}>
${body}
${script && { source: `<script>${script}</script>` }}${trailer}
</body>
</html>
`.source;
}

export function teacherPage(title: string, body: Markup, options: PageOptions = {}): string {
  return page(title, body, { ...options, style: readStylesheet("report/teacher/teacher.css") + (options.style ?? "") });
}

const stylesheets = new Map<string, string>();

/** A stylesheet without its comments and line breaks, since each of a class's pages carries a copy. */
export function readStylesheet(file: string): string {
  return remember(stylesheets, file, () => readPackageFile(`harness/${file}`).replace(/\/\*.*?\*\/|\s*\n\s*/g, ""));
}

export function section(title: string | Markup, content: Markup | Markup[], id?: string): Markup {
  return markup`<section${id && markup` id="${id}"`}><h2>${title}</h2>\n${content}</section>\n`;
}

/** A large number with its label below, such as "7.5 / 10" over "grade". */
export type Figure = [value: string | number, label: string];

export function figureRow(figures: Figure[], beside?: Markup): Markup {
  const cells = figures.map(([value, label]) => markup`<div><b>${value}</b> ${label}</div> `);
  return markup`<section class="figures">${cells}${beside}</section>\n`;
}

/** The first `limit` items, and then one that says how many were left out. */
export function cutList<Item>(items: Item[], limit: number): (Item | string)[] {
  return items.length > limit + 1 ? [...items.slice(0, limit), resultLabels().andMore(items.length - limit)] : items;
}

export function bullets(items: (string | Markup)[], limit = items.length): Markup {
  return markup`<ul>${cutList(items, limit).map((item) => markup`<li>${item}</li>\n`)}</ul>`;
}

export function faintParagraph(text: string): Markup {
  return markup`<p class="faint">${text}</p>`;
}
