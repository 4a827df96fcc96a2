#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile api.c 'int cudaFree(void *); int shown(void) { return cudaFree(0); } int kept_back(void) {}'
archive api.a api.o
versions='{ global: shown; local: *; };'
check() {
  nm -D app >exports
  grep -q 'T shown' exports
  not grep -E 'kept_back|U cudaFree' exports
}
links -shared -u shown api.a -Wl,--version-script,/dev/stdin < <(echo "$versions")
check
mkfifo versions arguments
echo "$versions" >versions &
echo '-u shown api.a' >arguments &
links -shared -Wl,@arguments,--version-script=versions
check
for driver in cc clang; do
  command -v $driver >/dev/null || continue
  links $driver -shared @<(echo '-u shown api.a') -Wl,--version-script=<(echo "$versions")
  check
done
