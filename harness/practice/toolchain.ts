// What the page needs of a language, and what its two languages share.
import type { Extension } from "@codemirror/state";
import type { InstrumentedProgram } from "../diagnose/findings/context.ts";
import type { RunInput } from "../judge/protocol.ts";
import type { Diagnostics, Instrumentation } from "../language/diagnostics/diagnostics.ts";
import type { DriverContext, Scaffold, SourceSet, SourceTexts } from "../language/language.ts";
import type { Limits } from "../launch/launch.ts";
import { buildCombined, type CombiningLanguage, keepOwn, type OwnSourceSet } from "../program/combine.ts";
import { BUILD_LIMITS } from "../program/failure.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { run } from "./launcher.ts";
import type { PracticeExercise, Sources, WorkerName } from "./model.ts";
import type { Run, WorkerRequest } from "./workers/serve.ts";

export interface PageToolchain extends CombiningLanguage {
  /** The workers to load when the page opens. The first one builds. */
  workers: WorkerName[];
  /** Does, while the student reads, the work that would slow the first check. */
  warmUp?(): Promise<unknown>;
  /** The extensions of the files that cannot be the entry, such as headers. */
  partExtensions?: string[];
  diagnostics: Diagnostics;
  grammar: Grammar;
  /** The editor's support for the language. */
  editor(): Extension;
  /** The source has the teacher's files already. If one of them is the driver, it is the entry. */
  build(source: Omit<SourceSet, "named">, options: BuildOptions, instrumentation?: Instrumentation): Promise<Build>;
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
  /** The sources that the build took, where a linker chooses among them. */
  used?: string[];
  run(data: RunInput, more?: Partial<Pick<WorkerRequest, "limits" | "collect" | "prelude">>): Promise<Run>;
}

/** The student's files, without those that the teacher's replace. */
export function ownFiles(toolchain: PageToolchain, { included }: PracticeExercise, sources: Sources): OwnSourceSet {
  return keepOwn(toolchain, { ...sources, named: [] }, included);
}

/** Builds the student's files together with the teacher's. */
export async function buildSolution(
  toolchain: PageToolchain,
  exercise: PracticeExercise,
  sources: Sources,
  instrumentation?: Instrumentation,
): Promise<Build> {
  const { included, scaffold } = exercise;
  const [tool] = toolchain.workers as [WorkerName];
  const context: DriverContext = {
    tools: { tool },
    scaffold,
    run: (command, texts) =>
      run(tool, { command, files: toBytes(texts), input: new Uint8Array(), limits: BUILD_LIMITS }),
  };
  const build = (source: SourceSet, { scaffold }: DriverContext): Promise<Build> =>
    toolchain.build(source, { ...exercise, scaffold }, instrumentation);
  const built = await buildCombined({ ...toolchain, build }, ownFiles(toolchain, exercise, sources), included, context);
  const data = toBytes(new Map(included.data.map(({ name, text }) => [name, text])));
  return { ...built, run: (input, more) => built.run({ ...input, files: new Map([...data, ...input.files]) }, more) };
}

export function toBytes(texts: SourceTexts): Map<string, Uint8Array> {
  return new Map(Array.from(texts, ([path, text]) => [path, new TextEncoder().encode(text)]));
}
