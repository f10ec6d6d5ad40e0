import { expect, test } from "vitest";
import { resultsOf } from "./results.ts";

test("a score in doubt comes with its reason", () => {
  const result = { program: "main.py", verdict: "WA", score: 50, findings: [], groups: [], cases: [] };
  const doubt = { code: "several-programs", paths: ["main.py", "old.py"] };
  const outcome = { exercise: { name: "p", points: 1 }, result, doubt };
  expect(resultsOf([outcome], [], { isSingle: true, maxScore: 10 })).toMatchObject({
    score: 5,
    output: expect.stringContaining("could be the program: main.py, old.py"),
  });
});
