import * as v from "valibot";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import type { Language } from "./language.ts";
import { LANGUAGES } from "./languages.ts";

const COMMAND = v.optional(v.pipe(v.string(), v.regex(/\S/)));

export const LANGUAGE_ENTRY = v.strictObject({
  flags: v.optional(v.string()),
  extensions: v.optional(v.pipe(v.array(v.pipe(v.string(), v.regex(/^\.[^./\\\s]+$/))), v.minLength(1))),
  build: COMMAND,
  run: COMMAND,
});

export const LANGUAGE_SETTINGS = v.object({
  languages: v.optional(v.record(v.string(), LANGUAGE_ENTRY)),
  allowedLanguages: v.optional(v.pipe(v.array(v.string()), v.minLength(1))),
});

/** The languages and compiler flags of a course, as problem.json gives them. */
export type LanguageSettings = v.InferOutput<typeof LANGUAGE_SETTINGS> & {
  /** The user's variables, by which libraries are found. Only the commands for one's own program give them. */
  environment?: Environment;
};

export type Environment = Record<string, string | undefined>;

/** Picks the language settings out of a file's settings, and refuses the mistakes that the schema cannot see. */
export function checkedLanguageSettings(
  { languages, allowedLanguages }: LanguageSettings,
  file: string,
): LanguageSettings {
  const builtIn = LANGUAGES.map(({ id }) => id);
  for (const [id, { flags, ...commands }] of Object.entries(languages ?? {})) {
    const location = `${file}: languages.${id}`;
    for (const text of [flags, commands.build, commands.run]) refuseShellSyntax(text ?? "", location);
    if (builtIn.includes(id) && Object.keys(commands).length > 0) {
      throw new UserError(`${location} takes only "flags"; to build it your own way, give the language another name`);
    }
    if (!builtIn.includes(id) && !(commands.extensions && commands.run && flags === undefined)) {
      const advice = 'one of your own needs "extensions" and "run", and has its flags in "build"';
      throw new UserError(`${location} is none of ${builtIn.join(", ")}; ${advice}`);
    }
  }
  const known = [...new Set([...builtIn, ...Object.keys(languages ?? {})])];
  const unknown = allowedLanguages?.find((id) => !known.includes(id));
  if (unknown === undefined) return { languages, allowedLanguages };
  throw new UserError(`${file}: allowedLanguages has "${unknown}"; the languages are ${known.join(", ")}`);
}

/** The course's compiler flags for a language, or undefined if it keeps the defaults. */
export function flagsFor({ id }: Language, { languages }: LanguageSettings): string[] | undefined {
  const flags = languages?.[id]?.flags;
  return flags === undefined ? undefined : splitWords(flags, id);
}

export function isAllowed({ id }: Language, { allowedLanguages }: LanguageSettings): boolean {
  return allowedLanguages?.includes(id) ?? true;
}

function refuseShellSyntax(text: string, location: string): void {
  const operator = shellOperatorIn(text, location);
  if (operator) throw new UserError(`${location} is not read by a shell, so ${operator} means nothing: use sh -c '…'`);
}

/**
 * The first word that only a shell would understand, such as `&&`. A text with quotes may be `sh -c '…'`, and is let
 * through.
 */
export function shellOperatorIn(text: string, location: string): string | undefined {
  return splitWords(text, location).find((word) => /^(\|\|?|&&|;|<|>)$/.test(word) && !/["']/.test(text));
}
