import { solve } from "../../teacher/solve.ts";

// Crashes as a Python program does when input() meets the end of the input.
solve({
  onEndOfInput() {
    throw new Error("EOF when reading a line");
  },
});
