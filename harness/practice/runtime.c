/* Linked with every C program in the page. */
#include <stdint.h>

__attribute__((import_module("judge"), import_name("out_of_memory"))) void out_of_memory(void);
void *__real_sbrk(intptr_t increment);

/* On Linux a program that fills its memory is stopped, and malloc does not fail. */
void *__wrap_sbrk(intptr_t increment) {
  void *start = __real_sbrk(increment);
  if (start == (void *)-1) out_of_memory();
  return start;
}
