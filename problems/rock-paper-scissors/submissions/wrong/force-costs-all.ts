import { solve } from "../template.ts";

solve({ cost: (force) => force });
