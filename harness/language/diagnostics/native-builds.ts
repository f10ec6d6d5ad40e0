import { INPUT_ENDED, type Instrumentation } from "./diagnostics.ts";

// The instrumented builds of a C or C++ program. Each keeps the course's dialect, and none can fail for a warning.

const PRELUDE = "judge-prelude.h";
const SANITIZERS = "address,bounds,null,signed-integer-overflow,integer-divide-by-zero,return";
const ASAN = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:allow_addr2line=1:print_legend=0";

const CHECKING = `#pragma GCC system_header
#include <errno.h>
#include <stdio.h>
#ifndef __wasm__
#include <sys/resource.h>
#endif
#ifdef __cplusplus
extern "C" {
#endif
void __sanitizer_print_stack_trace(void);
__attribute__((weak)) void __asan_on_error(void) {
  if (feof(stdin)) fputs("\\n${INPUT_ENDED}\\n", stderr);
}
#ifndef __wasm__
/* The stack may take all the memory, so an endless recursion would be killed before it could be reported. */
__attribute__((constructor, weak)) void judge_halve_stack(void) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = stack.rlim_max / 2;
  setrlimit(RLIMIT_STACK, &stack);
}
#endif
static FILE *judge_opened(FILE *file, const char *name, const char *mode) {
  if (file || errno != ENOENT || *mode != 'r') return file;
  fprintf(stderr, "\\njudge: cannot open %s\\n", name);
  __sanitizer_print_stack_trace();
  errno = ENOENT;
  return file;
}
#if defined __cplusplus && defined __GLIBC__
/* An ifstream opens its file through this function. */
__attribute__((weak)) FILE *fopen64(const char *name, const char *mode) {
  return judge_opened(fopen(name, mode), name, mode);
}
#endif
static FILE *judge_fopen(const char *name, const char *mode) { return judge_opened(fopen(name, mode), name, mode); }
static FILE *judge_freopen(const char *name, const char *mode, FILE *file) {
  return judge_opened(freopen(name, mode, file), name, mode);
}
#ifdef __cplusplus
}
#include <cstdio>
namespace std { using ::judge_fopen; using ::judge_freopen; }
#endif
#define fopen judge_fopen
#define freopen judge_freopen
`;

const PRINTERS = ["printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fwrite"];
const TRACING = `#pragma GCC system_header
#include <stdio.h>
static int judge_mark(int result, const char *file, int line) {
  printf("\\036%s:%d\\037", file, line);
  return result;
}
${PRINTERS.map((name) => `#undef ${name}\n#define ${name}(...) judge_mark(${name}(__VA_ARGS__), __FILE__, __LINE__)`).join("\n")}
`;

const UNBUFFERING = `#include <stdio.h>
__attribute__((constructor)) static void judge_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#ifdef __cplusplus
#include <iostream>
static std::ostream &judge_unbuffered = std::cout << std::unitbuf;
#endif
`;

export function warningBuild(standard: string): Instrumentation {
  // The compiler follows values only when it optimises.
  return { flags: (courseFlags) => [...dialect(courseFlags, standard), "-O1", "-Wall", "-Wempty-body", "-S"] };
}

export function tracingBuild(standard: string): Instrumentation {
  return withPrelude(standard, TRACING);
}

export function unbufferedBuild(standard: string): Instrumentation {
  return withPrelude(standard, UNBUFFERING);
}

function withPrelude(standard: string, prelude: string): Instrumentation {
  return {
    flags: (courseFlags) => [...dialect(courseFlags, standard), "-w", "-include", PRELUDE],
    files: { [PRELUDE]: prelude },
  };
}

/** Overflow is not checked here: an endless loop often overflows a counter, and that is not why it is endless. */
export function stoppingBuild(standard: string): Instrumentation {
  const checked = checkedBuild(standard, true);
  return {
    ...checked,
    flags: (courseFlags) => [...(checked.flags?.(courseFlags) ?? []), "-fno-sanitize=signed-integer-overflow"],
    stopSignal: "SIGABRT",
  };
}

export function checkedBuild(standard: string, sanitized: boolean, filling?: string): Instrumentation {
  const sanitizing = [`-fsanitize=${SANITIZERS}`, "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g1"];
  return {
    flags: (courseFlags) => [
      ...dialect(courseFlags, standard),
      "-w",
      ...(sanitized ? [...sanitizing, "-include", PRELUDE] : []),
      ...(filling ? [`-ftrivial-auto-var-init=${filling}`] : []),
    ],
    files: { [PRELUDE]: CHECKING },
    env: {
      // Memory from malloc is filled as the variables are.
      ASAN_OPTIONS: `${ASAN}:max_malloc_fill_size=1048576:malloc_fill_byte=${filling === "zero" ? 0 : 190}`,
      // In C++ the fault often lies in a header of the library, and only the stack leads to the program's own line.
      UBSAN_OPTIONS: `print_stacktrace=${standard.includes("++") ? 1 : 0}`,
    },
  };
}

/** The course's compiler flags, without those for warnings, optimising, stripping, static linking and sanitizers. */
function dialect(courseFlags: string[] | undefined, standard: string): string[] {
  return courseFlags?.filter((flag) => !/^-(w$|W(?![lp],)|pedantic|O|s$|static|fsanitize)/.test(flag)) ?? [standard];
}
