import { solve } from "../../teacher/solve.ts";

solve({ isWordGuess: () => false });
