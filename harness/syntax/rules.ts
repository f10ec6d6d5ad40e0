// A source rule as problem.json states it, and the languages that can be checked. No parser is loaded until it is needed.
import * as v from "valibot";
import type { Finding } from "../message/finding.ts";
import { LOCALES } from "../message/locale.ts";
import { type Message, Refusal } from "../message/message.ts";
import { RULE_KINDS } from "../message/source-rule.ts";
import type { Grammar } from "./grammar.ts";

const KINDS_WITH_NAMES = ["call", "import", "function", "recursion"];
const NAME = /^[\p{L}\w$@][\p{L}\w$@./:+-]*$/u;

/** A teacher's advice: one text for every reader, or one for each language. */
export const HINT = v.union([v.string(), v.record(v.picklist(LOCALES), v.string())]);

export const SOURCE_RULE_KEYS = v.strictObject({
  forbid: v.optional(v.picklist(RULE_KINDS)),
  require: v.optional(v.picklist(RULE_KINDS)),
  names: v.optional(
    v.pipe(
      v.array(
        v.pipe(
          v.string(),
          v.check((name) => NAME.test(name), 'one name with no brackets, such as "sort", "math.sqrt" or "string.h"'),
        ),
      ),
      v.check((names) => names.length > 0, "at least one name"),
    ),
  ),
  penalty: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(100))),
  hint: v.optional(HINT),
});

export type SourceRule = v.InferOutput<typeof SOURCE_RULE_KEYS>;

export const SOURCE_RULE = v.pipe(
  SOURCE_RULE_KEYS,
  v.check(({ forbid, require }) => !forbid !== !require, 'either "forbid" or "require"'),
  v.check(
    ({ forbid, require, names }) => (forbid ?? require) !== "call" || names !== undefined,
    '"names", to say which calls',
  ),
  v.check(
    ({ forbid, require, names }) => !names || KINDS_WITH_NAMES.includes(`${forbid ?? require}`),
    `"names" only with ${KINDS_WITH_NAMES.join(", ")}`,
  ),
);

export interface RuleCheck {
  /** One for each rule that is broken. */
  findings: Finding[];
  /** Why a person must decide a rule that the check could not. */
  doubt?: Message;
}

/** Refuses rules in a problem that allows a language for which they cannot be checked. */
export function requireCheckable(rules: SourceRule[] = [], allowedLanguages: string[] = []): void {
  const language = allowedLanguages.find((id) => !GRAMMARS.has(id));
  if (rules.length > 0 && language) throw new Refusal({ code: "rules-unsupported", language });
}

/** By the language's name in problem.json. */
export const GRAMMARS = new Map<string, () => Promise<Grammar>>([
  ["python", async () => (await import("./python.ts")).PYTHON_GRAMMAR],
  ["c", async () => (await import("./native.ts")).C_GRAMMAR],
  ["cpp", async () => (await import("./native.ts")).CPP_GRAMMAR],
  ["java", async () => (await import("./java.ts")).JAVA_GRAMMAR],
  ["javascript", async () => (await import("./javascript.ts")).JAVASCRIPT_GRAMMAR],
  ["typescript", async () => (await import("./javascript.ts")).TYPESCRIPT_GRAMMAR],
]);
