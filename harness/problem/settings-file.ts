// Reads problem.json and assignment.json, and finds the files that their settings name.

import { existsSync, readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import picomatch from "picomatch";
import stripJsonComments from "strip-json-comments";
import * as v from "valibot";
import { checkedLanguageSettings, LANGUAGE_ENTRY } from "../language/settings.ts";
import { SOURCE_RULE_KEYS } from "../syntax/rules.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { filesUnder, isFile } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";
import type { NamedFile } from "./model.ts";
import {
  type FileListKey,
  GROUP,
  MISTAKE,
  NOT_EMPTY,
  NOT_NEGATIVE,
  PROGRAM_KEYS,
  pickSettings,
  SETTING_SCHEMAS,
  type Settings,
} from "./settings.ts";

type ObjectSchema = { entries: object };

const PROBLEM = v.strictObject(SETTING_SCHEMAS);

const EXERCISE = v.strictObject({
  points: v.optional(NOT_NEGATIVE),
  entry: v.optional(NOT_EMPTY),
  problem: v.optional(NOT_EMPTY),
});

const DUE = v.pipe(
  v.string(),
  v.check((text) => typedTime(text) !== undefined, `a time such as "${TIME_EXAMPLE}"`),
  v.transform((text) => typedTime(text)),
);

const ASSIGNMENT = v.strictObject({
  ...SETTING_SCHEMAS,
  exercises: v.optional(v.record(v.string(), EXERCISE)),
  due: v.optional(DUE),
  latePenalty: v.optional(v.pipe(NOT_NEGATIVE, v.maxValue(100))),
});

/** The objects within a file, so that an error about an unknown key can list the right keys. */
const SECTIONS: Record<string, ObjectSchema> = {
  groups: GROUP,
  mistakes: MISTAKE,
  languages: LANGUAGE_ENTRY,
  exercises: EXERCISE,
  sourceRules: SOURCE_RULE_KEYS,
};

/** What an `assignment.json` holds. */
export type AssignmentSettings = v.InferOutput<typeof ASSIGNMENT>;

export function problemFile(folder: string): string {
  return displayPath(join(folder, "problem.json"));
}

export function assignmentFile(folder: string): string {
  return displayPath(join(folder, "assignment.json"));
}

export function hasAssignmentFile(folder: string): boolean {
  return isFile(assignmentFile(folder));
}

export function readSettings(folder: string): Settings {
  return readJson(problemFile(folder), PROBLEM);
}

export function readAssignment(folder: string): AssignmentSettings {
  return readJson(assignmentFile(folder), ASSIGNMENT);
}

/** The settings that an assignment's folder hands down to its exercises. Any other folder has none. */
export function readDefaults(folder: string): Settings {
  const defaults = pickSettings(readAssignment(folder), (key) => key !== "title");
  checkedLanguageSettings(defaults, assignmentFile(folder));
  const mistakes = defaults.mistakes?.map((mistake) => ({ ...mistake, file: resolve(folder, mistake.file) }));
  return { ...resolvePrograms(defaults, folder), mistakes };
}

/** A file that is not there counts as an empty object. */
function readJson<Parsed>(file: string, schema: v.GenericSchema<unknown, Parsed> & ObjectSchema): Parsed {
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
  const isUnknownKey = issue.expected === "never";
  if (issue.type === "check" && issue.received === "Object")
    throw new UserError(`${file}: ${key} needs ${issue.message}`);
  if (!isUnknownKey) {
    throw new UserError(
      `${file}: ${key ?? "the file"} is ${issue.received}, expected ${issue.expected ?? issue.message}`,
    );
  }
  const section = SECTIONS[/^(\w+)\./.exec(key ?? "")?.[1] ?? ""];
  const knownKeys = Object.keys((section ?? schema).entries);
  throw new UserError(`${file}: unknown key "${key}"; the keys are ${knownKeys.join(", ")}`);
}

/** Makes the path of each program in the settings absolute, starting from `folder`. */
export function resolvePrograms(settings: Settings, folder: string): Settings {
  const resolved = { ...settings };
  for (const key of PROGRAM_KEYS) {
    const path = settings[key];
    if (path) resolved[key] = resolveExisting(key, folder, path);
  }
  return resolved;
}

/** `role` names the file in the error: "no such checker". */
export function resolveExisting(role: string, folder: string, written: string): string {
  const path = resolve(folder, withForwardSlashes(written));
  if (!existsSync(path)) throw new UserError(`no such ${role}: ${displayPath(path)}`);
  return path;
}

/** The files that the globs of a setting match. A folder's name stands for all that it holds. */
export function findListedFiles(key: FileListKey, settings: Settings, folder: string): NamedFile[] {
  const globs = [settings[key] ?? []].flat();
  const names = globs.length > 0 ? filesUnder(folder) : [];
  const matched = globs.flatMap((glob) => {
    const pattern = posix.normalize(withForwardSlashes(glob).normalize("NFC")).replace(/\/$/, "");
    const matches = picomatch([pattern, `${pattern}/**`], { nocase: true });
    const found = names.filter((name) => matches(name.normalize("NFC")));
    if (found.length === 0)
      throw new UserError(`"${key}" lists ${glob}, which matches no file in ${displayPath(folder)}`);
    return found;
  });
  return [...new Set(matched)].map((name) => ({ name: name.normalize("NFC"), path: join(folder, name) }));
}

/** A path that was written on Windows must work everywhere. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
