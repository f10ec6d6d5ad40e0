import { posix } from "node:path";
import type { ErrorPattern, Frame } from "../../language/diagnostics/diagnostics.ts";
import type { FaultValues } from "../../message/fault.ts";
import { type Finding, placeless } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import type { SourceSubmission } from "../../program/submission.ts";
import { shorten, visible } from "../../text/visible.ts";

// Whatever a run says may be forged. These two functions are the only way from its words into a finding.

export type SourceLocation = Omit<Finding, "message">;

const WINDOWS_SCRATCH = /^\/?\w:.*\/judge-\w{6}\/\w+\//;
const NEIGHBOURS = 2;
const MAX_WIDTH = 160;

/** Undefined unless the frame is a line of the student's own source. Nothing of the frame's text is kept. */
export function locateFrame({ offers, language }: SourceSubmission, frame: Frame): SourceLocation | undefined {
  const named = posix.normalize(frame.file);
  if (named.startsWith("/") || named.startsWith("../")) return undefined;
  for (const { texts } of offers()) {
    const isStaged = ([path, text]: [string, string]): boolean =>
      language.diagnostics?.stagedAs?.(path, text).includes(named) ?? false;
    const staged = [...texts].filter(isStaged).map(([path]) => path);
    const file = staged.includes(named) || staged.length === 0 ? named : (staged[0] as string);
    const text = texts.get(file);
    if (text !== undefined) return lineOf(file, text, frame.line);
  }
  return undefined;
}

/** The first sign that fits. What its pattern takes from the text is kept only if `mayQuote`. */
export function messageFrom(signs: ErrorPattern[], text: string, mayQuote: boolean): Message | undefined {
  for (const [pattern, code, idiom] of signs) {
    const match = pattern.exec(text);
    if (match) return { code, idiom, ...(mayQuote ? particularsOf(match) : {}) } as Message;
  }
  return undefined;
}

export function frameOf({ groups = {} }: RegExpMatchArray): Frame {
  const { file = "", line, column } = groups;
  const inside = file.replaceAll("\\", "/").replace(WINDOWS_SCRATCH, "");
  return { file: posix.normalize(inside), line: Number(line), column: column ? Number(column) : undefined };
}

export function findingAt(message: Message, place: SourceLocation | undefined): Finding {
  return { ...placeless(message), ...place, message };
}

function particularsOf({ groups = {} }: RegExpMatchArray): FaultValues {
  const given = Object.entries(groups).filter(([, text]) => text !== undefined);
  return Object.fromEntries(given.map(([key, text]) => [key, visible(shorten(text, MAX_WIDTH))]));
}

function lineOf(file: string, text: string, line: number): SourceLocation | undefined {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  if (lines[line - 1] === undefined) return undefined;
  const first = Math.max(1, line - NEIGHBOURS);
  const excerpt = lines.slice(first - 1, line + NEIGHBOURS).map((each, index) => ({
    line: first + index,
    text: visible(shorten(each.replaceAll("\t", "    "), MAX_WIDTH)),
  }));
  return { file, line, excerpt };
}
