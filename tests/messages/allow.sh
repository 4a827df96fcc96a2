#!/usr/bin/env bash
# Each warning has a name, by which it can be accepted.
. "$(dirname "$0")/../common.bash"

fixtures main whole_cxx
links main.o whole_cxx.o -lcublas_device
says 'C++ names [allow=bridged-names]' '10.0 [allow=dropped-library]'
links main.o whole_cxx.o -lcublas_device --cudald-allow=bridged-names
not grep -q bridged messages
says dropped-library
refuses main.o whole_cxx.o -lcublas_device --cudald-allow=bridged-names --cudald-strict
says error: '[allow=dropped-library]'

line=(main.o whole_cxx.o -lcublas_device --cudald-strict)
links "${line[@]}" -Wl,--cudald-allow=bridged-names,dropped-library
is_quiet
CUDALD_ALLOW=bridged-names links "${line[@]}" --cudald-allow=dropped-library
is_quiet
starts
rm app
refuses "${line[@]}" --cudald-allow=bridge-names
says 'did you mean bridged-names?'
cudald --explain=json main.o whole_cxx.o | contains '"name": "bridged-names"'

# A repair that cannot be finished is a warning too.
fixtures caller
refuses -shared caller.o --cudald-strict
links -shared caller.o --cudald-strict --cudald-allow=unrepaired
is_quiet
