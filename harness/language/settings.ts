import * as v from "valibot";
import { remember } from "../system/collections.ts";
import { splitWords } from "../system/command-line.ts";
import { UserError } from "../system/errors.ts";
import { LANGUAGES } from "./built-in.ts";
import { customLanguage } from "./custom.ts";
import type { Language } from "./language.ts";

const WORDS = v.optional(v.pipe(v.string(), v.regex(/\S/)));

export const LANGUAGE_ENTRY = v.strictObject({
  flags: v.optional(v.string()),
  extensions: v.optional(v.pipe(v.array(v.pipe(v.string(), v.regex(/^\.[^./\\\s]+$/))), v.minLength(1))),
  build: WORDS,
  run: WORDS,
});

export const LANGUAGE_SETTINGS = v.object({
  languages: v.optional(v.record(v.string(), LANGUAGE_ENTRY)),
  allowedLanguages: v.optional(v.pipe(v.array(v.string()), v.minLength(1))),
});

/** A course's rules for its students' programs, as problem.json has them. */
export type LanguageSettings = v.InferOutput<typeof LANGUAGE_SETTINGS>;

const ownLanguages = new Map<string, Language>();

/** The rules among a file's settings. It refuses what the schema alone lets through. */
export function checkedLanguageSettings(
  { languages, allowedLanguages }: LanguageSettings,
  file: string,
): LanguageSettings {
  const builtIn = LANGUAGES.map(({ id }) => id);
  for (const [id, { flags, ...described }] of Object.entries(languages ?? {})) {
    const place = `${file}: languages.${id}`;
    for (const text of [flags, described.build, described.run]) refuseShellSyntax(text ?? "", place);
    if (builtIn.includes(id) && Object.keys(described).length > 0) {
      throw new UserError(`${place} takes only "flags"; to build it your own way, give the language another name`);
    }
    if (!builtIn.includes(id) && !(described.extensions && described.run && flags === undefined)) {
      const own = 'one of your own needs "extensions" and "run", and has its flags in "build"';
      throw new UserError(`${place} is none of ${builtIn.join(", ")}; ${own}`);
    }
  }
  const known = [...new Set([...builtIn, ...Object.keys(languages ?? {})])];
  const unknown = allowedLanguages?.find((id) => !known.includes(id));
  if (unknown === undefined) return { languages, allowedLanguages };
  throw new UserError(`${file}: allowedLanguages has "${unknown}"; the languages are ${known.join(", ")}`);
}

/** The teacher's own languages come first, so that one of them can take over an extension. */
export function languagesOf({ languages = {} }: LanguageSettings): Language[] {
  const own = Object.entries(languages).flatMap(([id, rule]) => {
    const { extensions, build = "", run } = rule;
    if (!extensions || !run) return [];
    const inLowerCase = extensions.map((extension) => extension.toLowerCase());
    const make = (): Language => customLanguage(id, inLowerCase, splitWords(build, id), splitWords(run, id));
    return remember(ownLanguages, JSON.stringify([id, rule]), make);
  });
  return [...own, ...LANGUAGES];
}

/** Undefined where the course leaves the flags to us. */
export function flagsFor({ id }: Language, { languages }: LanguageSettings): string[] | undefined {
  const flags = languages?.[id]?.flags;
  return flags === undefined ? undefined : splitWords(flags, id);
}

export function isAllowed({ id }: Language, { allowedLanguages }: LanguageSettings): boolean {
  return allowedLanguages?.includes(id) ?? true;
}

function refuseShellSyntax(text: string, place: string): void {
  const operator = shellOperatorIn(text, place);
  if (operator) throw new UserError(`${place} is not read by a shell, so ${operator} means nothing: use sh -c '…'`);
}

/** A word that only a shell would understand. Text with quotes may be a script for one, and is let through. */
export function shellOperatorIn(text: string, place: string): string | undefined {
  return splitWords(text, place).find((word) => /^(\|\|?|&&|;|<|>)$/.test(word) && !/["']/.test(text));
}
