// A program can print anything, such as a hidden input dressed up as a traceback. So `locateFrame` and `matchMessage`
// are the only ways from what a run printed into a finding.

import type { ErrorPattern, Frame } from "../../language/diagnostics/diagnostics.ts";
import type { FaultValues } from "../../message/fault.ts";
import { type Finding, findingWithoutLocation } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { shorten, visible } from "../../text/visible.ts";
import type { ProgramSource } from "./context.ts";

export type SourceLocation = Omit<Finding, "message">;

const WINDOWS_SCRATCH = /^\/?\w:.*\/judge-\w{6}\/\w+\//;
/** How many lines are shown above a finding's line, and below it. */
const CONTEXT_LINES = 2;
const MAX_WIDTH = 160;

/** The line of the student's own source that a frame names, if it names one. None of the frame's text is kept. */
export function locateFrame(source: ProgramSource, frame: Frame): SourceLocation | undefined {
  const name = normalisePath(frame.file);
  if (name.startsWith("/") || name.startsWith("../")) return undefined;
  const isStagedAsName = ([path, text]: [string, string]): boolean =>
    source.diagnostics.stagedAs?.(path, text).includes(name) ?? false;
  for (const texts of source.fileSets()) {
    // The build may have renamed a file, as it renames a Java file after its class.
    const staged = [...texts].filter(isStagedAsName).map(([path]) => path);
    const file = staged.includes(name) ? name : (staged[0] ?? name);
    const text = texts.get(file);
    if (text !== undefined) return locateLine(file, text, frame.line);
  }
  return undefined;
}

/** The message of the first pattern that fits. What the pattern captures from the text is kept only if `mayQuote`. */
export function matchMessage(patterns: ErrorPattern[], text: string, mayQuote: boolean): Message | undefined {
  for (const [pattern, code, idiom] of patterns) {
    const match = pattern.exec(text);
    if (match) return { code, idiom, ...(mayQuote ? capturedValues(match) : {}) } as Message;
  }
  return undefined;
}

/** The frame in a match that has the groups `file` and `line`, and perhaps `column`. */
export function frameOf({ groups = {} }: RegExpMatchArray): Frame {
  const { file = "", line, column } = groups;
  const path = file.replaceAll("\\", "/").replace(WINDOWS_SCRATCH, "");
  return { file: normalisePath(path), line: Number(line), column: column ? Number(column) : undefined };
}

export function findingAt(message: Message, location: SourceLocation | undefined): Finding {
  return { ...findingWithoutLocation(message), ...location };
}

function capturedValues({ groups = {} }: RegExpMatchArray): FaultValues {
  const captured = Object.entries(groups).filter(([, text]) => text !== undefined);
  return Object.fromEntries(captured.map(([key, text]) => [key, visible(shorten(text, MAX_WIDTH))]));
}

function locateLine(file: string, text: string, line: number): SourceLocation | undefined {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  if (lines[line - 1] === undefined) return undefined;
  const first = Math.max(1, line - CONTEXT_LINES);
  const excerpt = lines.slice(first - 1, line + CONTEXT_LINES).map((lineText, index) => ({
    line: first + index,
    text: visible(shorten(lineText.replaceAll("\t", "    "), MAX_WIDTH)),
  }));
  return { file, line, excerpt };
}

/** Resolves "." and "..", so "./src/../list.h" becomes "list.h". A browser has no node:path to do it. */
function normalisePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}
