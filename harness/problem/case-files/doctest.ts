// Python's doctest text. Examples that no blank line separates are one case.
import { TRACEBACK } from "../../language/calls/records.ts";
import { identifiersIn, withoutComments } from "../../language/outline.ts";
import { UserError } from "../../system/errors.ts";
import type { CaseFile, WrittenCase } from "./case-files.ts";

interface Example {
  source: string;
  shown: string[];
}

/** An example that shows nothing, and so may be repeated before a later case. */
interface EarlierExample {
  source: string;
  isAlwaysRun: boolean;
}

const PROMPT = /^(?<indent>[ \t]*)>>>/;
/** A blank line ends a case, and so does the end of the docstring or of the Markdown block that it was copied from. */
const CASE_END = /^\s*("""|'''|```)?\s*$/;
const PREPARATION = /^(#|@|(import|from|def|class)\s|[\p{L}\d_, ]+=(?!=))/u;

/** The part of a statement that has the names which it gives a meaning. */
const BINDING = /^(?:(?:import|from)\s.*|(?:def|class)\s+[\p{L}\w]+|[\p{L}\d_, ]+=(?!=))/u;

/**
 * Each case runs alone. So a paragraph that only imports, defines or assigns, and shows nothing, is no case: it is put
 * before each later one. Of the earlier cases, a case repeats only what it needs, so that one wrong function does not fail all.
 */
export function readDoctest(text: string, file: string): CaseFile {
  const cases: WrittenCase[] = [];
  const earlier: EarlierExample[] = [];
  for (const paragraph of readParagraphs(text, file)) {
    const examples = paragraph.filter(({ source }) => !isSkipped(source, file));
    const answer = examples.flatMap(({ shown }) => withoutStack(shown).map((line) => `${line}\n`)).join("");
    const isPreparation = answer === "" && examples.every(({ source }) => PREPARATION.test(source));
    if (!isPreparation) cases.push({ input: withNeeded(examples, earlier), answer });
    for (const { source, shown } of examples) {
      if (shown.length === 0) earlier.push({ source, isAlwaysRun: isPreparation || /^from .* \*/.test(source) });
    }
  }
  return { cases, settings: { calls: "printed" } };
}

/** A case's code, after the earlier examples that bind a name which it uses, or that may change such a variable. */
function withNeeded(own: Example[], earlier: EarlierExample[]): string {
  const namesIn = (source = ""): string[] =>
    identifiersIn(withoutComments(source, "indentation")).filter(
      (name) => !/^(?:import|from|as|def|class)$/.test(name),
    );
  const boundBy = (source: string): string[] => namesIn(BINDING.exec(source)?.[0]);
  const variables = earlier.flatMap(({ source }) =>
    /^(?:import|from|def|class)\s/.test(source) ? [] : boundBy(source),
  );
  const needed = new Set<string>();
  let input = "";
  for (const { source, isAlwaysRun } of [
    ...earlier,
    ...own.map((each) => ({ ...each, isAlwaysRun: true })),
  ].reverse()) {
    const bound = boundBy(source);
    const used = namesIn(source.replace(BINDING, ""));
    const touched = bound.length > 0 ? bound : used.filter((name) => variables.includes(name));
    if (!isAlwaysRun && !touched.some((name) => needed.has(name))) continue;
    for (const name of bound) needed.delete(name);
    for (const name of used) needed.add(name);
    input = source + input;
  }
  return input;
}

function readParagraphs(text: string, file: string): Example[][] {
  const paragraphs: Example[][] = [];
  let example: Example | undefined;
  let indent = "";
  for (const [index, whole] of text.split("\n").entries()) {
    const prompt = PROMPT.exec(whole);
    if (prompt) {
      if (!example) paragraphs.push([]);
      indent = prompt.groups?.indent ?? "";
      example = { source: "", shown: [] };
      paragraphs.at(-1)?.push(example);
    }
    if (CASE_END.test(whole)) example = undefined;
    if (!example) continue;
    const place = `${file}, line ${index + 1}`;
    if (!whole.startsWith(indent)) throw new UserError(`${place}: expected at least the indentation of its >>>`);
    const line = whole.slice(indent.length);
    const isSource = prompt || (example.shown.length === 0 && /^\.\.\.( |$)/.test(line));
    if (isSource && line.charAt(3).trim()) throw new UserError(`${place}: expected a space after >>>`);
    if (isSource) example.source += `${prompt ? line.slice(4).trimStart() : line.slice(4)}\n`;
    else example.shown.push(line.trim() === "<BLANKLINE>" ? "" : line);
  }
  return paragraphs;
}

/** Any other directive would change what is right, so it is refused. */
function isSkipped(source: string, file: string): boolean {
  const directives: string[] = /#\s*doctest:([^\n'"]*)$/m.exec(source)?.[1]?.match(/\+\w+/g) ?? [];
  if (directives.includes("+SKIP")) return true;
  if (directives.length === 0) return source.trim() === "";
  throw new UserError(`${file} uses the directive ${directives[0]}, and only +SKIP is supported`);
}

/** Of an expected error only its own lines count, without the module of its class. */
function withoutStack(shown: string[]): string[] {
  const start = shown.findIndex((line, index) => index > 0 && /^[\p{L}_]/u.test(line));
  if (shown[0]?.trimEnd() !== TRACEBACK || start < 0) return shown;
  const [error = "", ...rest] = shown.slice(start);
  return [TRACEBACK, error.replace(/^[^\s:]*\./, ""), ...rest];
}
