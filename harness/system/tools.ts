import { closeSync, openSync, readSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import which from "which";
import { namesIn } from "./files.ts";
import { findFolderWith, WINDOWS } from "./paths.ts";

export const SYSTEM_PATH = ["/usr/bin", "/bin", "/usr/local/bin"];

/** The names that make up an installation. The rest of its folder may be somebody's home or project. */
const INSTALLED = /^(s?bin|lib(32|64|exec)?|include|pyvenv\.cfg|.+-linux-gnu)$/;

/** The first of these programs that the PATH, or else one of the extra folders, has. */
export function findTool(names: string[], extraFolders: string[] = []): string | undefined {
  return findIn([...(process.env.PATH ?? "").split(delimiter), ...extraFolders], names);
}

/**
 * Finds a tool that the harness itself needs. `systemFirst` prefers the system's own copy, since a sandbox can see that
 * one.
 */
export function requireTool(name: string, debianPackage: string, { systemFirst = true } = {}): string {
  const path = (systemFirst && findIn(SYSTEM_PATH, [name])) || findTool([name]);
  if (!path) throw new Error(`${name} is not installed (Debian and Ubuntu: sudo apt install ${debianPackage})`);
  return path;
}

/** Each folder is tried by its whole path, because Windows seeks a bare name in the current folder first. */
function findIn(folders: string[], names: string[]): string | undefined {
  for (const name of names) {
    for (const folder of folders.filter(Boolean)) {
      const path = executableAt(resolve(folder, name));
      if (path) return path;
    }
  }
  return undefined;
}

/** The program that a path names. On Windows its extension may be left out. */
export function executableAt(path: string): string | undefined {
  const pathExt = [".exe", ".com", ".cmd", ".bat"].join(delimiter);
  return which.sync(resolve(path), { nothrow: true, pathExt }) ?? undefined;
}

/** The first bytes of a file, one character for each. */
export function readFirstBytes(path: string): string {
  const bytes = Buffer.alloc(256);
  const descriptor = openSync(path, "r");
  try {
    return bytes.toString("latin1", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

/** The paths that a sandbox must show for an installed program to work. */
export function installationOf(tool: string): string[] {
  if (WINDOWS) return [];
  const real = realpathSync(tool);
  const folder = dirname(real);
  const prefix = findFolderWith("conda-meta", folder) ?? (basename(folder) === "bin" ? dirname(folder) : folder);
  return [tool, real, ...installedParts(prefix)];
}

/** The folders under a prefix such as /usr that hold its programs and libraries. */
export function installedParts(prefix: string): string[] {
  return namesIn(prefix)
    .filter((name) => INSTALLED.test(name))
    .map((name) => join(prefix, name));
}
