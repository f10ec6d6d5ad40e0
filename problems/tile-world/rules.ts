/** Bit flags: what a cell holds is any combination of them. */
export enum Items {
  None = 0,
  Food = 1,
  Weapon = 2,
  Enemy = 4,
  Trap = 8,
}

export const PROBABILITY = { food: 0.01, weapon: 0.005, enemy: 0.005, trap: 0.003 };

/** Draws a number from 0 to below 1 for each item. The item is present when its number is below its probability. */
export function rollCell(random: () => number): Items {
  let items = Items.None;
  if (random() < PROBABILITY.food) items |= Items.Food;
  if (random() < PROBABILITY.weapon) items |= Items.Weapon;
  if (random() < PROBABILITY.enemy) items |= Items.Enemy;
  if (random() < PROBABILITY.trap) items |= Items.Trap;
  return items;
}

export function characterOf(items: Items): string {
  return String.fromCharCode(0x20 + items);
}
