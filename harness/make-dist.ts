// Builds harness/dist, which the installed `judge` runs. Loading execa's hundred files one by one takes longer than
// judging a case, so the libraries that every command needs go into one file with our code. It is CommonJS, because
// Node's ES module loader alone costs a quarter of the start-up. The other libraries are loaded when they are used.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { licencesOf } from "./export/licences.ts";
import { hashOf } from "./system/cache.ts";
import { PACKAGE_ROOT } from "./system/paths.ts";

const BUNDLED_LIBRARIES = [
  "@commander-js/extra-typings",
  "async-mutex",
  "commander",
  "execa",
  "p-map",
  "pathe",
  "picomatch",
  "strip-json-comments",
  "valibot",
  "which",
];

const { dependencies } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
const outdir = join(PACKAGE_ROOT, "harness/dist");
rmSync(outdir, { recursive: true, force: true });
const common: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  supported: { "dynamic-import": false },
};
const { metafile } = await build({
  ...common,
  entryPoints: ["harness/cli.ts"],
  outfile: join(outdir, "main.js"),
  external: Object.keys(dependencies).filter((name) => !BUNDLED_LIBRARIES.includes(name)),
  define: { "import.meta.url": "bundleUrl" },
  // start.ts calls this function.
  banner: { js: '(function (require, bundleUrl) { "use strict";' },
  footer: { js: "})" },
  metafile: true,
});
// start.ts reads the bundle as ASCII, which is several times quicker. esbuild escapes all but patterns and tagged templates.
const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const bundle = readFileSync(join(outdir, "main.js"), "utf8").replace(/[\u0080-\uffff]/g, toEscape);
writeFileSync(join(outdir, "main.js"), bundle);
await build({
  ...common,
  entryPoints: ["harness/start.ts"],
  outfile: join(outdir, "cli.cjs"),
  define: {
    "import.meta.url": "ownUrl",
    BUNDLE_HASH: `"${hashOf(bundle).slice(0, 16)}"`,
  },
  banner: { js: '#!/usr/bin/env node\nconst ownUrl = require("url").pathToFileURL(__filename).href;' },
});
writeFileSync(join(outdir, "LICENSES.txt"), licencesOf(metafile));
chmodSync(join(outdir, "cli.cjs"), 0o755);
