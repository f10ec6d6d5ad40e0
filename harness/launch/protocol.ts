// What the harness and supervisor.pl say to each other. A message is a letter, a 32-bit length and that many bytes.
//
// To the supervisor:    Q  a request, as fields joined by NULs. The input and each file's bytes follow it, bare.
//   in a conversation:  I  more input    Z  the end of the input    K  stop the program
// From the supervisor:  Y  ready    O  stdout    E  stderr    N  a collected file's name    D  its data
//                       F  why the command did not start    R  the result, which ends the run
//   in a conversation:  A  the program's activity, and how many bytes of input had come by then

import { constants } from "node:os";
import type { Readable } from "node:stream";
import { MB } from "../system/files.ts";
import {
  type Capabilities,
  EMPTY_RUN_RESULT,
  GRACE_SECONDS,
  type InteractiveInput,
  type Invocation,
  NO_INPUT,
  type RunRequest,
  type RunResult,
} from "./launch.ts";
import { wallSeconds } from "./time-limits.ts";

export type Packet = [kind: string, payload: Buffer];

const HEADER_BYTES = 5;
const PAGE_BYTES = 4096;
const SIGNALS = new Map(
  Object.entries(constants.signals)
    .map(([name, number]) => [number, name] as const)
    .reverse(),
);

export function encodeMessage(kind: string, payload: Buffer = NO_INPUT): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, kind);
  header.writeUInt32BE(payload.length, 1);
  return Buffer.concat([header, payload]);
}

/** In parts, so that a large input is never copied. */
export function encodeRequest(
  request: RunRequest<Buffer | InteractiveInput>,
  folder: string,
  processes: number,
): Buffer[] {
  const { command, files, input, limits, collect = "", stopSignal = "" } = request;
  const stored = Buffer.isBuffer(input);
  const wall = stored ? wallSeconds(limits) : Number.MAX_SAFE_INTEGER;
  const fields = [
    ...[limits.timeLimit, wall, Math.round(limits.memoryLimit * MB), limits.outputLimit * MB, processes],
    ...[stopSignal, GRACE_SECONDS, folder, collect, stored ? input.length : "live", command.length, ...command],
    files.size,
  ];
  for (const [name, bytes] of files) fields.push(name, bytes.length);
  fields.push(environment(request, folder));
  return [encodeMessage("Q", Buffer.from(fields.join("\0"))), stored ? input : NO_INPUT, ...files.values()];
}

/**
 * Names and values in turn. Linux puts them at the top of the stack, with the arguments and the program's path, so their
 * length moves every local variable. Padded to whole pages, they leave the stack in one place whatever TMPDIR or PATH is.
 */
function environment({ command, env }: Invocation, folder: string): string {
  let variables = "";
  for (const [name, value] of Object.entries({ HOME: folder, TMPDIR: folder, ...env })) {
    variables += `\0${name}\0${value}`;
  }
  const bytes = Buffer.byteLength([command[0], ...command].join("\0") + variables);
  return `JUDGE_PADDING\0${".".repeat(PAGE_BYTES - (bytes % PAGE_BYTES))}${variables}`;
}

export function decodeReady(payload: Buffer): Capabilities {
  const [refusal, ...limits] = payload.toString().split("\0");
  const ceilings: Record<string, number> = {};
  for (const [name = "", value] of limits.map((limit) => limit.split("="))) {
    ceilings[name] = Number.isSafeInteger(Number(value)) ? Number(value) : Number.POSITIVE_INFINITY;
  }
  return { kind: "supervisor", ceilings, fixedAddressesRefused: refusal || null };
}

export function decodeResult(payload: Buffer): RunResult {
  const [exceeded, status, cpu, wall, queued, memory, inputRead] = payload.toString().split(" ");
  const signal = Number(status) & 127;
  return {
    ...EMPTY_RUN_RESULT,
    exceeded: exceeded === "-" ? null : (exceeded as RunResult["exceeded"]),
    exitCode: signal ? null : Number(status) >> 8,
    signal: signal ? (SIGNALS.get(signal) ?? `signal ${signal}`) : null,
    cpuMs: Math.ceil(1000 * Number(cpu)),
    wallMs: Math.ceil(1000 * Number(wall)),
    queuedMs: Math.round(1000 * Number(queued)),
    memoryMb: Math.ceil((10 * Number(memory)) / MB) / 10,
    inputRead: inputRead === "-" ? null : Number(inputRead),
  };
}

/** By callback, because a promise for each message would slow a conversation down. */
export function readMessages(stream: Readable, hear: (message: Packet) => void): void {
  let held: Buffer = NO_INPUT;
  stream.on("data", (chunk: Buffer) => {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    while (held.length >= HEADER_BYTES && held.length >= HEADER_BYTES + held.readUInt32BE(1)) {
      const end = HEADER_BYTES + held.readUInt32BE(1);
      hear([held.toString("latin1", 0, 1), held.subarray(HEADER_BYTES, end)]);
      held = held.subarray(end);
    }
  });
}
