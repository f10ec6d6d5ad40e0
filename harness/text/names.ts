const COLLATOR = new Intl.Collator("en", { numeric: true });

/** Sorts `2` before `10`, and alike in every locale. Names that the collator ties, such as 1 and 01, still get an order. */
export function naturalOrder(a: string, b: string): number {
  return COLLATOR.compare(a, b) || Number(a > b) - Number(a < b);
}

/**
 * The text in NFC. Normalising sorts each run of combining marks in quadratic time, so a run is first cut at 30 marks
 * by a grapheme joiner, as in Unicode's stream-safe format. No real text has such a run.
 */
export function composed(text: string): string {
  return text.replace(/\p{M}{30}(?=\p{M})/gu, "$&\u034f").normalize("NFC");
}

/**
 * A name in the form for matching: lower case, no accents and single spaces. "João  Sá" becomes "joao sa". Only Latin
 * and Greek letters lose their marks, since in other scripts a mark makes another letter, as in か and が.
 */
export function folded(text: string): string {
  const unaccented = composed(text)
    .normalize("NFD")
    .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1");
  return unaccented.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** Lower-case ASCII words joined by hyphens. */
export function slug(text: string): string {
  return (folded(text).match(/[a-z0-9]+/g) ?? []).join("-");
}
