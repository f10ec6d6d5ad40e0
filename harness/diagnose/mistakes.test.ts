import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { problemPath, workspace } from "../testing/cli.ts";

test("a program that behaves as a known mistake gets its hint, and one with two mistakes gets no guess", async () => {
  const w = workspace();
  cpSync(problemPath("rock-paper-scissors", ""), w.path("copy"), { recursive: true });
  const solver = (changes) => `import { solve } from "./copy/teacher/solve.ts";\nsolve({ ${changes} });`;
  w.write({
    "one.ts": solver("cost: (force) => force * 0"),
    "two.ts": solver('cost: () => 0, sameSign: () => "draw"'),
  });
  expect((await w.test(["rock-paper-scissors", "one.ts"])).hints).toEqual([
    expect.stringContaining("bonus never goes down"),
  ]);
  expect(await w.test(["rock-paper-scissors", "two.ts"])).toMatchObject({ verdict: "WA", hints: [] });
});
