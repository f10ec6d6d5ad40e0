import { chmodSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa, type Options } from "execa";
import type { Result } from "../judge/result.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";

export const CLI = join(PACKAGE_ROOT, "harness/dist/cli.cjs");

/** Tests of every problem in the checkout use `problemNames`. These three have more to live up to. */
export const SHIPPED = ["hangman", "rock-paper-scissors", "tile-world"];

export type Tree = Record<string, string | Uint8Array>;

export interface Ran {
  stdout: string;
  stderr: string;
  exitCode?: number;
}

/** A temporary folder to run `judge` in. */
export interface Workspace {
  root: string;
  path(name: string): string;
  read(name: string): string;
  write(files: Tree): void;
  judge(args: string[], options?: Options): Promise<Ran>;
  /** The first result of `judge test --json`. */
  test(args: string[], options?: Options): Promise<Result & Ran>;
}

/** Files that start with `#!` are made executable. */
export function workspace(files: Tree = {}): Workspace {
  const root = mkdtempSync(join(process.env.TEST_ROOT as string, "w-"));
  chmodSync(root, 0o755);
  const path = (name: string): string => join(root, name);
  const write = (more: Tree): void => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content, {
        mode: typeof content === "string" && content.startsWith("#!") ? 0o755 : 0o644,
      });
    }
  };
  const judge = async (args: string[], options: Options = {}): Promise<Ran> => {
    const env = { npm_lifecycle_event: undefined, FORCE_COLOR: undefined, ...options.env };
    const { stdout, stderr, exitCode } = await execa(process.execPath, [CLI, ...args], {
      cwd: root,
      reject: false,
      ...options,
      env,
    });
    return { stdout: String(stdout), stderr: String(stderr), exitCode };
  };
  const test = async (args: string[], options?: Options): Promise<Result & Ran> => {
    const ran = await judge(["test", "--json", ...args], options);
    if (!ran.stdout) throw new Error(`judge test printed nothing: ${ran.stderr}`);
    return { ...JSON.parse(ran.stdout).results[0], ...ran };
  };
  write(files);
  return { root, path, read: (name) => readFileSync(path(name), "utf8"), write, judge, test };
}

/** An environment with no tool but these. `judge doctor` takes seconds to try each toolchain that it finds. */
export function withOnlyTools(...names: string[]): Record<string, string | undefined> {
  const { root, path } = workspace();
  for (const name of names) {
    const tool = findTool([name]);
    if (tool) symlinkSync(tool, path(name));
  }
  return { PATH: root, DOTNET_ROOT: undefined, JAVA_HOME: undefined };
}

export function problemPath(problem: string, file: string): string {
  return join(PACKAGE_ROOT, "problems", problem, file);
}

/** Waits for something that another process brings about. The test's own time limit ends a wait in vain. */
export async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await holds())) await new Promise((resolve) => setTimeout(resolve, 25));
}
