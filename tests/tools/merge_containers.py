"""usage: merge_containers.py FILE

Rewrites clang's containers of version 1 as a single one of version 2, with an entry for each. Values
have no null byte after them, and there is one more entry that only describes the others.
"""
import pathlib
import struct
import sys

HEADER, ENTRY, STRING = struct.Struct("<IIQQQ"), struct.Struct("<HHIQQQQ"), struct.Struct("<QQQ")


def read(data):
    while data.strip(b"\0"):
        _, _, size, place, _ = HEADER.unpack_from(data)
        kind, language, flags, table, count, start, length = ENTRY.unpack_from(data, place)
        texts = [data[at:].partition(b"\0")[0] for at in struct.unpack_from(f"<{2 * count}Q", data, table)]
        yield kind, language, flags, list(zip(texts[::2], texts[1::2])), data[start:start + length]
        data = data[size + -size % 8:]


def append(out, data):
    out.extend(bytes(-len(out) % 8))
    out.extend(data)
    return len(out) - len(data)


path = pathlib.Path(sys.argv[1])
images = [(0, 2, 1, [], b""), *read(path.read_bytes())]
out = bytearray(HEADER.size + ENTRY.size * len(images))
for number, (kind, language, flags, pairs, image) in enumerate(images):
    rows = [STRING.pack(append(out, key + b"\0"), append(out, value + b"junk"), len(value)) for key, value in pairs]
    fields = kind, language, flags, append(out, b"".join(rows)), len(rows), append(out, image), len(image)
    ENTRY.pack_into(out, HEADER.size + ENTRY.size * number, *fields)
HEADER.pack_into(out, 0, 0xAD10FF10, 2, append(out, b""), HEADER.size, len(images))
path.write_bytes(out)
