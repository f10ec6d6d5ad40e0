import { createRequire, SourceMap } from "node:module";
import { join, posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Limits, RunResult } from "../launch/launch.ts";
import { PACKAGE_ROOT, WINDOWS } from "../system/paths.ts";
import { installationOf } from "../system/tools.ts";
import { decodeOutput } from "../text/output.ts";
import { NODE_DRIVER_FILE, nodeDriver, withOpenScope } from "./calls/node.ts";
import type { Frame } from "./diagnostics/diagnostics.ts";
import { JAVASCRIPT_DIAGNOSTICS, TYPESCRIPT_DIAGNOSTICS } from "./diagnostics/node.ts";
import {
  type BuildAttempt,
  type BuildContext,
  type Language,
  outputOf,
  type SourceSet,
  type SourceTexts,
  succeeded,
} from "./language.ts";
import { fitNodeDriver } from "./teacher-driver.ts";
import { EXE, type Toolchain } from "./toolchain.ts";

const ON_NODE = {
  partExtensions: [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"],
  ignoredPaths: /\.(test|spec|d|config)\.[cm]?[jt]s$/i,
  imports: /(?<=\b(?:from|import|require)[\s(]{0,40}["'`])\.[^"'`\n]*/g,
  // A statement outside any function that reads, prints, calls something or opens a block.
  mayStart:
    /^(?!(function|class|import|export)\b|[\s/])(.*\b(console|process|readline|readFileSync)\b|[\w.]*\(|(if|for|while|try|await)\b)/m,
  isCallable: true,
  fitDriver: fitNodeDriver,
} satisfies Partial<Language>;

export const TYPESCRIPT: Language = {
  ...ON_NODE,
  id: "typescript",
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  async findToolchain() {
    const esbuild = findEsbuild();
    return esbuild ? toolchainWith(esbuild) : undefined;
  },
  install: { en: "reinstall stdio-judge, which brings esbuild", pt: "reinstale o stdio-judge, que inclui o esbuild" },
  build: buildBundle,
  diagnostics: { ...TYPESCRIPT_DIAGNOSTICS, original: followSourceMap },
  sample: 'const word: string = "ok"; console.log(word);',
};

export const JAVASCRIPT: Language = {
  ...ON_NODE,
  id: "javascript",
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  findToolchain: async () => toolchainWith(process.execPath),
  install: { en: "install Node.js", pt: "instale o Node.js" },
  // Node's `import` does not search NODE_PATH, and esbuild does.
  build: (source, context) =>
    context.tools.env?.NODE_PATH ? buildBundle(source, { ...context, flags: [] }) : checkScript(source, context),
  diagnostics: JAVASCRIPT_DIAGNOSTICS,
  sample: 'console.log("ok");',
};

/** Lets CommonJS code work inside a bundled ES module. */
export const REQUIRE_SHIM = 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);';
const DIRNAME_SHIM = "Object.assign(globalThis, { __dirname: import.meta.dirname, __filename: import.meta.filename });";
const ESBUILD = ["--bundle", "--platform=node", "--target=node20", "--tsconfig-raw={}", "--log-level=error"];
const AS_COMMONJS = ["--format=cjs", "--outfile=program.bundle.cjs", "--log-override:empty-import-meta=error"];
const AS_MODULE = ["--format=esm", "--outfile=program.bundle.mjs", `--banner:js=${REQUIRE_SHIM} ${DIRNAME_SHIM}`];
const MODULE = /(?<!\.d)\.[cm]?[jt]s$/;
const UNRESOLVED = /Could not resolve "\./;

/** esbuild's own executable, so that it runs under the same limits and in the same sandbox as any compiler. */
function findEsbuild(): string | undefined {
  try {
    const inPackage = `@esbuild/${process.platform}-${process.arch}/${EXE ? "" : "bin/"}esbuild${EXE}`;
    return createRequire(createRequire(import.meta.url).resolve("esbuild")).resolve(inPackage);
  } catch {
    return undefined;
  }
}

function toolchainWith(tool: string): Toolchain {
  const mounts = [findEsbuild() ?? tool, ...installationOf(process.execPath)];
  return { tool, runtime: process.execPath, mounts, env: { GOMAXPROCS: "2" } };
}

async function buildBundle(source: SourceSet, context: BuildContext): Promise<BuildAttempt> {
  const { calls, include } = context.scaffold;
  let outcome = await bundle(source, context);
  // A compile error must not show our line, so it is added only to sources that build.
  if (calls && succeeded(outcome)) {
    const included = include.map(({ name }) => name).filter((name) => MODULE.test(name));
    const flags = [...(context.flags ?? []), ...included.map((name) => `--inject:./${name}`)];
    const texts = withOpenScopes(source.texts, [...included, source.entry]);
    outcome = await bundle({ ...source, texts }, { ...context, flags });
  }
  const files = new Map([...outcome.collected].filter(([path]) => path !== "inputs.meta"));
  const [file = ""] = files.keys();
  if (calls) files.set(NODE_DRIVER_FILE, Buffer.from(nodeDriver(calls, [file], findEsbuild())));
  return {
    outcome,
    isMissingFiles: UNRESOLVED.test(outputOf(outcome)),
    files,
    command: (limits) => nodeCommand(calls ? NODE_DRIVER_FILE : file, limits, []),
    used: async () => inputsOf(outcome),
  };
}

/** JavaScript runs as it was written. esbuild only tells which files it imports. */
async function checkScript(source: SourceSet, context: BuildContext): Promise<BuildAttempt> {
  const isData = (path: string): boolean => path.endsWith(".json") && !source.named.includes(path);
  const files = withEmptyPackageJson(new Map([...source.texts].filter(([path]) => !isData(path))));
  const resolveImports = (): Promise<RunResult> => bundle(source, { ...context, flags: [] });
  const looksAbove = source.named.some((path) => files.get(path)?.includes("../"));
  const { calls, include } = context.scaffold;
  const modules = [...include.map(({ name }) => name).filter((name) => /\.[cm]?js$/.test(name)), source.entry];
  return {
    outcome: await context.run([process.execPath, "--no-warnings", "--check", `./${source.entry}`], files),
    isMissingFiles: looksAbove && UNRESOLVED.test(outputOf(await resolveImports())),
    files: calls ? withOpenScopes(files, modules).set(NODE_DRIVER_FILE, nodeDriver(calls, modules)) : files,
    command: (limits) => nodeCommand(calls ? NODE_DRIVER_FILE : source.entry, limits, context.flags ?? []),
    used: async () => inputsOf(await resolveImports()),
  };
}

function withOpenScopes(texts: SourceTexts, paths: string[]): SourceTexts {
  return new Map(Array.from(texts, ([path, text]) => [path, paths.includes(path) ? withOpenScope(text) : text]));
}

/** Bundles as CommonJS, which starts faster, unless the program needs top-level await or `import.meta`. */
async function bundle({ entry, texts }: SourceSet, { flags = [], run }: BuildContext): Promise<RunResult> {
  const command = [findEsbuild() ?? "esbuild", `./${entry}`, ...ESBUILD, ...flags, "--metafile=inputs.meta"];
  const inFormat = (format: string[]): Promise<RunResult> =>
    run([...command, ...format], withEmptyPackageJson(texts), /^(program\.bundle\.[cm]js|inputs\.meta)$/);
  const first = await inFormat(AS_COMMONJS);
  return outputOf(first).includes('with the "cjs" output format') ? inFormat(AS_MODULE) : first;
}

function inputsOf({ collected }: RunResult): string[] {
  return Object.keys(JSON.parse(collected.get("inputs.meta")?.toString() ?? "{}").inputs ?? {});
}

/** With no "type" in the nearest package.json, Node tells require from import by the syntax. */
function withEmptyPackageJson(texts: SourceTexts): SourceTexts {
  const others = [...texts].filter(([path]) => posix.basename(path) !== "package.json");
  return new Map([...others, ["package.json", "{}"]]);
}

function nodeCommand(file: string, { memoryLimit }: Limits, flags: string[]): string[] {
  // node.exe has a stack of 8 MB, whatever the memory limit.
  const stackKb = Math.min(Math.floor(memoryLimit * 256), WINDOWS ? 7000 : 65_000);
  const sizes = [`--max-old-space-size=${Math.ceil(memoryLimit)}`, `--stack-size=${stackKb}`];
  const preload = WINDOWS ? ["--require", join(PACKAGE_ROOT, "harness/language/dev-stdin.cjs")] : [];
  return [process.execPath, "--no-warnings", ...sizes, ...preload, ...flags, `./${file}`];
}

/** The place in the TypeScript source that a frame in the bundle stands for. */
function followSourceMap({ file, line, column = 1 }: Frame, built: Map<string, Uint8Array>): Frame | undefined {
  const bundle = built.get(file);
  const encoded = bundle && /\n\/\/# sourceMappingURL=data:[^,\n]*,(.*)\n?$/.exec(decodeOutput(bundle))?.[1];
  if (!encoded) return undefined;
  const origin = new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString())).findOrigin(line, column);
  return "fileName" in origin ? { file: unescapeUrl(origin.fileName), line: origin.lineNumber } : undefined;
}
