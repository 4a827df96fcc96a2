#!/usr/bin/env bash
# Each gets a clear error, and leaves nothing anywhere.
. "$(dirname "$0")/../common.bash"
shared_library w/pkg/e.so 'int f;'
pack
python3 - <<'END'
import pathlib, struct, zipfile
whole, library = pathlib.Path("pkg.whl").read_bytes(), pathlib.Path("w/pkg/e.so").read_bytes()
pathlib.Path("cut.whl").write_bytes(whole[:-30])
pathlib.Path("empty.whl").write_bytes(b"")
at = whole.index(b"pkg/e.so") + 200
pathlib.Path("flipped.whl").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])
def make(name, members):
    with zipfile.ZipFile(name, "w") as archive:
        for member, data in members:
            archive.writestr(member, data)
make("up.whl", [("../" * 5 + "out.so", library)])
make("root.whl", [(str(pathlib.Path("out.so").absolute()), library)])
make("clash.whl", [("a.so", library), ("a.so/b.so", library)])
make("many.whl", ((str(number), "") for number in range(200001)))
make("huge.whl", ((str(number), "") for number in range(5)))
pieces = pathlib.Path("huge.whl").read_bytes().split(b"PK\1\2")
pathlib.Path("huge.whl").write_bytes(b"PK\1\2".join(pieces[:1] + [each[:20] + struct.pack("<I", 0xfffffff0) + each[24:] for each in pieces[1:]]))
END
while read -r name cause; do
  not timeout 20 cudald --inspect "$name.whl" 2>messages
  says "cannot read $name.whl" "$cause"
  is_tidy
  [[ ! -e out.so ]]
done <<'END'
cut truncated
empty truncated
flipped pkg/e.so is damaged
up outside the environment
root outside the environment
clash no place of its own
many more than 200000 entries
huge more than 16 GiB
END
