import { solve } from "../template.ts";

solve({ addError: (errors, key) => [...errors, key].sort() });
