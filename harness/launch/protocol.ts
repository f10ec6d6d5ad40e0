// What the harness and supervisor.pl say to each other. A packet is a letter, a 32-bit length and that many bytes.
//
// To the supervisor:    Q  a request, as fields joined by NULs. The input and each file's bytes follow it, with no header.
//                       S  asks for the sandbox's state
//   in a conversation:  I  more input    Z  the end of the input    K  stop the program
// From the supervisor:  Y  ready    O  stdout    E  stderr    N  a collected file's name    D  its data
//                       F  why the command did not start    R  the result, which ends the run    S  the state
//   in a conversation:  A  the program's activity, and how many bytes of input had come by then

import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { MB } from "../system/files.ts";
import {
  type Activity,
  appendStderr,
  type Capabilities,
  EMPTY_RUN_RESULT,
  GRACE_SECONDS,
  type InteractiveInput,
  type Invocation,
  NO_INPUT,
  type RunRequest,
  type RunResult,
  startFailure,
} from "./launch.ts";
import { wallSeconds } from "./time-limits.ts";

export type Packet = [kind: string, payload: Buffer];

const HEADER_BYTES = 5;
const PAGE_BYTES = 4096;
const SAMPLE_SECONDS = 0.015;
const SIGNALS = new Map(
  Object.entries(constants.signals)
    .map(([name, number]) => [number, name] as const)
    .reverse(),
);

export function encodePacket(kind: string, payload: Buffer = NO_INPUT): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, kind);
  header.writeUInt32BE(payload.length, 1);
  return Buffer.concat([header, payload]);
}

/** Encodes a request as several buffers, so that a large input is never copied. */
export function encodeRequest(
  request: RunRequest<Buffer | InteractiveInput>,
  folder: string,
  processes: number,
): Buffer[] {
  const { command, files, input, limits, collect = "", stopSignal = "", sampleSeconds = SAMPLE_SECONDS } = request;
  const isStored = Buffer.isBuffer(input);
  const wall = isStored ? wallSeconds(limits) : Number.MAX_SAFE_INTEGER;
  const fields = [
    ...[limits.timeLimit, wall, Math.round(limits.memoryLimit * MB), limits.outputLimit * MB, processes],
    ...[stopSignal, GRACE_SECONDS, sampleSeconds, folder, collect, isStored ? input.length : "live"],
    ...[command.length, ...command, files.size],
  ];
  for (const [name, bytes] of files) fields.push(name, bytes.length);
  fields.push(encodeEnvironment(request, folder));
  return [encodePacket("Q", Buffer.from(fields.join("\0"))), isStored ? input : NO_INPUT, ...files.values()];
}

/**
 * Encodes the environment as names and values in turn. Linux puts them at the top of the stack, with the arguments and
 * the program's path, so their length moves every local variable. Padding them to whole pages keeps the stack in one
 * place whatever TMPDIR or PATH is.
 */
function encodeEnvironment({ command, env }: Invocation, folder: string): string {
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

/** Calls `onPacket` with each packet in the stream. A promise for each packet would slow a conversation down. */
export function readPackets(stream: Readable, onPacket: (packet: Packet) => void): void {
  let pending: Buffer = NO_INPUT;
  stream.on("data", (chunk: Buffer) => {
    pending = pending.length > 0 ? Buffer.concat([pending, chunk]) : chunk;
    while (pending.length >= HEADER_BYTES && pending.length >= HEADER_BYTES + pending.readUInt32BE(1)) {
      const end = HEADER_BYTES + pending.readUInt32BE(1);
      onPacket([pending.toString("latin1", 0, 1), pending.subarray(HEADER_BYTES, end)]);
      pending = pending.subarray(end);
    }
  });
}

/**
 * Returns a reader for the supervisor's packets about one run. The reader returns the run's result at the last packet.
 */
export function followRun(
  request: RunRequest<Buffer | InteractiveInput>,
  supervisor: Writable,
): (packet: Packet) => RunResult | undefined {
  const forward = Buffer.isBuffer(request.input) ? undefined : connect(request.input, supervisor);
  const stdout: Buffer[] = [];
  const files: [string, Buffer[]][] = [];
  let { stderr } = EMPTY_RUN_RESULT;
  let failure: RunResult | undefined;
  return (packet) => {
    forward?.(packet);
    const [kind, payload] = packet;
    if (kind === "O") stdout.push(payload);
    if (kind === "E") stderr = appendStderr(stderr, payload);
    if (kind === "N") files.push([payload.toString(), []]);
    if (kind === "D") files.at(-1)?.[1].push(payload);
    if (kind === "F") failure = startFailure(request, payload.toString());
    if (kind !== "R") return undefined;
    const collected = new Map(files.map(([name, parts]) => [name.replace(/^\.\//, ""), Buffer.concat(parts)]));
    return failure ?? { ...decodeResult(payload), stdout: Buffer.concat(stdout), stderr, collected };
  };
}

/**
 * Gives an interactive input the controls of the run. Returns a function that forwards the supervisor's packets to it.
 */
function connect(input: InteractiveInput, supervisor: Writable): (packet: Packet) => void {
  let written = 0;
  let activity: Activity = "busy";
  input.connect({
    write(chunk) {
      written += chunk.length;
      activity = "busy";
      supervisor.write(encodePacket("I", chunk));
    },
    endInput: () => supervisor.write(encodePacket("Z")),
    stop: () => supervisor.write(encodePacket("K")),
    activity: () => activity,
  });
  return ([kind, payload]) => {
    if (kind === "O") input.onOutput(payload);
    if (kind !== "A") return;
    const [reported, received] = payload.toString().split(" ");
    // A report of activity is out of date if more input was on its way to the program.
    if (Number(received) === written) activity = reported as Activity;
  };
}
