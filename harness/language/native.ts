import { dirname } from "node:path";
import type { Message } from "../message/message.ts";
import { MB } from "../system/files.ts";
import { WINDOWS } from "../system/paths.ts";
import { findTool } from "../system/tools.ts";
import { C_DIAGNOSTICS, C_STANDARD, CPP_DIAGNOSTICS, CPP_STANDARD } from "./diagnostics/native.ts";
import type { BuildAttempt, BuildContext, Language, SourceSet } from "./language.ts";
import { outputOf } from "./language.ts";
import { buildNative, hasMain, includedNames, type NativeTools } from "./native-build.ts";
import { withoutComments } from "./outline.ts";
import { fitNativeDriver } from "./teacher-driver.ts";
import { EXE, findOnPath, installAdvice } from "./toolchain.ts";

const C_STANDARDS = [C_STANDARD, "-std=gnu11"];
const CPP_STANDARDS = [CPP_STANDARD, "-std=gnu++1z", "-std=gnu++11"];
const UNKNOWN_STANDARD = /(unrecognized command.line option|invalid value .{1,20} in) .-std=gnu/;
const CPP_HEADERS = `algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring deque functional
  iomanip iostream limits list map numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector`;

const PROGRAM = `program${EXE}`;
const MACOS = process.platform === "darwin";
/** Windows gives a program a stack of 1 or 2 MB, and a printf that lacks %zu and %Lf. */
const AS_ON_LINUX = [`-Wl,--stack,${256 * MB}`, "-D__USE_MINGW_ANSI_STDIO=1"];

const NATIVE = {
  partExtensions: [".h", ".hpp", ".hh", ".inc", ".tpp"],
  includes: includedNames,
  ignoredPaths: /(^|\/)CMakeFiles\//i,
  hasMain,
  fitDriver: (source, driver) => fitNativeDriver(source, driver, !MACOS),
  mayStart: /\bmain\s*\(/,
} satisfies Partial<Language>;

export const C: Language = {
  ...NATIVE,
  id: "c",
  name: "C",
  extensions: [".c"],
  findToolchain: () => findOnPath(["gcc", "clang", "cc"]),
  install: installAdvice("gcc", "o gcc", {
    apt: "gcc",
    winget: "BrechtSanders.WinLibs.POSIX.UCRT",
    mac: "xcode-select --install",
  }),
  build: (source, context) =>
    buildInNewestStandard(source, context, C_STANDARDS, { ...C, dialect: ["-x", "c", "-fcommon"] }),
  diagnostics: C_DIAGNOSTICS,
  sample: '#include <stdio.h>\nint main(void) { puts("ok"); return 0; }\n',
};

export const CPP: Language = {
  ...NATIVE,
  id: "cpp",
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++"],
  findToolchain: () => findOnPath(["g++", "clang++", "c++"]),
  install: installAdvice("g++", "o g++", {
    apt: "g++",
    winget: "BrechtSanders.WinLibs.POSIX.UCRT",
    mac: "xcode-select --install",
  }),
  build: (source, context) =>
    buildInNewestStandard(withAllHeaders(source), context, CPP_STANDARDS, { ...CPP, dialect: ["-x", "c++"] }),
  diagnostics: CPP_DIAGNOSTICS,
  sample: '#include <iostream>\nint main() { std::cout << "ok\\n"; }\n',
  caution: missingReturn,
};

/** Dev-C++ and MinGW.org bring a gcc that is too old for the first of the standards. */
async function buildInNewestStandard(
  source: SourceSet,
  context: BuildContext,
  [standard = "", ...older]: string[],
  language: Pick<NativeTools<Buffer>, "extensions" | "dialect">,
): Promise<BuildAttempt> {
  const { tool } = context.tools;
  const { outcome, isMissingFiles, used } = await buildNative<Buffer>(source, {
    ...language,
    ...context,
    standard,
    compiler: [tool, ...(WINDOWS ? AS_ON_LINUX : [])],
    isClang: MACOS || tool.includes("clang"),
    archiver: () => findTool(["ar"], [dirname(tool)]) ?? "ar",
    keepsFirstMain: !MACOS,
    program: PROGRAM,
  });
  if (older.length > 0 && UNKNOWN_STANDARD.test(outputOf(outcome))) {
    return buildInNewestStandard(source, context, older, language);
  }
  const files = new Map([...outcome.collected].filter(([path]) => path === PROGRAM));
  return { outcome, isMissingFiles, files, command: () => [`./${PROGRAM}`], used: async () => used };
}

/**
 * Programs for contests include bits/stdc++.h, which only gcc has. On macOS g++ is clang, so there one is added to the
 * sources.
 */
function withAllHeaders(source: SourceSet): SourceSet {
  if (!MACOS) return source;
  const text = CPP_HEADERS.replace(/\s*(\w+)/g, "#include <$1>\n");
  return { ...source, texts: new Map([...source.texts, ["bits/stdc++.h", text]]) };
}

const RETURNS_A_VALUE = /\b(?:int|long|float|double|bool|char|string)\s+(?!main\b)\w+\s*\([^(){};]{0,500}\)\s*\{/;

/**
 * Finds a function that should return a value and has no `return`. Optimised C++ runs off its end into whatever
 * follows, though without optimisation it seems to work.
 */
export function missingReturn(text: string): Message | undefined {
  const tokens = new RegExp(`(${RETURNS_A_VALUE.source})|[{}]|\\b(?:return|throw|exit)\\b`, "g");
  let depth = 0;
  // The depth of braces at which the current function began, until a return is seen in it.
  let functionDepth: number | undefined;
  for (const [token, head] of withoutComments(text).matchAll(tokens)) {
    if (head) functionDepth = depth++;
    else if (token === "{") depth++;
    else if (token !== "}") functionDepth = undefined;
    else if (--depth === functionDepth) return { code: "missing-return" };
  }
  return undefined;
}
