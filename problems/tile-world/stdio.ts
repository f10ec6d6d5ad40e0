import { readSync, writeSync } from "node:fs";
import { InputError } from "./text.ts";

/** Runs a program. Bad input ends it with one line on stderr and status 2; a closed pipe ends it quietly. */
export async function run(program: () => void | Promise<void>): Promise<void> {
  try {
    await program();
  } catch (error) {
    if (codeOf(error) === "EPIPE") return;
    if (!(error instanceof InputError)) throw error;
    process.exitCode = 2;
    write(`${error.message}\n`, 2);
  }
}

/** Returns only when all is written, so that a slow reader cannot make the output pile up in memory. */
export function write(data: string | Uint8Array, descriptor = 1): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

export function* readChunks(): Generator<Buffer> {
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const size = whenReady(() => readSync(0, chunk, 0, chunk.length, null));
    if (size === 0) return;
    yield chunk.subarray(0, size);
  }
}

/** Another process may have left a pipe or a terminal in non-blocking mode, where "not yet" comes as an error. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0; // How Windows ends a pipe.
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
