export type Sign = "Pedra" | "Papel" | "Tesoura";
export type Outcome = "player1" | "player2" | "draw";

export interface Round {
  sign1: Sign;
  force1: number;
  sign2: Sign;
  force2: number;
  factor: number;
}

export interface Match {
  bonus1: number;
  bonus2: number;
  wins1: number;
  wins2: number;
  draws: number;
}

export function startMatch(bonus1: number, bonus2: number): Match {
  return { bonus1, bonus2, wins1: 0, wins2: 0, draws: 0 };
}

/** A force f costs f - 1 of the player's bonus, whether the round is won, lost or drawn. */
export function playRound(match: Match, round: Round): Match {
  const force1 = affordableForce(round.force1, match.bonus1);
  const force2 = affordableForce(round.force2, match.bonus2);
  const outcome = decide({ sign1: round.sign1, force1, sign2: round.sign2, force2, factor: round.factor });
  return {
    bonus1: match.bonus1 - (force1 - 1),
    bonus2: match.bonus2 - (force2 - 1),
    wins1: match.wins1 + (outcome === "player1" ? 1 : 0),
    wins2: match.wins2 + (outcome === "player2" ? 1 : 0),
    draws: match.draws + (outcome === "draw" ? 1 : 0),
  };
}

/** A player who asks for more than is left spends all that is left. */
export function affordableForce(asked: number, bonus: number): number {
  return Math.min(asked, 1 + bonus);
}

export function decide({ sign1, force1, sign2, force2, factor }: Round): Outcome {
  if (beats(sign1, sign2)) return weakerWins(force2, factor, force1) ? "player2" : "player1";
  if (beats(sign2, sign1)) return weakerWins(force1, factor, force2) ? "player1" : "player2";
  if (force1 > force2) return "player1";
  return force2 > force1 ? "player2" : "draw";
}

export function beats(sign: Sign, other: Sign): boolean {
  return (
    (sign === "Pedra" && other === "Tesoura") ||
    (sign === "Tesoura" && other === "Papel") ||
    (sign === "Papel" && other === "Pedra")
  );
}

/** A product past 2^53 is rounded, but it is then far above any force, so the comparison stays exact. */
export function weakerWins(weakerForce: number, factor: number, strongerForce: number): boolean {
  return weakerForce * factor > strongerForce;
}
