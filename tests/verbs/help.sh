#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

[[ $(cudald --help | wc -l) -le 24 && $(cudald --help | wc -L) -le 80 ]]
cudald --cudald-version | contains '^cudald [0-9]+\.[0-9]+'
