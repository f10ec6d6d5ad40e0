import { solve } from "../../teacher/solve.ts";

// Math.imul multiplies as an int does in C or Java.
solve({ differentSigns: (weaker, stronger, factor) => (Math.imul(weaker, factor) > stronger ? "weaker" : "stronger") });
