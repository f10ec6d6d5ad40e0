// Moodle VPL's file of cases, read as its default evaluator reads it. judge/vpl.ts matches the outputs.
import { splitWords } from "../../system/command-line.ts";
import { UserError } from "../../system/errors.ts";
import { VPL_ALTERNATIVE } from "../model.ts";
import type { CaseFile, WrittenCase } from "./case-files.ts";

interface Entry {
  /** Only the letters of `written`, in lower case. */
  key: string;
  written: string;
  value: string;
  /** The file and the line, for errors. */
  place: string;
}

/** The keys at which a value of several lines ends. Any other key within it is text. */
const ENDING_KEYS: Record<string, string[]> = {
  input: ["output", "gradereduction", "case"],
  output: ["input", "output", "gradereduction", "case"],
};
const KEYS = ["case", "input", "output", "inputend", "outputend", "gradereduction", "failmessage", "programarguments"];
/** A `case` line starts a new case only after one of these. */
const CASE_KEYS = ["case", "input", "output", "gradereduction"];

export function readVpl(text: string, file: string): CaseFile {
  const cases: Entry[][] = [[]];
  const isCase = (entries: Entry[]): boolean => entries.some(({ key }) => CASE_KEYS.includes(key));
  for (const entry of readEntries(text, file)) {
    if (!KEYS.includes(entry.key)) {
      const known = "case, input, output, input end, output end, grade reduction, fail message and program arguments";
      throw new UserError(`${entry.place}: "${entry.written}" is not supported; the keys that are read are ${known}`);
    }
    if (entry.key === "case" && isCase(cases.at(-1) as Entry[])) cases.push([]);
    cases.at(-1)?.push(entry);
  }
  return { cases: cases.filter(isCase).map(toCase), settings: { compare: "vpl", ignoreExitStatus: true } };
}

/** Lines that have no key and belong to no value are comments. */
function readEntries(text: string, file: string): Entry[] {
  const lines = text.replace(/\n$/, "").split("\n");
  const endMarks: Record<string, string> = {};
  const entries: Entry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const key = keyOf(line);
    if (key === undefined) continue;
    const equals = line.indexOf("=");
    const entry = { key, written: line.slice(0, equals).trim(), place: `${file}, line ${at + 1}` };
    const valueLines = [line.slice(equals + 1)];
    const endingKeys = Object.hasOwn(ENDING_KEYS, key) ? ENDING_KEYS[key] : undefined;
    const mark = endMarks[`${key}end`];
    const goesOn = (next: string): boolean =>
      mark ? !valueLines.at(-1)?.includes(mark) : !endingKeys?.includes(keyOf(next) ?? "");
    while (endingKeys && at + 1 < lines.length && goesOn(lines[at + 1] as string))
      valueLines.push(lines[++at] as string);
    const whole = valueLines.join("\n");
    const [marked = ""] = mark ? whole.split(mark) : [whole];
    const lineEnd = key === "input" && marked === whole ? "\n" : "";
    if (key.endsWith("end")) endMarks[key] = whole.trim();
    entries.push({ ...entry, value: endingKeys ? marked + lineEnd : whole.trim() });
  }
  return entries;
}

function keyOf(line: string): string | undefined {
  return /^[^=]*(?==)/
    .exec(line)?.[0]
    .replace(/[^A-Za-z]/g, "")
    .toLowerCase();
}

function toCase(entries: Entry[]): WrittenCase {
  const all = (wanted: string): Entry[] => entries.filter(({ key }) => key === wanted);
  const [title, reduction, failure, args] = ["case", "gradereduction", "failmessage", "programarguments"].map((key) =>
    all(key).at(-1),
  );
  const outputs = all("output");
  if (outputs.length === 0)
    throw new UserError(`${entries[0]?.place}: this case has no "output", so nothing could pass it`);
  const ambiguous = outputs.find(({ value }) => value.includes(VPL_ALTERNATIVE));
  if (ambiguous) throw new UserError(`${ambiguous.place}: an output cannot have a line that starts with "output="`);
  return {
    title: title?.value,
    input: all("input")
      .map(({ value }) => value)
      .join(""),
    answer: `${outputs.map(({ value }) => value).join(VPL_ALTERNATIVE)}\n`,
    args: args && splitWords(args.value, args.place),
    visible: !failure?.value,
    failMessage: failure?.value || undefined,
    reduction: reduction && readReduction(reduction),
  };
}

function readReduction({ value, place }: Entry): WrittenCase["reduction"] {
  const [, amount, percent] = /^(\d+\.?\d*|\.\d+) *(%?)$/.exec(value) ?? [];
  if (amount) return { amount: Number(amount), unit: percent ? "percent" : "points" };
  throw new UserError(`${place}: the grade reduction is "${value}", expected one such as 1.5 or 20%`);
}
