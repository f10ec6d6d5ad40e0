// Misbehaving programs. Each one ends by itself within a minute and 600 MB, should a guard fail.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { CLI, until, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { processesWith } from "../testing/processes.ts";

const CASES = { "c/1.in": "21\n", "c/1.out": "42\n" };
const TWO_CASES = { ...CASES, "c/2.in": "", "c/2.out": "0\n" };
const DOUBLE = 'console.log(String(2 * require("fs").readFileSync("/dev/stdin", "utf8")));';
const spin = (ms) => `while (process.cpuUsage().user < ${ms}e3) for (let i = 0; i < 1e6; i++);`;
const lingerer = (mark, options) =>
  `require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)", "${mark}"], ${options}).unref();`;

const LAUNCHERS = [
  { name: "the supervisor", needs: ["limits"], flags: [], env: {} },
  { name: "the sandbox", needs: ["sandbox"], flags: ["--sandbox"], env: {} },
  { name: "the plain launcher", needs: [], flags: [], env: { JUDGE_LAUNCHER: "plain" } },
];

for (const { name, needs, flags, env } of LAUNCHERS) {
  const isPlain = needs.length === 0;
  const judged = (source, { file = "p.js", cases = CASES, args = [], detached = false } = {}) =>
    workspace({ ...cases, [file]: source }).test(["./c", file, ...flags, ...args], { env, detached });

  describe.skipIf(lacks(...needs))(`under ${name}, a program that`, () => {
    test("reads /dev/stdin works, also when it is empty", async () => {
      expect(await judged(DOUBLE, { cases: TWO_CASES })).toMatchObject({ verdict: "AC", score: 100, exitCode: 0 });
    });

    test("ignores a 10 MB input is accepted every time", async () => {
      const input = "1\n".repeat(5_000_000);
      const cases = Object.fromEntries(
        [1, 2, 3].flatMap((n) => [
          [`c/${n}.in`, input],
          [`c/${n}.out`, "ok\n"],
        ]),
      );
      expect((await judged("#!/bin/sh\necho ok\n", { file: "p", cases })).verdict).toBe("AC");
    });

    test("writes to stderr is accepted, and has it shown shortened when it fails", async () => {
      const noisy = 'require("fs").writeSync(2, "debug\\n".repeat(9000)); console.log("42");';
      const { cases } = await judged(noisy, { cases: TWO_CASES });
      expect(cases.map(({ verdict }) => verdict)).toEqual(["AC", "WA"]);
      expect(cases[1].stderr).toMatch(/^(debug\n){5}… \d+ more lines(\ndebug){8}$/);
    });

    test.each(["1", "2"])("floods descriptor %s gets OLE", async (descriptor) => {
      const flood = `#!/bin/sh\nyes | head -c 300000000 >&${descriptor}\n`;
      expect(await judged(flood, { file: "p", args: ["--output-limit", "2"] })).toMatchObject({
        verdict: "OLE",
        exitCode: 1,
      });
    });

    test("sleeps gets TLE", async () => {
      expect(
        (await judged("#!/bin/sh\nsleep 60; echo 42\n", { file: "p", args: ["--time-limit", "0.1"] })).verdict,
      ).toBe("TLE");
    });

    test("computes for too long gets TLE", async () => {
      expect((await judged(spin(20_000) + DOUBLE, { args: ["--time-limit", "0.3"] })).verdict).toBe("TLE");
    });

    test("leaves a child that holds stdout gets its verdict, and the child does not survive", async () => {
      const mark = randomUUID();
      // Only the supervisor can follow a child into a session of its own.
      const { verdict } = await judged(lingerer(mark, `{ stdio: "inherit", detached: ${!isPlain} }`) + DOUBLE);
      expect([verdict, processesWith(mark)]).toEqual(["AC", []]);
    });

    test.each(isPlain ? ["SIGINT"] : ["SIGINT", "SIGKILL"])(
      "is running when the harness gets %s does not survive",
      async (signal) => {
        const mark = randomUUID();
        const w = workspace({ ...CASES, "p.js": `${lingerer(mark, "{}")} setTimeout(() => {}, 60000);` });
        const harness = execa(process.execPath, [CLI, "test", "./c", "p.js", "--time-limit", "60", ...flags], {
          cwd: w.root,
          env,
          reject: false,
        });
        await until(() => processesWith(mark).length > 0);
        harness.kill(signal);
        expect((await harness).signal).toBe(signal);
        await expect.poll(() => processesWith(mark), { timeout: 30_000 }).toEqual([]);
      },
    );

    test("crashes gets RTE with the signal's name or the error's line", async () => {
      expect((await judged("#!/bin/sh\nkill -SEGV $$\n", { file: "p" })).cases[0]).toMatchObject({
        verdict: "RTE",
        message: expect.stringContaining("SIGSEGV"),
      });
      expect((await judged("null.x;")).cases[0].message).toMatch(/^exit status 1: TypeError: Cannot read/);
    });

    test("is right but exits non-zero gets RTE and a hint", async () => {
      expect(await judged(`${DOUBLE} process.exitCode = 3;`)).toMatchObject({
        verdict: "RTE",
        hints: [expect.stringContaining("output was right")],
      });
    });

    test("writes files starts every case in a clean folder, away from its source", async () => {
      const source = `const fs = require("fs"); fs.mkdirSync("made"); fs.writeFileSync(__dirname + "/x", "", { flag: "wx" }); ${DOUBLE}`;
      const w = workspace({ ...TWO_CASES, "src/p.js": source });
      expect((await w.test(["./c", "src/p.js", "--jobs", "1", ...flags], { env })).verdict).toBe("AC");
      expect(readdirSync(w.path("src"))).toEqual(["p.js"]);
    });

    test("looks at its environment finds nothing of the user's", async () => {
      const w = workspace({ ...CASES, "p.js": 'console.log(process.env.PASSWORD ?? "42");' });
      expect((await w.test(["./c", "p.js", ...flags], { env: { ...env, PASSWORD: "secret" } })).verdict).toBe("AC");
    });

    if (isPlain) {
      test("is not measured has null figures, never zeros", async () => {
        expect((await judged(DOUBLE)).cases[0]).toMatchObject({
          cpuMs: null,
          memoryMb: null,
          wallMs: expect.any(Number),
        });
      });
      return;
    }

    test.each([
      ["-TERM $PPID", "WA", 'expected "42"'],
      ["-KILL $PPID", "RTE", "killed or stopped the process that started it"],
      ["-STOP $PPID", "RTE", "killed or stopped the process that started it"],
      ["-KILL 0", "RTE", "killed by SIGKILL"],
    ])("runs kill %s gets %s, and spoils no other case", async (target, verdict, message) => {
      const source = `#!/bin/sh\nread n && kill ${target}\necho 0\n`;
      // The harness gets a session of its own, so that `kill 0` could at worst reach the harness itself.
      const { cases } = await judged(source, { file: "p", cases: TWO_CASES, args: ["--jobs", "1"], detached: true });
      expect(cases).toMatchObject([{ verdict, message: expect.stringContaining(message) }, { verdict: "AC" }]);
    });

    test("touches too much memory gets MLE, in a buffer or on the heap", async () => {
      const args = ["--memory-limit", "100", "--time-limit", "20"];
      expect((await judged(`Buffer.alloc(300e6, 1); ${DOUBLE}`, { args })).verdict).toBe("MLE");
      expect((await judged(`Array.from({ length: 5e6 }, (_, i) => ({ i })); ${DOUBLE}`, { args })).verdict).toBe("MLE");
    });

    test("spreads its memory or its time over several processes is still limited", async () => {
      const children = (code) =>
        `for (let i = 0; i < 4; i++) require("child_process").spawn(process.execPath, ["-e", "${code}"]); ${DOUBLE}`;
      const hoard = children("globalThis.kept = Buffer.alloc(60e6, 1); setTimeout(() => {}, 20000)");
      expect((await judged(hoard, { args: ["--memory-limit", "200", "--time-limit", "20"] })).verdict).toBe("MLE");
      expect((await judged(children(spin(400)), { args: ["--time-limit", "1"] })).cases[0].message).toBe(
        "used more than 1 s of CPU",
      );
    });

    test.skipIf(lacks("C"))("forks after filling its memory has the shared pages counted once", async () => {
      const source = `#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nchar big[80 << 20];
        int main() { memset(big, 42, sizeof big); int first = fork(); int second = fork(); usleep(300000); if (first && second) printf("%d\\n", big[first]); }`;
      expect((await judged(source, { file: "p.c", args: ["--memory-limit", "200"] })).verdict).toBe("AC");
    });

    test.skipIf(lacks("C"))("recurses a million calls deep in C is accepted", async () => {
      const source = `#include <stdio.h>
        int down(int n) { volatile char pad[64]; pad[0] = 42; if (n) down(n - 1); return pad[0]; }
        int main() { printf("%d\\n", down(1000000)); }`;
      const [result] = (await judged(source, { file: "p.c" })).cases;
      expect(result.verdict).toBe("AC");
      expect(result.memoryMb).toBeGreaterThan(60);
    });

    test("writes a huge file gets OLE", async () => {
      const { cases } = await judged("#!/bin/sh\nexec head -c 400000000 /dev/zero > big\n", {
        file: "p",
        args: ["--time-limit", "20"],
      });
      expect(cases[0]).toMatchObject({ verdict: "OLE", message: "wrote more than 32 MB" });
    });

    test.skipIf(lacks("/usr/bin/time"))("runs under GNU time gets the figures that GNU time gives", async () => {
      const w = workspace({ ...CASES, "p.js": `globalThis.kept = Buffer.alloc(120e6, 1); ${spin(500)}` });
      const command = `/usr/bin/time -f "%U %S %M" "${process.execPath}"`;
      const [{ cpuMs, memoryMb, stderr }] = (
        await w.test(["./c", "p.js", "--time-limit", "20", "--command", command, ...flags])
      ).cases;
      const [user, system, kb] = stderr.split(" ").map(Number);
      expect(Math.abs(cpuMs - 1000 * (user + system))).toBeLessThanOrEqual(100 * (user + system) + 20);
      expect(Math.abs(memoryMb - kb / 1024)).toBeLessThanOrEqual(kb / 10_240 + 5);
    });
  });
}

describe.skipIf(lacks("limits"))("on a busy machine", () => {
  test.skipIf(lacks("taskset", "timeout"))(
    "a program that waits for a processor past the backstop is accepted",
    async () => {
      const core = (await execa("taskset", ["-pc", String(process.pid)])).stdout.match(/: (\d+)/)[1];
      // Each in a session of its own, because Linux may share a processor out by sessions.
      const hog = () =>
        execa("taskset", ["-c", core, "timeout", "60", "sh", "-c", "while :; do :; done"], {
          detached: true,
          reject: false,
        });
      const hogs = Array.from({ length: 12 }, hog);
      try {
        const w = workspace({ ...CASES, "p.js": spin(300) + DOUBLE });
        const command = `taskset -c ${core} "${process.execPath}"`;
        expect((await w.test(["./c", "p.js", "--time-limit", "0.7", "--command", command])).verdict).toBe("AC");
      } finally {
        for (const each of hogs) each.kill();
      }
    },
  );

  test("a time-out is confirmed by a run with no other beside it", async () => {
    // Both cases meet in a folder. Whichever sees the other spins; the second time, each is alone.
    const w = workspace({ ...TWO_CASES, "meet/.keep": "" });
    const meet = JSON.stringify(w.path("meet"));
    const source = `const fs = require("fs"); const here = () => fs.readdirSync(${meet}).filter((pid) => /\\d/.test(pid));
      fs.writeFileSync(${meet} + "/" + process.pid, "");
      const alive = () => here().filter((pid) => fs.existsSync("/proc/" + pid)).length;
      const first = here().length <= 2;
      while (first && here().length < 2 && process.uptime() < 60) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      if (first || alive() > 1) ${spin(20_000)} ${DOUBLE}`;
    w.write({ "p.js": source });
    expect((await w.test(["./c", "p.js", "--jobs", "2", "--time-limit", "0.5"])).verdict).toBe("AC");
    expect(readdirSync(w.path("meet"))).toHaveLength(5);
  });
});
