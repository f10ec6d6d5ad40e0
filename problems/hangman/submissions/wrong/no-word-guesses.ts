import { solve } from "../template.ts";

solve({ isWordGuess: () => false });
