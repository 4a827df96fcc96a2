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
  grep -q "^| \`$name" "$root/docs/reference/calls.md" || fail "docs/reference/calls.md lacks $name"
done

# The manual's table has the words of the man page, which is made from the table in the source.
sed -n '/^.SH SETTINGS/,/^.SH ENV/p' "$prefix/share/man/man1/cudald.1" | sed '1,/^.TP/d; /^\./d' >meanings
[[ -s meanings ]]
while read -r meaning; do
  grep -qF -- "$meaning" "$root/docs/reference/calls.md" || fail "docs/reference/calls.md lacks '$meaning'"
done <meanings

completes() {
  COMP_LINE="cudald $1" COMP_POINT=99 _cudald
  [[ ${COMPREPLY[*]} == "$2" ]] || fail "$1 is completed to '${COMPREPLY[*]}'"
}
completes --cudald-runtime=s 'static shared'
completes --cudald-device-link= 'on off always'
completes --cudald-rpath= 'on off'
completes --cudald-jobs= ''
