#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs groff
# shellcheck source=/dev/null
. "$prefix/share/bash-completion/completions/cudald"
COMP_LINE='cudald --cudald-' COMP_POINT=16 _cudald
groff -man -Tascii -P-cbou -ww "$prefix/share/man/man1/cudald.1" >manual 2>messages
is_quiet
settings=$(cudald --help | sed -n '/^Settings/,/^$/p' | tail -n +2 | grep -oE '  [a-z-]+')
[[ $settings ]]
for name in $settings; do
  [[ " ${COMPREPLY[*]} " == *" --cudald-$name"[\ =]* ]] || fail "completion lacks $name"
  grep -qE "^ +$name(=|$| )" manual || fail "the man page lacks $name"
  grep -q "^| \`$name" "$root/docs/usage.md" || fail "docs/usage.md lacks $name"
done
