// Sets up Windows builds of Node, Python and gcc under Wine, with this package installed for them. It needs Debian's
// wine and wine64, and micromamba. All of it, about 2 GB, is kept in the user's cache.
import { closeSync, cpSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";
import type { Ran } from "./cli.ts";
import { REGISTRY_ENV } from "./machine.ts";

const HOME = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "stdio-judge-ci/windows");
const TOOLS = join(HOME, "tools");
const PREFIX = join(HOME, "prefix");
export const INSTALLED = join(HOME, "package");

/** esbuild needs this function, which Wine 8 lacks. */
const PROCESS_PRNG = `int __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int __stdcall ProcessPrng(void *bytes, unsigned long long size) { return SystemFunction036(bytes, size) & 255; }`;

const ENVIRONMENT = {
  WINEPREFIX: PREFIX,
  WINEPATH: [TOOLS, join(TOOLS, "Library/mingw-w64/bin"), join(TOOLS, "Library/bin")].map(windowsPath).join(";"),
  WINEDEBUG: "-all",
  // No .NET or browser prompts, and no debugger window when a program crashes.
  WINEDLLOVERRIDES: "mscoree,mshtml,winedbg.exe=",
  LC_ALL: "C.UTF-8",
  HOME: homedir(),
  PATH: process.env.PATH,
};

export function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

/** Runs a Windows program. Its standard streams are files, because Node under Wine cannot use a Unix pipe. */
export async function wine(command: string[], cwd: string, input: string | Buffer = ""): Promise<Ran> {
  const [stdin = "", stdout = "", stderr = ""] = ["in", "out", "err"].map((name) => join(cwd, `.std${name}`));
  writeFileSync(stdin, input);
  const stdio = [openSync(stdin, "r"), openSync(stdout, "w"), openSync(stderr, "w")];
  const options = { cwd, env: ENVIRONMENT, extendEnv: false, reject: false, stdio: stdio as [0, 1, 2] };
  // With random addresses, about one start in 10,000 finds its heap on a page that Wine needs, and ends without a word.
  const { exitCode } = await execa("setarch", ["--addr-no-randomize", "wine", ...command], options);
  for (const descriptor of stdio) closeSync(descriptor);
  return { exitCode, stdout: readFileSync(stdout, "utf8"), stderr: readFileSync(stderr, "utf8") };
}

/** Returns what stops Wine again. */
export async function setUpWine(): Promise<() => Promise<unknown>> {
  if (!findTool(["wine"])) throw new Error("this needs Wine: sudo apt install wine wine64");
  if (!existsSync(join(TOOLS, "node.exe"))) {
    const channel = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"];
    await execa("micromamba", ["create", "-qy", "-p", TOOLS, ...channel, "nodejs=20", "python=3.12", "m2w64-gcc"]);
  }
  mkdirSync(PREFIX, { recursive: true });
  const server = (flag: string): Promise<unknown> =>
    execa("wineserver", [flag], { env: ENVIRONMENT, extendEnv: false, reject: false, stdio: "ignore" });
  // Wine's services would otherwise start again for every command.
  await server("-p60");
  const library = join(PREFIX, "drive_c/windows/system32/bcryptprimitives.dll");
  if (!existsSync(library)) {
    await wine(["winecfg", "-v", "win10"], HOME);
    writeFileSync(join(HOME, "prng.c"), PROCESS_PRNG);
    const built = await wine(["gcc", "-shared", "prng.c", "-o", windowsPath(library), "-ladvapi32"], HOME);
    if (built.exitCode !== 0) throw new Error(`gcc does not work under Wine: ${built.stderr}`);
  }
  await install();
  return () => server("-k");
}

async function install(): Promise<void> {
  const lockIn = (folder: string): string => join(folder, "package-lock.json");
  const isCurrent =
    existsSync(lockIn(INSTALLED)) && readFileSync(lockIn(INSTALLED)).equals(readFileSync(lockIn(PACKAGE_ROOT)));
  for (const name of ["package.json", "package-lock.json", "harness", "problems", "fixtures"]) {
    rmSync(join(INSTALLED, name), { recursive: true, force: true });
    cpSync(join(PACKAGE_ROOT, name), join(INSTALLED, name), { recursive: true });
  }
  if (isCurrent && existsSync(join(INSTALLED, "node_modules/.package-lock.json"))) return;
  await execa("npm", ["ci", "--omit=dev", "--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit"], {
    env: REGISTRY_ENV,
    cwd: INSTALLED,
  });
}
