// What the workers share: their requests and replies, and unpacking the tools that the page carries.
import type { Limits, RunResult } from "../../launch/launch.ts";
import { joinBytes } from "../../text/output.ts";
import { fromBase64 } from "../model.ts";

export type Run = RunResult<Uint8Array>;

/** A `RunRequest` without what only a real process has. */
export interface WorkerRequest {
  command: string[];
  files: Map<string, Uint8Array>;
  env?: Record<string, string>;
  input: Uint8Array;
  limits: Limits;
  /** A subfolder whose files are wanted back. */
  collect?: string;
  /** Python code to run before the command's own. */
  prelude?: string;
}

/** A worker's first reply is empty, and says that it is ready. A reply with a `fault` is its last. */
export type WorkerReply = Partial<Run>;

/** A file that the page carries: gzipped, and cut into pieces of base64. */
export type PackedFile = string[];
export type PackedFiles = Record<string, PackedFile>;

export type RunInWorker = (request: WorkerRequest) => Promise<WorkerReply>;

/** `launch/` has these too, beside code that needs Node. */
export const MB = 1024 * 1024;
const MAX_STDERR_BYTES = 1 << 16;

export function decompress(pieces: PackedFile, type = "text/javascript"): Response {
  const bytes = new Blob(pieces.map(fromBase64)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "content-type": type } });
}

/** Makes the function that the page calls to start a worker. `prepare` may fetch or import the packed files by name. */
export function defineWorker(
  prepare: (importPacked: <Module>(name: string) => Promise<Module>) => Promise<RunInWorker>,
): (packed: PackedFiles) => Promise<void> {
  const reportFault = (error: unknown): void => postMessage({ fault: String(error) });
  return async (packed) => {
    globalThis.fetch = async (url) => {
      const name = String(url).replace(/.*\//, "");
      return decompress(packed[name] ?? [], name.endsWith(".wasm") ? "application/wasm" : undefined);
    };
    const importPacked = async <Module>(name: string): Promise<Module> =>
      import(URL.createObjectURL(await (await fetch(name)).blob()));
    try {
      const run = await prepare(importPacked);
      globalThis.onmessage = ({ data }) => run(data).then((reply) => postMessage(reply), reportFault);
      postMessage({});
    } catch (error) {
      reportFault(error);
    }
  };
}

/** Keeps what a program prints, up to its limit. */
export interface Outputs {
  /** Returns false once the limit is passed. */
  write(stream: "stdout" | "stderr", bytes: Uint8Array): boolean;
  collect(): Pick<Run, "stdout" | "stderr">;
}

export function openOutputs({ outputLimit }: Pick<Limits, "outputLimit">): Outputs {
  const chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  let left = outputLimit * MB;
  return {
    write(stream, bytes) {
      // A program that is being stopped may still report its line.
      if (left > (stream === "stderr" ? -MB : 0)) chunks[stream].push(bytes.slice());
      left -= bytes.length;
      return left >= 0;
    },
    collect() {
      const stderr = joinBytes(chunks.stderr);
      const isLong = stderr.length > 2 * MAX_STDERR_BYTES;
      const ends = [stderr.subarray(0, MAX_STDERR_BYTES), stderr.subarray(-MAX_STDERR_BYTES)];
      return { stdout: joinBytes(chunks.stdout), stderr: isLong ? joinBytes(ends) : stderr };
    },
  };
}
