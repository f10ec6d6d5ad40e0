import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { lacks } from "../testing/machine.ts";

/** Says the number in its input, and wants the double. The two statuses are those that accept and reject. */
const interactor = (accept, reject) => `#!/bin/sh
read n <"$1"; echo "$n"; read answer
[ "$answer" = $((2 * n)) ] && exit ${accept}
echo "wanted the double" >&2; exit ${reject}
`;
const cases = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${index}.in`, `${index + 1}\n`]));
const TESTLIB = { "c/problem.json": '{ "interactor": "talk" }', "c/talk": interactor(0, 1) };
const KATTIS = { "c/problem.yaml": "validation: custom interactive", "c/output_validators/v/run": interactor(42, 43) };
const RIGHT = "read n; echo $((2 * n))";
const script = (body) => `#!/bin/sh\n${body}\n`;

describe.each([
  ["testlib's protocol", { ...TESTLIB, ...cases("c", 20) }, []],
  ["Kattis's protocol", { ...KATTIS, ...cases("c/data/secret", 20) }, lacks("sandbox") ? [] : ["--sandbox"]],
])("in %s, twenty times running,", (_, files, flags) => {
  test.each([
    ["a right program", RIGHT, "AC"],
    ["a wrong one", "read n; echo 0", "WA"],
    ["one that is wrong and then crashes", "read n; echo 0; exit 3", "WA"],
    ["one that is wrong and goes on talking", "echo 0; yes | head -c 200000", "WA"],
    ["one that crashes before it answers", "exit 3", "RTE"],
    ["one that is right and then crashes", `${RIGHT}; exit 3`, "RTE"],
    ["one that ends in silence", "", "WA"],
  ])("%s gets its verdict", async (_, body, verdict) => {
    const { cases } = await workspace({ ...files, p: script(body) }).test(["./c", "p", ...flags]);
    expect(cases.map((each) => each.verdict)).toEqual(Array(20).fill(verdict));
  });
});

const ONE = { ...TESTLIB, "c/sample.in": "21\n" };

test("a failure shows the conversation", async () => {
  const { stdout } = await workspace({ ...ONE, p: script("read n; echo 41") }).judge(["test", "./c", "p"]);
  expect(stdout).toMatch(/wanted the double\n.*Conversation.*:\n +< 21\n +> 41\n/s);
});

test.skipIf(lacks("C"))("when both sides wait, the hint is to flush, in the program's language", async () => {
  const source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); scanf("%d", &n); }';
  expect(await workspace({ ...ONE, "p.c": source }).test(["./c", "p.c", "--time-limit", "0.2"])).toMatchObject({
    verdict: "TLE",
    hints: [expect.stringContaining("fflush(stdout)")],
  });
});

test("an interactor that fails is a judge error, whatever the program does", async () => {
  const w = workspace({ ...ONE, "c/talk": script("exit 3"), p: script("exit 1") });
  expect((await w.test(["./c", "p"])).cases[0]).toMatchObject({
    verdict: "JE",
    message: "the interactor failed with status 3",
  });
});

test("a checker judges what the interactor wrote", async () => {
  const w = workspace({
    ...ONE,
    "c/problem.json": '{ "interactor": "talk", "checker": "check" }',
    "c/talk": script('read line; echo "$line" >"$2"'),
    "c/check": script('grep -q yes "$2"'),
    yes: script("echo yes"),
    no: script("echo no"),
  });
  expect([(await w.test(["./c", "yes"])).verdict, (await w.test(["./c", "no"])).verdict]).toEqual(["AC", "WA"]);
});

test("stress and verify talk through the interactor too", async () => {
  const w = workspace({
    ...ONE,
    "c/problem.json":
      '{ "interactor": "talk", "solution": "right", "generator": "gen", "mistakes": [{ "file": "big" }] }',
    "c/right": script(RIGHT),
    "c/gen": script("echo $2"),
    "c/big": script("read n; echo $((2 * (n % 9)))"),
  });
  const { stdout } = await w.judge(["stress", "./c", "c/big", "--json"]);
  expect(JSON.parse(stdout).counterexample).toMatchObject({ input: "9\n", verdict: "WA" });
  expect((await w.judge(["verify", "./c"])).stdout).toMatch(/wrong\/big +gets WA.*is sound/s);
});

test.skipIf(lacks("sandbox"))("a student's program cannot reach the interactor's input", async () => {
  const w = workspace({ ...ONE, "class/ana.js": 'process.stdin.once("data", (n) => console.log(String(2 * n)));' });
  const places = JSON.stringify([w.path("c/sample.in"), "case.in", "../case.in"]);
  w.write({ "class/peek.js": `console.log(${places}.some(require("fs").existsSync) ? "42" : "0");` });
  const { students } = await grade(w, [], { sandbox: true });
  expect(students.map(({ score }) => score)).toEqual([100, 0]);
});
