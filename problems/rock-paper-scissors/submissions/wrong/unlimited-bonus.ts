import { solve } from "../../teacher/solve.ts";

solve({ force: (asked) => asked });
