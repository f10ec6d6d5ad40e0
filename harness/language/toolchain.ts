import { existsSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { execa } from "execa";
import type { Locale } from "../message/locale.ts";
import { WINDOWS } from "../system/paths.ts";
import { findTool, installationOf, readFirstBytes } from "../system/tools.ts";

/** Where a language's tools are on this machine. */
export interface Toolchain {
  /** The compiler, or the interpreter. */
  tool: string;
  /** The executable that runs a built program, such as `java`. */
  runtime: string;
  mounts: string[];
  env?: Record<string, string>;
  /** The names of the installed libraries. When they change, stored results are made again. */
  packages?: string[];
}

export const EXE = WINDOWS ? ".exe" : "";

export async function findOnPath(names: string[]): Promise<Toolchain | undefined> {
  const tool = findTool(names);
  return tool ? { tool, runtime: tool, mounts: installationOf(tool) } : undefined;
}

/**
 * Finds what a version manager's shim stands for, since a shim is slow and needs the user's environment. Unless `tool`
 * is already an executable called `realName`, it is run with `args`, and `pathPattern` picks the path out of its
 * output.
 */
export async function resolveShim(
  tool: string,
  realName: RegExp,
  args: string[],
  pathPattern: RegExp,
): Promise<string> {
  const isReal = realName.test(basename(realpathSync(tool))) && readFirstBytes(tool).startsWith("\x7fELF");
  if (isReal) return tool;
  const { stdout, stderr } = await queryTool(tool, args);
  const path = pathPattern.exec(`${stdout}\n${stderr}`)?.[1]?.trim();
  return path && existsSync(path) ? path : tool;
}

/**
 * Runs a tool to learn about it, in the user's own environment. A script goes in `input`, since a .cmd shim takes no
 * line break in an argument.
 */
export async function queryTool(tool: string, args: string[], input = ""): Promise<{ stdout: string; stderr: string }> {
  const { stdout = "", stderr = "" } = await execa(tool, args, { reject: false, input, timeout: 30_000 });
  return { stdout, stderr };
}

/** How to install a tool on this system. `packages` has its names for apt and winget, and a command for macOS. */
export function installAdvice(
  en: string,
  pt: string,
  packages: { apt: string; winget: string; mac: string },
): Record<Locale, string> {
  const advice = (debian: string): string => {
    if (WINDOWS) return `winget install ${packages.winget}`;
    return process.platform === "darwin" ? packages.mac : `${debian}: sudo apt install ${packages.apt}`;
  };
  return { en: `install ${en} (${advice("Debian and Ubuntu")})`, pt: `instale ${pt} (${advice("Debian e Ubuntu")})` };
}
