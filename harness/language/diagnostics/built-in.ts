import type { Message } from "../../message/message.ts";
import { CSHARP_DIAGNOSTICS } from "./csharp.ts";
import type { Diagnostics } from "./diagnostics.ts";
import { GO_DIAGNOSTICS } from "./go.ts";
import { JAVA_DIAGNOSTICS } from "./java.ts";
import { C_DIAGNOSTICS } from "./native.ts";
import { JAVASCRIPT_DIAGNOSTICS } from "./node.ts";
import { PYTHON_DIAGNOSTICS } from "./python.ts";
import { RUST_DIAGNOSTICS } from "./rust.ts";

/** A command, or a program in a language that the teacher added, has no diagnostics and may run on any of these runtimes. */
const RUNTIMES = [
  JAVASCRIPT_DIAGNOSTICS,
  PYTHON_DIAGNOSTICS,
  C_DIAGNOSTICS,
  JAVA_DIAGNOSTICS,
  CSHARP_DIAGNOSTICS,
  GO_DIAGNOSTICS,
  RUST_DIAGNOSTICS,
];

/** The hint for the known pitfall that a compile error or a crash's report shows. */
export function findPitfall(report: string, diagnostics: Diagnostics | undefined): Message | undefined {
  const pitfalls = (diagnostics ? [diagnostics] : RUNTIMES).flatMap((each) => each.pitfalls);
  return pitfalls.find(([pattern]) => pattern.test(report))?.[1];
}

export function showsUncaughtException(stderr: string, diagnostics: Diagnostics | undefined): boolean {
  return uncaughtPatterns(diagnostics).some((pattern) => pattern.test(stderr));
}

export function uncaughtPatterns(diagnostics?: Diagnostics): RegExp[] {
  return (diagnostics ? [diagnostics] : RUNTIMES).flatMap(({ uncaught }) => uncaught ?? []);
}
