import { solve } from "../template.ts";

solve({ showsAtStart: () => false });
