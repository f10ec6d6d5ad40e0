// Judging what a case's calls gave, and naming the slip where the values alone show it.
import type { CallSlip, TypeName } from "../../message/call.ts";
import type { Message } from "../../message/message.ts";
import type { Comparison, Problem } from "../../problem/model.ts";
import { decodeOutput, tidyLineEnds } from "../../text/output.ts";
import { quotable, visible } from "../../text/visible.ts";
import type { Checker } from "../checker.ts";
import { findTextMismatch } from "../mismatch.ts";
import { type CallReport, type CallStep, shownBy } from "./report.ts";
import { isSameValue, parseValue, type Value, withoutTypes } from "./value.ts";

/** A statement, and the part of the answer that is about it. */
interface Expectation {
  step: CallStep;
  expected: string;
}

const CRASH_SLIPS: CallSlip[] = ["input-on-load", "input-in-call", "no-function", "parameter-count"];
const PRINT = /^(print|console\.log)\(/;
const PRINTED_CALL = new RegExp(`${PRINT.source}[\\p{L}\\d_]+\\(.*\\)\\);?$`, "su");
const MAX_WIDTH = 160;

/** Wraps the problem's checker for one run of a driver, so that values are compared as values and not as text. */
export function callChecker(
  call: CallReport,
  problem: Pick<Problem, "comparison" | "judging">,
  check: Checker,
): Checker {
  return async (data, output) => {
    const { invalid } = call.loading;
    if (invalid !== undefined) return { fault: { code: "invalid-case", detail: visible(invalid) }, isFinal: true };
    if (!call.isDone) return { message: { code: "call-unfinished" } };
    if (problem.judging.kind !== "comparison" || !data.answer) return check(data, output);

    const { comparison = problem.comparison } = data;
    const answer = answerText(data.answer);
    const last = call.steps.at(-1);
    if (call.mode === "value" && last && isRight(last, answer, comparison)) return undefined;
    if (call.mode === "value" && last?.value && PRINT.test(last.step ?? ""))
      return { fault: { code: "printing-case" } };
    const rejection = await check(data, call.mode === "value" ? output : respelled(call, answer, comparison));
    if (!rejection || "fault" in rejection) return rejection;
    const wrong = findWrongValue(call, answer, comparison);
    if (wrong) return { message: describeWrongValue(wrong), hint: findSlip(wrong, call, comparison) };
    const empty = findPrintedNothing(call, answer);
    if (empty) return { ...rejection, hint: findSlip(empty, call, comparison) };
    // The hints about an output's form all speak of printing.
    return call.mode === "value" ? { message: rejection.message } : rejection;
  };
}

/** The statement that a wrong answer's hint is about. */
export function findSlippedStep(call: CallReport, answer: Uint8Array, comparison: Comparison): CallStep | undefined {
  const text = answerText(answer);
  return (findWrongValue(call, text, comparison) ?? findPrintedNothing(call, text))?.step;
}

/** The hint for a crash that the driver knows the cause of. */
export function crashSlipOf({ loading, steps }: CallReport): Message | undefined {
  const code = CRASH_SLIPS.find((slip) => [loading, ...steps].some((step) => step.slip === slip));
  return code && ({ code } as Message);
}

/** The first statement that gave a wrong value, if we can tell which part of the answer is about it. */
function findWrongValue(call: CallReport, answer: string, comparison: Comparison): Expectation | undefined {
  const wrong = expectationsOf(call, answer).find(
    ({ step, expected }) => shownBy(step, call.mode).trimEnd() !== expected && !isRight(step, expected, comparison),
  );
  if (wrong?.step.value === undefined) return undefined;
  if (call.mode === "value") return wrong;
  // At a prompt, a function may be meant to print. Only a string's quotes show that it had to return.
  const wanted = parseValue(wrong.expected);
  if (!wanted || wanted.type === "other") return undefined;
  return wrong.step.output === "" || (wanted.type === "string" && wasPrinted(wrong, comparison)) ? wrong : undefined;
}

/** Finds a statement such as `print(f(1))` that printed a None which the answer lacks, and treats that as its value. */
function findPrintedNothing({ steps }: CallReport, answer: string): Expectation | undefined {
  const lines = answer.split("\n");
  for (const step of steps.filter((each) => PRINTED_CALL.test(each.step ?? ""))) {
    const [value, before = ""] = step.output.trimEnd().split("\n").reverse();
    if ((value !== "None" && value !== "undefined") || lines.includes(value)) continue;
    // Which line of the answer is this statement's is not known, so any that the function printed will do.
    const expected = JSON.stringify(lines.includes(before) ? before : answer);
    return { step: { ...step, value, output: before }, expected };
  }
  return undefined;
}

function answerText(answer: Uint8Array): string {
  return tidyLineEnds(decodeOutput(answer)).trimEnd();
}

/** An answer does not say which statement each of its lines is about, so they are paired only if they count the same. */
function expectationsOf({ mode, steps }: CallReport, answer: string): Expectation[] {
  if (mode === "value") return steps.slice(-1).map((step) => ({ step, expected: answer }));
  const lines = answer.split("\n");
  const expressions = steps.filter(({ value }) => value !== undefined);
  const showing = steps.filter((step) => shownBy(step, mode) !== "");
  if (showing.some((step) => shownBy(step, mode).trimEnd().includes("\n"))) return [];
  const paired = [showing, expressions].find(({ length }) => length === lines.length) ?? [];
  return paired.map((step, index) => ({ step, expected: lines[index]?.trimEnd() ?? "" }));
}

/** The output, with each right value written as the answer writes it. */
function respelled({ mode, steps }: CallReport, answer: string, comparison: Comparison): Uint8Array {
  const lines = answer.split("\n");
  let line = 0;
  const parts = steps.map((step) => {
    const shown = shownBy(step, mode);
    line += shown.split("\n").length - 1;
    const expected = lines[line - 1] ?? "";
    const showsValue = shown !== step.output && isRight(step, expected, comparison);
    return showsValue ? `${step.output}${expected}\n` : shown;
  });
  return new TextEncoder().encode(parts.join(""));
}

/** Whether a statement's value is the expected one. An empty answer asks for no value. */
function isRight({ value }: CallStep, expected: string, comparison: Comparison): boolean {
  if (value === undefined) return false;
  if (value === expected) return true;
  const given = parseReturned(value, expected);
  if (expected === "") return given?.type === "nothing";
  const wanted = given && parseValue(expected);
  return wanted !== undefined && isSameValue(wanted, given as Value, comparison);
}

/** A value that is far longer than the answer cannot equal it, and would take much memory to read. */
function parseReturned(value: string, expected: string): Value | undefined {
  return value.length > 50 * expected.length + 10_000 ? undefined : parseValue(value);
}

/** Long values are shown from a little before their first difference. */
function describeWrongValue({ step, expected }: Expectation): Message {
  const { value = "", step: source = "" } = step;
  const at = findTextMismatch(expected, value)?.actualAt ?? 0;
  const start = at > MAX_WIDTH - 20 ? at - 40 : 0;
  const show = (text: string): string => quotable(text.replace(/\n\s*/g, " "), MAX_WIDTH);
  const cut = (text: string): string => show(start > 0 ? `…${text.slice(start)}` : text);
  return { code: "wrong-value", call: show(source.trim()), expected: cut(expected), returned: cut(value) };
}

function findSlip(wrong: Expectation, { loading }: CallReport, comparison: Comparison): Message | undefined {
  const { value = "", slip } = wrong.step;
  if (slip === "parameter-count") return { code: slip };
  const [wanted, given] = [parseValue(wrong.expected), parseReturned(value, wrong.expected)];
  if (!wanted || !given || wanted.type === "nothing") return undefined;
  if (given.type === "nothing") {
    return wasPrinted(wrong, comparison) ? { code: "prints-instead" } : { code: "gives-nothing", idiom: given.text };
  }
  const returned = typeName(given, loading);
  const expected = typeName(wanted, loading);
  if (!returned || !expected) return undefined;
  if (isSameValue(withoutTypes(wanted), withoutTypes(given), comparison)) {
    if (returned !== expected) return { code: "right-but-type", returned, expected };
    return given.items.length > 0 ? { code: "right-but-inner-type" } : undefined;
  }
  return returned === expected ? undefined : { code: "returns-other-type", returned, expected };
}

/** Whether the last thing that the statement printed is the expected value. */
function wasPrinted({ step, expected }: Expectation, comparison: Comparison): boolean {
  const wanted = parseValue(expected);
  const printed = step.output.trimEnd();
  if (printed === "") return false;
  if (wanted?.type === "string") return `\n${printed}`.endsWith(`\n${wanted.text.trimEnd()}`);
  return isRight({ output: "", value: printed.slice(printed.lastIndexOf("\n") + 1) }, expected, comparison);
}

function typeName({ type, text }: Value, { language }: CallStep): TypeName | undefined {
  if (type === "other") return /^<(generator|map|filter|zip|\w*iterator) object/.test(text) ? "iterator" : undefined;
  if (language === "JavaScript" && (type === "list" || type === "dict")) return type === "list" ? "array" : "object";
  return type === "nothing" ? undefined : type;
}
