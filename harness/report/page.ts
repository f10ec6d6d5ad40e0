import { createHash } from "node:crypto";
import type { GroupResult } from "../judge/result.ts";
import { currentLocale } from "../message/locale.ts";
import { readOwnFile } from "../system/paths.ts";
import { type Markup, markup } from "./markup.ts";

/** Marks a page as ours. */
export const GENERATOR = '<meta name="generator" content="stdio-judge">';

let commonStyle: string | undefined;
let teacherStyle: string | undefined;

interface Extras {
  script?: string;
  style?: string;
  narrow?: boolean;
  /** The folder that its links start from. */
  base?: string;
}

/** A whole page in one file. Its policy lets it load nothing, and run no script but the one given. */
export function page(title: string, body: Markup, { script = "", style = "", narrow, base }: Extras = {}): string {
  commonStyle ??= styleIn("page.css");
  const allowed = script && `; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return markup`<!doctype html>
<html lang="${currentLocale()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${allowed}">
${{ source: GENERATOR }}
${base && markup`<base href="${base}">`}
<title>${title}</title>
<style>${{ source: commonStyle + style }}</style>
</head>
<body${narrow && markup` class="narrow"`}>
${body}
${script && { source: `<script>${script}</script>` }}
</body>
</html>
`.source;
}

export function teacherPage(title: string, body: Markup, extras: Extras = {}): string {
  teacherStyle ??= styleIn("review/review.css");
  return page(title, body, { ...extras, style: teacherStyle });
}

function styleIn(file: string): string {
  return readOwnFile(`harness/report/${file}`).replace(/\/\*.*?\*\/|\s*\n\s*/g, "");
}

export function section(title: string | Markup, content: Markup | Markup[]): Markup {
  return markup`<section><h2>${title}</h2>\n${content}</section>\n`;
}

export function figures(pairs: [value: string | number, label: string][], beside?: Markup | false): Markup {
  return markup`<section class="figures">${pairs.map(([value, label]) => markup`<div><b>${value}</b> ${label}</div> `)}${beside}</section>\n`;
}

export function bullets(items: (string | Markup)[]): Markup {
  return markup`<ul>${items.map((item) => markup`<li>${item}</li>\n`)}</ul>`;
}

export function shade({ passed, total }: Pick<GroupResult, "passed" | "total">): string {
  return passed === total ? "full" : passed === 0 ? "none" : "part";
}
