// A plain folder whose solution, generator, validator and known mistakes are ordinary programs.
import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";

const READ = "input()\nv = [int(x) for x in input().split()]\n";
const PROGRAMS = {
  "ref.py": `${READ}print(max(v))`,
  "zero.py": `${READ}print(max(v + [0]))`,
  "gen.py": `import random, sys
random.seed(sys.argv[1])
n = 5 + int(sys.argv[2])
print(n)
print(*[random.randint(-900, 100) for _ in range(n)])`,
  "valid.py": "n = int(input())\nassert n == len([int(x) for x in input().split()]) > 0, 'n numbers must follow'",
};
const SETTINGS = {
  solution: "ref.py",
  generator: "gen.py",
  validator: "valid.py",
  mistakes: [{ file: "zero.py", hint: { en: "Start from the first number.", pt: "Comece pelo primeiro número." } }],
};

function lab(more = {}) {
  const own = Object.entries(PROGRAMS).map(([name, text]) => [`lab/${name}`, text]);
  return workspace({
    ...Object.fromEntries(own),
    "lab/problem.json": JSON.stringify(SETTINGS),
    "lab/sample.in": "2\r\n3 4\r\n",
    "lab/sample.out": "4 \r\n",
    "lab/negative.in": "2\n-3 -4\n",
    "lab/negative.out": "-3\n",
    "class/ana.py": `${READ}best = 0\nfor x in v: best = max(best, x)\nprint(best)`,
    ...more,
  });
}

const stress = async (w, ...args) => JSON.parse((await w.judge(["stress", ...args, "--seed", "1", "--json"])).stdout);

describe.skipIf(lacks("Python"))("with no TypeScript", () => {
  test("verify --update writes the missing answers, and leaves the course's own", async () => {
    const w = lab({ "lab/new.in": "1\n7\n" });
    expect(await w.judge(["verify", "./lab", "--update"])).toMatchObject({ exitCode: 0, stderr: "" });
    expect([w.read("lab/new.out"), w.read("lab/sample.out")]).toEqual(["7\n", "4 \r\n"]);
  });

  test("run gives the solution this input", async () => {
    expect(await lab().judge(["run", "./lab"], { input: "2\n5 6\n" })).toEqual({
      stdout: "6",
      stderr: "",
      exitCode: 0,
    });
  });

  test("verify finds an invalid input, a wrong answer, and a generator that ignores its seed", async () => {
    const w = lab({
      "lab/bad.in": "3\n1 2\n",
      "lab/bad.out": "1\n",
      "lab/gen.py": "import random\nprint(1)\nprint(random.getrandbits(60))",
    });
    const { stdout, exitCode } = await w.judge(["verify", "./lab"]);
    expect(stdout).toMatch(/bad\.in: AssertionError: n numbers must follow.*two inputs for one seed.*bad: WA/s);
    expect(exitCode).toBe(1);
  });

  test("stress shrinks a failure while it stays valid, and names the known mistake", async () => {
    expect(await stress(lab(), "./lab", "class/ana.py", "--max-time", "900")).toMatchObject({
      counterexample: { input: "1\n-1\n", expected: "-1\n", actual: "0\n" },
      hints: ["Start from the first number."],
    });
  });

  test("with no validator, the counterexample is left as the generator made it", async () => {
    const found = await stress(workspace(PROGRAMS), "--solution", "ref.py", "--generator", "gen.py", "zero.py");
    expect(found.counterexample.input).toMatch(/^6\n(-\d+ ){5}-\d+\n$/);
  });

  test("a generator that crashes is named, with its arguments", async () => {
    const ran = await lab({ "lab/gen.py": "1 / 0" }).judge(["stress", "./lab", "class/ana.py", "--seed", "7"]);
    expect(ran).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/gen\.py 7 1 failed: .*ZeroDivisionError/),
    });
  });

  test("feedback has the hint and a small failing input", async () => {
    // Grading stops its search after a minute on the clock. So the generator is quick, and one step from the smallest.
    const w = lab({
      "lab/problem.json": JSON.stringify({ ...SETTINGS, generator: "gen" }),
      "lab/gen": "#!/bin/sh\necho 1; echo -2\n",
    });
    await w.judge(["grade", "./lab", "class", "--out", "out", "--no-sandbox"]);
    expect(w.read("out/feedback/ana.html")).toMatch(/Start from the first number.*<pre>\n1\n-1<\/pre>/s);
  });
});
