#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
fixtures main caller_80only callee_80only
links main.o caller_80only.o callee_80only.o
chmod -x app
cudald --inspect --cudald-gpus=sm_86 app >messages
says 'app: program' 'runs on    sm_80 sm_86 sm_89' 'nothing, on sm_86' "(CUDA $major.0)"
not cudald --inspect --cudald-gpus=sm_86,sm_90 app >messages
says 'no code for sm_90' 'apply' 'only sm_80' '[allow=wrong-gpu]' 'fix: compile and link with'
cudald --inspect --cudald-gpus=sm_90 --cudald-allow=wrong-gpu app >messages
reports 'file["runs_on"] == ["sm_80", "sm_86", "sm_89"] and not file["runs_after_compiling"]
  and not file["runs_on_future_gpus"] and [each["form"] for each in file["code"]] == ["sm_80"]' app

# With no GPUs named, it is this machine's that counts, and that is sm_90.
if has_gpu; then not cudald --inspect app; else cudald --inspect app | contains 'no GPU here'; fi
