import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { namesIn } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";

/** The notices of the libraries in a bundle that was built from our package's folder. */
export function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^(?:.*node_modules|(?:\.\.\/)*\.\.)\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => {
    const packageFolder = resolve(PACKAGE_ROOT, folder);
    const file = namesIn(packageFolder).find((name) => /^licen[cs]e/i.test(name));
    return `=== ${basename(folder)} ===\n\n${file ? readFileSync(join(packageFolder, file), "utf8") : "See its package.\n"}`;
  });
  return notices.sort().join("\n");
}
