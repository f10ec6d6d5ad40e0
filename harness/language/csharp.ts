import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { RunResult } from "../launch/launch.ts";
import { namesIn } from "../system/files.ts";
import { findFolderWith, WINDOWS } from "../system/paths.ts";
import { findTool, installationOf } from "../system/tools.ts";
import { CSHARP_DIAGNOSTICS } from "./diagnostics/csharp.ts";
import {
  type BuildAttempt,
  type BuildContext,
  compileSubsets,
  type Language,
  outputOf,
  type SourceSet,
} from "./language.ts";
import { withoutComments } from "./outline.ts";
import { fitCsharpDriver } from "./teacher-driver.ts";
import { EXE, resolveShim, type Toolchain } from "./toolchain.ts";

export const CSHARP: Language = {
  id: "csharp",
  name: "C#",
  extensions: [".cs"],
  ignoredPaths: /(^|\/)(bin|obj)\//i,
  unitTest: /\busing (Xunit|NUnit)/,
  hasMain,
  findToolchain,
  install: {
    en: "install the .NET SDK (https://dot.net, or conda-forge's dotnet-sdk) and put dotnet on the PATH",
    pt: "instale o SDK do .NET (https://dot.net, ou o dotnet-sdk do conda-forge) e ponha o dotnet no PATH",
  },
  build,
  fitDriver: fitCsharpDriver,
  diagnostics: { ...CSHARP_DIAGNOSTICS, stagedAs: (path) => [stagedPath(path)] },
  sample: 'Console.WriteLine("ok");',
};

const CSC = ["-nologo", "-noconfig", "-codepage:65001", "-utf8output", "-define:ONLINE_JUDGE", "-out:program.dll"];
const DEFAULT_FLAGS = ["-optimize+", "-unsafe", "-warn:0"];
/** The namespaces under `System` that a new .NET project imports by itself. */
const IMPLICIT_USINGS = ["", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks"];
/** On Windows the console's streams have its old code page, even when they are a file and a pipe. */
const UTF8_CONSOLE = `static class Utf8Console {
  [System.Runtime.CompilerServices.ModuleInitializer] internal static void Start() {
    System.Console.SetIn(new System.IO.StreamReader(System.Console.OpenStandardInput()));
    System.Console.SetOut(new System.IO.StreamWriter(System.Console.OpenStandardOutput()) { AutoFlush = true });
  }
}`;
const UNKNOWN_NAME = /error CS(0103|0234|0246|1061)\b/;

/** The SDK's compiler is called directly: `dotnet build` takes seconds, and wants a project, a home and a network. */
async function findToolchain(): Promise<Toolchain | undefined> {
  const { DOTNET_ROOT = "", CONDA_PREFIX } = process.env;
  const inConda = CONDA_PREFIX ? join(CONDA_PREFIX, "lib/dotnet") : "";
  const found = findTool(["dotnet"], [DOTNET_ROOT, inConda, join(homedir(), ".dotnet")]);
  if (!found) return undefined;
  const root = dirname(realpathSync(await resolveShim(found, /^dotnet/, ["--list-sdks"], /\[(.+)\]\s*$/)));
  const sdk = newestIn(join(root, "sdk"));
  if (!sdk || !referencesIn(root)) return undefined;
  const runtime = join(root, `dotnet${EXE}`);
  return {
    tool: join(sdk, "Roslyn/bincore/csc.dll"),
    runtime,
    mounts: [...installationOf(runtime), ...["host", "shared", "sdk", "packs"].map((part) => join(root, part))],
    env: {
      // Without ICU the runtime refuses to start, unless told to do without cultures.
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: hasIcu(root) ? "0" : "1",
      DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0",
      // The runtime's write-xor-execute protection maps a file of terabytes, which the limit on file size forbids.
      DOTNET_EnableWriteXorExecute: "0",
      DOTNET_EnableDiagnostics: "0",
      DOTNET_GCgen0size: "1000000",
      DOTNET_PROCESSOR_COUNT: "2",
    },
  };
}

async function build(source: SourceSet, { tools, flags = DEFAULT_FLAGS, run }: BuildContext): Promise<BuildAttempt> {
  const { entry, texts } = source;
  const references = referencesIn(dirname(tools.runtime)) ?? "";
  const libraries = namesIn(references).filter((name) => name.endsWith(".dll"));
  const linked = libraries.map((name) => `-reference:"${join(references, name)}"`);
  const framework = { name: "Microsoft.NETCore.App", version: `${basename(references).slice("net".length)}.0` };
  const runtimeConfig = Buffer.from(JSON.stringify({ runtimeOptions: { framework, rollForward: "Major" } }));

  function compile(paths: string[]): Promise<RunResult> {
    const files = new Map([
      ["implicit usings.cs", IMPLICIT_USINGS.map((name) => `global using global::System${name};`).join("")],
    ]);
    if (WINDOWS) files.set("utf-8 console.cs", UTF8_CONSOLE);
    for (const path of paths) {
      const staged = stagedPath(path);
      files.set(files.has(staged) ? `${files.size}/${staged}` : staged, texts.get(path) ?? "");
    }
    const inputs = [...files.keys()].map((path) => `./${path}`);
    return run([tools.runtime, tools.tool, ...CSC, ...flags, ...linked, ...inputs], files, /^program\.dll$/);
  }

  const all = [...texts.keys()].filter((path) => path === entry || !hasMain(texts.get(path) ?? ""));
  const { outcome, fewest } = await compileSubsets(all, source, compile, UNKNOWN_NAME);
  return {
    outcome,
    isMissingFiles: UNKNOWN_NAME.test(outputOf(outcome)),
    files: new Map([...outcome.collected, ["program.runtimeconfig.json", runtimeConfig]]),
    command: () => [tools.runtime, "./program.dll"],
    used: fewest,
  };
}

/** The name that a file is given for the build. The compiler would split a name at commas and quotes. */
function stagedPath(path: string): string {
  return path.replace(/[^\p{L}\p{N}_./-]/gu, "_");
}

/** True for a file with a `Main` method or with top-level statements. */
function hasMain(text: string): boolean {
  const code = withoutComments(text);
  if (/\bstatic\s+(?:[\w<>.]+\s+){1,3}Main\s*\(/.test(code)) return true;
  const preamble = /^[ \t]*#.*|(?:\bglobal\s+)?\busing\s+(?:static\s+)?[\w.]+\s*(?:=[^;\n]{1,200})?;/gm;
  const body = code.replace(preamble, "").trim();
  const declaration = /^(?:\[|(?:namespace|public|internal|static|sealed|abstract|partial|readonly|file)\s)/;
  return body !== "" && !declaration.test(body) && !/^(?:class|struct|interface|enum|record|delegate)\s/.test(body);
}

/** The folder of the reference assemblies, which is named after their version, as in net8.0. */
function referencesIn(root: string): string | undefined {
  const pack = newestIn(join(root, "packs/Microsoft.NETCore.App.Ref"));
  return pack && newestIn(join(pack, "ref"));
}

function newestIn(folder: string): string | undefined {
  const name = namesIn(folder).findLast((candidate) => /^(net)?\d/.test(candidate));
  return name && join(folder, name);
}

function hasIcu(root: string): boolean {
  const conda = findFolderWith("conda-meta", root);
  const folders = ["/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu"];
  const libraries = [...folders, ...(conda ? [join(conda, "lib")] : [])].flatMap(namesIn);
  return process.platform !== "linux" || libraries.some((name) => name.startsWith("libicuuc.so"));
}
