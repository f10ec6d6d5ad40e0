// Python in the page. The files and the command are those of a run on the teacher's machine.
import { python } from "@codemirror/lang-python";
import { PYTHON_DIAGNOSTICS } from "../language/diagnostics/python.ts";
import { PYTHON_IMPORTS, pythonProgram } from "../language/python-program.ts";
import { fitPythonDriver } from "../language/teacher-driver.ts";
import { BUILD_LIMITS } from "../program/failure.ts";
import { PYTHON_GRAMMAR } from "../syntax/python.ts";
import { run } from "./launcher.ts";
import { type PageToolchain, toBytes } from "./toolchain.ts";

export const PYTHON: PageToolchain = {
  workers: ["python"],
  extensions: [".py"],
  imports: PYTHON_IMPORTS,
  fitDriver: fitPythonDriver,
  diagnostics: PYTHON_DIAGNOSTICS,
  grammar: PYTHON_GRAMMAR,
  editor: python,
  async build(sources, { scaffold, flags, limits }, instrumentation = {}) {
    const program = pythonProgram("python", sources, scaffold, flags);
    const files = toBytes(program.files);
    const command = instrumentation.command?.(program.command) ?? program.command;
    const syntaxCheck = { command: program.syntaxCheck, files, input: new Uint8Array(), limits: BUILD_LIMITS };
    return {
      outcome: await run("python", syntaxCheck),
      files,
      run({ args, input, files: data }, more) {
        const invocation = { command: [...command, ...args], files: new Map([...files, ...data]), env: program.env };
        return run("python", { ...invocation, input, limits, ...more });
      },
    };
  },
};
