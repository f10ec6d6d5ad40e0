// Checks a program against a problem's source rules.
import type { SourceTexts } from "../language/language.ts";
import { identifiersIn } from "../language/outline.ts";
import { excerptAround, type Finding, findingWithoutLocation } from "../message/finding.ts";
import type { Message } from "../message/message.ts";
import type { RuleKind, StatedRule } from "../message/source-rule.ts";
import type { Grammar } from "./grammar.ts";
import { type Caller, findOccurrences, type Occurrence, type ResolvedSource, resolveSource } from "./occurrences.ts";
import type { RuleCheck, SourceRule } from "./rules.ts";
import type { Position } from "./symbols.ts";

/** The teacher's code. It is not checked, but the program may import it, and it may call the program's functions. */
export interface TeacherCode {
  files?: SourceTexts;
  /** The inputs of cases that are calls. */
  calls?: string[];
}

/** What became of one rule. A rule that is kept has neither a breach nor a doubt. */
interface Outcome {
  breach?: { name?: string; isUnused?: boolean; position?: Position };
  doubt?: Message;
}

/** A file without these words cannot have the construct, however badly it was parsed. */
const KEYWORDS: Partial<Record<RuleKind, string[]>> = {
  loop: ["for", "while"],
  for: ["for"],
  while: ["while"],
  goto: ["goto"],
};

export function checkRules(
  rules: SourceRule[],
  grammar: Grammar,
  texts: SourceTexts,
  { files = new Map(), calls }: TeacherCode = {},
): RuleCheck {
  try {
    const source = resolveSource(grammar, texts, [...files.keys()], calls !== undefined);
    const live = liveFunctions(source, [...files.values(), ...(calls ?? [])]);
    // A function exercise's file may also hold the functions of other exercises.
    const isInExercise = ({ position }: Occurrence): boolean => !calls || live.has(position.scope.owner);
    const check: RuleCheck = { findings: [] };
    for (const rule of rules) {
      const found = findOccurrences(source, rule).filter(({ position }) => !source.isOwnTest(position));
      const { breach, doubt } = rule.forbid
        ? checkForbidden(source, rule, found.filter(isInExercise))
        : checkRequired(source, rule, found, live);
      if (breach) check.findings.push(findingOf(rule, breach, texts));
      // A rule with no penalty is not worth a teacher's time.
      if (rule.penalty !== 0) check.doubt ??= doubt;
    }
    return check;
  } catch (error) {
    // The source nests deeper than our stack, or its macros grow without end.
    if (!(error instanceof RangeError)) throw error;
    return { findings: [], doubt: { code: "source-unparsed", file: `${[...texts.keys()][0]}`, line: 1 } };
  }
}

function checkForbidden(source: ResolvedSource, rule: SourceRule, found: Occurrence[]): Outcome {
  const sure = found.find((each) => each.isSure && !isNearError(source, each));
  if (sure) return { breach: { name: sure.name, position: sure.position } };
  const error = source.errors.find(({ file }) => couldHide(rule, source.texts.get(file) ?? ""));
  if (error) return { doubt: { code: "source-unparsed", file: error.file, line: error.line } };
  const unsure = found[0]?.position;
  return { doubt: unsure && { code: "rule-undecided", ...stated(rule), file: unsure.file, line: unsure.line } };
}

function checkRequired(source: ResolvedSource, rule: SourceRule, found: Occurrence[], live: Set<Caller>): Outcome {
  const breach = findLack(found, rule, live);
  // A line that was not parsed may hold what seems to be missing.
  const [error] = source.errors;
  return breach && error ? { doubt: { code: "source-unparsed", file: error.file, line: error.line } } : { breach };
}

/** A function that is required by name need only be defined. Anything else must be in code that can run. */
function findLack(found: Occurrence[], { require, names }: SourceRule, live: Set<Caller>): Outcome["breach"] {
  if (require === "function" && names) {
    const name = names.find((wanted) => !found.some((each) => each.name === wanted));
    return name ? { name, isUnused: false } : undefined;
  }
  const canRun = ({ position }: Occurrence): boolean =>
    require === "function" ? live.has(position as Caller) : !position.isDead && live.has(position.scope.owner);
  return found.some(canRun) ? undefined : { isUnused: found.length > 0, position: found[0]?.position };
}

function findingOf(
  rule: SourceRule,
  { position, ...breach }: NonNullable<Outcome["breach"]>,
  texts: SourceTexts,
): Finding {
  const message: Message = {
    code: "source-rule",
    ...stated(rule),
    ...breach,
    penalty: rule.penalty ?? 100,
    hint: rule.hint,
  };
  if (!position) return findingWithoutLocation(message);
  const { file, line } = position;
  return { message, file, line, excerpt: excerptAround(texts.get(file) ?? "", line) };
}

function stated({ forbid, require, names = [] }: SourceRule): StatedRule {
  return { kind: (forbid ?? require) as RuleKind, names, isRequired: !forbid };
}

/** The functions that can run: those that the top level, the language or the teacher's code calls, and so on. */
function liveFunctions({ facts, reachedFrom }: ResolvedSource, teacherTexts: string[]): Set<Caller> {
  const teacherNames = new Set(teacherTexts.flatMap(identifiersIn));
  const entries = facts.flatMap((fact) =>
    fact.kind === "function" && (fact.isEntry || teacherNames.has(fact.name ?? "")) ? fact : [],
  );
  return new Set([undefined, ...entries].flatMap((entry) => [...reachedFrom(entry, false)]));
}

/** A line that was not parsed may have been misread, or may define the name, as an old-style C function does. */
function isNearError({ errors }: ResolvedSource, { position, name }: Occurrence): boolean {
  const lastName = name?.split(/\.|::/).at(-1) ?? "";
  return errors.some(
    ({ file, line, text }) =>
      (file === position.file && line === position.line) || identifiersIn(text).includes(lastName),
  );
}

/** Whether a file that was not wholly parsed has the words that a breach of the rule would need. */
function couldHide({ forbid, names }: SourceRule, text: string): boolean {
  const needed = names?.flatMap((name) => identifiersIn(name).slice(-1)) ?? KEYWORDS[forbid as RuleKind];
  return !needed || identifiersIn(text.normalize("NFKC")).some((word) => needed.includes(word));
}
