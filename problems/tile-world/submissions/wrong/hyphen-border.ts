import { solve } from "../../teacher/solve.ts";

solve({ drawing: (text) => text.replace(/—/g, "-") });
