// What a driver tells the judge. A driver loads a solution, reads a case's code on its standard input, and runs it.
// Its records share the standard output with whatever the solution prints, between marks that nobody prints by accident.

/** The ways to judge a case that calls functions: by its last value, or by what an interactive prompt would show. */
export const CALL_MODES = ["value", "printed"] as const;
export type CallMode = (typeof CALL_MODES)[number];

/** A record is `RECORD_START`, its kind, a space, its text and `RECORD_END`. */
export const RECORD_START = "\x1djudge ";
export const RECORD_END = "\x1d";

/** After a case's code, this line asks the driver for the records that only findings need. They slow the program. */
export const TRACE_REQUEST = "\njudge: trace the calls\n";

/** How an answer says that an error is expected. The error's own line follows. */
export const TRACEBACK = "Traceback (most recent call last):";

export type RecordKind =
  /** "JavaScript", whose types have other names than Python's. */
  | "language"
  /** The case's code has this syntax error. */
  | "invalid"
  /** A statement of the case begins, and this is its source. What was printed before the first one is the file's own. */
  | "step"
  /** The statement is an expression with this value. */
  | "value"
  /** The statement raised this error, such as "ValueError: too big". */
  | "raised"
  /** The code of the hint that explains the error, and the name of the function that the hint is about. */
  | "slip"
  | "function"
  /** The case has run to its end. */
  | "done"
  /** On request, as `file:line`: where the value was returned, where its function ran out of lines, and the last print. */
  | "returned"
  | "ended"
  | "printed";
