import type { Message } from "../message/message.ts";

/** One thing that `verify` looks at. The check passes when it has no faults. */
export interface Check {
  name: string;
  /** What was found to be in order, or why the check was skipped. */
  detail?: Message;
  faults: Message[];
  skipped?: boolean;
}

/** Puts a file's or a case's name before a message. */
export function about(subject: string, message: Message, verdict?: string): Message {
  return { code: "about", subject, verdict, message };
}
