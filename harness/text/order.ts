/** Sorts `2` before `10`, and alike in every locale. */
export function naturalOrder(a: string, b: string): number {
  return compare(sortKey(a), sortKey(b)) || compare(a, b);
}

function sortKey(name: string): string {
  return name
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
