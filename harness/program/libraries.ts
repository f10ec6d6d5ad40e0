// The folders outside a program in which its author's own tools would look for a library.
import { existsSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Language, SourceSet } from "../language/language.ts";
import type { Environment } from "../language/settings.ts";
import type { Toolchain } from "../language/toolchain.ts";

/** The toolchain searches `folders` when it finds them listed in the environment variable `variable`. */
export interface Libraries {
  variable: string;
  folders: string[];
  /** Those of the folders that a sandbox may show. A program must not choose them. */
  mounts: string[];
}

const SYS_PATH_ADDITION = /(?<=^[ \t]*sys\.path\.(?:append\(|insert\(\d+, ?)r?["'])\.\.[^"'\n]*(?=["']\))/gm;
const PACKAGE_IMPORT = /(?<=\b(?:from|import|require)[\s(]{0,40}["'`])(?:@[\w.-]+\/)?\w[\w.:-]*/g;

export function findLibraries(
  language: Language,
  entry: string,
  { named, texts }: SourceSet,
  environment: Environment,
): Libraries | undefined {
  const listedIn = (variable: string): string[] =>
    environment[variable] ? environment[variable].split(delimiter).map((folder) => resolve(folder)) : [];
  const matchesOf = (pattern: RegExp): string[] => named.flatMap((path) => texts.get(path)?.match(pattern) ?? []);
  const existing = (variable: string, mounts: string[], added: string[] = []): Libraries | undefined => {
    const folders = [...mounts, ...added].filter((path) => existsSync(path));
    return folders.length > 0 ? { variable, folders, mounts } : undefined;
  };
  // The entry of a zip has no place on the disk.
  if (!isAbsolute(entry)) return undefined;

  switch (language.id) {
    case "c":
    case "cpp": {
      const variable = language.id === "c" ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH";
      return existing(variable, [...listedIn("CPATH"), ...listedIn(variable)]);
    }
    case "python": {
      // `sys.path.append("../lib")` counts on starting in the entry's folder, and a run starts elsewhere.
      const added = matchesOf(SYS_PATH_ADDITION).map((path) => resolve(dirname(entry), path));
      return existing("PYTHONPATH", listedIn("PYTHONPATH"), added);
    }
    case "javascript":
    case "typescript": {
      const searched = createRequire(entry).resolve.paths("package") ?? [];
      const packages = matchesOf(PACKAGE_IMPORT).filter((name) => !isBuiltin(name));
      const usesOne = packages.some((name) => searched.some((folder) => existsSync(join(folder, name))));
      return usesOne ? existing("NODE_PATH", searched) : undefined;
    }
  }
  return undefined;
}

export function withLibraries(tools: Toolchain, libraries: Libraries | undefined): Toolchain {
  if (!libraries) return tools;
  const { variable, folders, mounts } = libraries;
  return { ...tools, mounts: [...tools.mounts, ...mounts], env: { ...tools.env, [variable]: folders.join(delimiter) } };
}
