// Builds harness/dist, which the installed `judge` runs. Loading execa's hundred files one by one takes longer than
// judging a case, so the libraries that every command needs go inside. The others are loaded when they are used.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./export/licences.ts";
import { PACKAGE_ROOT } from "./paths.ts";
import { REQUIRE_SHIM } from "./run/syntax.ts";

const INSIDE = ["async-mutex", "commander", "execa", "p-map", "picomatch", "valibot"];

const { dependencies } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
const outdir = join(PACKAGE_ROOT, "harness/dist");
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: PACKAGE_ROOT,
  entryPoints: ["harness/cli.ts"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !INSIDE.includes(name)),
  banner: { js: REQUIRE_SHIM },
  metafile: true,
});
writeFileSync(join(outdir, "LICENSES.txt"), licencesOf(metafile));
chmodSync(join(outdir, "cli.js"), 0o755);
