import { solve } from "../../teacher/solve.ts";

solve({ differentSigns: (weaker, stronger, factor) => (weaker * factor >= stronger ? "weaker" : "stronger") });
