import { solve } from "../template.ts";

solve({ isRepeat: (key, { errors }) => errors.includes(key) });
