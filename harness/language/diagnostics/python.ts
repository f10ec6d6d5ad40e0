import { type Diagnostics, INPUT_ENDED, type Instrumentation } from "./diagnostics.ts";
import { PYTHON_COMPILE_ERRORS, PYTHON_CRASHES } from "./python-errors.ts";
import { PYTHON_TRAPS } from "./python-traps.ts";

const STOPPING = `import io, signal, traceback
class Input(io.RawIOBase):
    ended = False
    def readable(self): return True
    def fileno(self): return 0
    def readinto(self, buffer):
        data = os.read(0, len(buffer))
        buffer[:len(data)] = data
        Input.ended = not data
        return len(data)
sys.stdin = io.TextIOWrapper(io.BufferedReader(Input()), "utf-8", "surrogateescape")
def stop(number, frame):
    ended = "${INPUT_ENDED}" if Input.ended else ""
    stack = "".join(traceback.format_stack(frame, 20))
    os.write(2, f"\\n{ended}\\nTraceback (most recent call last):\\n{stack}".encode())
    os._exit(1)
signal.signal(signal.SIGUSR1, stop)`;

const TRACING = `write = sys.stdout.write
def marked(text):
    caller = sys._getframe(1)
    write(f"{text}\\x1e{caller.f_code.co_filename}:{caller.f_lineno}\\x1f")
    return len(text)
sys.stdout.write = marked`;

const TRACEBACK = /^Traceback \(most recent call last\)/m;

export const PYTHON_DIAGNOSTICS: Diagnostics = {
  layout: "indentation",
  firstError: /^ *File "(?<file>[^"\n]+)", line (?<line>\d+)$[\s\S]*?^(?<detail>\w+Error: .*)/m,
  compileErrors: PYTHON_COMPILE_ERRORS,
  report: TRACEBACK,
  frames: /^ {2}File "(?<file>[^"\n]+)", line (?<line>\d+)/gm,
  innermostLast: true,
  crashes: PYTHON_CRASHES,
  traps: PYTHON_TRAPS,
  outOfMemory: /^[\w.]*MemoryError\b/m,
  uncaught: TRACEBACK,
  pitfalls: [
    [/^EOFError\b/m, { code: "reads-past-end" }],
    [/^ModuleNotFoundError\b/m, { code: "missing-module" }],
  ],
  flush: "print(…, flush=True)",
  idioms: {
    "return-zero": "sys.exit(0)",
    "extra-text": "input()",
    decimals: ({ digits }) => `f"{x:.${digits}f}"`,
    "leading-zeros": ({ digits }) => `f"{n:0${digits}d}"`,
    "trailing-space": "print(*values)",
    "lost-fraction": "a / b",
  },
  unbuffering: { command: (usual) => usual.toSpliced(1, 0, "-u") },
  stopping: { ...withPrelude(STOPPING), stopSignal: "SIGUSR1" },
  tracing: withPrelude(TRACING),
};

/** Runs our own Python code first, and then the program as Python would have. */
function withPrelude(code: string): Instrumentation {
  const script = `import os, runpy, sys
${code}
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")`;
  return { command: (usual) => usual.toSpliced(-1, 0, "-c", script) };
}
