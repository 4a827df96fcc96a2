"""usage: differential.py SEED LINES CUDA_LIB LINKER...

Gives random link lines to a driver with and without cudald. A sound line must give the same bytes,
messages and status. A line that is only misordered must link and run. Any other must fail in both.
The current folder holds whole.o, caller.o, callee.o and their dlink.o.
"""
import collections
import os
import pathlib
import random
import subprocess
import sys

UNITS = 9
LINES_PER_WORLD = 100


def run(*command):
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=120)


def must(*command):
    result = run(*command)
    assert result.returncode == 0, result.stderr.decode()


def write(name, text):
    pathlib.Path(name).write_text(text)


def unit_source(rng, i, calls, is_cxx):
    weak = rng.choice(["", "", "", "__attribute__((weak))"])
    lines = [f"int f{j}(void);" for j in calls] + [f"__attribute__((weak)) int f{UNITS}(void);"]
    lines += [f"__attribute__((weak)) int choice(void) {{ return {i}; }}"]
    lines += [rng.choice(["__attribute__((common)) int pooled;", "extern int pooled __attribute__((weak));"])]
    terms = [f"f{j}()" for j in calls] + [f"!f{UNITS}", "(choice() >= 0)", "!&pooled"]
    terms += ["(int)std::to_string(7).size()"] if is_cxx else []
    lines += [f"{weak} int f{i}(void) {{ return {' + '.join(terms)}; }}"]
    text = "\n".join(lines)
    return f'#include <string>\nextern "C" {{\n{text}\n}}' if is_cxx else text


class World:
    """Some objects, and libraries of every kind that hold them."""

    def __init__(self, rng, folder):
        os.mkdir(folder)
        self.folder, self.objects, self.libraries = folder, [], []
        self.is_cxx = rng.random() < 0.3
        groups = collections.defaultdict(list)
        for i in range(UNITS):
            calls = [j for j in range(i + 1, UNITS) if rng.random() < 0.25]
            is_cxx = self.is_cxx and i % 4 == 1
            name = f"{folder}/u{i}.{'cc' if is_cxx else 'c'}"
            write(name, unit_source(rng, i, calls, is_cxx))
            must("cc", "-fPIC", "-c", name, "-o", f"{folder}/u{i}.o")
            groups[rng.randrange(6)].append(f"{folder}/u{i}.o")
        self.objects = groups.pop(0, [])
        for number, members in groups.items():
            self.add_library(rng, f"x{number}", members)
        for uses_cuda in (0, 1):
            write(f"{folder}/main.c", "int f0(void), f3(void), first(void);\n"
                  f"int main(void) {{ return f0() + f3() < 1 {'|| first() == 1' * uses_cuda}; }}")
            must("cc", "-fPIC", "-c", f"{folder}/main.c", "-o", f"{folder}/main{uses_cuda}.o")
        must("ar", "rcs", f"{folder}/libgpu.a", "caller.o", "callee.o", "dlink.o")

    def add_library(self, rng, name, members):
        kind = rng.choice(["archive", "archive", "thin", "script", "shared", "versioned", "both"])
        path = f"{self.folder}/lib{name}"
        if kind in ("archive", "thin", "both"):
            must("ar", "rcsT" if kind == "thin" else "rcs", path + ".a", *members)
        if kind == "script":
            must("ar", "rcs", path + "real.a", *members)
            write(path + ".so", f"/* a script */ {rng.choice(['GROUP', 'INPUT'])} ( -l{name}real )\n")
        if kind in ("shared", "versioned", "both"):
            write(path + ".map", f"V{name} {{ global: *; }};")
            versions = [f"-Wl,--version-script={path}.map"] if kind == "versioned" else []
            must("c++", "-shared", *members, *versions, f"-Wl,-soname,lib{name}.so", "-o", path + ".so")
        self.libraries.append((name, kind))


def spell(rng, world, name, kind):
    has_archive = kind in ("archive", "thin", "both")
    file = f"lib{name}.{'a' if has_archive else 'so'}"
    words = [rng.choice([f"-l{name}", f"-l{name}", f"-l:{file}", f"{world.folder}/{file}"])]
    for on, off, chance in (("-Bstatic", "-Bdynamic", 0.3 * has_archive), ("--whole-archive", "--no-whole-archive", 0.1),
                            ("--push-state,--as-needed", "--pop-state", 0.2), ("--push-state,--no-as-needed", "--pop-state", 0.2)):
        if rng.random() < chance:
            words = [f"-Wl,{on}", *words, f"-Wl,{off}"]
    return words


def make_line(rng, world, cuda_lib, linker):
    """Returns a line, and the same line in a good order."""
    cuda = rng.choice([None, None, None, "whole", "loose", "archived"])
    is_program = cuda is not None or rng.random() < 0.8
    objects = [[f"{world.folder}/main{int(cuda is not None)}.o"]] + [[name] for name in world.objects]
    libraries = [spell(rng, world, *library) for library in world.libraries if rng.random() < 0.97]
    objects += {"whole": [["whole.o"]], "loose": [["caller.o"], ["callee.o"], ["dlink.o"]]}.get(cuda, [])
    libraries += [["-lgpu"]] * (cuda == "archived") + [[rng.choice(["-lcudart"] * 5 + ["-lcudart_static"])]] * bool(cuda)

    shape = rng.choice(["shuffled", "shuffled", "objects first", "grouped", "twice"])
    rng.shuffle(libraries)
    repeatable = [words for words in libraries if "-Wl,--whole-archive" not in words]
    parts = objects + libraries + (repeatable if shape == "twice" else [])
    if shape in ("shuffled", "grouped"):
        rng.shuffle(parts)
    if shape == "grouped":
        start, end = sorted(rng.sample(range(len(parts) + 1), 2))
        parts = parts[:start] + [["-Wl,--start-group"]] + parts[start:end] + [["-Wl,--end-group"]] + parts[end:]
    words = sum(parts, [])
    libraries.sort(key=parts.index)
    if rng.random() < 0.15:
        write("response", rng.choice([" ", "\n", "\r\n", "\n\n"]).join(words))
        words = ["@response"]

    head = ["c++" if world.is_cxx or cuda else "cc", f"-fuse-ld={linker}", f"-L{world.folder}", f"-L{cuda_lib}", "-o", "out"]
    head += [option for option in ("-Wl,--gc-sections", "-rdynamic", "-s", "-Wl,-z,now") if rng.random() < 0.15]
    head += [] if is_program else ["-shared"]
    # gold does not go round a group again for a shared library's needs.
    ordered = [*sum(objects, []), "-Wl,--start-group", *sum(libraries + repeatable, []), "-Wl,--end-group"]
    return head + words, head + ordered


def link(*command):
    pathlib.Path("out").unlink(missing_ok=True)
    result = run(*command)
    return result.returncode, result.stdout, result.stderr, result.returncode or pathlib.Path("out").read_bytes()


def runs(world, cuda_lib):
    path = f"{world.folder}:{cuda_lib}:{os.environ.get('LD_LIBRARY_PATH', '')}"
    return run("env", f"LD_LIBRARY_PATH={path}", "./out").returncode == 0


def judge(world, cuda_lib, line, ordered):
    plain = link(*line)
    if plain[0] == 0:
        return "sound", link("cudald", *line) == plain
    if link(*ordered)[0] != 0:
        return "broken", link("cudald", *line)[0] == plain[0]
    should_run = runs(world, cuda_lib)
    status, _, messages, _ = link("cudald", *line)
    return "misordered", status == 0 and b"cudald" not in messages and (runs(world, cuda_lib) or not should_run)


def main(seed, lines, cuda_lib, *linkers):
    counts = collections.Counter()
    for number in range(int(lines)):
        if number % LINES_PER_WORLD == 0:
            world = World(random.Random(f"{seed} world {number}"), f"world{number}")
        line, ordered = make_line(random.Random(f"{seed} {number}"), world, cuda_lib, linkers[number % len(linkers)])
        kind, agrees = judge(world, cuda_lib, line, ordered)
        counts[kind if agrees else "wrong"] += 1
        if not agrees:
            response = pathlib.Path("response").read_text().split() if "@response" in line else []
            print(f"line {number} is {kind}, and cudald differs:", *line, *response, flush=True)
    print(", ".join(f"{counts[kind]} {kind}" for kind in ("sound", "misordered", "broken", "wrong")))
    return bool(counts["wrong"] or not counts["sound"] or not counts["misordered"])


sys.exit(main(*sys.argv[1:]))
