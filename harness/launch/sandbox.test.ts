import { randomUUID } from "node:crypto";
import { cpSync, existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";
import { problemPath, workspace } from "../testing/cli.ts";
import { lacks } from "../testing/machine.ts";
import { withRunner } from "./runner.ts";

const CASES = { "c/1.in": "", "c/1.out": "blocked\n" };
const attempt = (code) =>
  `const fs = require("fs"); try { ${code}; console.log("done"); } catch { console.log("blocked"); }`;

/** The same program with and without the sandbox, so that "blocked" is known to be the sandbox's doing. */
async function verdicts(w, file = "p.js") {
  return [(await w.test(["./c", file])).verdict, (await w.test(["./c", file, "--sandbox"])).verdict];
}

describe.skipIf(lacks("sandbox"))("in the sandbox a program", () => {
  test("cannot read the cases, the user's files or our solutions", async () => {
    const w = workspace({ ...CASES, "notes.txt": "private" });
    const paths = [w.path("c/1.out"), w.path("notes.txt"), problemPath("hangman", "rules.ts")];
    w.write({ "p.js": attempt(`if (!${JSON.stringify(paths)}.some(fs.existsSync)) throw 0`) });
    expect(await verdicts(w)).toEqual(["WA", "AC"]);
  });

  test("cannot write outside its scratch folders", async () => {
    const w = workspace(CASES);
    // Should the sandbox fail, the program must replace no file of the machine's, and leave none there.
    const places = [w.root, "", "/dev"].map((folder) => `${folder}/${randomUUID()}`);
    w.write({
      "p.js": attempt(
        `if (!${JSON.stringify(places)}.some((path) => { try { fs.writeFileSync(path, ""); fs.rmSync(path); return true; } catch {} })) throw 0`,
      ),
    });
    expect((await w.test(["./c", "p.js", "--sandbox"])).verdict).toBe("AC");
  });

  test.each([".", "/tmp", "/dev/shm"])("runs out of room in %s", async (folder) => {
    // Each file is deleted while it is open, so its room is free again when the program ends, wherever it ran.
    const fill = `const path = "${folder}/${randomUUID()}";
      for (let i = 0; i < 30; i++) { const file = fs.openSync(path, "w"); fs.rmSync(path); fs.writeFileSync(file, Buffer.alloc(8e6)); }`;
    const w = workspace({ ...CASES, "p.js": attempt(fill) });
    expect((await w.test(["./c", "p.js", "--sandbox", "--time-limit", "20"])).verdict).toBe("AC");
  });

  test("cannot reach a listener on this machine", async () => {
    const server = createServer((socket) => socket.end());
    await new Promise((done) => server.listen(0, "127.0.0.1", done));
    const source = `require("net").connect(${server.address().port}, "127.0.0.1", () => console.log("done")).on("error", () => console.log("blocked"));`;
    expect(await verdicts(workspace({ ...CASES, "p.js": source }))).toEqual(["WA", "AC"]);
    server.close();
  });

  test.skipIf(lacks("C"))("cannot start 300 processes", async () => {
    const source = `#include <stdio.h>\n#include <unistd.h>
      int main() { int n = 0; for (; n < 300; n++) { int pid = fork(); if (pid < 0) break; if (!pid) return sleep(20); } puts(n < 300 ? "blocked" : "done"); }`;
    expect(await verdicts(workspace({ ...CASES, "p.c": source }), "p.c")).toEqual(["WA", "AC"]);
  });

  test.skipIf(lacks("C"))("cannot have the compiler read an answer", async () => {
    const w = workspace({ "c/1.in": "", "c/1.out": "42\n" });
    w.write({ "p.c": `#include <stdio.h>\nint main() { printf("%d\\n",\n#include "${w.path("c/1.out")}"\n); }` });
    expect(await verdicts(w, "p.c")).toEqual(["AC", "CE"]);
  });

  test.skipIf(lacks("Python"))(
    "works with a toolchain in a private home, and sees nothing else of that home",
    async () => {
      const w = workspace({
        "home/notes.txt": "private",
        "home/lib/c/1.in": "",
        "home/lib/c/1.out": "[False, False, True]\n",
      });
      await execa(findTool(["python3"]), ["-m", "venv", "--without-pip", w.path("home")]);
      await execa("chmod", ["700", w.path("home")]);
      const paths = ["home/notes.txt", "home/lib/c/1.out", "home/pyvenv.cfg"].map(w.path);
      w.write({ "p.py": `import os\nprint([os.path.exists(path) for path in ${JSON.stringify(paths)}])` });
      const env = { PATH: `${w.path("home/bin")}:${process.env.PATH}` };
      expect((await w.test(["home/lib/c", "p.py", "--sandbox"], { env })).verdict).toBe("AC");
    },
  );

  test("finds nothing of a hidden case when it runs one whose output is shown", async () => {
    const request = {
      command: ["/bin/sh", "-c", "cat >>/tmp/seen; cat /tmp/seen"],
      files: new Map(),
      env: {},
      mounts: [],
      limits: DEFAULT_LIMITS,
    };
    const outputs = [];
    await withRunner(1, (trusted) =>
      trusted.withConfinement({ kind: "sandbox", secrets: [] }, async (runner) => {
        for (const [text, secret] of [
          ["a", false],
          ["HIDDEN", true],
          ["b", false],
        ]) {
          outputs.push(String((await runner.run({ ...request, input: Buffer.from(text) }, { secret })).stdout));
        }
      }),
    );
    expect(outputs).toEqual(["a", "aHIDDEN", "b"]);
  });

  test("is confined when the harness runs as an ordinary user", async () => {
    const w = workspace(CASES);
    w.write({ p: `#!/bin/sh\ncat ${w.path("c/1.out")} >/dev/null 2>&1 && echo done || echo blocked\n` });
    // The checkout and Node may lie in root's home, so root starts a copy and gives up its rights once Node is running.
    for (const part of ["package.json", "harness/dist", "harness/launch"])
      cpSync(join(PACKAGE_ROOT, part), w.path(`own/${part}`), { recursive: true });
    w.write({
      "drop.cjs":
        "if (process.getuid() === 0) { process.setgroups([]); process.setgid(54321); process.setuid(54321); }",
    });
    const command = ["--require", "./drop.cjs", "own/harness/dist/cli.cjs", "test", "./c", "p"];
    const run = async (...flags) =>
      (await execa(process.execPath, [...command, ...flags], { cwd: w.root, reject: false })).exitCode;
    expect([await run(), await run("--sandbox")]).toEqual([1, 0]);
  });
});

test("where no sandbox can start, grade explains and writes nothing, unless given --no-sandbox", async () => {
  const w = workspace({
    ...CASES,
    "class/ana.js": 'console.log("blocked");',
    "bin/bwrap": "#!/bin/sh\necho 'bwrap: no permission' >&2; exit 1\n",
  });
  const env = { PATH: `${w.path("bin")}:${process.env.PATH}` };
  const refused = await w.judge(["grade", "./c", "class", "--out", "out"], { env });
  expect(refused).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/no sandbox can start here: .*--no-sandbox/),
  });
  expect(existsSync(w.path("out"))).toBe(false);
  expect((await w.judge(["grade", "./c", "class", "--out", "out", "--no-sandbox"], { env })).exitCode).toBe(0);
});
