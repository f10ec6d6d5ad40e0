// Runs a compiled C program, which is the first word of the command. Each run gets a new instance, with its own memory.
// A run that has ASAN_OPTIONS reports how it ends as AddressSanitizer would, with addresses that c.ts turns into lines.
import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { INPUT_ENDED } from "../../language/diagnostics/diagnostics.ts";
import { defineWorker, MB, openOutputs, type WorkerReply } from "./serve.ts";

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  judge_input_ended(): number;
}

/** Ends a run from inside one of the program's calls. */
class Stop extends Error {
  constructor(readonly ending: WorkerReply) {
    super();
  }
}

// Chromium keeps only ten frames, too few to tell a recursion by.
Error.stackTraceLimit = 64;

export default defineWorker(async () => async ({ command, files, env, input, limits }) => {
  const outputs = openOutputs(limits);
  const stdin = new OpenFile(new File(input));
  const printers = (["stdout", "stderr"] as const).map(
    (stream) => new ConsoleStdout((bytes) => outputs.write(stream, bytes) || stop({ exceeded: "output" })),
  );
  const wasi = new WASI(command, [], [stdin, ...printers, toFolder(files)], { debug: false });
  // The shim makes room for the arguments by their lengths, which would be too little for an accent.
  wasi.wasiImport.args_sizes_get = (countAt: number, sizeAt: number): number => {
    const memory = new DataView(exports.memory.buffer);
    memory.setUint32(countAt, command.length, true);
    memory.setUint32(sizeAt, new TextEncoder().encode(`${command.join(" ")} `).length, true);
    return 0;
  };

  const report = (text: string): unknown =>
    env?.ASAN_OPTIONS && outputs.write("stderr", new TextEncoder().encode(text));
  const elapsedMs = (): number => Math.round(performance.now() - startedAt);
  let heapBytes = 0;
  const judge = {
    abort: () => stop({ signal: "SIGABRT" }),
    print_stack: () => report(framesOf(new Error())),
    check_time: () => elapsedMs() > 1000 * limits.timeLimit && stop({ exceeded: "cpu" }),
    check_heap(increment: number) {
      heapBytes += increment;
      if (heapBytes > limits.memoryLimit * MB) stop({ exceeded: "memory" });
    },
  };
  const program = files.get(command[0] as string) as Uint8Array<ArrayBuffer>;
  const { instance } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi.wasiImport, judge });
  const exports = instance.exports as unknown as Exports;
  const startedAt = performance.now();
  let ending: WorkerReply;
  try {
    ending = { exitCode: wasi.start(instance as never) & 0xff };
    judge.check_time();
  } catch (error) {
    ending = error instanceof Stop ? error.ending : { signal: signalFor(String(error)) };
    // The calls are on the browser's stack. Their variables are on the program's, which grows down to address 0.
    const isStackFull = /call stack|recursion/.test(String(error)) || exports.__stack_pointer.value < 0;
    const kind = isStackFull ? "stack-overflow" : (ending.signal?.replace("SIG", "") ?? "ABRT");
    report(`\n==1==ERROR: AddressSanitizer: ${kind}\n${framesOf(error as Error)}`);
    if (ending.exceeded && exports.judge_input_ended()) report(`${INPUT_ENDED}\n`);
  }
  return { ...ending, ...outputs.collect(), cpuMs: elapsedMs(), inputRead: Number(stdin.file_pos) };
});

function stop(ending: WorkerReply): never {
  throw new Stop(ending);
}

/** The signal that a real process would get for the fault that WebAssembly reports. */
function signalFor(trap: string): string {
  return /by zero|integer overflow|unrepresentable/.test(trap) ? "SIGFPE" : "SIGSEGV";
}

function framesOf({ stack = "" }: Error): string {
  const addresses = stack.match(/(?<=wasm-function\[\d+\]:)0x\w+/g) ?? [];
  return addresses.map((address, depth) => `    #${depth} ${address} in wasm\n`).join("");
}

function toFolder(files: Map<string, Uint8Array>): PreopenDirectory {
  const root = new PreopenDirectory(".", new Map());
  for (const [path, bytes] of files) {
    const names = path.split("/");
    let { contents } = root.dir;
    for (const name of names.slice(0, -1)) {
      if (!contents.has(name)) contents.set(name, new Directory(new Map()));
      contents = (contents.get(name) as Directory).contents;
    }
    contents.set(names.at(-1) as string, new File(bytes));
  }
  return root;
}
