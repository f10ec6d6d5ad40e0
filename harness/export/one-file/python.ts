// A Python program as one file. Each module stays a module, and the entry stays the file's own top level, so relative
// imports, `__name__` and equal names in two modules all work as before.
import { succeeded } from "../../language/language.ts";
import { scriptCommand } from "../../language/python-program.ts";
import { NO_INPUT } from "../../launch/launch.ts";
import type { Runner } from "../../launch/runner.ts";
import { Refusal } from "../../message/message.ts";
import type { Program } from "../../program/compile.ts";
import { BUILD_LIMITS, describeFailure } from "../../program/failure.ts";
import { readPackageFile } from "../../system/paths.ts";

/** What imports.py prints. */
export interface Imports {
  /** The author's own. */
  modules: { name: string; isPackage: boolean; text: string }[];
  /** The packages that pip installed. */
  installed: string[];
  /** The oldest Python 3, from 3.8 on, that has all of the program's syntax. */
  neededMinor: number;
  /** The lines up to the last `from __future__ import`, which must stay first. */
  headLines: number;
}

/** This needs only Python 3.4. */
const IMPORTER = `    def find_spec(self, name, path=None, target=None):
        if name in self.modules:
            return self.ModuleSpec(name, self, is_package=self.modules[name][0])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        is_package, text = self.modules[module.__name__]
        module.__file__ = module.__name__.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        exec(compile(text, module.__file__, "exec", dont_inherit=True), module.__dict__)


__import__("sys").meta_path.insert(0, _BundledModules())
`;

/** Asks Python, among the files and with the variables of the program's own runs. `built` must have no scaffold. */
export async function findImports(built: Program, runner: Runner): Promise<Imports> {
  const { command, ...surroundings } = built.invoke(BUILD_LIMITS);
  const script = readPackageFile("harness/export/one-file/imports.py");
  const run = await runner.run({
    ...surroundings,
    // Without -S, Python also finds the installed packages.
    command: scriptCommand(command[0] ?? "", script, command.at(-1) ?? "").filter((word) => word !== "-S"),
    input: NO_INPUT,
    limits: { ...BUILD_LIMITS, outputLimit: 16 },
  });
  if (!succeeded(run)) throw new Refusal(describeFailure(run));
  return JSON.parse(run.stdout.toString());
}

export function joinPython(entryText: string, { modules, headLines }: Imports): string {
  if (modules.length === 0) return entryText;
  const table = modules.map(({ name, isPackage, text }) => {
    const escaped = text.replaceAll("\\", "\\\\").replaceAll('"""', '\\"\\"\\"');
    return `    modules["${name}"] = ${isPackage ? "True" : "False"}, """${escaped}\n"""\n`;
  });
  const importer = [
    "class _BundledModules:\n    from importlib.machinery import ModuleSpec\n    modules = {}\n",
    ...table,
    IMPORTER,
  ].join("\n");
  return entryText.split("\n").toSpliced(headLines, 0, importer).join("\n");
}
