import { solve } from "../../teacher/solve.ts";

solve({ sameSign: () => "draw" });
