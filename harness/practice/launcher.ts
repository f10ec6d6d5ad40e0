// The page's launcher. Programs run in workers, so that no program can hold up the page.
import { Mutex } from "async-mutex";
import { remember } from "../system/collections.ts";
import type { WorkerName } from "./model.ts";
import { decompress, type PackedFiles, type Run, type WorkerReply, type WorkerRequest } from "./workers/serve.ts";

/** From `file://`, a module worker starts only from a data URL. It can then import a blob of its own making. */
const BOOTSTRAP = `onmessage = async ({ data: { script, packed } }) => {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  (await import(url)).default(packed);
}`;

/**
 * How long a worker has past a run's limit. A program may stop itself there and report its line, and a new worker for
 * Python takes seconds to load. During the first build the browser is still compiling clang, which is slow on a phone.
 */
const GRACE_MS: Record<WorkerName, number> = { python: 3000, clang: 160_000, wasi: 1000 };

const NOT_RUN: Run = {
  ...{ fault: null, faultKind: null, killedParent: false, exceeded: null, exitCode: null, signal: null },
  ...{ cpuMs: null, wallMs: null, queuedMs: null, memoryMb: null, inputRead: null },
  ...{ stdout: new Uint8Array(), stderr: new Uint8Array(), collected: new Map() },
};

const workers = new Map<WorkerName, Promise<Worker>>();
/** Two runs at once would slow each other. */
const oneAtATime = new Mutex();

const pageLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Resolves when a worker is ready for its first run. */
export function load(name: WorkerName): Promise<Worker> {
  return remember(workers, name, async () => {
    await pageLoaded;
    const { worker: packedScript = [], ...packed } = readPackedFiles(name);
    const script = await decompress(packedScript).text();
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`, { type: "module" });
    const { fault } = await ask(worker, { script, packed });
    if (fault) throw new Error(fault);
    return worker;
  });
}

export function run(name: WorkerName, request: WorkerRequest): Promise<Run> {
  return oneAtATime.runExclusive(async () => {
    const worker = await load(name);
    const limitMs = 1000 * request.limits.timeLimit + GRACE_MS[name];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeOut = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), limitMs);
    });
    const reply = await Promise.race([ask(worker, request), timeOut]);
    clearTimeout(timer);
    if (!reply || reply.fault) {
      worker.terminate();
      workers.delete(name);
    }
    return { ...NOT_RUN, ...(reply ?? { exceeded: "wall" }) };
  });
}

function ask(worker: Worker, message: unknown): Promise<WorkerReply> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message: fault = "the worker did not start" }) => resolve({ fault });
    worker.postMessage(message);
  });
}

function readPackedFiles(name: WorkerName): PackedFiles {
  const packed: PackedFiles = {};
  for (const { dataset, text } of document.querySelectorAll<HTMLScriptElement>(`script[data-worker="${name}"]`)) {
    packed[dataset.file as string] = [...(packed[dataset.file as string] ?? []), text];
  }
  return packed;
}
