import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { namesIn } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";

/** The notices of the libraries in bundles that were built from our package's folder. */
export function licencesOf(...metafiles: Metafile[]): string {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^(?:.*node_modules|(?:\.\.\/)*\.\.)\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => {
    const packageFolder = resolve(PACKAGE_ROOT, folder);
    const file = namesIn(packageFolder).find((each) => /^licen[cs]e/i.test(each));
    const name = /(@[^/]+\/)?[^/]+$/.exec(folder)?.[0];
    return `=== ${name} ===\n\n${file ? readFileSync(join(packageFolder, file), "utf8") : briefNotice(packageFolder)}`;
  });
  return notices.sort().join("\n");
}

/** What a package with no licence file says of its licence and its source. */
export function briefNotice(packageFolder: string): string {
  const { license, repository } = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8"));
  return `Licence: ${license}. Source: ${repository?.url ?? repository}\n`;
}
