"""usage: oracle.py SEED ROUNDS CUDA_LIB LINKER...

Links random programs as nvcc does, with nvcc -dlink and the real linker, and then with cudald. Nothing
here knows how cudald works: the programs are made of the stock-*.o objects in the current folder, and
the options come from each linker's own --help.

Wherever nvcc's way works, cudald must leave that line alone. It must also link the bare objects, in any
order, without a word, into a program that has the same kernels, prints the same and ends the same way.
So it must under split=always.

If PROGRAMS names a folder, each round leaves its programs there, for gpu/saved-programs to compare.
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
import tempfile

import gpu_code

# These ask a question, make something other than a whole program, leave the current folder, or print times.
NOT_FOR_A_PROGRAM = re.compile(r"-+(help|target-help|version|[vVriCoG]|Ur|relocatable|output|run|chroot|directory"
                               r"|oformat|shared|Bshareable|task-link|print-output-format|print-sysroot"
                               r"|noinhibit-exec|unresolved-symbols|warn-unresolved-symbols|stats|perf|debug)")
# This has machine code for an earlier GPU only, so it can share a device link with nothing else.
FOR_AN_EARLIER_GPU = "later"
# This is what a split trades away.
WAITS_FOR_THE_HOST = "beside"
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
        if link.returncode == 0 and os.path.exists("trivial") and run_program("./trivial")[0] == 0:
            return for_linker(words)
    return []


def draw_names(rng, stock, number):
    """The rounds take the stock in turn, so that even a short run has all of it."""
    first = sorted(stock)[number % len(stock)]
    others = rng.sample(sorted(set(stock) - {first, FOR_AN_EARLIER_GPU}), rng.randint(0, 3))
    return [first] if first == FOR_AN_EARLIER_GPU else [first, *others]


def draw_inputs(rng, stock, names):
    """The objects and archives of a program, in an order that works."""
    objects = ["callee.o"] * ("templates" in names)
    for name in names:
        partners = [os.path.basename(path) for path in sorted(glob.glob(f"../partner-{name}-*.o"))]
        objects += [rng.choice(stock[name]), *rng.sample(partners, len(partners))[:1]]
    for name in ["trivial.o", *objects]:
        shutil.copy(f"../{name}", name)
    calls = "".join(f"int run_{name}(void); status |= run_{name}();" for name in names)
    pathlib.Path("main.c").write_text(f"int main(void) {{ int status = 0; {calls} return status; }}")
    must("cc", "-fPIC", "-c", "main.c")
    members = [name for name in objects if rng.random() < 0.5]
    must("ar", "rcs", "libstock.a", *members)
    loose = [name for name in objects if name not in members]
    return ["main.o", *loose, *["libstock.a"] * bool(members)]


def run_program(path):
    """Its status, and what it prints."""
    try:
        result = run(path)
    except OSError:
        return None, b""
    return result.returncode, result.stdout


def save(programs):
    if "PROGRAMS" in os.environ:
        folder = tempfile.mkdtemp(dir=os.environ["PROGRAMS"])
        for name, content in programs.items():
            pathlib.Path(folder, name).write_bytes(content)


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


def one_round(rng, stock, number, cuda_lib, linker, documented):
    """Returns what became of the round, and the line at fault if cudald was wrong."""
    names = draw_names(rng, stock, number)
    inputs = draw_inputs(rng, stock, names)
    options = [draw_option(rng, linker, documented) for _ in range(rng.choice([0, 1, 2, 3]))]
    places = [rng.randint(0, len(inputs)) for _ in options]
    arch = "-arch=sm_80" if FOR_AN_EARLIER_GPU in names else "-arch=sm_90"
    must("nvcc", arch, "-Xcompiler", "-fPIC", "-dlink", *inputs[1:], "-o", "dlink.o")
    head = ["c++", f"-fuse-ld={linker}"]
    complete = [*head, "dlink.o", *mix(inputs, options, places), f"-L{cuda_lib}", "-lcudadevrt", "-lcudart_static"]
    expected = link(*complete)
    behaviour = run_program("./out")
    if expected[0] != 0 or behaviour[0] not in (0, 77):
        return "not linked by nvcc", None
    wanted = kernels()
    if link("cudald", *complete) != expected and link(*complete) == expected:
        return "changed", complete

    before = [pathlib.Path(name).read_bytes() for name in inputs]
    bare = [*head, *mix(rng.sample(inputs, len(inputs)), options, places)]
    programs = {"nvcc": expected[2]}
    settings = {"default": []} if WAITS_FOR_THE_HOST in names else {"default": [], "split": ["--cudald-split=always"]}
    for title, setting in settings.items():
        line = [*bare, *setting]
        status, messages, programs[title] = link("cudald", *line)
        if before != [pathlib.Path(name).read_bytes() for name in inputs]:
            return "overwritten", line
        if status != 0 or b"cudald: " in messages or (messages and not expected[1]):
            print(messages[:500].decode(errors="replace"))
            return "not silent", line
        # An option may let others name a kernel, and then none is dropped.
        if not (wanted <= kernels() if any(options) else wanted == kernels()):
            return "other kernels", line
        if run_program("./out") != behaviour:
            return "other result", line
    save(programs)
    return "agreed", None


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
        outcome, line = one_round(random.Random(f"{seed} {number}"), stock, number, cuda_lib, linker, documented[linker])
        os.chdir("..")
        shutil.rmtree("round")
        counts[outcome] += 1
        if line:
            faults += 1
            print(f"round {number}: {outcome}: cudald", *line, flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    return bool(faults or 2 * counts["agreed"] < int(rounds))


sys.exit(main(*sys.argv[1:]))
