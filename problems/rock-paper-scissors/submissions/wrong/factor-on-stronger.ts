import { solve } from "../template.ts";

solve({ duel: (weaker, stronger, factor) => (weaker > stronger * factor ? "weaker" : "stronger") });
