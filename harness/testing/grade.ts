import { existsSync } from "node:fs";
import type { Options } from "execa";
import type { Ran, Workspace } from "./cli.ts";
import { lacks } from "./machine.ts";

export interface GradeOptions {
  /** The default is `./c`. */
  problem?: string;
  /** The default is `class`. */
  download?: string;
  /** The default is `out`. */
  out?: string;
  /** Runs the programs in the sandbox, if this machine has one. The default is `--no-sandbox`, which is quicker. */
  sandbox?: boolean;
  /** Leaves out `--json`, so that `stdout` is what a teacher reads. The fields then come from `results.json`. */
  text?: boolean;
  env?: Options["env"];
}

/** The fields of `judge grade --json`, which are absent if it refused. `by` has the students by their keys. */
export type Graded = Ran & Record<string, unknown> & { by: Record<string, unknown> };

/** Runs `judge grade` in a workspace, with `args` after the problem, the download and `--out`. */
export async function grade(w: Workspace, args: string[] = [], options: GradeOptions = {}): Promise<Graded> {
  const { problem = "./c", download = "class", out = "out", sandbox = false, text = false, env } = options;
  const command = ["grade", problem, download, "--out", out, ...args];
  if (!sandbox || lacks("sandbox")) command.push("--no-sandbox");
  if (!text) command.push("--json");
  const ran = await w.judge(command, { env });

  const stored = `${out}/results.json`;
  const json = text ? existsSync(w.path(stored)) && w.read(stored) : ran.stdout;
  const fields = JSON.parse(json || "{}");
  const students: { key: string }[] = fields.students ?? [];
  return { ...fields, ...ran, by: Object.fromEntries(students.map((student) => [student.key, student])) };
}

/** A `grade` for a file whose tests share their options and first arguments. */
export function gradeWith(defaults: GradeOptions, firstArgs: string[] = []): typeof grade {
  return (w, args = [], options = {}) => grade(w, [...firstArgs, ...args], { ...defaults, ...options });
}
