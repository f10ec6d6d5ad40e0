// The installed `judge`. It runs the bundle beside it through V8's code cache: parsing and compiling would otherwise
// take a third of the time of a short run, and Node 20 keeps no such cache by itself.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { readCached, writeCached } from "./system/cache.ts";

/** The hash of the bundle, which make-dist.ts fills in. V8 itself compares only the length of the source. */
declare const BUNDLE_HASH: string;

const filename = fileURLToPath(new URL("main.js", import.meta.url));
// Only the functions that have run are cached, so each command has a cache of its own.
const command = /^[a-z]{1,10}$/.exec(process.argv[2] ?? "") ?? "other";
const name = `start/${BUNDLE_HASH}-${process.version}-${process.arch}-${command}`;
const cachedData = readCached(name);
const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
if (!cachedData || script.cachedDataRejected)
  process.once("beforeExit", () => writeCached(name, script.createCachedData()));
script.runInThisContext()(createRequire(import.meta.url), import.meta.url);
