// cudald's other names are symbolic links to it, and a Python wheel cannot hold links. There each
// name is a copy of this small program, which becomes the bin/cudald of its own installation.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The deepest names are in libexec/cudald/search.
enum { DEEPEST = 4, CANNOT_RUN = 127 };

int main(int argc, char **argv) {
  static const char program[] = "/bin/cudald";
  char path[PATH_MAX + sizeof program];
  char *slash = realpath("/proc/self/exe", path) ? strrchr(path, '/') : NULL;
  for (int level = 0; slash && level < DEEPEST; level++) {
    memcpy(slash, program, sizeof program);
    execv(path, argv);
    *slash = '\0';
    slash = strrchr(path, '/');
  }
  fprintf(stderr, "cudald: error: this installation is incomplete: %s cannot run its bin/cudald\n",
          argc ? argv[0] : "cudald");
  return CANNOT_RUN;
}
