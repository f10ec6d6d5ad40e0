import { readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { execa } from "execa";
import type { RunResult } from "../launch/launch.ts";
import { cacheFolder, hashOf, readCached, writeCached } from "../system/cache.ts";
import { filesUnder, temporaryFolder } from "../system/files.ts";
import { findTool } from "../system/tools.ts";
import { GO_DIAGNOSTICS } from "./diagnostics/go.ts";
import {
  type BuildAttempt,
  type BuildContext,
  compileSubsets,
  type Language,
  outputOf,
  type SourceSet,
} from "./language.ts";
import { withoutComments } from "./outline.ts";
import { fitGoDriver } from "./teacher-driver.ts";
import { EXE, installAdvice, queryTool, type Toolchain } from "./toolchain.ts";

export const GO: Language = {
  id: "go",
  name: "Go",
  extensions: [".go"],
  includes: () => ["go.mod"],
  unitTest: /"testing"/,
  hasMain,
  findToolchain,
  install: installAdvice("Go", "o Go", { apt: "golang-go", winget: "GoLang.Go", mac: "brew install go" }),
  build,
  fitDriver: fitGoDriver,
  diagnostics: { ...GO_DIAGNOSTICS, stagedAs: (path) => [stagedPath(path)] },
  sample: 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println("ok") }\n',
};

/** Go comes with no compiled library, and compiling `fmt` alone takes most of a build's time limit. */
const PRECOMPILED =
  "bufio container/heap container/list encoding/csv encoding/json fmt io/ioutil log math/big math/rand regexp sort";
const UNKNOWN_NAME = /: undefined: | undefined \(type/;
const NO_PACKAGE = /is not in (std|GOROOT)|go\.mod file not found|no required module|cannot find module/;

let precompiled: Promise<void> | undefined;

async function findToolchain(): Promise<Toolchain | undefined> {
  const found = findTool(["go"], ["/usr/local/go/bin"]);
  const [root, version = ""] = found
    ? (await queryTool(found, ["env", "GOROOT", "GOVERSION"])).stdout.split(/\r?\n/)
    : [];
  if (!root) return undefined;
  const tool = join(root, "bin", `go${EXE}`);
  const library = join(cacheFolder(), "go", hashOf(root, version).slice(0, 16));
  // Debian's GOROOT links to /usr/share, which every sandbox shows.
  const mounts = [root, library];
  const env = {
    GOROOT: root,
    GOFLAGS: `-trimpath "-pkgdir=${library}"`,
    GODEBUG: "installgoroot=all",
    GOTOOLCHAIN: "local",
    GOPROXY: "off",
    CGO_ENABLED: "0",
    GOMAXPROCS: "2",
    // Go ignores a go.mod in the temporary folder, which is where a build runs, unless TMPDIR is a relative path.
    TMPDIR: ".",
    TEMP: ".",
  };
  return { tool, runtime: tool, mounts, env, packages: [version] };
}

/**
 * Compiles the common standard packages into the cache, once on a machine. No limits apply, since it reads no student's
 * code.
 */
async function precompile({ tool, mounts: [, library = ""], env }: Toolchain): Promise<void> {
  const hashLibrary = (): string => hashOf(...filesUnder(library).map((name) => readFileSync(join(library, name))));
  const checksumName = `builds/${hashOf(library)}`;
  const checksum = readCached(checksumName)?.toString();
  if (checksum === hashLibrary()) return;
  if (checksum) rmSync(library, { recursive: true, force: true });
  const cwd = temporaryFolder();
  const go = execa({ cwd, env: { ...env, GOCACHE: join(cwd, "go-build"), GOENV: "off" }, reject: false });
  const { stdout } = await go(tool, ["list", "-deps", ...PRECOMPILED.split(" ")]);
  const { failed } = await go(tool, ["install", ...String(stdout).split(/\s+/)]);
  if (!failed) writeCached(checksumName, Buffer.from(hashLibrary()));
}

async function build(source: SourceSet, { tools, flags = [], run }: BuildContext): Promise<BuildAttempt> {
  precompiled ??= precompile(tools);
  await precompiled;
  const { entry, texts } = source;
  const isBeside = (path: string): boolean => path.endsWith(".go") && posix.dirname(path) === posix.dirname(entry);
  // Only the module's name is kept from a go.mod, which may also ask for a newer Go or for modules that cannot be
  // fetched.
  const version = /\d+\.\d+/.exec(tools.packages?.[0] ?? "")?.[0];
  const asStaged = (path: string, text: string): string =>
    path.endsWith("go.mod") ? `${/^module .*/m.exec(text)?.[0]}\ngo ${version}\n` : text;
  const packages = [...texts].filter(([path]) => !isBeside(path));

  function go(verb: string[], paths: string[]): Promise<RunResult> {
    const files = new Map(packages.map(([path, text]) => [path, asStaged(path, text)]));
    const inputs = paths.map((path) => {
      const staged = stagedPath(path);
      const unique = files.has(staged) ? staged.replace(/go$/, `${files.size}.go`) : staged;
      files.set(unique, texts.get(path) ?? "");
      return `./${unique}`;
    });
    return run([tools.tool, ...verb, ...inputs], files, /^program(\.exe)?$/);
  }

  const all = [...texts].flatMap(([path, text]) => (path === entry || (isBeside(path) && !hasMain(text)) ? path : []));
  const compile = (paths: string[]): Promise<RunResult> => go(["build", ...flags, "-o", `program${EXE}`], paths);
  const { outcome, fewest } = await compileSubsets(all, source, compile, UNKNOWN_NAME);
  return {
    outcome,
    isMissingFiles: NO_PACKAGE.test(outputOf(outcome)),
    files: outcome.collected,
    command: () => [`./program${EXE}`],
    async used() {
      const beside = await fewest();
      const listed = await go(["list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"], beside);
      const imports = listed.stdout.toString().split(/\r?\n/);
      const isImported = (path: string): boolean => imports.some((each) => each.endsWith(`/${posix.dirname(path)}`));
      const imported = packages.map(([path]) => path).filter(isImported);
      return imported.length > 0 ? [...beside, ...imported, "go.mod"] : beside;
    },
  };
}

/**
 * The name that a file is given for the build. Go ignores a name that starts with _ or ends in _test, and refuses some
 * others.
 */
function stagedPath(path: string): string {
  const { dir, name } = posix.parse(path);
  return posix.join(dir, `${name.replace(/[^\p{L}\p{N}]/gu, "-").replace(/^-/, "x")}.go`);
}

function hasMain(text: string): boolean {
  return /\bfunc\s+main\s*\(/.test(withoutComments(text));
}
