import { OMISSION } from "../text/visible.ts";
import type { Text } from "./message.ts";

export const LOCALES = ["en", "pt"] as const;

/** The language in which people read a result. */
export type Locale = (typeof LOCALES)[number];

/** The locale of a name such as pt, pt-BR or pt_PT.UTF-8, or undefined for a language that we do not have. */
export function localeNamed(name: string): Locale | undefined {
  const [language] = name.trim().toLowerCase().split(/[-_.]/);
  return LOCALES.find((locale) => locale === language);
}

let userLocale: Locale | undefined;
let problemLocale: Locale | undefined;

/** Sets the locale that the user asked for, which wins over any problem's setting. */
export function askForLocale(locale: Locale | undefined): void {
  userLocale = locale;
}

/** Takes up the setting of the problem that is being reported on. */
export function followLocaleOf(problem: { locale?: Locale }): void {
  problemLocale = problem.locale;
}

export function currentLocale(): Locale {
  return userLocale ?? problemLocale ?? "en";
}

/**
 * Makes a function that returns the table of the current locale. The English table gives the type of the other.
 * Call that function when drawing, since the locale is not yet known when a module loads.
 */
export function translated<Table>(tables: { en: Table; pt: NoInfer<Table> }): () => Table {
  return () => tables[currentLocale()];
}

/** An author's text in the current locale, or in the other language if the author wrote only one. */
export function inLocale(text: Text): string {
  return typeof text === "string" ? text : (text[currentLocale()] ?? text.en ?? text.pt ?? "");
}

/** Like `inLocale`, and also translates the line that `excerpt` puts in place of the lines that it leaves out. */
export function quotation(text: Text): string {
  return inLocale(text).replace(OMISSION, (_line, lines) =>
    inLocale({ en: `… ${lines} more lines`, pt: `… mais ${lines} linhas` }),
  );
}

/** A number as people write it: Portuguese has a decimal comma. */
export function decimal(value: number): string {
  return currentLocale() === "pt" ? String(value).replace(".", ",") : String(value);
}

/** A time such as `2026-03-04 10:00`, as people write it: in Portuguese, `04/03/2026 às 10:00`. */
export function timeText(time: string): string {
  return currentLocale() === "pt" ? time.replace(/^(\d+)-(\d+)-(\d+) /, "$3/$2/$1 às ") : time;
}
