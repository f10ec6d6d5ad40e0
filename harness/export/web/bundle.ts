// The code and the tools that a practice page carries.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build, type Metafile } from "esbuild";
import type { PracticeLanguage, WorkerName } from "../../practice/model.ts";
import { type Markup, markup } from "../../report/parts/markup.ts";
import { UserError } from "../../system/errors.ts";
import { namesIn } from "../../system/files.ts";
import { PACKAGE_ROOT, readPackageFile } from "../../system/paths.ts";
import { licencesOf } from "../licences.ts";

export interface PageCode {
  script: string;
  /** The workers and their tools, as elements that the browser neither shows nor runs. */
  packed: Markup[];
  licences: string;
  /** The version of Python or of clang. */
  version: string;
}

/** The files that a worker fetches, by their names. */
interface Tool {
  files: [name: string, path: string][];
  version: string;
  notice: string;
}

const CLANG_PACKAGE = "@yowasp/clang";
const WORKERS: Record<PracticeLanguage, WorkerName[]> = { python: ["python"], c: ["clang", "wasi"] };
const TOOLS: Partial<Record<WorkerName, () => Tool>> = { python: findPyodide, clang: findClang };
/** A browser handles the keyboard between two elements, so none may be long. Base64 needs a multiple of three. */
const PIECE_BYTES = 3 << 18;

export async function bundlePage(language: PracticeLanguage, hasPythonChecker: boolean): Promise<PageCode> {
  const workers = [...new Set([...WORKERS[language], ...(hasPythonChecker ? WORKERS.python : [])])];
  const tools = workers.map((name) => TOOLS[name]?.());
  const toolchain = `import { ${language.toUpperCase()} as toolchain } from "./${language}.ts";`;
  const main = await bundle(`${toolchain} import { start } from "./main.ts"; start(toolchain);`, "iife");
  const scripts = await Promise.all(
    workers.map((name) => bundle(`export { default } from "./workers/${name}.ts";`, "esm")),
  );
  const packing = workers.flatMap((worker, index) => [
    pack(worker, "worker", scripts[index]?.text ?? ""),
    ...(tools[index]?.files ?? []).map(([name, path]) => pack(worker, name, readFileSync(path))),
  ]);
  const libraries = licencesOf(main.metafile, ...scripts.map(({ metafile }) => metafile));
  return {
    script: main.text,
    packed: (await Promise.all(packing)).flat(),
    licences: [...tools.flatMap((tool) => tool?.notice ?? []), libraries].join("\n\n"),
    version: tools[0]?.version ?? "",
  };
}

async function bundle(contents: string, format: "iife" | "esm"): Promise<{ text: string; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: join(PACKAGE_ROOT, "harness/practice") },
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    format,
    target: "es2023",
    minify: true,
    loader: { ".py": "text", ".c": "text" },
    // The code that the page shares with the command works on paths too.
    alias: { "node:path": "pathe" },
    // Pyodide imports these only under Node.
    external: format === "esm" ? ["node:*", "ws"] : [],
    write: false,
    metafile: true,
  });
  return { text: outputFiles[0]?.text ?? "", metafile };
}

async function pack(worker: WorkerName, name: string, content: Buffer | string): Promise<Markup[]> {
  const bytes = await promisify(gzip)(content);
  return Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, index) => {
    const source = bytes.toString("base64", index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    return markup`\n<script type="text/plain" data-worker="${worker}" data-file="${name}">${{ source }}</script>`;
  });
}

function folderOf(packageName: string): string {
  return dirname(createRequire(join(PACKAGE_ROOT, "package.json")).resolve(packageName));
}

function findPyodide(): Tool {
  const folder = folderOf("pyodide");
  const names = ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const { info } = JSON.parse(readFileSync(join(folder, "pyodide-lock.json"), "utf8"));
  return {
    files: names.map((name) => [name, join(folder, name)]),
    version: info.python.replace(/\.\d+$/, ""),
    notice: `=== Pyodide and Python ===

Pyodide is here unchanged, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It holds CPython, copyright the Python Software Foundation, under the PSF License
(https://docs.python.org/3/license.html), and the Emscripten runtime, under the MIT License.`,
  };
}

function findClang(): Tool {
  let folder: string;
  try {
    folder = folderOf(CLANG_PACKAGE);
  } catch {
    const wanted = JSON.parse(readPackageFile("package.json")).peerDependencies[CLANG_PACKAGE];
    // In a checkout, npm leaves out an optional peer even when asked for it, unless it is asked for as another kind.
    const advice =
      basename(dirname(PACKAGE_ROOT)) === "node_modules"
        ? "Add it where you installed stdio-judge, with -g if you used that: npm install"
        : `In ${PACKAGE_ROOT}, run: npm install --no-save --save-dev`;
    throw new UserError(
      `a page for C needs a compiler of 100 MB, which is not installed. ${advice} ${CLANG_PACKAGE}@${wanted}`,
    );
  }
  return {
    files: namesIn(folder).map((name) => [name, join(folder, name)]),
    version: Number.parseInt(JSON.parse(readFileSync(join(folder, "../package.json"), "utf8")).version, 10).toString(),
    notice: `=== Clang ===

Clang and LLVM are under the Apache License 2.0 with LLVM Exceptions (https://llvm.org/LICENSE.txt), and the C library,
wasi-libc, under that license or the MIT License. They are here as YoWASP builds them, under the ISC License
(https://github.com/YoWASP/clang).`,
  };
}
