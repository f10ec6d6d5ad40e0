/**
 * Returns the least and the most successes that are plausible in `trials` trials. For any probability of success from
 * `low` to `high`, the chance of fewer is at most `risk`, and so is the chance of more.
 * The tails are summed term by term, not approximated.
 */
export function plausibleCounts(trials: number, low: number, high: number, risk: number): [number, number] {
  const upper = probabilities(trials, high);
  return [tailLength(probabilities(trials, low), risk), upper.length - 1 - tailLength(upper.reverse(), risk)];
}

/** Counts how many of the first terms can be added before their sum passes `risk`. */
function tailLength(terms: number[], risk: number): number {
  let sum = 0;
  return terms.findIndex((term) => {
    sum += term;
    return sum > risk;
  });
}

/** Returns the probabilities of 0, 1, 2… successes, up to where they are too small for a double to hold. */
function probabilities(trials: number, probability: number): number[] {
  const terms: number[] = [];
  const odds = probability / (1 - probability);
  let logTerm = trials * Math.log1p(-probability);
  for (let k = 0; k <= trials && (k <= trials * probability || logTerm > -700); k++) {
    terms.push(Math.exp(logTerm));
    logTerm += Math.log(((trials - k) / (k + 1)) * odds);
  }
  return terms;
}
