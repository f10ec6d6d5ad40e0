import { solve } from "../../teacher/solve.ts";

solve({
  cell: (random) =>
    (random() < 1 ? 1 : 0) | (random() < 0.5 ? 2 : 0) | (random() < 0.5 ? 4 : 0) | (random() < 0.3 ? 8 : 0),
});
