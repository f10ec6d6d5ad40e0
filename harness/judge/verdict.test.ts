import * as fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_RUN_RESULT } from "../launch/launch.ts";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { scaled, scoreOf } from "./score.ts";
import { decideVerdict, overallVerdict } from "./verdict.ts";

const WRONG = { message: "differs" };

test.each([
  ["JE", { fault: "no room", exceeded: "output" }, WRONG],
  ["JE", { exitCode: 0 }, { fault: "the checker crashed" }],
  ["OLE", { exceeded: "output", signal: "SIGKILL" }, WRONG],
  ["MLE", { exceeded: "memory", signal: "SIGSEGV" }, WRONG],
  ["MLE", { exitCode: 1, stderr: Buffer.from("out of memory") }, WRONG],
  ["TLE", { exceeded: "cpu", exitCode: 0 }, undefined],
  ["RTE", { exitCode: 1 }, WRONG],
  ["WA", { exitCode: 0 }, WRONG],
  ["AC", { exitCode: 0, stderr: Buffer.from("out of memory") }, undefined],
])("%s for %j", (verdict, facts, review) => {
  expect(decideVerdict({ ...EMPTY_RUN_RESULT, ...facts }, review, DEFAULT_LIMITS, /out of memory/).verdict).toBe(
    verdict,
  );
});

test("a program's verdict is JE if any case has it, else its first failure", () => {
  expect([["AC", "WA", "JE"], ["AC", "WA", "OLE"], ["AC"]].map(overallVerdict)).toEqual(["JE", "WA", "AC"]);
});

test("points are weights, earned in proportion or all at once", () => {
  const groups = [
    { name: "a", points: 0 },
    { name: "b", points: 2 },
    { name: "c", points: 4, scoring: "all" },
  ];
  const cases = ["aWA", "bAC", "bAC", "bWA", "cAC", "cWA"].map((text) => ({ group: text[0], verdict: text.slice(1) }));
  expect(scoreOf(groups, cases)).toMatchObject({
    score: 22.22,
    groups: [{ earned: 0 }, { earned: 1.33 }, { earned: 0 }],
  });
});

test("property: the top score and the top grade need every case that carries points", () => {
  const group = fc.record({
    points: fc.constantFrom(0.001, 1, 1e6),
    scoring: fc.constantFrom("all", "proportional"),
    passes: fc.array(fc.boolean(), { minLength: 1, maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(group, { minLength: 1, maxLength: 3 }), fc.constantFrom(1, 10, 20), (drawn, top) => {
      const groups = drawn.map((each, index) => ({ ...each, name: String(index) }));
      const cases = groups.flatMap(({ name, passes }) =>
        passes.map((passed) => ({ group: name, verdict: passed ? "AC" : "WA" })),
      );
      const { score } = scoreOf(groups, cases);
      const perfect = cases.every(({ verdict }) => verdict === "AC");
      expect([score === 100, scaled(score, top) === top, score >= 0]).toEqual([perfect, perfect, true]);
    }),
  );
});
