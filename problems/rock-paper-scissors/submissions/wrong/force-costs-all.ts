import { solve } from "../../teacher/solve.ts";

solve({ cost: (force) => force });
