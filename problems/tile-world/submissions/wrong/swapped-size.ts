import { solve } from "../template.ts";

solve({ size: (x, y) => [y, x] });
