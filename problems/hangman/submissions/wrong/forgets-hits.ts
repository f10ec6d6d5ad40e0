import { solve } from "../../teacher/solve.ts";

solve({ isRepeat: (key, { errors }) => errors.includes(key) });
