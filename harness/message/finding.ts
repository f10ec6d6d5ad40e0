import type { Message } from "./message.ts";

/** A likely cause of a failure. A finding holds nothing of a hidden case, so a student may see all of it. */
export interface Finding {
  message: Message;
  /** The file as the student named it. `file` and `line` are both null if the location is not known. */
  file: string | null;
  line: number | null;
  /** The line among its neighbours, in order. */
  excerpt: SourceLine[];
}

export interface SourceLine {
  line: number;
  text: string;
}

export const MAX_FINDINGS = 3;

export function findingWithoutLocation(message: Message): Finding {
  return { message, file: null, line: null, excerpt: [] };
}
