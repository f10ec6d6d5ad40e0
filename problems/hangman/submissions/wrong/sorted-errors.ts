import { solve } from "../../teacher/solve.ts";

solve({ addError: (errors, key) => [...errors, key].sort() });
