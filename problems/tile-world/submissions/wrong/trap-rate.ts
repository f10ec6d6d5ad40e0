import { solve } from "../../teacher/solve.ts";

solve({
  cell: (random) =>
    (random() < 0.01 ? 1 : 0) | (random() < 0.005 ? 2 : 0) | (random() < 0.005 ? 4 : 0) | (random() < 0.005 ? 8 : 0),
});
