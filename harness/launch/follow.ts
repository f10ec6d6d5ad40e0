import type { Writable } from "node:stream";
import {
  type Activity,
  appendStderr,
  EMPTY_RUN_RESULT,
  type InteractiveInput,
  type RunRequest,
  type RunResult,
  startFailure,
} from "./launch.ts";
import { decodeResult, encodeMessage, type Packet } from "./protocol.ts";

/** Returns what takes the supervisor's messages about one run, and gives the facts with the last of them. */
export function followRun(
  request: RunRequest<Buffer | InteractiveInput>,
  supervisor: Writable,
): (message: Packet) => RunResult | undefined {
  const passOn = Buffer.isBuffer(request.input) ? undefined : connect(request.input, supervisor);
  const stdout: Buffer[] = [];
  const files: [string, Buffer[]][] = [];
  let { stderr } = EMPTY_RUN_RESULT;
  let failure: RunResult | undefined;
  return (message) => {
    passOn?.(message);
    const [kind, payload] = message;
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

/** Gives a line the controls of the run. Returns what passes the supervisor's messages on to it. */
function connect(line: InteractiveInput, supervisor: Writable): (message: Packet) => void {
  let written = 0;
  let activity: Activity = "busy";
  line.connect({
    write(chunk) {
      written += chunk.length;
      activity = "busy";
      supervisor.write(encodeMessage("I", chunk));
    },
    endInput: () => supervisor.write(encodeMessage("Z")),
    stop: () => supervisor.write(encodeMessage("K")),
    activity: () => activity,
  });
  return ([kind, payload]) => {
    if (kind === "O") line.onOutput(payload);
    if (kind !== "A") return;
    const [reported, received] = payload.toString().split(" ");
    // A report is out of date if more input was on its way.
    if (Number(received) === written) activity = reported as Activity;
  };
}
