import { solve } from "../../teacher/solve.ts";

solve({
  differentSigns(weaker, stronger, factor) {
    if (weaker * factor === stronger) return "draw";
    return weaker * factor > stronger ? "weaker" : "stronger";
  },
});
