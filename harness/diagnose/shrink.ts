// Shrinks an input whose format is unknown. Most edits break the format; the caller's validator rejects those.

/** The words of each line. */
type Table = string[][];

/** An input often says how many lines or numbers follow. After a cut, up to this many numbers are tried as that count. */
const COUNTS_TRIED = 3;

/** The shortest text found that still fails. `fails` must return false for an invalid input. */
export async function shrinkText(text: string, fails: (text: string) => Promise<boolean>): Promise<string> {
  let best = text;
  for (let before = ""; before !== best; ) {
    before = best;
    for (const edits of [withoutLines, withoutWords, withSmallerWords]) best = await applyEdits(best, edits, fails);
  }
  return best;
}

/** Applies each edit that keeps the failure. After an edit the search goes on from the same step, instead of starting over. */
async function applyEdits(
  text: string,
  edits: (table: Table) => Generator<Table[]>,
  fails: (text: string) => Promise<boolean>,
): Promise<string> {
  let best = text;
  let stepsDone = 0;
  for (let improved = true; improved; ) {
    improved = false;
    let step = 0;
    const lines = best.replace(/\n$/, "").split("\n");
    for (const variants of edits(lines.map((line) => line.split(" ")))) {
      if (step++ < stepsDone) continue;
      const smaller = await firstFailing(variants, best, fails);
      if (smaller !== undefined) {
        best = smaller;
        improved = true;
        break;
      }
      stepsDone = step;
    }
  }
  return best;
}

async function firstFailing(
  variants: Table[],
  best: string,
  fails: (text: string) => Promise<boolean>,
): Promise<string | undefined> {
  for (const variant of variants) {
    const text = variant.map((words) => `${words.join(" ")}\n`).join("");
    const isSmaller = text.length < best.length || (text.length === best.length && text < best);
    if (isSmaller && (await fails(text))) return text;
  }
  return undefined;
}

function* withoutLines(table: Table): Generator<Table[]> {
  for (const [start, size] of chunks(table.length)) {
    yield withCountLowered(table.toSpliced(start, size), start, size, () => true);
  }
}

function* withoutWords(table: Table): Generator<Table[]> {
  for (const [row, words] of table.entries()) {
    for (const [start, size] of chunks(words.length)) {
      const shorter = table.with(row, words.toSpliced(start, size));
      // The count is that of the line's words, less one where it stands on that line itself.
      yield withCountLowered(shorter, row + 1, size, (count) => count === words.length || count === words.length - 1);
    }
  }
}

function* withSmallerWords(table: Table): Generator<Table[]> {
  for (const [row, words] of table.entries()) {
    for (const [column, word] of words.entries()) {
      yield smallerThan(word).map((smaller) => table.with(row, words.with(column, smaller)));
    }
  }
}

function smallerThan(word: string): string[] {
  if (!/^-?\d+$/.test(word)) {
    const letters = Array.from(word);
    return Array.from(chunks(letters.length), ([start, size]) => letters.toSpliced(start, size).join("")).slice(0, 16);
  }
  const value = BigInt(word);
  const sign = value < 0n ? -1n : 1n;
  return [0n, 1n, sign, value / 10n, value / 2n, value - value / 10n, value - sign].map(String);
}

/** The table as it is, and with `removed` taken from one of the numbers in its first rows that could be a count. */
function withCountLowered(table: Table, rows: number, removed: number, couldBe: (count: number) => boolean): Table[] {
  const variants = [table];
  for (const [row, words] of table.slice(0, rows).entries()) {
    for (const [column, word] of words.entries()) {
      if (!/^\d+$/.test(word) || Number(word) < removed || !couldBe(Number(word))) continue;
      variants.push(table.with(row, words.with(column, String(Number(word) - removed))));
      if (variants.length > COUNTS_TRIED) return variants;
    }
  }
  return variants;
}

/** Where to cut: halves, then quarters, down to single items. */
function* chunks(length: number): Generator<[start: number, size: number]> {
  for (let size = length >> 1; size > 0; size >>= 1) {
    for (let start = length - size; start >= 0; start -= size) yield [start, size];
  }
}
