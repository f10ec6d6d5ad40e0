import { join } from "node:path";
import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { workspace } from "../testing/cli.ts";
import { SANDBOX } from "../testing/launchers.ts";
import { lacks } from "../testing/machine.ts";
import { checkEnforcement, LIMIT_NAMES } from "./enforcement.ts";

const LIMITS = { timeLimit: 100, memoryLimit: 256, outputLimit: 8 };

afterEach(() => vi.unstubAllEnvs());

/** The limits that a harness finds when a shell starts it after these words. `confinement` is source code. */
async function foundAfter(words, confinement = JSON.stringify(SANDBOX)) {
  const module = JSON.stringify(join(PACKAGE_ROOT, "harness/launch/enforcement.ts"));
  const script = `import { checkEnforcement } from ${module};
    console.log(JSON.stringify(await checkEnforcement(${confinement}, ${JSON.stringify(LIMITS)})));`;
  const node = [process.execPath, "--import", "tsx", "--input-type=module", "-e", script];
  return JSON.parse((await execa("bash", ["-c", `${words} "$@"`, "bash", ...node], { cwd: PACKAGE_ROOT })).stdout);
}

test("the plain launcher enforces only the clock and the output", async () => {
  vi.stubEnv("JUDGE_LAUNCHER", "plain");
  const { enforced, unmet } = await checkEnforcement(undefined, LIMITS);
  expect(enforced).toEqual(["wall", "output"]);
  expect(unmet).toContainEqual({ limit: "cpu", cause: "no-supervisor", detail: "JUDGE_LAUNCHER is plain" });
});

describe.skipIf(lacks("sandbox"))("under the supervisor", () => {
  test("only a confined program has its processes limited", async () => {
    expect((await checkEnforcement(undefined, LIMITS)).unmet).toEqual([{ limit: "processes", cause: "unconfined" }]);
  });

  test("the user's soft limits are lifted", async () => {
    expect(await foundAfter("ulimit -S -s 8192 -t 50 -f 10000 -v 900000000;")).toEqual({
      enforced: LIMIT_NAMES,
      unmet: [],
    });
  });

  test("each hard limit that is too low is reported", async () => {
    const { enforced, unmet } = await foundAfter("ulimit -s 8192 -t 50 -f 10000 -v 900000000;");
    expect(enforced).toEqual(["wall", "processes", "addresses"]);
    expect(unmet).toEqual([
      { limit: "cpu", cause: "ulimit", option: "-t", allowed: 50, needed: 101 },
      { limit: "memory", cause: "ulimit", option: "-v", allowed: 900_000_000 * 1024, needed: null },
      { limit: "output", cause: "ulimit", option: "-f", allowed: 10_000 * 1024, needed: 128 << 20 },
      { limit: "stack", cause: "ulimit", option: "-s", allowed: 8 << 20, needed: 256 << 20 },
    ]);
  });

  test("a /proc of another PID namespace is refused, since its numbers would name other processes", async () => {
    const { unmet } = await foundAfter("bwrap --dev-bind / / --unshare-pid", "undefined");
    expect(unmet).toContainEqual({
      limit: "cpu",
      cause: "no-supervisor",
      detail: "/proc does not show this PID namespace",
    });
  });

  test.skipIf(lacks("gcc"))("a system that refuses to fix addresses, as Docker does, is reported", async () => {
    const w = workspace({
      "refuse.c": `#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>
        #include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <unistd.h>
        int main(int argc, char **argv) {
          struct sock_filter rules[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_personality, 0, 1),
            BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW) };
          prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, rules });
          return execv(argv[1], argv + 1);
        }`,
    });
    await execa("gcc", ["refuse.c", "-o", "refuse"], { cwd: w.root });
    expect((await foundAfter(w.path("refuse"))).unmet).toEqual([
      { limit: "addresses", cause: "refused", detail: "Operation not permitted" },
    ]);
  });
});
