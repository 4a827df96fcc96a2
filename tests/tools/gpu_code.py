"""Lists the GPU machine code in linked files, as lines of "sm_90 NAME". It shares no code with cudald."""
import ctypes
import pathlib
import sys

ET_REL = 1


def number(data, at, width):
    return int.from_bytes(data[at:at + width], "little")


def read_sections(elf):
    first, count, names_index = number(elf, 40, 8), number(elf, 60, 2), number(elf, 62, 2)
    headers = [elf[first + 64 * i:first + 64 * (i + 1)] for i in range(count)]
    bodies = [elf[number(h, 24, 8):number(h, 24, 8) + number(h, 32, 8)] for h in headers]
    return {string(bodies[names_index], number(h, 0, 4)): body for h, body in zip(headers, bodies)}


def string(table, at):
    return bytes(table[at:]).partition(b"\0")[0].decode(errors="replace")


def payload(entry):
    body, flags = entry[number(entry, 4, 4):], number(entry, 40, 8)
    if not flags & 0xA000:
        return body[:number(entry, 8, 8)]
    packed, full = bytes(body[:number(entry, 16, 4)]), ctypes.create_string_buffer(number(entry, 56, 8))
    if flags & 0x2000:
        ctypes.CDLL("liblz4.so.1").LZ4_decompress_safe(packed, full, len(packed), len(full))
    else:
        sizes = ctypes.c_size_t(len(full)), ctypes.c_size_t(len(packed))
        ctypes.CDLL("libzstd.so.1").ZSTD_decompress(full, sizes[0], packed, sizes[1])
    return full.raw


def machine_code(section):
    """Only what a GPU can load: the driver refuses a cubin that is still relocatable."""
    while section:
        if number(section, 0, 4) != 0xBA55ED50:
            section = section[8:]
            continue
        end = 16 + number(section, 8, 8)
        entries, section = section[16:end], section[end:]
        while entries:
            if number(entries, 0, 2) == 2 and number(cubin := payload(entries), 16, 2) != ET_REL:
                suffix = {1: "a", 2: "f"}.get(number(entries, 40, 8) >> 20 & 3, "")
                yield f"sm_{number(entries, 28, 4)}{suffix}", read_sections(cubin)
            entries = entries[number(entries, 4, 4) + number(entries, 8, 8):]


def host_sections(path):
    return read_sections(memoryview(pathlib.Path(path).read_bytes()))


def defined_names(path, only_kernels=False):
    for arch, cubin in machine_code(host_sections(path).get(".nv_fatbin", b"")):
        table = cubin[".symtab"]
        for at in range(0, len(table), 24):
            if number(table, at + 6, 2) and (table[at + 5] & 0x10 or not only_kernels):
                yield arch, string(cubin[".strtab"], number(table, at, 4))


def functions_by_cubin(path):
    for _, cubin in machine_code(host_sections(path).get(".nv_fatbin", b"")):
        yield {name[len(".text."):] for name in cubin if name.startswith(".text.")}


def forms(path, name):
    """The forms of code in each fatbin of a section, as "sm_80,compute_90", or "-" if it is empty."""
    section = host_sections(path).get(name, b"")
    while section:
        if number(section, 0, 4) != 0xBA55ED50:
            section = section[8:]
            continue
        end = 16 + number(section, 8, 8)
        entries, section, found = section[16:end], section[end:], []
        while entries:
            kind = {1: "compute", 2: "sm", 8: "lto"}.get(number(entries, 0, 2), "unknown")
            found.append(f"{kind}_{number(entries, 28, 4)}")
            entries = entries[number(entries, 4, 4) + number(entries, 8, 8):]
        yield ",".join(sorted(found)) or "-"


def module_ids(path):
    ids = bytes(host_sections(path).get("__nv_module_id", b"")).decode().split("\0")
    return {each for each in ids if each and not each.startswith(("def ", "__NV_"))}


if __name__ == "__main__" and sys.argv[1] == "--forms":
    print(*forms(sys.argv[3], sys.argv[2]))
elif __name__ == "__main__":
    for argument in sys.argv[1:]:
        for row in defined_names(argument):
            print(*row)
