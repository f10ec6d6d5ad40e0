import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { CLI, until, workspace } from "../testing/cli.ts";
import { LAUNCHERS, shell } from "../testing/launchers.ts";
import { lacks } from "../testing/machine.ts";
import { killDescendants, processesWith } from "../testing/processes.ts";
import { withRunner } from "./runner.ts";

afterEach(() => vi.unstubAllEnvs());

/** A shell loop that ends by itself, should the limit that is to stop it fail. */
const repeat = (times, command) => `i=0; while [ $((i += 1)) -le ${times} ]; do ${command}; done`;

for (const { name, needs, plain, using } of LAUNCHERS) {
  const run = (request) => using((runner) => runner.run(request));

  describe.skipIf(lacks(...needs))(`under ${name}`, () => {
    test("a command that cannot start is told from a run that cannot be prepared", async () => {
      const files = new Map([["x".repeat(300), Buffer.from("")]]);
      expect(await run(shell("", {}, { command: ["/no/such"] }))).toMatchObject({
        faultKind: "command",
        fault: expect.stringContaining("cannot start /no/such"),
      });
      expect(await run(shell("", {}, { files }))).toMatchObject({
        faultKind: "preparation",
        fault: expect.stringMatching(/name too long/),
      });
    });

    test.each([
      ["computes", repeat(30_000_000, ":"), { timeLimit: 0.2 }, plain ? "wall" : "cpu"],
      ["floods stdout", repeat(10_000, "printf %09999d 0"), { outputLimit: 1 }, "output"],
    ])("a program that %s can answer the stop signal on stderr", async (_, loop, limits, exceeded) => {
      const script = `trap 'printf %0999999d 0; echo here >&2; exit 9' USR1; ${loop}`;
      const result = await run(shell(script, limits, { stopSignal: "SIGUSR1" }));
      expect([result.exceeded, String(result.stderr), result.exitCode]).toEqual([exceeded, "here\n", 9]);
      expect(result.stdout.length).toBeLessThan(exceeded === "output" ? 1.2e6 : 1);
    });

    test("a program that ignores the stop signal is killed", async () => {
      const request = shell(
        "trap '' USR1; yes | head -c 50000000; sleep 60",
        { outputLimit: 1 },
        { stopSignal: "SIGUSR1" },
      );
      expect(await run(request)).toMatchObject({ exceeded: "output", signal: "SIGKILL" });
    });

    if (plain) {
      test.skipIf(lacks("limits"))("a process group is not signalled again after its program has exited", async () => {
        const kill = vi.spyOn(process, "kill");
        // The child leaves the group and holds the pipes open, so the run lasts until the time limit.
        const script = "setsid sh -c 'touch left; exec sleep 3' & until [ -e left ]; do :; done";
        expect((await run(shell(script, { timeLimit: 1 }))).exceeded).toBe("wall");
        expect(kill.mock.calls.filter(([pid]) => pid < 0)).toHaveLength(1);
        kill.mockRestore();
      });
      return;
    }

    test.each([
      ["true", 0],
      ["read line", 4],
      ["cat", 8],
      ["cat /dev/stdin", null],
    ])("after `%s` the offset of the input is %s", async (script, offset) => {
      expect((await run(shell(script, {}, { input: Buffer.from("one\ntwo\n") }))).inputRead).toBe(offset);
    });

    test("a program that kills its parent every time is said to", async () => {
      expect(await run(shell("kill -KILL $PPID; sleep 60"))).toMatchObject({ killedParent: true, fault: null });
    });
  });
}

describe.skipIf(lacks("sandbox", "C"))("a program finds", () => {
  const CASES = Object.fromEntries(
    [..."abcdefghijkl"].flatMap((n) => [
      [`c/${n}.in`, ""],
      [`c/${n}.out`, "never\n"],
    ]),
  );
  const SOURCE = `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nextern char **environ;
    int main() {
      int local;
      fprintf(stderr, "%p %p %p %p", &local, malloc(1), &environ, stdin);
      for (char **each = environ; *each; each++) fprintf(stderr, " %.*s", (int) strcspn(*each, "="), *each);
    }`;

  test("the same addresses and order of variables in every run, whatever TMPDIR is, sandboxed or not", async () => {
    const w = workspace({ ...CASES, "p.c": SOURCE, "a-much-longer-temporary-folder/.keep": "" });
    const results = await Promise.all([
      w.test(["./c", "p.c"]),
      w.test(["./c", "p.c"], { env: { TMPDIR: w.path("a-much-longer-temporary-folder") } }),
      w.test(["./c", "p.c", "--sandbox"]),
    ]);
    const seen = results.flatMap(({ cases }) => cases.map(({ stderr }) => stderr));
    expect(seen).toEqual(Array(36).fill(expect.stringMatching(/^0x.* HOME /)));
    expect(new Set(seen).size).toBe(1);
  });
});

describe.skipIf(lacks("limits"))("a run is made again when", () => {
  test.each(["program", "supervisor", "guard", "supervisor guard"])(
    "its %s is killed from outside",
    async (victims) => {
      const w = workspace();
      const note = w.path("pids");
      const script = `[ -e ${note} ] && exit 7; echo $$ $PPID $(cut -d' ' -f4 /proc/$PPID/stat) > ${note}.new
      mv ${note}.new ${note}; exec perl -e 'sleep 60' ${note}`;
      const result = withRunner(1, (runner) => runner.run(shell(script)));
      await until(() => existsSync(note));
      const [program, supervisor, guard] = readFileSync(note, "utf8").split(" ").map(Number);
      const pids = victims.split(" ").map((victim) => ({ program, supervisor, guard })[victim]);
      killDescendants(pids);
      expect(await result).toMatchObject({ exitCode: 7, killedParent: false });
      await expect.poll(() => processesWith(note), { timeout: 30_000 }).toEqual([]);
    },
  );
});

describe.skipIf(lacks("limits"))("when the temporary folder", () => {
  test("goes in the middle of a job, runs are faults and never fall to the plain launcher", async () => {
    const w = workspace();
    const runs = [];
    for (const folder of [w.root, w.path("later"), w.path("later")]) {
      vi.stubEnv("TMPDIR", folder);
      runs.push(await withRunner(1, (runner) => runner.run(shell("true"))));
      if (runs.length === 2) mkdirSync(folder);
    }
    expect(runs[1].fault).toMatch(/^the supervisor did not start: ENOENT.*later/);
    expect(runs[2].cpuMs).toEqual(expect.any(Number));
  });

  test.skipIf(lacks("sandbox"))("is full, the result says so", async () => {
    const w = workspace({ "c/1.in": "", "c/1.out": "", p: "#!/bin/sh\n", "small/.keep": "" });
    const small = ["--dev-bind", "/", "/", "--size", "4096", "--tmpfs", w.path("small")];
    const options = { cwd: w.root, env: { TMPDIR: w.path("small") }, reject: false };
    const { stdout } = await execa("bwrap", [...small, process.execPath, CLI, "test", "./c", "p", "--json"], options);
    expect(JSON.parse(stdout).results[0].verdict).toBe("JE");
    expect(stdout).toContain("no space is left in the temporary folder");
  });
});
