#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
fixtures main caller_multi caller_90a callee_ptx callee_lto whole
reports 'file["kind"] == "object" and file["runs_on"] == ["sm_80", "sm_86", "sm_89", "sm_90"]
  and "needs a device link" in file["notes"][0]["title"]' caller_multi.o
reports 'file["runs_on"] == ["sm_90"] and not file["runs_after_compiling"]' caller_90a.o
reports 'not file["runs_on"] and file["runs_after_compiling"][0] == "sm_80"' callee_ptx.o
reports '[each["form"] for each in file["code"]] == ["lto_90"]' callee_lto.o
cudald --inspect main.o | contains 'main.o: object, with no CUDA'

archive both.a main.o caller_multi.o whole.o
reports 'file["kind"] == "archive" and file["runs_on"] == ["sm_90"]' both.a
not cudald --inspect --cudald-gpus=sm_80 both.a >messages
says 'no code for sm_80 in some kernels' 'in whole.o'

# The bytes of the entries are those of the section, less the headers.
size=$((0x$(objdump -h caller_multi.o | awk '$2 == "__nv_relfatbin" { print $3 }')))
reports "$size - 600 < sum(each['bytes'] for each in file['code']) <= $size" caller_multi.o
