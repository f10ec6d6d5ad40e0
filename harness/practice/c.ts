// C in the page: clang compiles it to WebAssembly, as nearly as it can in the way of gcc on Linux.
import { cpp } from "@codemirror/lang-cpp";
import type { Instrumentation } from "../language/diagnostics/diagnostics.ts";
import { C_DIAGNOSTICS, C_STANDARD } from "../language/diagnostics/native.ts";
import { outputOf, type SourceSet } from "../language/language.ts";
import { buildNative, hasMain } from "../language/native-build.ts";
import { fitNativeDriver } from "../language/teacher-driver.ts";
import { BUILD_LIMITS } from "../program/failure.ts";
import { C_GRAMMAR } from "../syntax/native.ts";
import { joinBytes } from "../text/output.ts";
import { run } from "./launcher.ts";
import RUNTIME from "./runtime.c";
import type { Build, BuildOptions, PageToolchain } from "./toolchain.ts";
import { MB, type Run } from "./workers/serve.ts";

const PROGRAM = "program";
/** On Linux the stack may take all the memory. Here it is set aside at the start, which a phone may refuse. */
const MAX_STACK_MB = 256;

/** Gcc does not give these warnings, or not without optimising. */
const UNKNOWN_TO_GCC = `strict-prototypes deprecated-non-prototype newline-eof self-assign for-loop-analysis
  sometimes-uninitialized tautological-overlap-compare format-security literal-conversion parentheses-equality
  invalid-utf8 invalid-source-encoding unknown-warning-option`;
/** Clang refuses these, where gcc before version 14 only warns. */
const ONLY_WARNINGS =
  "implicit-function-declaration implicit-int int-conversion incompatible-pointer-types return-mismatch";
/** These flags are for a real processor, or need a library that WebAssembly lacks. */
const NOT_IN_WASM = /^-(m|pthread|fcommon|fstack-protector|fsanitize)/;

const COMPILING = [
  // Address 0 is ordinary memory in WebAssembly, so only a check makes a null pointer crash.
  ...["-fsanitize=null", "-fsanitize-trap=null"],
  // Gcc keeps an endless loop that does nothing.
  "-fno-finite-loops",
  // Under -ansi -pedantic, gcc allows <stdbool.h> and clang warns of its _Bool. This expression has that type.
  "-D_Bool=__typeof__(__builtin_add_overflow(0,0,(int*)0))",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
];
const LINKING = [
  ...["runtime.o", "-lwasi-emulated-process-clocks", "-lc-printscan-long-double"],
  "-Wl,--stack-first,--wrap=sbrk,--export=__stack_pointer",
];

const WARM_UP_PROGRAM = {
  entry: "main.c",
  texts: new Map([["main.c", '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", n); }']]),
};

/** The compilation of runtime.c, which is done once. */
let runtime: Run | undefined;

export const C: PageToolchain = {
  workers: ["clang", "wasi"],
  // A first build is slow, because the browser then compiles clang and the linker themselves.
  warmUp: () => build(WARM_UP_PROGRAM, { scaffold: { include: [] }, limits: BUILD_LIMITS }),
  extensions: [".c"],
  partExtensions: [".h"],
  fitDriver: (source, driver) => fitNativeDriver(source, driver, true),
  diagnostics: C_DIAGNOSTICS,
  grammar: C_GRAMMAR,
  editor: cpp,
  build,
};

async function build(
  source: Omit<SourceSet, "named">,
  options: BuildOptions,
  instrumentation: Instrumentation = {},
): Promise<Build> {
  if (runtime?.exitCode !== 0)
    runtime = await runTool(["clang", "-O1", "-c", "runtime.c"], new Map([["runtime.c", RUNTIME]]));
  const ownFiles = [...runtime.collected, ...Object.entries(instrumentation.files ?? {})];
  const linking = [
    ...LINKING,
    `-Wl,-z,stack-size=${Math.ceil(Math.min(options.limits.memoryLimit, MAX_STACK_MB)) * MB}`,
  ];
  const printed: Uint8Array[] = [];
  const { outcome, used } = await buildNative<Uint8Array>(withOneMain(source), {
    extensions: C.extensions,
    compiler: ["clang", ...COMPILING],
    isClang: true,
    dialect: ["-x", "c"],
    standard: C_STANDARD,
    flags: flagsForClang(options.flags, instrumentation),
    archiver: () => "ar",
    keepsFirstMain: true,
    program: PROGRAM,
    async run(command, files) {
      const step = await runTool(
        [...command, ...(command[0] === "clang" ? linking : [])],
        new Map<string, string | Uint8Array>([...files, ...ownFiles]),
      );
      printed.push(step.stderr);
      return step;
    },
  });
  const files = outcome.collected;
  return {
    // An instrumented build is read for the warnings of all its steps.
    outcome: instrumentation.flags ? { ...outcome, stderr: joinBytes(printed) } : outcome,
    files,
    used,
    async run({ args, input, files: data }, { limits = options.limits } = {}) {
      const invocation = { command: [PROGRAM, ...args], files: new Map([...data, ...files]), env: instrumentation.env };
      const ended = await run("wasi", { ...invocation, input, limits });
      // A program here cannot wait for anything, so all its time is CPU time.
      if (ended.exceeded === "wall") return { ...ended, exceeded: "cpu", cpuMs: 1000 * limits.timeLimit };
      return instrumentation.env ? { ...ended, stderr: await withLines(ended.stderr, files) } : ended;
    },
  };
}

/** The flags that do with this clang what the course's, or an instrumentation's, do with gcc. */
function flagsForClang(courseFlags: string[] | undefined, { flags, stopSignal }: Instrumentation): string[] {
  const usable = courseFlags?.filter((flag) => !NOT_IN_WASM.test(flag));
  const chosen = flags?.(usable) ?? usable ?? [C_STANDARD, "-O2", "-w"];
  const forEach = (names: string, prefix: string): string[] => names.split(/\s+/).map((name) => prefix + name);
  return [
    ...chosen.map((flag) => flag.replace("-fsanitize=address,", "-fsanitize=")),
    ...(chosen.includes("-Werror") ? [] : forEach(ONLY_WARNINGS, "-Wno-error=")),
    ...(flags ? ["-Wconditional-uninitialized"] : forEach(UNKNOWN_TO_GCC, "-Wno-")),
    // No signal can reach a worker, so the program watches the clock itself.
    ...(stopSignal ? ["-fsanitize-coverage=trace-pc"] : []),
  ];
}

/** In WebAssembly a main with parameters and one without are two symbols, so a linker cannot prefer the driver's. */
function withOneMain<Source extends Omit<SourceSet, "named">>(source: Source): Source {
  const { entry, driven, texts } = source;
  const fit = ([path, text]: [string, string]): [string, string] => [
    path,
    driven && path !== entry && hasMain(text) ? `#pragma redefine_extname main own_main\n#line 1\n${text}` : text,
  ];
  return { ...source, texts: new Map(Array.from(texts, fit)) };
}

/** Adds to each frame of a report the line that its address stands for. */
async function withLines(stderr: Uint8Array, files: Build["files"]): Promise<Uint8Array> {
  const report = new TextDecoder().decode(stderr);
  const frame = /(?<=^ +#\d+ )0x\w+ in wasm$/gm;
  const addresses = report.match(frame)?.map((each) => each.replace(/ .*/, ""));
  if (!addresses) return stderr;
  // A browser counts an address from the start of the file, and the debugging information from that of the code.
  const codeStart = /^CODE +\d+ +(\d+)/m.exec(outputOf(await runTool(["size", "-A", PROGRAM], files)))?.[1];
  const options = [`--obj=${PROGRAM}`, `--adjust-vma=${codeStart}`, "--relativenames", "--functions=none"];
  const places = outputOf(await runTool(["symbolizer", ...options, ...addresses], files)).split("\n\n");
  // Where functions are inlined, an address has several lines. The last is that of the function which is on the stack.
  return new TextEncoder().encode(report.replace(frame, (each) => `${each} ${places.shift()?.split("\n").at(-1)}`));
}

function runTool(command: string[], inputs: Map<string, string | Uint8Array>): Promise<Run> {
  const encode = (file: string | Uint8Array): Uint8Array =>
    typeof file === "string" ? new TextEncoder().encode(file) : file;
  const files = new Map(Array.from(inputs, ([path, file]) => [path, encode(file)]));
  return run("clang", { command, files, input: new Uint8Array(), limits: BUILD_LIMITS });
}
