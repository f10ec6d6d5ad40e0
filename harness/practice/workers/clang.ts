// Runs one of LLVM's tools, such as `clang`, which here compiles C to WebAssembly.
import { defineWorker, openOutputs } from "./serve.ts";

interface Folder {
  [name: string]: Folder | Uint8Array;
}

/** A tool of @yowasp/clang, whose types we cannot import: that package is not always installed. */
type Tool = (args: string[], files: Folder, options: object) => Promise<Folder>;

export default defineWorker(async () => {
  // The package finds its files from its own URL, and no URL can be relative to a blob's.
  const script = (await (await fetch("bundle.js")).text()).replaceAll("import.meta.url", '"file:///"');
  const { commands } = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  // The first call loads the tools.
  await commands.clang(["--version"], {}, { stdout: null, stderr: null, fetchProgress() {} });

  return async ({ command: [name = "", ...args], files, limits }) => {
    const outputs = openOutputs(limits);
    const [stdout, stderr] = (["stdout", "stderr"] as const).map(
      (stream) => (bytes: Uint8Array | null) => bytes && outputs.write(stream, bytes),
    );
    try {
      const after = await (commands[name] as Tool)(args, toFolder(files), { decodeASCII: false, stdout, stderr });
      const made = Object.entries(after).filter(([path, entry]) => entry instanceof Uint8Array && !files.has(path));
      return { exitCode: 0, ...outputs.collect(), collected: new Map(made as [string, Uint8Array][]) };
    } catch (error) {
      const { code } = error as { code?: unknown };
      if (typeof code !== "number") throw error;
      return { exitCode: code, ...outputs.collect() };
    }
  };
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
