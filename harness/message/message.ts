import { messageOf, UserError } from "../system/errors.ts";
import { BUILD_MESSAGES } from "./build.ts";
import { CALL_MESSAGES } from "./call.ts";
import { CASE_MESSAGES } from "./case.ts";
import { FAULT_MESSAGES } from "./fault.ts";
import { GRADING_MESSAGES } from "./grading.ts";
import { HINT_MESSAGES } from "./hint.ts";
import { quotation, translated } from "./locale.ts";
import { NATIVE_FAULT_MESSAGES } from "./native-fault.ts";
import { OUTPUT_HINT_MESSAGES } from "./output-hint.ts";
import { PROBLEM_MESSAGES } from "./problem.ts";
import { SOURCE_RULE_MESSAGES } from "./source-rule.ts";
import { SYNTAX_FAULT_MESSAGES } from "./syntax-fault.ts";
import { USAGE_MESSAGES } from "./usage.ts";
import { VALUE_FAULT_MESSAGES } from "./value-fault.ts";
import { VERIFY_MESSAGES } from "./verify.ts";

/** One text for every reader, or one for each language. */
export type Text = string | { en?: string; pt?: string };

/**
 * Something to tell a person, stored as a code with its values, such as `{ code: "cpu-limit", seconds: 2 }`.
 * The codes are the keys of the English tables, and a code's values are the first parameter of its entry.
 */
export type Message = { [Code in keyof typeof en]: { code: Code } & ValuesOf<(typeof en)[Code]> }[keyof typeof en];

type ValuesOf<Entry> = Entry extends (values: infer Values, say: Say) => string ? Stored<Values> : unknown;

/**
 * How an entry declares a value that is itself a message. An entry cannot name `Message`, whose type comes from the
 * entries, so `Stored` puts `Message` in its place afterwards.
 */
export interface InnerMessage {
  code: string;
}

type Stored<Value> = Value extends InnerMessage ? Message : { [Key in keyof Value]: Stored<Value[Key]> };

/** The second parameter of an entry, which words an inner message. */
export type Say = (message: InnerMessage | undefined) => string;

const en = {
  ...BUILD_MESSAGES.en,
  ...CALL_MESSAGES.en,
  ...CASE_MESSAGES.en,
  ...FAULT_MESSAGES.en,
  ...GRADING_MESSAGES.en,
  ...HINT_MESSAGES.en,
  ...NATIVE_FAULT_MESSAGES.en,
  ...OUTPUT_HINT_MESSAGES.en,
  ...PROBLEM_MESSAGES.en,
  ...SOURCE_RULE_MESSAGES.en,
  ...SYNTAX_FAULT_MESSAGES.en,
  ...USAGE_MESSAGES.en,
  ...VALUE_FAULT_MESSAGES.en,
  ...VERIFY_MESSAGES.en,
  quoted: ({ text }: { text: Text }): string => quotation(text),
};

const pt: typeof en = {
  ...BUILD_MESSAGES.pt,
  ...CALL_MESSAGES.pt,
  ...CASE_MESSAGES.pt,
  ...FAULT_MESSAGES.pt,
  ...GRADING_MESSAGES.pt,
  ...HINT_MESSAGES.pt,
  ...NATIVE_FAULT_MESSAGES.pt,
  ...OUTPUT_HINT_MESSAGES.pt,
  ...PROBLEM_MESSAGES.pt,
  ...SOURCE_RULE_MESSAGES.pt,
  ...SYNTAX_FAULT_MESSAGES.pt,
  ...USAGE_MESSAGES.pt,
  ...VALUE_FAULT_MESSAGES.pt,
  ...VERIFY_MESSAGES.pt,
  quoted: en.quoted,
};

const entries = translated({ en, pt });

/** Words a message in the current locale. No message gives the empty text. */
export function say(message: Message | null | undefined): string {
  if (!message) return "";
  const entry = entries()[message.code];
  return typeof entry === "string" ? entry : entry(message as never, say as Say);
}

/** A message of words that are not ours: a compiler's, a checker's or a problem's author's. */
export function quoted(text: Text): Message {
  return { code: "quoted", text };
}

/** An error that the user can mend, whose reason is a message, so that it can be stored in a result. */
export class Refusal extends UserError {
  constructor(readonly reason: Message) {
    super(reason.code);
  }
}

export function reasonOf(error: unknown): Message {
  return error instanceof Refusal ? error.reason : quoted(messageOf(error));
}
