import { expect, test } from "vitest";
import { say } from "../message/message.ts";
import { workspace } from "../testing/cli.ts";
import { judgedWithin, judgeFiles } from "../testing/judge.ts";
import { JUDGING_PROGRAM_LIMITS } from "./judging-program.ts";

const FILES = { "c/1.in": "in\n", "c/1.out": "answer\n", p: "#!/bin/sh\necho output\n" };
const checked = (checker, name = "check") =>
  workspace({ ...FILES, [name]: checker }).test(["./c", "p", "--checker", name]);

test("a checker gets the input, the output and the answer, and explains on stderr", async () => {
  expect((await checked('#!/bin/sh\necho $(cat "$@") >&2; exit 1\n')).cases[0]).toMatchObject({
    verdict: "WA",
    message: "in output answer",
  });
});

test.each([
  [0, "AC"],
  [2, "WA"],
  [4, "WA"],
  [8, "WA"],
  [3, "JE"],
  [7, "JE"],
])("status %i of a checker gives %s", async (status, verdict) => {
  const checker = { "c/problem.json": '{ "checker": "check" }', "c/check": `#!/bin/sh\nexit ${status}\n` };
  expect((await judgeFiles({ ...FILES, ...checker })).verdict).toBe(verdict);
});

test.each([
  ["is killed", "#!/bin/sh\nkill -SEGV $$\n", "check"],
  ["throws", 'throw new Error("oops");', "check.js"],
  ["does not build", ") (", "check.js"],
])("a checker that %s gives JE and no score", async (_, checker, name) => {
  expect(await checked(checker, name)).toMatchObject({ verdict: "JE", score: null, exitCode: 2 });
});

test("a checker that never ends gives JE and no score", async () => {
  const w = workspace({ ...FILES, "check.js": "while (process.uptime() < 100);" });
  const result = await judgedWithin(JUDGING_PROGRAM_LIMITS, w.path("c"), w.path("p"), { checker: w.path("check.js") });
  expect(result).toMatchObject({ verdict: "JE", score: null });
  expect(say(result.cases[0].message)).toMatch(/checker.*limit/);
});

test("problem.json can name the checker, and then cases need no answers", async () => {
  const files = {
    "c/1.in": "",
    "c/problem.json": '{ "checker": "check" }',
    "c/check": '#!/bin/sh\ngrep -q output "$2"\n',
    p: FILES.p,
  };
  expect((await judgeFiles(files)).verdict).toBe("AC");
});

test("a traceback that the program prints, and the checker quotes, is a wrong answer and no crash of the checker", async () => {
  const p = "#!/bin/sh\necho 'Traceback (most recent call last):'\n";
  const w = workspace({ ...FILES, p, check: '#!/bin/sh\ncat "$2" >&2; exit 1\n' });
  expect(await w.test(["./c", "p", "--checker", "check"])).toMatchObject({ verdict: "WA", score: 0 });
});
