import { openScanner, readBonus, readRound } from "../input.ts";
import { formatScore } from "../output.ts";
import { BEATS, decide, type Outcome, type Round, startMatch } from "../rules.ts";

const RIGHT_STEPS = {
  force: (asked: number, bonus: number): number => Math.min(asked, 1 + bonus),
  cost: (force: number): number => force - 1,
  sameSign: decide,
  differentSigns: (weaker: number, stronger: number, factor: number): "weaker" | "stronger" | "draw" =>
    weaker * factor > stronger ? "weaker" : "stronger",
};

/** Solves the problem with the steps of `mistake` in place of the right ones. Each wrong submission calls this. */
export async function solve(mistake: Partial<typeof RIGHT_STEPS>): Promise<void> {
  const { force, cost, sameSign, differentSigns } = { ...RIGHT_STEPS, ...mistake };

  function winner(round: Round): Outcome {
    if (round.sign1 === round.sign2) return sameSign(round);
    const firstIsWeaker = BEATS[round.sign2] === round.sign1;
    const { force1, force2, factor } = round;
    const result = firstIsWeaker ? differentSigns(force1, force2, factor) : differentSigns(force2, force1, factor);
    if (result === "draw") return "draw";
    return (result === "weaker") === firstIsWeaker ? "player1" : "player2";
  }

  const scanner = openScanner(process.stdin);
  const match = startMatch(await readBonus(scanner, 1), await readBonus(scanner, 2));
  for (let round = await readRound(scanner); round !== undefined; round = await readRound(scanner)) {
    const force1 = force(round.force1, match.bonus1);
    const force2 = force(round.force2, match.bonus2);
    match.bonus1 = Math.max(0, match.bonus1 - cost(force1));
    match.bonus2 = Math.max(0, match.bonus2 - cost(force2));
    const outcome = winner({ ...round, force1, force2 });
    if (outcome === "player1") match.wins1++;
    else if (outcome === "player2") match.wins2++;
    else match.draws++;
  }
  process.stdout.write(formatScore(match));
}
