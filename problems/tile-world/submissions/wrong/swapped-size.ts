import { solve } from "../../teacher/solve.ts";

solve({ size: (x, y) => [y, x] });
