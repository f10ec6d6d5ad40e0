import { solve } from "../template.ts";

solve({ reveal: (positions) => positions.slice(0, 1) });
