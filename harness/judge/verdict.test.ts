import * as fc from "fast-check";
import { expect, test } from "vitest";
import { C_DIAGNOSTICS } from "../language/diagnostics/native.ts";
import { PYTHON_DIAGNOSTICS } from "../language/diagnostics/python.ts";
import { EMPTY_RUN_RESULT } from "../launch/launch.ts";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { scaled, scoreOf } from "./score.ts";
import { decideVerdict, overallVerdict } from "./verdict.ts";

const DIAGNOSTICS = { outOfMemory: /out of memory/, pitfalls: [] };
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
])("%s for %j", (verdict, run, checkResult) => {
  expect(decideVerdict({ ...EMPTY_RUN_RESULT, ...run }, checkResult, DEFAULT_LIMITS, DIAGNOSTICS).verdict).toBe(
    verdict,
  );
});

test.each([
  ["Python", PYTHON_DIAGNOSTICS, "reads-past-end"],
  ["C", C_DIAGNOSTICS, undefined],
  ["an unknown language", undefined, "reads-past-end"],
])("an EOFError is a pitfall only where the program may be in Python: %s", (_, diagnostics, code) => {
  const run = { ...EMPTY_RUN_RESULT, exitCode: 1, stderr: Buffer.from("EOFError\n") };
  expect(decideVerdict(run, WRONG, DEFAULT_LIMITS, diagnostics).hint?.code).toBe(code);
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
    fc.property(fc.array(group, { minLength: 1, maxLength: 3 }), fc.constantFrom(1, 10, 20), (drawn, maximum) => {
      const groups = drawn.map((each, index) => ({ ...each, name: String(index) }));
      const cases = groups.flatMap(({ name, passes }) =>
        passes.map((passed) => ({ group: name, verdict: passed ? "AC" : "WA" })),
      );
      const { score } = scoreOf(groups, cases);
      const perfect = cases.every(({ verdict }) => verdict === "AC");
      expect([score === 100, scaled(score, maximum) === maximum, score >= 0]).toEqual([perfect, perfect, true]);
    }),
  );
});

test("with ignoreExitStatus, an uncaught exception is a crash only if it may be blamed for a wrong output", () => {
  const run = { ...EMPTY_RUN_RESULT, exitCode: 1, stderr: Buffer.from("Traceback (most recent call last):\nEOFError") };
  const verdictOf = (checkResult, blame) =>
    decideVerdict(run, checkResult, DEFAULT_LIMITS, PYTHON_DIAGNOSTICS, true, blame).verdict;
  expect([verdictOf(WRONG, true), verdictOf(undefined, true), verdictOf(WRONG, false)]).toEqual(["RTE", "AC", "WA"]);
});
