export type Speaker = "program" | "interactor";

/** All that one side said before the other spoke. */
export interface Turn {
  speaker: Speaker;
  bytes: Buffer;
}

/** A conversation's start and its end, with the middle left out. One turn may be split between `start` and `end`. */
export interface Transcript {
  start: Turn[];
  omittedBytes: number;
  end: Turn[];
}

export interface Recorder {
  record(speaker: Speaker, chunk: Buffer): void;
  transcript(): Transcript;
}

/** How much of a conversation's start is kept, and how much of its end. */
const KEPT_BYTES = 2048;

export function openRecorder(): Recorder {
  const start: Turn[] = [];
  const end: Turn[] = [];
  let totalBytes = 0;
  let omittedBytes = 0;

  function record(speaker: Speaker, chunk: Buffer): void {
    const room = Math.max(0, KEPT_BYTES - totalBytes);
    totalBytes += chunk.length;
    append(start, speaker, chunk.subarray(0, room));
    append(end, speaker, chunk.subarray(room));
    const toOmit = Math.max(0, totalBytes - 2 * KEPT_BYTES);
    dropFirst(end, toOmit - omittedBytes);
    omittedBytes = toOmit;
  }

  return { record, transcript: () => ({ start, omittedBytes, end }) };
}

function append(turns: Turn[], speaker: Speaker, bytes: Buffer): void {
  if (bytes.length === 0) return;
  const last = turns.at(-1);
  if (last?.speaker === speaker) last.bytes = Buffer.concat([last.bytes, bytes]);
  else turns.push({ speaker, bytes });
}

function dropFirst(turns: Turn[], count: number): void {
  let left = count;
  for (let [first] = turns; first && left > 0; [first] = turns) {
    const { length } = first.bytes;
    if (length <= left) turns.shift();
    else first.bytes = first.bytes.subarray(left);
    left -= length;
  }
}
