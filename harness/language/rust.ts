import { join } from "node:path";
import { findTool, installationOf } from "../system/tools.ts";
import { prerequisitesIn } from "./dependency-file.ts";
import { RUST_DIAGNOSTICS } from "./diagnostics/rust.ts";
import { type BuildAttempt, type BuildContext, type Language, outputOf, type SourceSet } from "./language.ts";
import { withoutComments } from "./outline.ts";
import { fitRustDriver } from "./teacher-driver.ts";
import { EXE, installAdvice, queryTool, type Toolchain } from "./toolchain.ts";

export const RUST: Language = {
  id: "rust",
  name: "Rust",
  extensions: [".rs"],
  includes: (text) => [
    "mod.rs",
    ...(text.match(/(?<=include(_str|_bytes)?!\("([^"\n]{0,200}\/)?)[^"\n/]+(?=")/g) ?? []),
  ],
  ignoredPaths: /(^|\/)target\/(debug|release)\//,
  hasMain: (text) => /\bfn\s+main\s*\(/.test(withoutComments(text)),
  findToolchain,
  install: installAdvice("Rust", "o Rust", { apt: "rustc", winget: "Rustlang.Rustup", mac: "brew install rust" }),
  build,
  fitDriver: fitRustDriver,
  diagnostics: RUST_DIAGNOSTICS,
  sample: 'fn main() {\n    println!("ok");\n}\n',
};

const PROGRAM = `program${EXE}`;
const DEFAULT_FLAGS = ["-O", "-A", "warnings"];
/** The crate is named here, since a file's name may be none that a crate can have. */
const REQUIRED_FLAGS = [
  "--crate-name=program",
  "--cfg=ONLINE_JUDGE",
  "--emit=link,dep-info",
  "-Ccodegen-units=1",
  "-Cstrip=debuginfo",
];

/** The rustc on the PATH is usually rustup's shim, which needs the user's home. */
async function findToolchain(): Promise<Toolchain | undefined> {
  const found = findTool(["rustc"]);
  const sysroot = found && (await queryTool(found, ["--print", "sysroot"])).stdout;
  const tool = sysroot && findTool([join(sysroot, "bin", "rustc")]);
  return tool ? { tool, runtime: tool, mounts: installationOf(tool) } : undefined;
}

async function build(
  { entry, texts }: SourceSet,
  { tools, flags = DEFAULT_FLAGS, run }: BuildContext,
): Promise<BuildAttempt> {
  const edition = flags.some((flag) => flag.startsWith("--edition")) ? [] : ["--edition=2021"];
  const command = [tools.tool, ...REQUIRED_FLAGS, ...edition, ...flags, `./${entry}`];
  const outcome = await run(command, texts, /^program(\.exe|\.d)?$/);
  return {
    outcome,
    isMissingFiles: /couldn't read/.test(outputOf(outcome)),
    files: new Map([...outcome.collected].filter(([path]) => path === PROGRAM)),
    command: () => [`./${PROGRAM}`],
    used: async () => prerequisitesIn(outcome.collected.get("program.d")?.toString() ?? ""),
  };
}
