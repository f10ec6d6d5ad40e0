import { solve } from "../../teacher/solve.ts";

solve({ differentSigns: (weaker, stronger, factor) => (weaker > stronger * factor ? "weaker" : "stronger") });
