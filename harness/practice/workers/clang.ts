// Runs a `clang` command, which compiles C to WebAssembly.
import { openOutputs, serve, type WorkerReply, type WorkerRequest } from "./serve.ts";

interface Folder {
  [name: string]: Folder | Uint8Array;
}

/** The part of @yowasp/clang that we use. That package is not among those that are always installed. */
interface Clang {
  runClang(command?: string[], files?: Folder, options?: object): Promise<Folder>;
}

export default serve(async (importPacked) => {
  const { runClang } = await importPacked<Clang>("bundle.js");
  const quietly = { decodeASCII: false, fetchProgress: undefined };

  async function run({ command, files, limits }: Omit<WorkerRequest, "input">): Promise<WorkerReply> {
    const outputs = openOutputs(limits);
    const stderr = (bytes: Uint8Array | null): unknown => bytes && outputs.write("stderr", bytes);
    try {
      const after = await runClang(command, toFolder(files), { ...quietly, stdout: stderr, stderr });
      const made = Object.entries(after).filter(([name, entry]) => entry instanceof Uint8Array && !files.has(name));
      return { exitCode: 0, ...outputs.collect(), collected: new Map(made as [string, Uint8Array][]) };
    } catch (error) {
      const { code } = error as { code?: unknown };
      if (typeof code !== "number") throw error;
      return { exitCode: code, ...outputs.collect() };
    }
  }

  // The first call loads the compiler.
  await runClang(["clang", "--version"], {}, { ...quietly, stdout: null, stderr: null });
  return run;
});

function toFolder(files: Map<string, Uint8Array>): Folder {
  const root: Folder = {};
  for (const [path, bytes] of files) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      folder[name] ??= {};
      folder = folder[name] as Folder;
    }
    folder[names.at(-1) as string] = bytes;
  }
  return root;
}
