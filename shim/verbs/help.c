#include "target/cpu.h"
#include "verbs/verbs.h"

#include <stdio.h>

// Under LD=cudald, libtool builds shared libraries only if it finds "supported targets" and
// "no-whole-archive" here.
int verb_help(void) {
  puts("usage: cudald [DRIVER] ARGUMENTS...      link as cc or DRIVER does, with CUDA\n"
       "       cudald -dlink INPUTS... -o FILE   make the device link, as nvcc -dlink\n"
       "       cudald --explain[=json] ...       print the plan and plain commands\n"
       "       cudald --run COMMAND...           run a build, repairing each link\n"
       "       cudald --check[=json] COMMAND...  the same, then list what to change\n"
       "       cudald --inspect[=json] FILE...   say where a file or wheel will run\n"
       "       cudald --slim FILE... [-o OUT]    cut or compress finished GPU code\n"
       "       cudald --doctor[=json]            show the toolkit, driver and problems\n"
       "       cudald --cudald-version\n"
       "\n"
       "cudald puts objects before libraries, adds the CUDA libraries, and runs the\n"
       "device link. cudald++ stands in for c++, and ld.cudald for ld. A line with an\n"
       "option that only ld knows, such as --no-whole-archive, goes to ld; one with a\n"
       ".cu file or an option that only nvcc knows goes to nvcc.\n"
       "\n"
       "Settings are --cudald-NAME[=VALUE], or CUDALD_NAME in the environment:");
  settings_print_help();
  printf("\ncudald: supported targets: %s. See man cudald for the rest.\n", native_cpu->bfd_target);
  return 0;
}
