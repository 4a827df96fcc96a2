// Goes into a program or library that opens one of NVIDIA's libraries at the first call. Each
// function has a stub that jumps through a slot. At first the slot leads to __cudald_lazy_enter,
// which keeps the arguments while the real function is looked up, and then jumps to that.
//
// Threads may do this side by side: dlopen takes a lock of its own, and all find the same address.
#include <dlfcn.h>
#include <stdatomic.h>

typedef struct {
  _Atomic(void *) target;
  const char *library, *function;
  int no_library, no_function; // the errors to return
} Slot;

// It comes back in two registers.
typedef struct {
  void *target;
  long error;
} Answer;

__attribute__((visibility("hidden"))) Answer __cudald_lazy_find(Slot *slot);

static int is_named(const char *name, const char *start) {
  while (*start && *name == *start)
    name++, start++;
  return !*start;
}

// Programs pass each error of the driver to cuGetErrorString, and print the text unchecked.
static int describe_error(int error, const char **text) {
  if (text)
    *text = error ? "the GPU driver could not be loaded" : "no error";
  return 0;
}

// dlopen searches the run path of the file that calls it, which is this one.
Answer __cudald_lazy_find(Slot *slot) {
  void *library = dlopen(slot->library, RTLD_LAZY);
  void *target = library ? dlsym(library, slot->function) : 0;
  if (target) {
    atomic_store(&slot->target, target);
    return (Answer){target, 0};
  }
  dlerror();
  if (!library && is_named(slot->function, "cuGetError")) {
    int (*stand_in)(int, const char **) = describe_error;
    return (Answer){*(void **)&stand_in, 0};
  }
  return (Answer){0, library ? slot->no_function : slot->no_library};
}

#define ENTER(body)                                                                                \
  __asm__(".pushsection .text\n"                                                                   \
          ".balign 16\n"                                                                           \
          ".globl __cudald_lazy_enter\n"                                                           \
          ".hidden __cudald_lazy_enter\n"                                                          \
          ".type __cudald_lazy_enter, %function\n"                                                 \
          "__cudald_lazy_enter:\n"                                                                 \
          ".cfi_startproc\n" body ".cfi_endproc\n"                                                 \
          ".size __cudald_lazy_enter, . - __cudald_lazy_enter\n"                                   \
          ".popsection")

// clang-format off
#ifdef __x86_64__
// The slot is in %r11. %rax has the number of vector registers in a call with variable arguments.
ENTER("endbr64\n"
      "sub $184, %rsp\n"
      ".cfi_adjust_cfa_offset 184\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movups %xmm\\n, 16 * \\n(%rsp)\n .endr\n"
      "mov %rdi, 128(%rsp); mov %rsi, 136(%rsp); mov %rdx, 144(%rsp); mov %rcx, 152(%rsp)\n"
      "mov %r8, 160(%rsp); mov %r9, 168(%rsp); mov %rax, 176(%rsp)\n"
      "mov %r11, %rdi\n"
      "call __cudald_lazy_find\n"
      "mov %rax, %r11; mov %rdx, %r10\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movups 16 * \\n(%rsp), %xmm\\n\n .endr\n"
      "mov 128(%rsp), %rdi; mov 136(%rsp), %rsi; mov 144(%rsp), %rdx; mov 152(%rsp), %rcx\n"
      "mov 160(%rsp), %r8; mov 168(%rsp), %r9; mov 176(%rsp), %rax\n"
      "add $184, %rsp\n"
      ".cfi_adjust_cfa_offset -184\n"
      "test %r11, %r11; jz 1f; jmp *%r11\n"
      "1: mov %r10, %rax; ret\n");
#else
// The slot is in x16. The hints mark a branch target, and sign and check the return address.
ENTER("hint 34; hint 25\n"
      ".cfi_negate_ra_state\n"
      "stp x29, x30, [sp, -224]!\n"
      ".cfi_def_cfa_offset 224; .cfi_offset 29, -224; .cfi_offset 30, -216\n"
      "mov x29, sp\n"
      "stp x0, x1, [sp, 16]; stp x2, x3, [sp, 32]; stp x4, x5, [sp, 48]; stp x6, x7, [sp, 64]\n"
      "str x8, [sp, 80]\n"
      "stp q0, q1, [sp, 96]; stp q2, q3, [sp, 128]; stp q4, q5, [sp, 160]; stp q6, q7, [sp, 192]\n"
      "mov x0, x16\n"
      "bl __cudald_lazy_find\n"
      "mov x17, x0; mov x16, x1\n"
      "ldp x0, x1, [sp, 16]; ldp x2, x3, [sp, 32]; ldp x4, x5, [sp, 48]; ldp x6, x7, [sp, 64]\n"
      "ldr x8, [sp, 80]\n"
      "ldp q0, q1, [sp, 96]; ldp q2, q3, [sp, 128]; ldp q4, q5, [sp, 160]; ldp q6, q7, [sp, 192]\n"
      "ldp x29, x30, [sp], 224\n"
      ".cfi_def_cfa_offset 0; .cfi_restore 29; .cfi_restore 30\n"
      "hint 29\n"
      ".cfi_negate_ra_state\n"
      "cbz x17, 1f; br x17\n"
      "1: mov x0, x16; ret\n");
#endif
// clang-format on
