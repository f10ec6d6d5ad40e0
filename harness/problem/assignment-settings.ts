import { join, resolve } from "node:path";
import * as v from "valibot";
import { checkedLanguageSettings } from "../language/settings.ts";
import { isFile } from "../system/files.ts";
import { shown } from "../system/paths.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";
import { located } from "./parts.ts";
import { NOT_NEGATIVE, readChecked, SETTINGS, type Settings } from "./settings.ts";

const TEXT = v.optional(v.pipe(v.string(), v.nonEmpty()));

const EXERCISE = v.strictObject({ points: v.optional(NOT_NEGATIVE), entry: TEXT, problem: TEXT });

const DUE = v.pipe(
  v.string(),
  v.check((text) => typedTime(text) !== undefined, `a time such as "${TIME_EXAMPLE}"`),
  v.transform((text) => typedTime(text)),
);

const ASSIGNMENT = v.strictObject({
  ...SETTINGS.entries,
  exercises: v.optional(v.record(v.string(), EXERCISE)),
  due: v.optional(DUE),
  latePenalty: v.optional(v.pipe(NOT_NEGATIVE, v.maxValue(100))),
});

/** What an `assignment.json` holds. */
export type AssignmentSettings = v.InferOutput<typeof ASSIGNMENT>;

export function assignmentFile(folder: string): string {
  return shown(join(folder, "assignment.json"));
}

export function hasAssignmentFile(folder: string): boolean {
  return isFile(assignmentFile(folder));
}

export function readAssignment(folder: string): AssignmentSettings {
  return readChecked(assignmentFile(folder), ASSIGNMENT, { exercises: EXERCISE });
}

/** The settings that an assignment's folder hands down to its exercises. Any other folder has none. */
export function defaultsIn(folder: string): Settings {
  const {
    exercises: _exercises,
    due: _due,
    latePenalty: _penalty,
    title: _title,
    ...defaults
  } = readAssignment(folder);
  checkedLanguageSettings(defaults, assignmentFile(folder));
  const mistakes = defaults.mistakes?.map((each) => ({ ...each, file: resolve(folder, each.file) }));
  return { ...located(defaults, folder), mistakes };
}
