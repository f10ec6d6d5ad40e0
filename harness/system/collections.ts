/** Returns the value that `memo` has for `key`. If it has none, `make` is called and its value is stored. */
export function remember<Key, Value>(memo: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memo.has(key)) memo.set(key, make());
  return memo.get(key) as Value;
}

export function groupBy<T>(things: T[], keyOf: (thing: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const thing of things) remember(groups, keyOf(thing), () => []).push(thing);
  return [...groups.values()];
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The element of a list that has exactly one. An empty list and a longer one both give undefined. */
export function onlyOne<T>(things: T[]): T | undefined {
  return things.length === 1 ? things[0] : undefined;
}
