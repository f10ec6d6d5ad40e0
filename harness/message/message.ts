import { messageOf, UserError } from "../system/errors.ts";
import { BUILD_MESSAGES } from "./build.ts";
import { CALL_MESSAGES } from "./call.ts";
import { CASE_MESSAGES } from "./case.ts";
import { FAULT_MESSAGES } from "./fault.ts";
import { GRADING_MESSAGES } from "./grading.ts";
import { HINT_MESSAGES } from "./hint.ts";
import { type Locale, quotation, translated } from "./locale.ts";
import { NATIVE_FAULT_MESSAGES } from "./native-fault.ts";
import { OUTPUT_HINT_MESSAGES } from "./output-hint.ts";
import { PROBLEM_MESSAGES } from "./problem.ts";
import { SOURCE_RULE_MESSAGES } from "./source-rule.ts";
import { SYNTAX_FAULT_MESSAGES } from "./syntax-fault.ts";
import { UPLOAD_MESSAGES } from "./upload.ts";
import { USAGE_MESSAGES } from "./usage.ts";
import { VALUE_FAULT_MESSAGES } from "./value-fault.ts";
import { VERIFY_MESSAGES } from "./verify.ts";

/** One text for every reader, or one for each language. */
export type Text = string | { en?: string; pt?: string };

/**
 * Something to tell a person, stored as a code with its values, such as `{ code: "cpu-limit", seconds: 2 }`.
 * The codes are the keys of the English tables, and a code's values are the first parameter of its entry.
 */
export type Message = MessageIn<(typeof SUBJECTS)[number]["en"]>;

type MessageIn<Table> = Table extends object
  ? { [Code in keyof Table]: { code: Code } & ValuesOf<Table[Code]> }[keyof Table]
  : never;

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

const QUOTING = { quoted: ({ text }: { text: Text }): string => quotation(text) };

const SUBJECTS = [
  BUILD_MESSAGES,
  CALL_MESSAGES,
  CASE_MESSAGES,
  FAULT_MESSAGES,
  GRADING_MESSAGES,
  HINT_MESSAGES,
  NATIVE_FAULT_MESSAGES,
  OUTPUT_HINT_MESSAGES,
  PROBLEM_MESSAGES,
  SOURCE_RULE_MESSAGES,
  SYNTAX_FAULT_MESSAGES,
  UPLOAD_MESSAGES,
  USAGE_MESSAGES,
  VALUE_FAULT_MESSAGES,
  VERIFY_MESSAGES,
  { en: QUOTING, pt: QUOTING },
] as const;

const entries = translated({ en: entriesIn("en"), pt: entriesIn("pt") });

function entriesIn(locale: Locale): Record<Message["code"], string | ((values: never, say: Say) => string)> {
  return Object.assign({}, ...SUBJECTS.map((subject) => subject[locale]));
}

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
