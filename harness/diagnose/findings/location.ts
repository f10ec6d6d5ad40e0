// A program can print anything, such as a hidden input dressed up as a traceback. So `locateFrame` and `matchMessage`
// are the only ways from what a run printed into a finding.

import { normalize } from "pathe";
import type { ErrorPattern, Frame, PatternDetails, Site } from "../../language/diagnostics/diagnostics.ts";
import type { SourceTexts } from "../../language/language.ts";
import { withoutComments } from "../../language/outline.ts";
import type { Fault } from "../../message/fault.ts";
import { excerptAround, type Finding, findingWithoutLocation } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { quotable } from "../../text/visible.ts";
import { constructsAt } from "./constructs.ts";
import type { ProgramSource } from "./context.ts";

const WINDOWS_SCRATCH = /^\/?\w:.*\/judge-\w{6}\/\w+\//;

/** The line of the student's own source that a frame names, if it names one. None of the frame's text is kept. */
export function locateFrame(source: ProgramSource, frame: Frame): Site | undefined {
  const name = normalize(frame.file);
  if (name.startsWith("/") || name.startsWith("../")) return undefined;
  const isStagedAsName = ([path, text]: [string, string]): boolean =>
    source.diagnostics.stagedAs?.(path, text).includes(name) ?? false;
  for (const texts of source.fileSets()) {
    // The build may have renamed a file, as it renames a Java file after its class.
    const staged = [...texts].filter(isStagedAsName).map(([path]) => path);
    const file = staged.includes(name) ? name : (staged[0] ?? name);
    if (texts.has(file)) return atLine(siteOf(source, texts, file), frame.line);
  }
  return undefined;
}

/** The entry, and then the files that go with it, each as a whole. */
export function sitesOf(source: ProgramSource): [Site, ...Site[]] {
  const [texts = new Map<string, string>()] = source.fileSets();
  const others = [...texts.keys()].filter((file) => file !== source.entry && !source.unrelated?.includes(file));
  return [siteOf(source, texts, source.entry), ...others.map((file) => siteOf(source, texts, file))];
}

/** The first line of code that has the name. */
export function locateName(source: ProgramSource, name: unknown): Site | undefined {
  for (const site of sitesOf(source)) {
    const word = [...site.code.matchAll(/\w+/g)].find(([each]) => each === name);
    if (word) return atOffset(site, word.index);
  }
  return undefined;
}

export function atOffset(site: Site, offset: number): Site {
  return atLine(site, site.text.slice(0, offset).split("\n").length) ?? site;
}

/** The message of the first pattern that fits the text and the site. It quotes the text only if `mayQuote`. */
export function matchMessage(
  patterns: ErrorPattern[],
  text: string,
  site: Site,
  mayQuote: boolean,
): Message | undefined {
  for (const [pattern, fault, details = {}] of patterns) {
    const match = pattern.exec(text);
    const message = match && messageFor(fault, details, match, site, mayQuote);
    if (message) return message;
  }
  return undefined;
}

/** The message for a pattern's match, unless the site lacks what the pattern asks of it. */
export function messageFor(
  code: Fault,
  { idiom, when }: PatternDetails,
  { groups = {} }: RegExpMatchArray,
  site: Site,
  mayQuote: boolean,
): Message | undefined {
  const found = when ? when(site, groups) : true;
  if (!found) return undefined;
  const values = Object.entries(mayQuote ? { ...groups, ...(found === true ? {} : found) } : {});
  const quotations = values.flatMap(([key, text]) => (typeof text === "string" ? [[key, quotable(text)]] : []));
  return { code, idiom, ...Object.fromEntries(quotations) } as Message;
}

/** The frame in a match that has the groups `file` and `line`, and perhaps `column`. */
export function frameOf({ groups = {} }: RegExpMatchArray): Frame {
  const { file = "", line, column } = groups;
  const path = normalize(file).replace(WINDOWS_SCRATCH, "");
  return { file: path, line: Number(line), column: column ? Number(column) : undefined };
}

/** Makes a finding at a site. Its message gets the constructs that the site has, so that the advice names no other. */
export function findingAt(message: Message, site: Site): Finding {
  const finding = findingWithoutLocation({ ...message, has: constructsAt(site) } as Message);
  if (!site.line) return finding;
  return { ...finding, file: site.file, line: site.line.number, excerpt: excerptAround(site.text, site.line.number) };
}

function siteOf({ diagnostics: { layout } }: ProgramSource, texts: SourceTexts, file: string): Site {
  const text = texts.get(file) ?? "";
  return { file, text, code: withoutComments(text, layout), layout, files: [...texts.keys()] };
}

function atLine(site: Site, number: number): Site | undefined {
  const lines = site.text.split(/(?<=\n)/);
  const text = lines[number - 1]?.trimEnd();
  if (text === undefined) return undefined;
  const start = lines.slice(0, number - 1).join("").length;
  return { ...site, line: { number, start, text, code: site.code.slice(start, start + text.length) } };
}
