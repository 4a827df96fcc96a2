#!/usr/bin/env bash
# Taken for the compiler's, the object would come after the runtime, and the line be reordered.
. "$(dirname "$0")/../common.bash"

compile early.c 'int which(void) { return 1; }'
compile late.c 'int which(void) { return 0; }'
archive libearly.a early.o
archive liblate.a late.o
compile user.c 'int use(void) { return which(); }'
compile main.c 'int main(int count, char **words) { return work(count); }'
compile work.c 'int work(int count) { return count > 1 ? cudaFree(0) : use(); }'
for name in crt_maths.o crtn.o crtbegin.o; do
  cp work.o $name
  links main.o -L. -learly user.o -llate $name
  ./app
done
