// C in the page: clang compiles it to WebAssembly, as nearly as it can in the way of gcc on Linux.
import { cpp } from "@codemirror/lang-cpp";
import { C_DIAGNOSTICS, C_STANDARD } from "../language/diagnostics/native.ts";
import { fitNativeDriver } from "../language/teacher-driver.ts";
import { BUILD_LIMITS } from "../program/failure.ts";
import { C_GRAMMAR } from "../syntax/native.ts";
import { run } from "./launcher.ts";
import RUNTIME from "./runtime.c";
import { type PageToolchain, toBytes } from "./toolchain.ts";
import { MB, type Run } from "./workers/serve.ts";

const PROGRAM = "program";
const STACK_MB = 64;

/** Clang warns of these where gcc says nothing, so under a course's -Werror they would be false errors. */
const UNKNOWN_TO_GCC = ["-Wno-strict-prototypes", "-Wno-newline-eof"];
/** Clang refuses these, where gcc before version 14 only warns. */
const ONLY_WARNINGS = ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"];

let runtime: Promise<Run> | undefined;

export const C: PageToolchain = {
  workers: ["clang", "wasi"],
  extensions: [".c"],
  partExtensions: [".h"],
  fitDriver: (source, driver) => fitNativeDriver(source, driver, false),
  diagnostics: C_DIAGNOSTICS,
  grammar: C_GRAMMAR,
  editor: cpp,
  async build({ texts: sources }, { flags, limits }, instrumentation = {}) {
    runtime ??= clang(["-O2", "-c", "runtime.c"], toBytes(new Map([["runtime.c", RUNTIME]])));
    const units = [...sources.keys()].filter((name) => name.endsWith(".c")).map((name) => `./${name}`);
    const chosen = instrumentation.flags?.(flags) ?? flags ?? [C_STANDARD, "-O2", "-w"];
    const lenient = chosen.includes("-Werror") ? [] : ONLY_WARNINGS.map((name) => `-Wno-error=${name}`);
    const compiling = ["-DONLINE_JUDGE", "-I.", ...chosen, ...UNKNOWN_TO_GCC, ...lenient, "-Qunused-arguments"];
    // Address 0 is ordinary memory in WebAssembly, so only a check makes a null pointer crash.
    const crashing = ["-fsanitize=null", "-fsanitize-trap=null"];
    const memory = `--stack-first,-z,stack-size=${STACK_MB * MB},--max-memory=${(STACK_MB + Math.ceil(limits.memoryLimit)) * MB}`;
    const linking = chosen.includes("-S") ? [] : ["runtime.o", `-Wl,${memory},--wrap=sbrk`, "-o", PROGRAM];
    const inputs = toBytes(new Map([...sources, ...Object.entries(instrumentation.files ?? {})]));
    const outcome = await clang(
      [...units, ...compiling, ...crashing, ...linking],
      new Map([...inputs, ...(await runtime).collected]),
    );
    const files = outcome.collected;
    return {
      outcome,
      files,
      run: ({ args, input, files: data }, more) =>
        run("wasi", { command: [PROGRAM, ...args], files: new Map([...data, ...files]), input, limits, ...more }),
    };
  },
};

function clang(args: string[], files: Map<string, Uint8Array>): Promise<Run> {
  return run("clang", { command: ["clang", ...args], files, input: new Uint8Array(), limits: BUILD_LIMITS });
}
