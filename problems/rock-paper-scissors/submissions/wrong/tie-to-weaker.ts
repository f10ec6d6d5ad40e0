import { solve } from "../template.ts";

solve({ duel: (weaker, stronger, factor) => (weaker * factor >= stronger ? "weaker" : "stronger") });
