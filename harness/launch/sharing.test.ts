import { describe, expect, test } from "vitest";
import { workspace } from "../testing/cli.ts";
import { grade } from "../testing/grade.ts";
import { SANDBOX, shell } from "../testing/launchers.ts";
import { lacks } from "../testing/machine.ts";
import { withRunner } from "./runner.ts";

/** Runs each script as one student's next program, and returns what each printed. */
function runInTurn(...programs) {
  return withRunner(1, (trusted) =>
    trusted.withSharedSandboxes(async (student) => {
      const outputs = [];
      for (const [script, options] of programs) {
        const run = await student.withConfinement(SANDBOX, (runner) => runner.run(shell(script), options));
        outputs.push(`${run.stdout}${run.stderr}`.trim());
      }
      return outputs;
    }),
  );
}

/** A sandbox numbers its processes from 1, and the first two are the supervisor's. So its first run prints 3. */
const PID = "echo $$";
const HIDDEN = { secret: true };
const MQ_OPEN = process.arch === "x64" ? 240 : 180;

describe.skipIf(lacks("sandbox"))("one student's programs", () => {
  test("share one sandbox for hidden inputs, and another for all else", async () => {
    const pids = await runInTurn([PID], [PID, HIDDEN], [PID], [PID], [PID, HIDDEN]);
    expect(pids).toEqual(["3", "3", "4", "5", "4"]);
  });

  test("share it after one that left only a process, and files in its working folder", async () => {
    const [, next] = await runInTurn(["sleep 60 & echo >left; echo >../left"], ["echo $$ /proc/[0-9]* ../* *"]);
    expect(next).toBe("5 /proc/1 /proc/2 /proc/5 ../work *");
  });

  test.each([
    ["a file in /tmp", "echo >/tmp/left"],
    ["a file in /dev/shm", "echo >/dev/shm/left"],
    ["other rights on /tmp", "chmod 500 /tmp"],
    ["shared memory", "ipcmk --shmem 100"],
    ["a semaphore", "ipcmk --semaphore 1"],
    ["a System V queue", "ipcmk --queue"],
    ["a POSIX queue", `perl -e 'syscall(${MQ_OPEN}, my $name = "left", 0102, 0600, 0) > 0 or die $!'`],
    ["traffic on the loopback", "bash -c 'echo >/dev/udp/127.0.0.1/9'"],
    ["a lower limit for the supervisor", "prlimit --pid $PPID --nofile=50"],
    ["a lower priority for the supervisor", "renice -n 19 -p $PPID"],
    ["another scheduling policy for the supervisor", "chrt --idle --pid 0 $PPID"],
  ])("get a new sandbox after one that left %s", async (_, script) => {
    expect(await runInTurn([`{ ${script}; } >/dev/null`], [PID])).toEqual(["", "3"]);
  });

  test("cannot change the sandbox's kernel settings", async () => {
    expect(await runInTurn(["find /proc/sys -type f -writable"])).toEqual([""]);
  });

  test("get a new sandbox for a trial of the toolchain", async () => {
    const trial = await withRunner(1, (trusted) =>
      trusted.withSharedSandboxes(async (student) => {
        await student.withConfinement(SANDBOX, (runner) => runner.run(shell(PID)));
        return student.withConfinement(SANDBOX, (runner) =>
          runner.withConfinement(SANDBOX, (fresh) => fresh.run(shell(PID))),
        );
      }),
    );
    expect(String(trial.stdout)).toBe("3\n");
  });
});

describe.skipIf(lacks("sandbox", "C"))("in a lab", () => {
  const LAB = {
    "c/assignment.json": "{}",
    "c/ex1/1.in": "SECRET\n",
    "c/ex1/1.out": "ok\n",
    "c/ex2/1.in": "",
    "c/ex2/1.out": "ok\n",
  };
  const SAVES_INPUT = `#include <stdio.h>
    int main() { char word[9]; scanf("%s", word); fprintf(fopen("/tmp/left", "w"), "#error %s\\n", word); puts("ok"); }`;

  test("no build or run meets what an earlier exercise or student saved", async () => {
    const w = workspace({
      ...LAB,
      "class/ana/ex1.c": SAVES_INPUT,
      "class/ana/ex2.c": '#include "/tmp/left"\nint main() {}',
      "class/bia/ex1.c": `${SAVES_INPUT}\n`,
      "class/bia/ex2.c": '#include <stdio.h>\nint main() { puts(fopen("/tmp/left", "r") ? "found" : "ok"); }',
    });
    const { by, stdout } = await grade(w, ["--jobs", "1"], { sandbox: true });
    expect([by.ana.score, by.bia.score]).toEqual([50, 100]);
    expect(w.read("out/feedback/ana.html")).toContain("No such file");
    expect(stdout + w.read("out/feedback/ana.html")).not.toContain("SECRET");
  });

  test("a student's exercises share a sandbox, and no two students do", async () => {
    const students = ["ana", "bia", "caio", "davi"];
    const printsPid = (who) => `#include <stdio.h>\n#include <unistd.h>
      int main() { puts(getpid() == 3 ? "first" : "ok"); } /* ${who} */`;
    const files = students.flatMap((who) =>
      ["ex1", "ex2"].map((name) => [`class/${who}/${name}.c`, printsPid(who + name)]),
    );
    const w = workspace({ ...LAB, ...Object.fromEntries(files), "c/ex1/1.out": "first\n" });
    const { by } = await grade(w, ["--jobs", "1"], { sandbox: true });
    expect(students.map((who) => by[who].score)).toEqual([100, 100, 100, 100]);
  });
});
