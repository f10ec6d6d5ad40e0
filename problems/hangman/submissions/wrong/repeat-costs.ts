import { solve } from "../template.ts";

solve({ isRepeat: (key, { hits }) => hits.includes(key) });
