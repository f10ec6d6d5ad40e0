import type { Message } from "../message/message.ts";
import { withoutComments } from "./code.ts";
import { C_DIAGNOSTICS, C_STANDARD, CPP_DIAGNOSTICS, CPP_STANDARD } from "./diagnostics/native.ts";
import type { BuildAttempt, Language, SourceSet } from "./language.ts";
import { outputOf } from "./language.ts";
import { buildNative, includedNames } from "./native-build.ts";
import { installAdvice, onPath } from "./toolchain.ts";

const C_STANDARDS = [C_STANDARD, "-std=gnu11"];
const CPP_STANDARDS = [CPP_STANDARD, "-std=gnu++1z", "-std=gnu++11"];
const UNKNOWN_STANDARD = /(unrecognized command.line option|invalid value .{1,20} in) .-std=gnu/;
const CPP_HEADERS = `algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring deque functional
  iomanip iostream limits list map numeric queue random set sstream stack string tuple unordered_map unordered_set utility vector`;

const NATIVE = {
  partExtensions: [".h", ".hpp", ".hh", ".inc", ".tpp"],
  includes: includedNames,
  litter: /(^|\/)CMakeFiles\//i,
  hasMain,
  mayStart: /\bmain\s*\(/,
} satisfies Partial<Language>;

export const C: Language = {
  ...NATIVE,
  id: "c",
  name: "C",
  extensions: [".c"],
  find: () => onPath(["gcc", "clang", "cc"]),
  install: installAdvice("gcc", "o gcc", {
    apt: "gcc",
    winget: "BrechtSanders.WinLibs.POSIX.UCRT",
    mac: "xcode-select --install",
  }),
  build: (source, workshop) =>
    inNewest(C_STANDARDS, (standard) => buildNative(source, workshop, C, standard, ["-x", "c", "-fcommon"])),
  diagnostics: C_DIAGNOSTICS,
  sample: '#include <stdio.h>\nint main(void) { puts("ok"); return 0; }\n',
};

export const CPP: Language = {
  ...NATIVE,
  id: "cpp",
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++"],
  find: () => onPath(["g++", "clang++", "c++"]),
  install: installAdvice("g++", "o g++", {
    apt: "g++",
    winget: "BrechtSanders.WinLibs.POSIX.UCRT",
    mac: "xcode-select --install",
  }),
  build: (source, workshop) =>
    inNewest(CPP_STANDARDS, (standard) => buildNative(withAllHeaders(source), workshop, CPP, standard, ["-x", "c++"])),
  diagnostics: CPP_DIAGNOSTICS,
  sample: '#include <iostream>\nint main() { std::cout << "ok\\n"; }\n',
  caution: missingReturn,
};

/** Dev-C++ and MinGW.org bring a gcc that is too old for the first of the standards. */
async function inNewest(
  [standard = "", ...older]: string[],
  build: (standard: string) => Promise<BuildAttempt>,
): Promise<BuildAttempt> {
  const attempt = await build(standard);
  return older.length > 0 && UNKNOWN_STANDARD.test(outputOf(attempt.outcome)) ? inNewest(older, build) : attempt;
}

/** Contestants include bits/stdc++.h, which is gcc's own. On macOS g++ is clang, so there it is offered one. */
function withAllHeaders(source: SourceSet): SourceSet {
  if (process.platform !== "darwin") return source;
  const text = CPP_HEADERS.replace(/\s*(\w+)/g, "#include <$1>\n");
  return { ...source, texts: new Map([...source.texts, ["bits/stdc++.h", text]]) };
}

/** A `main` under `#if` may be a helper's own test, which the build leaves out. */
function hasMain(text: string): boolean {
  let depth = 0;
  for (const [token] of withoutComments(text).matchAll(/#[ \t]*(?:if|endif)|\bmain\s*\(/g)) {
    if (token.startsWith("#")) depth += token.endsWith("endif") ? -1 : 1;
    else if (depth === 0) return true;
  }
  return false;
}

const RETURNS_A_VALUE = /\b(?:int|long|float|double|bool|char|string)\s+(?!main\b)\w+\s*\([^(){};]{0,500}\)\s*\{/;

/** Optimised C++ runs off the end of such a function into whatever follows. Without optimisation it seems to work. */
export function missingReturn(text: string): Message | undefined {
  const tokens = new RegExp(`(${RETURNS_A_VALUE.source})|[{}]|\\b(?:return|throw|exit)\\b`, "g");
  let depth = 0;
  let owedAt: number | undefined;
  for (const [token, head] of withoutComments(text).matchAll(tokens)) {
    if (head) owedAt = depth++;
    else if (token === "{") depth++;
    else if (token !== "}") owedAt = undefined;
    else if (--depth === owedAt) return { code: "missing-return" };
  }
  return undefined;
}
