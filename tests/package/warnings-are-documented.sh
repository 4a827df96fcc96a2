#!/usr/bin/env bash
# Each name that the manual lists is accepted, and the manual lists each that the source has.
. "$(dirname "$0")/../common.bash"

# shellcheck disable=SC2016
mapfile -t documented < <(sed -n '/^## The warnings/,$s/^| `\([a-z-]*\)` |.*/\1/p' "$root/docs/reference/messages.md" | sort)
diff <(printf '%s\n' "${documented[@]}") <(grep -oE '"[a-z-]+"' "$root/lib/base/warnings.def" | tr -d '"' | sort)
compile main.c 'int main(void) {}'
links main.o "${documented[@]/#/--cudald-allow=}"
is_quiet
