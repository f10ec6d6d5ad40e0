import { solve } from "../../teacher/solve.ts";

solve({ isLost: (errors) => errors > 6 });
