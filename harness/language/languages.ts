import { remember } from "../system/collections.ts";
import { splitWords } from "../system/command-line.ts";
import { CSHARP } from "./csharp.ts";
import { customLanguage } from "./custom.ts";
import { GO } from "./go.ts";
import { JAVA } from "./java.ts";
import type { Language } from "./language.ts";
import { C, CPP } from "./native.ts";
import { JAVASCRIPT, TYPESCRIPT } from "./node.ts";
import { PYTHON } from "./python.ts";
import { RUST } from "./rust.ts";
import type { LanguageSettings } from "./settings.ts";

/** The built-in languages. */
export const LANGUAGES: Language[] = [TYPESCRIPT, JAVASCRIPT, PYTHON, C, CPP, JAVA, CSHARP, GO, RUST];

const customLanguages = new Map<string, Language>();

/** The teacher's own languages come first, so that one of them can take over an extension. */
export function languagesOf({ languages = {} }: LanguageSettings): Language[] {
  const custom = Object.entries(languages).flatMap(([id, entry]) => {
    const { extensions, build = "", run } = entry;
    if (!extensions || !run) return [];
    const inLowerCase = extensions.map((extension) => extension.toLowerCase());
    const make = (): Language => customLanguage(id, inLowerCase, splitWords(build, id), splitWords(run, id));
    return remember(customLanguages, JSON.stringify([id, entry]), make);
  });
  return [...custom, ...LANGUAGES];
}

/** The built-in language that a file is in, going by its extension. */
export function languageOf(path: string): Language | undefined {
  return languageUnder({}, path);
}

/** The language that a file is in, where the settings may add the teacher's own. */
export function languageUnder(settings: LanguageSettings, path: string): Language | undefined {
  return languagesOf(settings).find(({ extensions }) => hasExtension(path, extensions));
}

/** Whether a build in this language may need the file. */
export function isPartOf({ extensions, partExtensions = [] }: Language, path: string): boolean {
  return hasExtension(path, extensions) || hasExtension(path, partExtensions);
}

export function knownExtensions(settings: LanguageSettings = {}): string {
  return languagesOf(settings)
    .map(({ extensions }) => extensions[0])
    .join(", ");
}

function hasExtension(path: string, extensions: string[]): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}
