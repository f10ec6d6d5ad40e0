import { solve } from "../../teacher/solve.ts";

solve({
  cell(random) {
    if (random() < 0.01) return 1;
    if (random() < 0.005) return 2;
    if (random() < 0.005) return 4;
    return random() < 0.003 ? 8 : 0;
  },
});
