export const MAX_SEED = 2 ** 31 - 1;
const M = 2147483647;

/** Knuth's subtractive generator, giving the same draws as `new Random(seed).NextDouble()` in C#. */
export function seededRandom(seed: number): () => number {
  const table = new Int32Array(56);
  let previous = 161803398 - seed;
  let next = 1;
  table[55] = previous;
  for (let i = 1; i <= 54; i++) {
    table[(21 * i) % 55] = next;
    [previous, next] = [next, fix((previous - next) | 0)];
  }
  for (let pass = 0; pass < 4; pass++) {
    for (let i = 1; i <= 55; i++) table[i] = fix(difference(table, i, 1 + ((i + 30) % 55)));
  }

  let used = 55;
  return () => {
    if (used === 55) {
      refill(table);
      used = 0;
    }
    return (table[++used] as number) * (1 / M);
  };
}

/** The next 55 draws at once, which is much faster than one at a time. */
function refill(table: Int32Array): void {
  for (let p = 1; p <= 55; p++) {
    const value = difference(table, p, p <= 34 ? p + 21 : p - 34);
    table[p] = fix(value === M ? value - 1 : value);
  }
}

function difference(table: Int32Array, p: number, q: number): number {
  return ((table[p] as number) - (table[q] as number)) | 0;
}

/** Adds M to a negative number. The sign is a coin toss, so a branch here would be mispredicted half of the time. */
function fix(value: number): number {
  return (value + ((value >> 31) & M)) | 0;
}
