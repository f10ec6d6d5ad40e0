import type { Match } from "./rules.ts";

export function formatScore({ wins1, wins2, draws }: Match): string {
  return `Vitórias do jogador 1: ${wins1}\nVitórias do jogador 2: ${wins2}\nEmpates: ${draws}\n`;
}
