// Runs a `python` command with Pyodide. Loading Python takes seconds, so it is loaded once. Its memory is then copied,
// and put back before each run, which leaves nothing of the run before.
import { loadPyodide } from "pyodide";
import { defineWorker, MB, openOutputs, type WorkerReply, type WorkerRequest } from "./serve.ts";
import START from "./start.py";

/** The parts of Emscripten's module that we use. */
interface Emscripten {
  HEAPU8: Uint8Array;
  memory: WebAssembly.Memory;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
  /** With 0, gives the end of the memory that is in use. */
  _sbrk(increment: number): number;
}

/** `cleanToolOutput` drops a folder of this shape from a traceback. */
const FOLDER = "/scratch/run";
const WRITABLE_FOLDERS = ["/scratch", "/tmp", "/home/pyodide"];
const SIGUSR1 = 10;
/** Python asks for signals very often, and reading the clock each time would slow it. */
const POLLS_PER_CLOCK = 64;

export default defineWorker(async (importPacked) => {
  const pyodide = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await importPacked<{ default: never }>("pyodide.asm.mjs")).default,
    lockFileContents: await (await fetch("pyodide-lock.json")).text(),
    jsglobals: Object.create(null),
    env: { PYTHONHASHSEED: "0", LANG: "C.UTF-8" },
  });
  const { FS } = pyodide;
  const python = (pyodide as unknown as { _module: Emscripten })._module;
  const stackPointer = python.stackSave();
  // A call through Pyodide's own API would keep state in JavaScript, which the copy does not hold.
  const execute = (code: string): number => python._PyRun_SimpleString(python.stringToNewUTF8(code));
  const call = (name: string, value: unknown): number => execute(`${name}(${JSON.stringify(JSON.stringify(value))})`);

  let current = { deadline: Number.POSITIVE_INFINITY, mostBytes: Number.POSITIVE_INFINITY, reply: {} as WorkerReply };
  let polls = 0;
  const signals = {
    get 0(): number {
      if (++polls % POLLS_PER_CLOCK !== 0 || performance.now() < current.deadline) return 0;
      current.reply.exceeded ??= "cpu";
      current.deadline = Number.POSITIVE_INFINITY;
      return SIGUSR1;
    },
    set 0(_cleared: number) {},
  };
  pyodide.setInterruptBuffer(signals as unknown as Int32Array);
  const grow = python.memory.grow.bind(python.memory);
  python.memory.grow = (pages) => {
    if (python.HEAPU8.length + pages * 65_536 > current.mostBytes) throw new RangeError("the memory limit");
    return grow(pages);
  };

  FS.unlink("/dev/stdin");
  FS.symlink("/scratch/stdin", "/dev/stdin");
  execute(START);
  const copyMemory = (): Uint8Array => python.HEAPU8.slice(0, python._sbrk(0));
  let snapshot = copyMemory();
  const preloaded = new Set<string>();

  function reset(): void {
    python.stackRestore(stackPointer);
    python.HEAPU8.set(snapshot);
    for (const stream of FS.streams.slice()) if (stream) FS.close(stream);
    FS.chdir("/");
    for (const folder of WRITABLE_FOLDERS) {
      FS.mkdirTree(folder);
      for (const [path, isFolder] of entriesUnder(folder)) (isFolder ? FS.rmdir : FS.unlink)(path);
    }
  }

  /** A folder comes after what it holds. */
  function entriesUnder(folder: string): [path: string, isFolder: boolean][] {
    const paths = (FS.readdir(folder) as string[]).flatMap((name) => (/^\.\.?$/.test(name) ? [] : `${folder}/${name}`));
    return paths.flatMap((path): [string, boolean][] =>
      FS.isDir(FS.lstat(path).mode) ? [...entriesUnder(path), [path, true]] : [[path, false]],
    );
  }

  /** Pyodide compiles a standard module at each import, so those that a program names become part of the copy. */
  function preload(files: WorkerRequest["files"]): void {
    const texts = [...files].flatMap(([name, bytes]) => (name.endsWith(".py") ? new TextDecoder().decode(bytes) : []));
    const imports = texts.join("\n").match(/(?<=^[ \t]*(?:import|from) )[\w, ]+/gm) ?? [];
    const names = imports.flatMap((list) => list.split(/[, ]+/)).filter((name) => !preloaded.has(name));
    if (names.length === 0) return;
    for (const name of names) preloaded.add(name);
    call("preload", names);
    snapshot = copyMemory();
  }

  /** Opens descriptors 0, 1 and 2. They are files, whose offsets tell how much has been read and printed. */
  function openStreams(input: Uint8Array, write: (stream: "stdout" | "stderr", bytes: Uint8Array) => void): void {
    FS.writeFile("/scratch/stdin", input);
    FS.open("/scratch/stdin", "r");
    for (const name of ["stdout", "stderr"] as const) {
      const stream = FS.open(`/scratch/${name}`, "w");
      stream.stream_ops = {
        ...stream.stream_ops,
        write(_stream: unknown, memory: Int8Array, offset: number, length: number) {
          write(name, new Uint8Array(memory.buffer, offset, length));
          return length;
        },
      };
    }
  }

  return async ({ command, files, env, input, limits, collect, prelude }) => {
    const reply: WorkerReply = {};
    current = { deadline: Number.POSITIVE_INFINITY, mostBytes: Number.POSITIVE_INFINITY, reply };
    reset();
    const outputs = openOutputs(limits);
    openStreams(input, (stream, bytes) => {
      if (outputs.write(stream, bytes) || reply.exceeded) return;
      reply.exceeded = "output";
      current.deadline = 0;
    });
    preload(files);
    FS.mkdirTree(FOLDER);
    FS.chdir(FOLDER);
    for (const [name, bytes] of files) {
      FS.mkdirTree(`${FOLDER}/${name}`.replace(/\/[^/]*$/, ""));
      FS.writeFile(name, bytes);
    }

    const stdin = FS.streams[0];
    const startedAt = performance.now();
    current.deadline = startedAt + 1000 * limits.timeLimit;
    current.mostBytes = snapshot.length + limits.memoryLimit * MB;
    try {
      call("start", { command, env, prelude });
      reply.exitCode = 1;
    } catch (error) {
      // A program ends by throwing its status. Any other error is WebAssembly's own, such as a stack that is full.
      const { status } = error as { status?: number };
      Object.assign(reply, status === undefined ? { signal: "SIGSEGV" } : { exitCode: status & 0xff });
    }
    const cpuMs = Math.round(performance.now() - startedAt);
    const wanted = collect ? entriesUnder(`${FOLDER}/${collect}`).filter(([, isFolder]) => !isFolder) : [];
    const collected = new Map(wanted.map(([path]) => [path.slice(FOLDER.length + 1), FS.readFile(path)]));
    return { ...reply, ...outputs.collect(), cpuMs, wallMs: cpuMs, inputRead: stdin.position, collected };
  };
});
