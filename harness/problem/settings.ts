// Every key of problem.json, each declared once. The schema, the command-line options and what each export does with
// a setting all follow from `DECLARATIONS`.

import * as v from "valibot";
import { CALL_MODES } from "../language/calls/records.ts";
import { LANGUAGE_SETTINGS } from "../language/settings.ts";
import { LOCALES, localeNamed } from "../message/locale.ts";
import { HINT, SOURCE_RULE } from "../syntax/rules.ts";

export const EXPORT_FORMATS = ["kattis", "gradescope", "student", "web"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/**
 * What an export does with a setting that a problem uses.
 * - `carried`: the export has it, in its own form.
 * - `noted`: the export lacks it, and a note says so.
 * - `refused`: nothing is exported, and the error names the setting.
 * - `private`: it is the teacher's alone, so the export lacks it and says nothing.
 */
export type Travel = "carried" | "noted" | "refused" | "private";

export interface Declaration {
  schema: v.GenericSchema;
  /**
   * `program` is the path of one program. `files` is a list of globs, and `Problem` has the files that they match under
   * the same key. `nested` is a value with paths inside it.
   */
  path?: "program" | "files" | "nested";
  /** The option that overrides the setting: `--time-limit` for `timeLimit`. With no `value` it is a switch. */
  option?: { help: string; value?: string; range?: [least: number, most: number]; choices?: readonly string[] };
  /**
   * A format that can carry only some of a setting's values has an answer for each. The practice page, `web`, does as
   * the hand-out does, unless it is said to refuse the setting.
   */
  travel: Record<Exclude<ExportFormat, "web">, Travel | Record<string, Travel>> & { web?: "refused" };
  /** Stored results stay valid when the setting changes. */
  keepsResults?: true;
}

/** The most that each limit can be set to. */
export const CEILINGS = { timeLimit: 3600, memoryLimit: 65_536, outputLimit: 256 };

const COMPARE_MODES = ["exact", "lines", "tokens", "numbers", "contains", "transcript", "vpl"] as const;
export type CompareMode = (typeof COMPARE_MODES)[number];
const MODES_IN_KATTIS: Record<CompareMode, Travel> = {
  exact: "carried",
  lines: "carried",
  tokens: "carried",
  numbers: "refused",
  contains: "refused",
  transcript: "refused",
  vpl: "refused",
};

export const MISTAKE_VERDICTS = ["WA", "RTE", "TLE", "MLE", "OLE"] as const;

export const NOT_NEGATIVE = v.pipe(v.number(), v.finite(), v.minValue(0));
export const NOT_EMPTY = v.pipe(v.string(), v.nonEmpty());
const GLOBS = v.union([NOT_EMPTY, v.array(NOT_EMPTY)]);

function upTo(most: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.gtValue(0), v.maxValue(most));
}

const LOCALE = v.pipe(
  v.string(),
  v.transform((name) => localeNamed(name) ?? name),
  v.picklist(LOCALES),
);

export const GROUP = v.strictObject({
  points: v.optional(NOT_NEGATIVE),
  visible: v.optional(v.boolean()),
  scoring: v.optional(v.picklist(["proportional", "all", "until-failure"])),
  requires: v.optional(v.array(v.string())),
  referenceOnly: v.optional(v.boolean()),
  cases: v.optional(GLOBS),
});

export const MISTAKE = v.strictObject({
  file: NOT_EMPTY,
  verdict: v.optional(v.picklist(MISTAKE_VERDICTS), "WA"),
  hint: v.optional(HINT),
});

const EVERYWHERE = { student: "carried", gradescope: "carried", kattis: "carried" } as const;

const DECLARATIONS = {
  version: { schema: v.literal(1), travel: EVERYWHERE },
  title: { schema: v.string(), travel: EVERYWHERE, keepsResults: true },
  // --locale is not this setting's option: it belongs to every command, with or without a problem.
  locale: { schema: LOCALE, travel: EVERYWHERE, keepsResults: true },
  timeLimit: {
    schema: upTo(CEILINGS.timeLimit),
    option: { value: "seconds", range: [0.001, CEILINGS.timeLimit], help: "CPU time for a case" },
    travel: EVERYWHERE,
  },
  memoryLimit: {
    schema: upTo(CEILINGS.memoryLimit),
    option: { value: "MB", range: [1, CEILINGS.memoryLimit], help: "resident memory for a case" },
    travel: EVERYWHERE,
  },
  outputLimit: {
    schema: upTo(CEILINGS.outputLimit),
    option: { value: "MB", range: [0.001, CEILINGS.outputLimit], help: "stdout and stderr for a case" },
    travel: EVERYWHERE,
  },
  compare: {
    schema: v.picklist(COMPARE_MODES),
    option: { value: "mode", choices: COMPARE_MODES, help: "how to compare outputs" },
    travel: { student: "carried", gradescope: "carried", kattis: MODES_IN_KATTIS },
  },
  tolerance: {
    schema: NOT_NEGATIVE,
    option: { value: "e", range: [0, 1e9], help: "absolute or relative error allowed in decimals" },
    travel: EVERYWHERE,
  },
  calls: {
    schema: v.picklist(CALL_MODES),
    option: { value: "mode", choices: CALL_MODES, help: "each input is code that calls the program's functions" },
    travel: { student: "carried", gradescope: "carried", kattis: "refused" },
  },
  ignoreCase: { schema: v.boolean(), option: { help: "letter case does not count" }, travel: EVERYWHERE },
  ignorePrompts: {
    schema: v.boolean(),
    option: { help: "the text that Python's input() is given is not output" },
    travel: { student: "carried", gradescope: "carried", kattis: "refused" },
  },
  vplMaxGrade: {
    schema: upTo(1e9),
    // The setting only weighs the cases, and a hand-out has no weights.
    travel: { student: "private", gradescope: "carried", kattis: "private" },
    keepsResults: true,
  },
  checker: {
    schema: v.string(),
    path: "program",
    option: { value: "program", help: "judge outputs with a testlib-style checker" },
    travel: EVERYWHERE,
  },
  interactor: {
    schema: NOT_EMPTY,
    path: "program",
    option: { value: "program", help: "have a testlib-style interactor talk with the program" },
    // Kattis has another protocol for an interactor.
    travel: { student: "carried", gradescope: "carried", kattis: "refused", web: "refused" },
  },
  checkerPoints: { schema: upTo(1e9), travel: { student: "carried", gradescope: "carried", kattis: "noted" } },
  ignoreExitStatus: { schema: v.boolean(), travel: { student: "carried", gradescope: "carried", kattis: "noted" } },
  solution: {
    schema: NOT_EMPTY,
    path: "program",
    option: { value: "program", help: "a right program, which gives the answers of generated inputs" },
    travel: { student: "private", gradescope: "private", kattis: "carried" },
  },
  generator: {
    schema: NOT_EMPTY,
    path: "program",
    option: { value: "program", help: "prints one input when called with a seed and a size from 1 to 100" },
    travel: { student: "private", gradescope: "private", kattis: "private" },
  },
  validator: {
    schema: NOT_EMPTY,
    path: "program",
    option: { value: "program", help: "reads an input, and ends with status 0 if it is valid" },
    travel: { student: "private", gradescope: "private", kattis: "carried" },
  },
  mistakes: {
    schema: v.array(MISTAKE),
    path: "nested",
    travel: { student: "private", gradescope: "carried", kattis: "carried" },
  },
  files: { schema: GLOBS, path: "files", travel: { student: "carried", gradescope: "carried", kattis: "refused" } },
  include: { schema: GLOBS, path: "files", travel: { student: "carried", gradescope: "carried", kattis: "refused" } },
  handout: {
    schema: GLOBS,
    path: "files",
    travel: { student: "carried", gradescope: "private", kattis: "private" },
    keepsResults: true,
  },
  languages: {
    schema: LANGUAGE_SETTINGS.entries.languages,
    travel: { student: "carried", gradescope: "carried", kattis: "noted" },
  },
  allowedLanguages: {
    schema: LANGUAGE_SETTINGS.entries.allowedLanguages,
    travel: { student: "carried", gradescope: "carried", kattis: "noted" },
  },
  sourceRules: {
    schema: v.array(SOURCE_RULE),
    travel: { student: "carried", gradescope: "carried", kattis: "refused" },
  },
  manual: {
    schema: v.pipe(NOT_NEGATIVE, v.maxValue(100)),
    travel: { student: "private", gradescope: "noted", kattis: "noted" },
    keepsResults: true,
  },
  groups: {
    schema: v.record(v.string(), GROUP),
    travel: { student: "private", gradescope: "carried", kattis: "noted" },
    keepsResults: true,
  },
} satisfies Record<string, Declaration>;

type Declared = typeof DECLARATIONS;
export type SettingKey = keyof Declared;

/** What a `problem.json` holds. */
export type Settings = { [Key in SettingKey]?: v.InferOutput<Declared[Key]["schema"]> };

type KeysWith<Shape> = { [Key in SettingKey]: Declared[Key] extends Shape ? Key : never }[SettingKey];
export type OptionKey = KeysWith<{ option: object }>;
export type ProgramKey = KeysWith<{ path: "program" }>;
export type FileListKey = KeysWith<{ path: "files" }>;

export const SETTING_KEYS = Object.keys(DECLARATIONS) as SettingKey[];
export const OPTION_KEYS = SETTING_KEYS.filter((key) => declarationOf(key).option) as OptionKey[];
export const PROGRAM_KEYS = SETTING_KEYS.filter((key) => declarationOf(key).path === "program") as ProgramKey[];
export const FILE_LIST_KEYS = SETTING_KEYS.filter((key) => declarationOf(key).path === "files") as FileListKey[];

/** The entries of an object schema in which every setting is optional. */
export const SETTING_SCHEMAS = Object.fromEntries(
  SETTING_KEYS.map((key) => [key, v.optional(declarationOf(key).schema)]),
) as { [Key in SettingKey]: v.OptionalSchema<Declared[Key]["schema"], undefined> };

export function declarationOf(key: SettingKey): Declaration {
  return DECLARATIONS[key];
}

/** The settings that have a value and pass the test. */
export function pickSettings(settings: Settings, isWanted: (key: SettingKey) => boolean = () => true): Settings {
  const keys = SETTING_KEYS.filter((key) => settings[key] !== undefined && isWanted(key));
  return Object.fromEntries(keys.map((key) => [key, settings[key]]));
}

/** The settings in use that a format treats in this way. One that is `false` or empty is not in use. */
export function settingsThatAre(travel: Travel, format: ExportFormat, settings: Settings): Settings {
  return pickSettings(settings, (key) => {
    const value = settings[key];
    if (value === false || (typeof value === "object" && Object.keys(value).length === 0)) return false;
    const byFormat = declarationOf(key).travel;
    const declared = byFormat[format] ?? byFormat.student;
    return travel === (typeof declared === "string" ? declared : declared[String(value)]);
  });
}

/** The settings that a stored result depends on. */
export function settingsBehindResults(settings: Settings): Settings {
  return pickSettings(settings, (key) => !declarationOf(key).keepsResults);
}
