import { LANGUAGES } from "./built-in.ts";
import type { Language } from "./language.ts";
import { type LanguageSettings, languagesOf } from "./settings.ts";

export { LANGUAGES };

/** Among the built-in languages. */
export function languageOf(path: string): Language | undefined {
  return languageUnder({}, path);
}

export function languageUnder(rules: LanguageSettings, path: string): Language | undefined {
  return languagesOf(rules).find(({ extensions }) => hasExtension(path, extensions));
}

/** Whether a build in this language may need the file. */
export function isPartOf({ extensions, partExtensions = [] }: Language, path: string): boolean {
  return hasExtension(path, extensions) || hasExtension(path, partExtensions);
}

export function knownExtensions(rules: LanguageSettings = {}): string {
  return languagesOf(rules)
    .map(({ extensions }) => extensions[0])
    .join(", ");
}

function hasExtension(path: string, extensions: string[]): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}
