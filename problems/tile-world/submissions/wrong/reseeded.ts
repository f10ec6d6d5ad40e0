import { seededRandom } from "../../random.ts";
import { rollCell } from "../../rules.ts";
import { solve } from "../../teacher/solve.ts";

// Repeats its random numbers, as a program does that seeds from the clock inside the loop.
let random = seededRandom(7);
solve({
  cell(_, index) {
    if (index % 40_000 === 0) random = seededRandom(7);
    return rollCell(random);
  },
});
