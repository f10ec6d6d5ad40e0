import { solve } from "../../teacher/solve.ts";

solve({ key: (text) => text.toLowerCase().replace(/\P{L}/gu, "") });
