// Lets a cudald that is built on a new system start on any with glibc 2.28.
//
// Each of glibc's functions has a version, and a program demands the newest that its builder had.
// For the functions here that is later than 2.28, as a rule because glibc has moved or renamed
// them. So the program defines them itself, for its static libraries too, and calls the first
// version, which every glibc still has. No header is included, since those do the renaming.
#include <stdarg.h>

#ifdef __x86_64__
#define FIRST_VERSION "GLIBC_2.2.5"
#else
#define FIRST_VERSION "GLIBC_2.17"
#endif

#define OWN(name) __asm__(#name) __attribute__((visibility("hidden")))
#define FIRST(type, name, parameters)                                                              \
  type first_##name parameters;                                                                    \
  __asm__(".symver first_" #name ", " #name "@" FIRST_VERSION);
#define DEFINE(type, name, parameters, call)                                                       \
  type own_##name parameters OWN(name);                                                            \
  type own_##name parameters {                                                                     \
    return first_##call;                                                                           \
  }
#define MOVED(type, name, parameters, arguments)                                                   \
  FIRST(type, name, parameters)                                                                    \
  DEFINE(type, name, parameters, name arguments)

// clang-format off
// Until 2.33, these were macros that passed a number for the layout of the result.
enum { KERNEL_LAYOUT = 0 };
FIRST(int, __xstat, (int, const char *, void *))
FIRST(int, __lxstat, (int, const char *, void *))
FIRST(int, __fxstat, (int, int, void *))
DEFINE(int, stat, (const char *path, void *status), __xstat(KERNEL_LAYOUT, path, status))
DEFINE(int, lstat, (const char *path, void *status), __lxstat(KERNEL_LAYOUT, path, status))
DEFINE(int, fstat, (int file, void *status), __fxstat(KERNEL_LAYOUT, file, status))

// Until 2.34, these were in libdl, libpthread and libutil.
MOVED(void *, dlopen, (const char *path, int flags), (path, flags))
MOVED(void *, dlsym, (void *library, const char *name), (library, name))
MOVED(int, dlclose, (void *library), (library))
#ifdef __x86_64__
int first_dlinfo(void *library, int request, void *answer);
__asm__(".symver first_dlinfo, dlinfo@GLIBC_2.3.3");
DEFINE(int, dlinfo, (void *library, int request, void *answer), dlinfo(library, request, answer))
#else
MOVED(int, dlinfo, (void *library, int request, void *answer), (library, request, answer))
#endif
MOVED(char *, dlerror, (void), ())
MOVED(int, pthread_create, (void *thread, const void *options, void *(*run)(void *), void *argument),
      (thread, options, run, argument))
MOVED(int, pthread_join, (unsigned long thread, void **result), (thread, result))
MOVED(int, openpty, (int *own, int *other, char *name, const void *modes, const void *size),
      (own, other, name, modes, size))

// Since 2.38, these have new names, under which they read 0b as well as 0x.
#define READS_NUMBER(type, name)                                                                   \
  FIRST(type, name, (const char *, char **, int))                                                  \
  DEFINE(type, __isoc23_##name, (const char *text, char **end, int base), name(text, end, base))
READS_NUMBER(long, strtol)
READS_NUMBER(long long, strtoll)
READS_NUMBER(unsigned long, strtoul)
READS_NUMBER(unsigned long long, strtoull)
// clang-format on

int __isoc99_vsscanf(const char *text, const char *pattern, va_list targets);
int own_sscanf(const char *text, const char *pattern, ...) OWN(__isoc23_sscanf);
int own_sscanf(const char *text, const char *pattern, ...) {
  va_list targets;
  va_start(targets, pattern);
  int count = __isoc99_vsscanf(text, pattern, targets);
  va_end(targets);
  return count;
}

// This one came with 2.36, and json-c uses it where it finds it.
long getrandom(void *buffer, unsigned long size, unsigned flags);
unsigned own_arc4random(void) OWN(arc4random);
unsigned own_arc4random(void) {
  unsigned number = 0;
  getrandom(&number, sizeof number, 0);
  return number;
}

// Until 2.34, a program handed glibc a function that ran its constructors.
typedef void Start(int count, char **arguments, char **environment);
extern Start *const __init_array_start[], *const __init_array_end[];

static void run_constructors(int count, char **arguments, char **environment) {
  for (Start *const *each = __init_array_start; each != __init_array_end; each++)
    (*each)(count, arguments, environment);
}

FIRST(int, __libc_start_main, (Start *, int, char **, Start *, void *, void *, void *))
DEFINE(int, __libc_start_main,
       (Start * entry, int count, char **arguments, Start *init, void *end, void *unload,
        void *stack),
       __libc_start_main(entry, count, arguments, init ? init : run_constructors, end, unload,
                         stack))
