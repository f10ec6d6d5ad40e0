import { solve } from "../../teacher/solve.ts";

solve({
  cell(random) {
    const value = random();
    return (value < 0.01 ? 1 : 0) | (value < 0.005 ? 2 : 0) | (value < 0.005 ? 4 : 0) | (value < 0.003 ? 8 : 0);
  },
});
