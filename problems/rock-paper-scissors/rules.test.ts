import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BEATS, decide, playRound, SIGNS, startMatch } from "./rules.ts";
import { matchInputs, rounds } from "./teacher/generate.ts";

const beats = (sign, other) => BEATS[sign] === other;
const play = (match) => match.rounds.reduce(playRound, startMatch(match.bonus1, match.bonus2));
const swap = (r) => ({ ...r, sign1: r.sign2, force1: r.force2, sign2: r.sign1, force2: r.force1 });
const next = (sign) => SIGNS[(SIGNS.indexOf(sign) + 1) % 3];
const FOR_PLAYER_1 = { player2: -1, draw: 0, player1: 1 };

test("the exercise's own examples", () => {
  expect(decide({ sign1: "Pedra", force1: 2, sign2: "Papel", force2: 3, factor: 2 })).toBe("player1");
  expect(decide({ sign1: "Pedra", force1: 2, sign2: "Papel", force2: 3, factor: 1 })).toBe("player2");
});

test("each sign beats exactly one other", () => {
  const beaten = SIGNS.map((sign) => [sign, SIGNS.filter((other) => beats(sign, other))]);
  expect(Object.fromEntries(beaten)).toEqual({ Pedra: ["Tesoura"], Tesoura: ["Papel"], Papel: ["Pedra"] });
});

test("property: swapping the players swaps the scores", () => {
  fc.assert(
    fc.property(matchInputs(fc), (match) => {
      const { wins1, wins2, bonus1, bonus2, draws } = play(match);
      const swapped = play({ bonus1: match.bonus2, bonus2: match.bonus1, rounds: match.rounds.map(swap) });
      expect(swapped).toEqual({ wins1: wins2, wins2: wins1, bonus1: bonus2, bonus2: bonus1, draws });
    }),
  );
});

test("property: rotating the signs changes nothing", () => {
  fc.assert(
    fc.property(matchInputs(fc), (match) => {
      const rotated = match.rounds.map((round) => ({ ...round, sign1: next(round.sign1), sign2: next(round.sign2) }));
      expect(play({ ...match, rounds: rotated })).toEqual(play(match));
    }),
  );
});

test("property: wins and draws add up to the rounds", () => {
  fc.assert(
    fc.property(matchInputs(fc), (match) => {
      const { wins1, wins2, draws } = play(match);
      expect(wins1 + wins2 + draws).toBe(match.rounds.length);
    }),
  );
});

test("property: more force never makes a round go worse", () => {
  fc.assert(
    fc.property(rounds(fc), fc.integer({ min: 1, max: 1000 }), (round, extra) => {
      const stronger = decide({ ...round, force1: round.force1 + extra });
      expect(FOR_PLAYER_1[stronger]).toBeGreaterThanOrEqual(FOR_PLAYER_1[decide(round)]);
    }),
  );
});

test("property: the bonus goes down by all that was asked, and stops at zero", () => {
  fc.assert(
    fc.property(matchInputs(fc), (match) => {
      const asked = match.rounds.reduce((sum, { force1 }) => sum + force1 - 1, 0);
      expect(play(match).bonus1).toBe(Math.max(0, match.bonus1 - asked));
    }),
  );
});

test("property: asking for more than is left is asking for all that is left", () => {
  fc.assert(
    fc.property(rounds(fc), fc.nat(20), fc.nat(20), (round, bonus, excess) => {
      const ask = (force1) => playRound(startMatch(bonus, 5), { ...round, force1 });
      expect(ask(bonus + 1 + excess)).toEqual(ask(bonus + 1));
    }),
  );
});

test("property: only equal signs with equal forces draw, and between equal signs the factor plays no part", () => {
  fc.assert(
    fc.property(rounds(fc), fc.nat(), (round, factor) => {
      expect(decide(round) === "draw").toBe(round.sign1 === round.sign2 && round.force1 === round.force2);
      const mirror = { ...round, sign2: round.sign1 };
      expect(FOR_PLAYER_1[decide({ ...mirror, factor })]).toBe(Math.sign(round.force1 - round.force2));
    }),
  );
});

test("property: the stronger sign takes an exact tie, and loses one point below it", () => {
  const value = fc.integer({ min: 2, max: 30_000 });
  fc.assert(
    fc.property(fc.constantFrom(...SIGNS), value, value, (sign1, force1, factor) => {
      const against = (force2) => decide({ sign1, force1, sign2: next(sign1), force2, factor });
      expect([against(force1 * factor), against(force1 * factor - 1)]).toEqual(["player2", "player1"]);
    }),
  );
});
