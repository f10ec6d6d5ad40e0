// Runs a compiled C program, which is the first word of the command. Each run gets a new instance, with its own memory.
import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { openOutputs, serve, type WorkerReply } from "./serve.ts";

/** Ends a run from inside one of the program's calls. */
class Exceeded extends Error {
  constructor(readonly limit: "memory" | "output") {
    super();
  }
}

export default serve(async () => async ({ command, files, input, limits }) => {
  const outputs = openOutputs(limits);
  const [stdout, stderr] = (["stdout", "stderr"] as const).map(
    (stream) =>
      new ConsoleStdout((bytes) => {
        if (!outputs.write(stream, bytes)) throw new Exceeded("output");
      }),
  ) as [ConsoleStdout, ConsoleStdout];
  const wasi = new WASI(command, [], [new OpenFile(new File(input)), stdout, stderr, toFolder(files)], {
    debug: false,
  });
  const judge = {
    out_of_memory() {
      throw new Exceeded("memory");
    },
  };
  const program = files.get(command[0] as string) as Uint8Array<ArrayBuffer>;
  let ending: WorkerReply;
  const startedAt = performance.now();
  try {
    const { instance } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi.wasiImport, judge });
    ending = { exitCode: wasi.start(instance as never) & 0xff };
  } catch (error) {
    ending = error instanceof Exceeded ? { exceeded: error.limit } : { signal: signalFor(String(error)) };
  }
  const wallMs = Math.round(performance.now() - startedAt);
  return { exceeded: wallMs > 1000 * limits.timeLimit ? "wall" : null, ...ending, ...outputs.collect(), wallMs };
});

/** The signal that a real process would get for the fault that WebAssembly reports. */
function signalFor(trap: string): string {
  return /by zero|integer overflow|unrepresentable/.test(trap) ? "SIGFPE" : "SIGSEGV";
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
