import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, posix } from "node:path";
import { namesIn } from "../system/files.ts";
import { toPosix, WINDOWS } from "../system/paths.ts";
import { findTool, installationOf, installedParts } from "../system/tools.ts";
import { PYTHON_DIAGNOSTICS } from "./diagnostics/python.ts";
import { type BuildAttempt, type BuildContext, type Language, type SourceSet, succeeded } from "./language.ts";
import { PYTHON_IMPORTS, pythonProgram, scriptCommand } from "./python-program.ts";
import { fitPythonDriver } from "./teacher-driver.ts";
import { installAdvice, queryTool, type Toolchain } from "./toolchain.ts";

/**
 * Matches the paths that belong to a virtual environment. Its top folder is left out, since beginners save their own
 * files there.
 */
export const VIRTUAL_ENVIRONMENT = /(^|\/)(site-packages|venv\/(lib(64)?|bin|scripts|include|share))(\/|$)/i;

export const PYTHON: Language = {
  id: "python",
  name: "Python",
  extensions: [".py"],
  ignoredPaths: new RegExp(`${VIRTUAL_ENVIRONMENT.source}|(^|/)activate_this\\.py$`, "i"),
  unitTest: /\b((import|from) (unittest|pytest)|def test_)/,
  imports: PYTHON_IMPORTS,
  // A statement outside any function that reads, prints, calls something or opens a block.
  mayStart:
    /^(?!(def|class|import|from)\b|[\s#])(.*\b(input|print|stdin|stdout)\b|[\w.]+\(|\w+ ?= ?\w+\(\)|(if|for|while|try|with)\b)/m,
  findToolchain,
  install: installAdvice("Python 3", "o Python 3", {
    apt: "python3",
    winget: "Python.Python.3.12",
    mac: "xcode-select --install",
  }),
  build,
  fitDriver: fitPythonDriver,
  isCallable: true,
  diagnostics: PYTHON_DIAGNOSTICS,
  sample: 'print("ok")',
};

const DESCRIBE = `import site, sys
print(sys.executable, site.getuserbase(), site.getusersitepackages(), *site.getsitepackages(), sep="\\n")`;
const LIST_MODULES = `import modulefinder, os, sys
finder = modulefinder.ModuleFinder(sys.argv[2:])
finder.run_script(sys.argv[1])
for module in finder.modules.values(): print(os.path.relpath(module.__file__ or '.'))`;

/** Windows and macOS put stubs on the PATH that only offer to install Python, so each name is asked until one answers. */
async function describeFirstPython(names: string[]): Promise<string[]> {
  for (const name of names) {
    // The Microsoft Store's Python is an alias that cannot be looked at, only started.
    const tool = findTool([name]) ?? (WINDOWS ? name : undefined);
    const lines = tool ? (await queryTool(tool, ["-X", "utf8", "-"], DESCRIBE)).stdout.split(/\r?\n/) : [];
    if (isAbsolute(lines[0] ?? "")) return lines;
  }
  return [];
}

async function findToolchain(): Promise<Toolchain | undefined> {
  const [real, userBase = "", userSite = "", ...sites] = await describeFirstPython(["python3", "python", "py"]);
  if (!real) return undefined;
  // Python finds its virtual environment by the path of the link that started it, so that link is kept. Any other link
  // is resolved.
  const venv = dirname(dirname(real));
  const inVenv = existsSync(join(venv, "pyvenv.cfg"));
  const tool = inVenv || WINDOWS ? real : realpathSync(real);
  const mounts = [...installationOf(tool), ...(inVenv ? installedParts(venv) : [userSite])];
  // A run has a home of its own, so it is told where `pip install --user` puts packages.
  return {
    tool,
    runtime: tool,
    mounts,
    env: { PYTHONUSERBASE: userBase },
    packages: [userSite, ...sites].flatMap(namesIn),
  };
}

async function build(
  { entry, texts, named }: SourceSet,
  { tools, flags, run, scaffold }: BuildContext,
): Promise<BuildAttempt> {
  const { files, env, command, syntaxCheck } = pythonProgram(tools.tool, { entry, texts }, scaffold, flags);
  const text = files.get(entry) ?? "";

  async function used(): Promise<string[]> {
    const folders = [...new Set([...texts.keys()].map(posix.dirname))];
    // modulefinder knows only the packages that have an __init__.py.
    const packages = folders.filter((folder) => !files.has(`${folder}.py`));
    const initFiles = packages.map((folder): [string, string] => [posix.join(folder, "__init__.py"), ""]);
    const listed = await run(
      [...scriptCommand(tools.tool, LIST_MODULES, entry), ...folders],
      new Map([...initFiles, ...files]),
    );
    return succeeded(listed) ? toPosix(listed.stdout.toString()).split(/\r?\n/) : named;
  }

  return {
    outcome: await run(syntaxCheck, new Map([[entry, text]])),
    // Only a run would show what is missing. So this guesses: a program that builds a path from `__file__` may import
    // from the folders above.
    isMissingFiles: text.includes("__file__") && /sys\.path|["']\.\.|parent\.parent|dirname\([\w.]*dirname/.test(text),
    files,
    env:
      env.PYTHONPATH && tools.env?.PYTHONPATH
        ? { ...env, PYTHONPATH: env.PYTHONPATH + delimiter + tools.env.PYTHONPATH }
        : env,
    command: () => command,
    used,
  };
}
