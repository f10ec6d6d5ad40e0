import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, parse, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of our package.json, whether this code runs from source or from a bundle. */
export const PACKAGE_ROOT: string = findFolderWith("package.json", dirname(fileURLToPath(import.meta.url))) ?? ".";

export const WINDOWS: boolean = process.platform === "win32";

/** The nearest folder, from `start` upward, that has an entry called `name`. */
export function findFolderWith(name: string, start: string): string | undefined {
  if (existsSync(join(start, name))) return start;
  return dirname(start) === start ? undefined : findFolderWith(name, dirname(start));
}

/** Whether `path` is `folder` or lies under it, on this machine's disk. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** Whether `path` lies under `folder` among files held in memory, where the letter case counts even on Windows. */
export function isUnder(path: string, folder: string): boolean {
  return folder === "." || path.startsWith(posix.join(folder, "/"));
}

/** A file's name without its folder and its extension: `lab/ex01.c` gives `ex01`. */
export function stemOf(path: string): string {
  return parse(path).name;
}

export function toPosix(path: string): string {
  return path.split(sep).join("/");
}

export function readPackageFile(path: string): string {
  return readFileSync(join(PACKAGE_ROOT, path), "utf8");
}

export const VERSION: string = JSON.parse(readPackageFile("package.json")).version;

/** A path as it is shown to the user: relative if it lies under the current folder, and otherwise unchanged. */
export function displayPath(path: string): string {
  const route = relative(".", path) || ".";
  return route.startsWith("..") ? path : route;
}
