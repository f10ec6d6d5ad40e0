import { solve } from "../template.ts";

solve({ force: (asked) => asked });
