import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import picomatch from "picomatch";
import { UserError } from "../system/errors.ts";
import { filesUnder } from "../system/files.ts";
import { shown } from "../system/paths.ts";
import type { ProblemPrograms } from "./code.ts";
import type { NamedFile, ProblemProgram } from "./model.ts";
import type { Settings } from "./settings.ts";

type PathKey = "solution" | "generator" | "validator" | "checker" | "interactor";

/** The settings, with each path made absolute. Those of a file start at its folder, and those of flags at the current one. */
export function located<T extends Pick<Settings, PathKey>>(settings: T, folder: string): T {
  const result = { ...settings };
  for (const key of ["solution", "generator", "validator", "checker", "interactor"] as const) {
    const path = settings[key];
    if (path) result[key] = existing(key, folder, path) as T[PathKey];
  }
  return result;
}

/** The programs that the settings name take the place of a suite problem's own. */
export function withNamedParts(parts: ProblemPrograms, settings: Settings, folder: string): ProblemPrograms {
  const { solution, generator, validator, mistakes = [] } = settings;
  const program = (path: string | undefined): ProblemProgram | undefined =>
    path ? { kind: "program", path } : undefined;
  return {
    ...parts,
    reference: solution ?? parts.reference,
    generator: program(generator) ?? parts.generator,
    validator: program(validator) ?? parts.validator,
    mistakes: [
      ...parts.mistakes,
      ...mistakes.map((each) => ({ ...each, path: existing("mistake", folder, each.file) })),
    ],
  };
}

/** The files that the globs of a setting match. A folder's name stands for all that it holds. */
export function listedFiles(key: "files" | "handout", settings: Settings, folder: string): NamedFile[] {
  const globs = [settings[key] ?? []].flat();
  const names = globs.length > 0 ? filesUnder(folder) : [];
  const matched = globs.flatMap((glob) => {
    const pattern = posix.normalize(withSlashes(glob).normalize("NFC")).replace(/\/$/, "");
    const fits = picomatch([pattern, `${pattern}/**`], { nocase: true });
    const found = names.filter((name) => fits(name.normalize("NFC")));
    if (found.length === 0) throw new UserError(`"${key}" lists ${glob}, which matches no file in ${shown(folder)}`);
    return found;
  });
  return [...new Set(matched)].map((name) => ({ name: name.normalize("NFC"), path: join(folder, name) }));
}

function existing(what: string, folder: string, written: string): string {
  const path = resolve(folder, withSlashes(written));
  if (!existsSync(path)) throw new UserError(`no such ${what}: ${shown(path)}`);
  return path;
}

/** A problem that was written on Windows works everywhere. */
function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
