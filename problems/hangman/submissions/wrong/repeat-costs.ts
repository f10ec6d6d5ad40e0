import { solve } from "../../teacher/solve.ts";

solve({ isRepeat: (key, { hits }) => hits.includes(key) });
