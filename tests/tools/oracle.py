"""usage: oracle.py SEED ROUNDS CUDA_LIB LINKER...

Links random programs as nvcc does, with nvcc -dlink and the real linker, and then with cudald. Nothing
here knows how cudald works: the programs are made of the stock-*.o objects in the current folder, and
the options come from each linker's own --help.

Wherever nvcc's way works, cudald must leave that line alone. It must also link the bare objects, in any
order, without a word, into a program that has the same kernels and ends the same way.
"""
import collections
import glob
import os
import pathlib
import random
import re
import shutil
import subprocess
import sys

import gpu_code

# These ask a question, make something other than a whole program, leave the current folder, or print times.
NOT_FOR_A_PROGRAM = re.compile(r"-+(help|target-help|version|[vVriCoG]|Ur|relocatable|output|run|chroot|directory"
                               r"|oformat|shared|Bshareable|task-link|print-output-format|print-sysroot"
                               r"|noinhibit-exec|unresolved-symbols|warn-unresolved-symbols|stats|perf|debug)")
FILES = {"names.txt": "main\n", "versions.txt": "{ global: *; };\n", "list.txt": "{ main; };\n"}
VALUES = ["1", "4096", "0x40000000", "main", "new.txt", ".", "none", "archive", "default", "all", "other=main", *FILES]


def run(*command):
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=300)


def must(*command):
    result = run(*command)
    assert result.returncode == 0, result.stderr.decode()


def documented_options(linker):
    """Each option's name, and the values that its help suggests."""
    options = {}
    for row in run(f"ld.{linker}", "--help").stdout.decode().splitlines():
        if row.startswith("i386pe"):
            break
        synopsis = re.split(r"\s{2,}", row.strip())[0] if re.match(r"\s{1,4}-", row) else ""
        for name, rest in re.findall(r"(?:^|, )(--?[A-Za-z][\w-]*)([^-]*?)(?=, -|$)", synopsis):
            if not NOT_FOR_A_PROGRAM.fullmatch(name):
                options.setdefault(name, []).extend(re.findall(r"\b[a-z][\w-]*", rest)[:3])
    assert len(options) > 50, f"ld.{linker} --help was not understood"
    return sorted(options.items())


def for_linker(words):
    return [part for word in words for part in ("-Xlinker", word)]


def reset_files():
    pathlib.Path("new.txt").unlink(missing_ok=True)
    for name, text in FILES.items():
        pathlib.Path(name).write_text(text)


def draw_option(rng, linker, options):
    """An option that the linker accepts, in any spelling that it accepts, or nothing."""
    name, suggested = rng.choice(options)
    bare = name.lstrip("-")
    spelling = rng.choice([name, name, f"-{bare}", name[:max(len(name) - rng.randint(1, 3), 4)]])
    values = suggested + rng.sample(VALUES, len(VALUES))
    forms = [[spelling]] + [rng.choice([[spelling, value]] * 3 + [[f"{spelling}={value}"]]) for value in values]
    for words in forms:
        reset_files()
        pathlib.Path("trivial").unlink(missing_ok=True)
        # GNU ld can spin on a wrong guess, such as a folder after -w.
        link = run("timeout", "2", "cc", f"-fuse-ld={linker}", *for_linker(words), "trivial.o", "-o", "trivial")
        if link.returncode == 0 and os.path.exists("trivial") and run_program("./trivial") == 0:
            return for_linker(words)
    return []


def draw_inputs(rng, stock):
    """The objects and archives of a program, in an order that works."""
    names = rng.sample(sorted(stock), rng.randint(1, 4))
    objects = [rng.choice(stock[name]) for name in names] + ["callee.o"] * ("templates" in names)
    for name in ["trivial.o", *objects]:
        shutil.copy(f"../{name}", name)
    pathlib.Path("main.c").write_text("".join(f"int run_{name}(void);" for name in names) +
                                      f"int main(void) {{ return {' | '.join(f'run_{name}()' for name in names)}; }}")
    must("cc", "-fPIC", "-c", "main.c")
    members = [name for name in objects if rng.random() < 0.5]
    must("ar", "rcs", "libstock.a", *members)
    loose = [name for name in objects if name not in members]
    return ["main.o", *loose, *["libstock.a"] * bool(members)]


def run_program(path):
    try:
        return run(path).returncode
    except OSError:
        return None


def link(*command):
    reset_files()
    pathlib.Path("out").unlink(missing_ok=True)
    result = run(*command, "-o", "out")
    return result.returncode, result.stderr, os.path.exists("out") and pathlib.Path("out").read_bytes()


def kernels():
    return {name for _, name in gpu_code.defined_names("out", only_kernels=True)}


def mix(inputs, options, places):
    line = [[name] for name in inputs]
    for words, place in zip(options, places):
        line.insert(place, words)
    return sum(line, [])


def one_round(rng, stock, cuda_lib, linker, documented):
    """Returns what became of the round, and the line at fault if cudald was wrong."""
    inputs = draw_inputs(rng, stock)
    options = [draw_option(rng, linker, documented) for _ in range(rng.choice([0, 1, 2, 3]))]
    places = [rng.randint(0, len(inputs)) for _ in options]
    must("nvcc", "-arch=sm_90", "-Xcompiler", "-fPIC", "-dlink", *inputs[1:], "-o", "dlink.o")
    head = ["c++", f"-fuse-ld={linker}"]
    complete = [*head, "dlink.o", *mix(inputs, options, places), f"-L{cuda_lib}", "-lcudadevrt", "-lcudart_static"]
    expected = link(*complete)
    status = run_program("./out")
    if expected[0] != 0 or status not in (0, 77):
        return "not linked by nvcc", None
    wanted = kernels()
    if link("cudald", *complete) != expected and link(*complete) == expected:
        return "changed", complete

    before = [pathlib.Path(name).read_bytes() for name in inputs]
    bare = [*head, *mix(rng.sample(inputs, len(inputs)), options, places)]
    result = link("cudald", *bare)
    if before != [pathlib.Path(name).read_bytes() for name in inputs]:
        return "overwritten", bare
    if result[0] != 0 or b"cudald: " in result[1] or (result[1] and not expected[1]):
        print(result[1][:500].decode(errors="replace"))
        return "not silent", bare
    # An option may let others name a kernel, and then none is dropped.
    if not (wanted <= kernels() if any(options) else wanted == kernels()):
        return "other kernels", bare
    return ("agreed", None) if run_program("./out") == status else ("other result", bare)


def main(seed, rounds, cuda_lib, *linkers):
    stock = collections.defaultdict(list)
    for name in sorted(glob.glob("stock-*.o")):
        stock[name.split("-")[1]].append(name)
    pathlib.Path("trivial.c").write_text("int main(void) { return 0; }")
    must("cc", "-fPIC", "-c", "trivial.c")
    documented = {linker: documented_options(linker) for linker in linkers}
    counts, faults = collections.Counter(), 0
    for number in range(int(rounds)):
        linker = linkers[number % len(linkers)]
        # An option may leave any file behind, so each round has a folder of its own.
        os.mkdir("round")
        os.chdir("round")
        outcome, line = one_round(random.Random(f"{seed} {number}"), stock, cuda_lib, linker, documented[linker])
        os.chdir("..")
        shutil.rmtree("round")
        counts[outcome] += 1
        if line:
            faults += 1
            print(f"round {number}: {outcome}: cudald", *line, flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    return bool(faults or 2 * counts["agreed"] < int(rounds))


sys.exit(main(*sys.argv[1:]))
