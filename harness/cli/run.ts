import { constants } from "node:os";
import { basename, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { isatty } from "node:tty";
import { execa, type Result } from "execa";
import { buildReference } from "../judge/built-submission.ts";
import { callOutputOf, readReport } from "../judge/calls/report.ts";
import type { CallMode } from "../language/calls/records.ts";
import { withRunner } from "../launch/runner.ts";
import { Refusal } from "../message/message.ts";
import { generatedCase } from "../problem/case-data.ts";
import type { Problem } from "../problem/model.ts";
import { openUnchecked } from "../problem/open.ts";
import { compileModule } from "../program/module.ts";
import { isEmptyScaffold, scaffoldOf } from "../program/scaffold.ts";
import { UserError } from "../system/errors.ts";
import { temporaryFolder, writeWhole } from "../system/files.ts";
import { findTool } from "../system/tools.ts";
import { decodeStream, tidyBytes } from "../text/decode.ts";

export async function run(named: string, args: string[], { suite }: { suite?: string }): Promise<number> {
  const problem = await openUnchecked(named, { suite });
  const { command, ...environment } = await prepare(problem);
  if (problem.calls) return runCalls([...command, ...args], environment, problem.calls);
  const start = isatty(0) ? runAtTerminal : runOnDecodedInput;
  const { exitCode, signal } = await start([...command, ...args], environment);
  return exitCode ?? 128 + (signal ? constants.signals[signal] : 0);
}

type Ending = Pick<Result, "exitCode" | "signal">;
type Environment = { cwd?: string; env?: Record<string, string> };

/** A suite's main.ts runs in the current folder. Any other program is built, and runs beside the problem's data files. */
async function prepare(problem: Problem): Promise<Environment & { command: string[] }> {
  const path = problem.reference;
  if (!path) throw new UserError(`${problem.name} has no program to run: name one with "solution" in its problem.json`);
  const standsAlone = problem.files.length === 0 && isEmptyScaffold(scaffoldOf(problem));
  if (basename(path) === "main.ts" && standsAlone) return { command: [process.execPath, await compileModule(path)] };
  const { built } = await withRunner(1, (runner) => buildReference({ problem, runner }));
  if (built.kind === "failure")
    throw new Refusal({ code: "reference-unbuilt", problem: problem.name, detail: built.message });
  const { command, files, env } = built.invoke(problem.limits);
  const cwd = temporaryFolder();
  for (const [name, bytes] of [...files, ...generatedCase(problem, { input: "" }).files])
    writeWhole(join(cwd, name), bytes, 0o755);
  const [file = "", ...args] = command;
  return { command: [resolve(cwd, file), ...args], cwd, env };
}

/** Prints the answer to the calls on the standard input, without the driver's records. */
async function runCalls([file = "", ...args]: string[], environment: Environment, mode: CallMode): Promise<number> {
  const options = { ...environment, input: tidyBytes(await buffer(process.stdin)), reject: false };
  const { stdout, exitCode } = await execa(file, args, { ...options, encoding: "buffer", stderr: "inherit" });
  const report = readReport(stdout, mode);
  if (report.loading.invalid) throw new Refusal({ code: "invalid-case", detail: report.loading.invalid });
  process.stdout.write(callOutputOf(report));
  return exitCode ?? 1;
}

function runAtTerminal([file = "", ...args]: string[], environment: Environment): Promise<Ending> {
  process.on("SIGINT", () => {}); // Ctrl+C reaches the program too, which decides how to end.
  return execa(file, args, { ...environment, stdio: "inherit", reject: false });
}

async function runOnDecodedInput(command: string[], environment: Environment): Promise<Ending> {
  // Node feeds a child through a socket, which on Linux cannot be opened as /dev/stdin. Bash makes it a real pipe.
  const bash = process.platform === "linux" && findTool(["bash"]);
  const [file = "", ...args] = bash ? [bash, "--norc", "-c", 'exec "$@" < <(exec cat 2>&-)', "-", ...command] : command;
  const child = execa(file, args, { ...environment, stdout: "inherit", stderr: "inherit", reject: false });
  // A program may end before its input does, and that is no failure.
  pipeline(process.stdin, decodeStream, child.stdin).catch(() => {});
  return child.finally(() => process.stdin.destroy());
}
