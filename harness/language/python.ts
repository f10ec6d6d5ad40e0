import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, posix } from "node:path";
import { namesIn } from "../system/files.ts";
import { toPosix, WINDOWS } from "../system/paths.ts";
import { findTool, installationOf, installedParts } from "../system/tools.ts";
import { PYTHON_DRIVER_FILE, pythonDriver } from "./calls/python.ts";
import { PYTHON_DIAGNOSTICS } from "./diagnostics/python.ts";
import { type BuildAttempt, type BuildContext, type Language, type SourceSet, succeeded } from "./language.ts";
import { SILENCE_PROMPTS } from "./python-prompts.ts";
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
  imports: /(?<=(?:^|[:;])[ \t]{0,80})(?:import|from)[ \t][^#\n]+/gm,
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
  isCallable: true,
  diagnostics: PYTHON_DIAGNOSTICS,
  sample: 'print("ok")',
};

/** Python imports the sitecustomize.py of this folder by itself, before whichever file it starts: the entry or our driver. */
const STARTUP_FOLDER = ".startup";
const DECLARED_ENCODING = /^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;
const DESCRIBE = `import site, sys
print(sys.executable, site.getuserbase(), site.getusersitepackages(), *site.getsitepackages(), sep="\\n")`;
const CHECK_SYNTAX = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1]).read(), sys.argv[1], 'exec')";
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
  { tools, flags = [], run, scaffold }: BuildContext,
): Promise<BuildAttempt> {
  // The text is UTF-8 by now, whatever its first lines declare.
  const files = new Map(Array.from(texts, ([path, text]) => [path, text.replace(DECLARED_ENCODING, "$1utf-8")]));
  const text = files.get(entry) ?? "";
  const script = (code: string): string[] => [tools.tool, "-I", "-S", "-X", "utf8", "-c", code, `./${entry}`];

  async function used(): Promise<string[]> {
    const folders = [...new Set([...files.keys()].map(posix.dirname))];
    // modulefinder knows only the packages that have an __init__.py.
    const packages = folders.filter((folder) => !files.has(`${folder}.py`));
    const initFiles = packages.map((folder): [string, string] => [posix.join(folder, "__init__.py"), ""]);
    const listed = await run([...script(LIST_MODULES), ...folders], new Map([...initFiles, ...files]));
    return succeeded(listed) ? toPosix(listed.stdout.toString()).split(/\r?\n/) : named;
  }

  const included = scaffold.include.map(({ name }) => name);
  const driver = scaffold.calls && pythonDriver(scaffold.calls, entry, included);
  const ourFiles = new Map(driver ? [[PYTHON_DRIVER_FILE, driver]] : []);
  if (scaffold.ignorePrompts) ourFiles.set(`${STARTUP_FOLDER}/sitecustomize.py`, SILENCE_PROMPTS);

  return {
    outcome: await run(script(CHECK_SYNTAX), new Map([[entry, text]])),
    // Only a run would show what is missing. So this guesses: a program that builds a path from `__file__` may import
    // from the folder above.
    isMissingFiles:
      !entry.includes("/") &&
      text.includes("__file__") &&
      /sys\.path|["']\.\.|parent\.parent|dirname\([\w.]*dirname/.test(text),
    files: new Map([...files, ...ourFiles]),
    env: scaffold.ignorePrompts ? { PYTHONPATH: STARTUP_FOLDER } : {},
    command: () => [tools.tool, "-B", "-X", "utf8", ...flags, `./${driver ? PYTHON_DRIVER_FILE : entry}`],
    used,
  };
}
