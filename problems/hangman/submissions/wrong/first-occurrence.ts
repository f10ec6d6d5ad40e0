import { solve } from "../../teacher/solve.ts";

solve({ reveal: (positions) => positions.slice(0, 1) });
