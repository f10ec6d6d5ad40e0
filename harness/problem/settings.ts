import { readFileSync } from "node:fs";
import stripJsonComments from "strip-json-comments";
import * as v from "valibot";
import { LANGUAGE_ENTRY, LANGUAGE_SETTINGS } from "../language/settings.ts";
import { LOCALES, localeNamed } from "../message/locale.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";

/** The most that each limit can be set to. */
export const CEILINGS = { timeLimit: 3600, memoryLimit: 65_536, outputLimit: 256 };

const upTo = (most: number): v.GenericSchema<number> => v.pipe(v.number(), v.gtValue(0), v.maxValue(most));
export const NOT_NEGATIVE = v.pipe(v.number(), v.finite(), v.minValue(0));
const GLOB = v.pipe(v.string(), v.nonEmpty());

const GROUP = v.strictObject({
  points: v.optional(NOT_NEGATIVE),
  visible: v.optional(v.boolean()),
  scoring: v.optional(v.picklist(["proportional", "all", "until-failure"])),
  requires: v.optional(v.array(v.string())),
  referenceOnly: v.optional(v.boolean()),
  cases: v.optional(v.union([GLOB, v.array(GLOB)])),
});

const PATH = v.optional(v.pipe(v.string(), v.nonEmpty()));
const GLOBS = v.optional(v.union([GLOB, v.array(GLOB)]));

const LOCALE = v.pipe(
  v.string(),
  v.transform((name) => localeNamed(name) ?? name),
  v.picklist(LOCALES),
);

const MISTAKE = v.strictObject({
  file: GLOB,
  verdict: v.optional(v.picklist(["WA", "RTE", "TLE", "MLE", "OLE"]), "WA"),
  hint: v.optional(v.union([v.string(), v.record(v.picklist(LOCALES), v.string())])),
});

export const SETTINGS = v.strictObject({
  version: v.optional(v.literal(1)),
  title: v.optional(v.string()),
  locale: v.optional(LOCALE),
  timeLimit: v.optional(upTo(CEILINGS.timeLimit)),
  memoryLimit: v.optional(upTo(CEILINGS.memoryLimit)),
  outputLimit: v.optional(upTo(CEILINGS.outputLimit)),
  compare: v.optional(v.picklist(["exact", "lines", "tokens"])),
  tolerance: v.optional(NOT_NEGATIVE),
  checker: v.optional(v.string()),
  interactor: PATH,
  checkerPoints: v.optional(upTo(1e9)),
  ignoreExitStatus: v.optional(v.boolean()),
  solution: PATH,
  generator: PATH,
  validator: PATH,
  mistakes: v.optional(v.array(MISTAKE)),
  files: GLOBS,
  handout: GLOBS,
  ...LANGUAGE_SETTINGS.entries,
  groups: v.optional(v.record(v.string(), GROUP)),
});

/** What a `problem.json` holds. */
export type Settings = v.InferOutput<typeof SETTINGS>;

export function readSettings(file: string): Settings {
  return readChecked(file, SETTINGS);
}

type Section = { entries: object };

/** A file that is not there has no settings. `sections` are the objects within it, whose keys an error lists. */
export function readChecked<Read>(
  file: string,
  schema: v.GenericSchema<unknown, Read> & Section,
  sections: Record<string, Section> = {},
): Read {
  if (!isFile(file)) return v.parse(schema, {});
  let json: unknown;
  try {
    json = JSON.parse(stripJsonComments(decodeText(readFileSync(file)), { trailingCommas: true }));
  } catch (error) {
    throw new UserError(`${file} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
  if (Array.isArray(json)) throw new UserError(`${file}: expected an object, found a list`);
  const parsed = v.safeParse(schema, json);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const key = v.getDotPath(issue);
  if (issue.expected !== "never") {
    throw new UserError(
      `${file}: ${key ?? "the file"} is ${issue.received}, expected ${issue.expected ?? issue.message}`,
    );
  }
  const within: Record<string, Section> = { groups: GROUP, mistakes: MISTAKE, languages: LANGUAGE_ENTRY, ...sections };
  const section = within[/^(\w+)\./.exec(key ?? "")?.[1] ?? ""];
  const known = Object.keys((section ?? schema).entries);
  throw new UserError(`${file}: unknown key "${key}"; the keys are ${known.join(", ")}`);
}
