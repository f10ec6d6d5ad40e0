import { solve } from "../../teacher/solve.ts";

solve({ showsAtStart: () => false });
