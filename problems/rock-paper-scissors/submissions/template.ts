import { openInput } from "../cursor.ts";
import { readBonus, readRound } from "../input.ts";
import { drawScore } from "../output.ts";
import { affordableForce, beats, decide, type Outcome, type Round, startMatch } from "../rules.ts";
import { readChunks, run, write } from "../stdio.ts";

const RIGHT = {
  force: affordableForce,
  cost: (force: number): number => force - 1,
  sameSign: decide,
  /** Who wins between different signs. */
  duel: (weaker: number, stronger: number, factor: number): "weaker" | "stronger" | "draw" =>
    weaker * factor > stronger ? "weaker" : "stronger",
};

/** A solution in which a file of `wrong/` replaces one step. */
export function solve(mistake: Partial<typeof RIGHT>): void {
  const { force, cost, sameSign, duel } = { ...RIGHT, ...mistake };

  function winner(round: Round): Outcome {
    if (round.sign1 === round.sign2) return sameSign(round);
    const firstIsWeaker = beats(round.sign2, round.sign1);
    const { force1, force2, factor } = round;
    const result = firstIsWeaker ? duel(force1, force2, factor) : duel(force2, force1, factor);
    if (result === "draw") return "draw";
    return (result === "weaker") === firstIsWeaker ? "player1" : "player2";
  }

  run(() => {
    const input = openInput(readChunks());
    const match = startMatch(readBonus(input, 1), readBonus(input, 2));
    for (let round = readRound(input); round; round = readRound(input)) {
      const force1 = force(round.force1, match.bonus1);
      const force2 = force(round.force2, match.bonus2);
      match.bonus1 = Math.max(0, match.bonus1 - cost(force1));
      match.bonus2 = Math.max(0, match.bonus2 - cost(force2));
      match[({ player1: "wins1", player2: "wins2", draw: "draws" } as const)[winner({ ...round, force1, force2 })]]++;
    }
    write(drawScore(match));
  });
}
