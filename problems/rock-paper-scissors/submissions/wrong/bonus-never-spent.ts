import { solve } from "../../teacher/solve.ts";

solve({ cost: () => 0 });
