import { solve } from "../template.ts";

solve({ cost: () => 0 });
