#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_gpu
cudald --doctor | contains 'GPU .*\(sm_[0-9]+\)'
