// What the page needs of a language, and what its two languages share.
import type { Extension } from "@codemirror/state";
import type { InstrumentedProgram } from "../diagnose/findings/context.ts";
import type { Diagnostics, Instrumentation } from "../language/diagnostics/diagnostics.ts";
import type { Scaffold, SourceTexts } from "../language/language.ts";
import type { Limits } from "../launch/launch.ts";
import type { CaseData } from "../problem/model.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { Sources, WorkerName } from "./model.ts";
import type { Run, WorkerRequest } from "./workers/serve.ts";

export interface PageToolchain {
  /** The workers to load when the page opens. */
  workers: WorkerName[];
  /** The extensions of a program's files. The first is the entry's. */
  extensions: string[];
  diagnostics: Diagnostics;
  grammar: Grammar;
  /** The editor's support for the language. */
  editor(): Extension;
  build(sources: Sources, options: BuildOptions, instrumentation?: Instrumentation): Promise<Build>;
}

export interface BuildOptions {
  scaffold: Scaffold;
  flags?: string[];
  limits: Limits;
}

export interface Build {
  /** The tool's run, which decides whether the build succeeded. */
  outcome: Run;
  files: InstrumentedProgram["files"];
  run(data: RunInput, more?: Partial<Pick<WorkerRequest, "limits" | "collect" | "prelude">>): Promise<Run>;
}

export type RunInput = Pick<CaseData<Uint8Array>, "args" | "input" | "files">;

export function toBytes(texts: SourceTexts): Map<string, Uint8Array> {
  return new Map(Array.from(texts, ([path, text]) => [path, new TextEncoder().encode(text)]));
}
