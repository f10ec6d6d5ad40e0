/* Linked with every C program in the page. It has what the program would find on Linux, and the sanitizers' reports. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* These are in workers/wasi.ts. */
#define FROM_WORKER(name) __attribute__((import_module("judge"), import_name(name)))
FROM_WORKER("abort") _Noreturn void judge_abort(void);
FROM_WORKER("print_stack") void judge_print_stack(void);
FROM_WORKER("check_time") void judge_check_time(void);
FROM_WORKER("check_heap") void judge_check_heap(intptr_t increment);

__attribute__((export_name("judge_input_ended"))) int judge_input_ended(void) { return feof(stdin); }

/* The library takes stdout for a terminal, and would write each line by itself. */
__attribute__((constructor)) static void buffer_output(void) {
  static char buffer[4096];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

/* The library starts only a main that returns an int. On Linux a void main runs, and its exit status is seldom 0. */
void void_main(void) __asm__("main");
__attribute__((weak)) int __main_argc_argv(int count, char **arguments) {
  void (*volatile start)(void) = void_main;
  start();
  return 1;
}

/* There is no shell, so no command is found, as "pause" is not on Linux. */
__attribute__((weak)) int system(const char *command) { return 127 << 8; }

void abort(void) { judge_abort(); }

/* On Linux a program that fills its memory is stopped, and malloc does not fail. */
void *__real_sbrk(intptr_t increment);
void *__wrap_sbrk(intptr_t increment) {
  judge_check_heap(increment);
  return __real_sbrk(increment);
}

void __sanitizer_print_stack_trace(void) { judge_print_stack(); }

/* With -fsanitize-coverage, the compiler calls this function at every branch. */
void __sanitizer_cov_trace_pc(void) {
  static uint16_t calls;
  if (++calls == 0) judge_check_time();
}

/* What the compiler passes to UndefinedBehaviorSanitizer about a check that failed. */
typedef struct {
  uint16_t kind, is_signed : 1, log2_bits : 15;
  char name[];
} Type;
typedef struct {
  const char *file;
  uint32_t line, column;
  const Type *type, *index_type;
} Check;

/* A value that is wider than a pointer is passed by its address. */
static long long value_of(const Type *type, uintptr_t value) {
  if (type->log2_bits > 5) return *(long long *)value;
  return type->is_signed ? (long long)(int32_t)value : value;
}

#define FAIL(format, ...)                                                                                              \
  fprintf(stderr, "\n%s:%u:%u: runtime error: " format "\n", check->file, check->line, check->column, ##__VA_ARGS__),  \
      _Exit(1)

void __ubsan_handle_out_of_bounds_abort(const Check *check, uintptr_t index) {
  FAIL("index %lld out of bounds for type %s", value_of(check->index_type, index), check->type->name);
}

/* This check knows only that an address lies outside its variable. */
void __ubsan_handle_local_out_of_bounds_abort(void) {
  fputs("\n==1==ERROR: AddressSanitizer: stack-buffer-overflow\n", stderr);
  judge_print_stack();
  _Exit(1);
}

/* A long is as narrow as an int here, so it is reported as one, and gets the same advice. */
static void overflow(const Check *check, uintptr_t left, char sign, uintptr_t right) {
  FAIL("signed integer overflow: %lld %c %lld cannot be represented in type %s", value_of(check->type, left), sign,
       value_of(check->type, right), check->type->log2_bits > 5 ? check->type->name : "'int'");
}
void __ubsan_handle_add_overflow_abort(const Check *check, uintptr_t a, uintptr_t b) { overflow(check, a, '+', b); }
void __ubsan_handle_sub_overflow_abort(const Check *check, uintptr_t a, uintptr_t b) { overflow(check, a, '-', b); }
void __ubsan_handle_mul_overflow_abort(const Check *check, uintptr_t a, uintptr_t b) { overflow(check, a, '*', b); }
void __ubsan_handle_negate_overflow_abort(const Check *check, uintptr_t a) { FAIL("negation cannot be represented"); }
void __ubsan_handle_divrem_overflow_abort(const Check *check, uintptr_t a, uintptr_t b) {
  if (value_of(check->type, b) == 0) FAIL("division by zero");
  overflow(check, a, '/', b);
}
