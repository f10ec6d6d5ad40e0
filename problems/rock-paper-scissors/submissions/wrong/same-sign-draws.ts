import { solve } from "../template.ts";

solve({ sameSign: () => "draw" });
