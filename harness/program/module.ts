import { readFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import type { BuildFailure, BuildOptions, Loader, Plugin } from "esbuild";
import { REQUIRE_SHIM } from "../language/node.ts";
import { cacheFolder, hashOf, readCached, writeCached } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";

/** Decodes sources for esbuild, which by itself reads only UTF-8. */
const ANY_ENCODING: Plugin = {
  name: "any-encoding",
  setup({ onLoad }) {
    onLoad({ filter: /\.[cm]?[jt]s$/i, namespace: "file" }, ({ path }) => ({
      contents: decodeText(readFileSync(path)),
      loader: extname(path).slice(-2).toLowerCase() as Loader,
    }));
  },
};

/** Bundles a problem's own TypeScript into the cache, and returns the bundle's path, which changes with the sources. */
export async function compileModule(source: string): Promise<string> {
  if (!isFile(source)) throw new UserError(`${source} is missing`);
  // Loading esbuild is slow, so the list of the files that it read the last time is kept too.
  const listName = `problems/${hashOf(resolve(source))}.json`;
  const lastInputs = readCached(listName);
  const lastName = lastInputs && bundleNameOf(source, JSON.parse(lastInputs.toString()));
  if (lastName && readCached(lastName)) return join(cacheFolder(), lastName);
  const { text, inputs } = await bundleModule(source, {
    format: "esm",
    target: "node20",
    banner: { js: REQUIRE_SHIM },
  });
  const file = writeCached(bundleNameOf(source, inputs), Buffer.from(text));
  if (!file) throw new UserError(`cannot write in the cache, ${cacheFolder()}`);
  writeCached(listName, Buffer.from(JSON.stringify(inputs)));
  return file;
}

/**
 * A module and its imports as one text, which is the same wherever the files lie. `entry` is the module's path. When the
 * options give the module's text as `stdin`, `entry` only says where that text would lie.
 */
export async function bundleModule(entry: string, options: BuildOptions): Promise<{ text: string; inputs: string[] }> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: options.stdin ? undefined : [entry],
      absWorkingDir: dirname(entry),
      bundle: true,
      platform: "node",
      charset: "utf8",
      tsconfigRaw: {},
      logLevel: "silent",
      ...options,
      plugins: [ANY_ENCODING, ...(options.plugins ?? [])],
      write: false,
      metafile: true,
    });
    return { text: outputFiles[0]?.text ?? "", inputs: Object.keys(metafile.inputs) };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const location = first.location ? ` (${first.location.file}, line ${first.location.line})` : "";
    throw new UserError(`cannot build ${entry}: ${first.text}${location}`);
  }
}

function bundleNameOf(source: string, inputs: string[]): string {
  const contents = inputs
    .map((input) => resolve(dirname(source), input))
    .map((path) => (isFile(path) ? readFileSync(path) : ""));
  return `problems/${hashOf(...inputs, ...contents)}.mjs`;
}
