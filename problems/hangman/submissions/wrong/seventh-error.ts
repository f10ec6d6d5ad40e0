import { solve } from "../template.ts";

solve({ isLost: (errors) => errors > 6 });
