export type Sign = "Pedra" | "Papel" | "Tesoura";
export type Outcome = "player1" | "player2" | "draw";
export type Round = { sign1: Sign; force1: number; sign2: Sign; force2: number; factor: number };
export type Match = { bonus1: number; bonus2: number; wins1: number; wins2: number; draws: number };

export const MAX_VALUE = 1_000_000_000;
export const SIGNS: Sign[] = ["Pedra", "Papel", "Tesoura"];
export const BEATS: Record<Sign, Sign> = { Pedra: "Tesoura", Tesoura: "Papel", Papel: "Pedra" };

export function startMatch(bonus1: number, bonus2: number): Match {
  return { bonus1, bonus2, wins1: 0, wins2: 0, draws: 0 };
}

/**
 * A force f costs f - 1 of the bonus, whether the round is won, lost or drawn.
 * A player who asks for more than is left spends all that is left.
 */
export function playRound(match: Match, round: Round): Match {
  const force1 = Math.min(round.force1, 1 + match.bonus1);
  const force2 = Math.min(round.force2, 1 + match.bonus2);
  const outcome = decide({ ...round, force1, force2 });
  return {
    bonus1: match.bonus1 - (force1 - 1),
    bonus2: match.bonus2 - (force2 - 1),
    wins1: match.wins1 + (outcome === "player1" ? 1 : 0),
    wins2: match.wins2 + (outcome === "player2" ? 1 : 0),
    draws: match.draws + (outcome === "draw" ? 1 : 0),
  };
}

/**
 * Between different signs, the weaker sign wins if its force times the factor is greater than the other force.
 * Between equal signs, the greater force wins.
 */
export function decide({ sign1, force1, sign2, force2, factor }: Round): Outcome {
  // Above 2^53 a product is rounded, but it is then far greater than any force, so the comparison holds.
  if (BEATS[sign1] === sign2) return force2 * factor > force1 ? "player2" : "player1";
  if (BEATS[sign2] === sign1) return force1 * factor > force2 ? "player1" : "player2";
  if (force1 > force2) return "player1";
  return force2 > force1 ? "player2" : "draw";
}
