"""Links of awkward shapes, on which cudald's own time could grow faster than the input.

Each shape is a function that makes the inputs for a size, in the current folder, and returns the
arguments of the link, or those of a verb. benchmark.py times them.
"""
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

MULTIPLY = Path(__file__).resolve().parent.parent / "tests/tools/multiply.py"
SM90 = "-gencode=arch=compute_90,code=sm_90"
KERNEL = "__global__ void kAAAAAA(int *p) { *p = 1; } void goAAAAAA(int *p) { kAAAAAA<<<1, 1>>>(p); }"


def run(*command: str) -> None:
    subprocess.run(command, check=True)


def build(name: str, text: str, *options: str) -> str:
    source, target = Path(name), Path(name).with_suffix(".o")
    if not target.exists():
        source.write_text(text)
        run(*(["nvcc", "-w", "-dc"] if source.suffix == ".cu" else ["cc", "-w", "-c"]), *options, name)
    return str(target)


def each(count: int, text: str) -> str:
    return "\n".join(text.replace("#", str(i)) for i in range(count))


def copies(template: str, count: int, prefix: str) -> list[str]:
    """In copy i of the template, AAAAAA becomes i, and BBBBBB the next number of a ring."""
    run(sys.executable, str(MULTIPLY), template, str(count), prefix)
    return [f"{prefix}{i}.o" for i in range(count)]


def archive(name: str, members: list[str]) -> str:
    Path("members").write_text("\n".join(members))
    run("ar", "rcs", name, "@members")
    return name


def module() -> str:
    return build("oneAAAAAA.cu", KERNEL, SM90, "--no-compress", "-Xcompiler=-fPIC")


def ring(count: int) -> list[str]:
    return copies(build("ring.c", "void fBBBBBB(void); void fAAAAAA(void) { fBBBBBB(); }"), count, "ring")


def module_ring(count: int) -> list[str]:
    text = "__device__ int dBBBBBB(int); __device__ int dAAAAAA(int x) { return dBBBBBB(x); }"
    first, *rest = copies(build("ringAAAAAA.cu", text, SM90, "--no-compress"), count, "m")
    return [archive("m.a", rest[::-1]), first]


def plain_ring(count: int) -> list[str]:
    first, *rest = ring(count)
    return [archive("ring.a", rest[::-1]), first, module()]


def loose_modules(count: int) -> list[str]:
    return copies(module(), count, "k")


def folders_and_libraries(count: int) -> list[str]:
    first, *rest = ring(count + 1)
    for i, member in enumerate(rest):
        Path(f"folder{i}").mkdir()
        archive(f"folder{i}/libpart{i}.a", [member])
    return [module(), first, *each(count, "-Lfolder#").split(), *each(count, "-lpart#").split()]


def repeated_archive(count: int) -> list[str]:
    library = archive("big.a", [build("big.c", each(10 * count, "int big#(void) { return 0; }"))])
    return [module(), *[library] * count]


def reversed_archives(count: int) -> list[str]:
    first, *rest = ring(count + 1)
    return [module(), first, *(archive(f"part{i}.a", [each]) for i, each in reversed(list(enumerate(rest))))]


def prelinked(count: int) -> list[str]:
    run("nvcc", SM90, "-dlink", "-Xcompiler=-fPIC", module(), "-o", "prelink.o")
    user = build("user.c", "void _Z7kAAAAAAPi(int *); void (*useAAAAAA)(int *) = _Z7kAAAAAAPi;")
    return [*copies(module(), count, "k"), *copies("prelink.o", count, "p"), *copies(user, count, "u")]


def prelinked_with_fault(count: int) -> list[str]:
    return prelinked(count)[1:-count]


def bridged_names(count: int) -> list[str]:
    return [build("from_c.c", each(count, "void b#(void); void call#(void) { b#(); }")),
            build("to_cxx.cu", KERNEL + each(count, "void b#() {}"), SM90)]


def undefined_variables(count: int) -> list[str]:
    uses = each(count, "extern __device__ int v#;") + f"__global__ void k(int *p) {{ {each(count, 'p[#] = v#;')} }}"
    return [build("uses.cu", uses, SM90)]


def dead_names(count: int) -> list[str]:
    dead = build("dead.c", each(count, "void gone#(void); void dead#(void) { gone#(); }"), "-ffunction-sections")
    live = build("live.c", each(count, "void lost#(void); __attribute__((constructor)) void live#(void) { lost#(); }"))
    return [module(), dead, live, "-Wl,--gc-sections"]


def names_from_dependency(count: int) -> list[str]:
    run("cc", "-shared", build("deep.c", each(count, "void deep#(void) {}"), "-fPIC"), "-o", "libdeep.so")
    user = build("user.c", each(count, "void deep#(void); void near#(void) { deep#(); }"), "-fPIC")
    run("cc", "-shared", user, "-L.", "-ldeep", "-Wl,-rpath,$ORIGIN", "-o", "libnear.so")
    return [module(), "-Wl,--no-as-needed", "libnear.so", "-Wl,-rpath,$ORIGIN"]


def modules_in_libraries(count: int) -> list[str]:
    parts = prelinked(2 * count)
    for half in 0, 1:
        own = [parts[start + half * count + i] for start in (0, 2 * count) for i in range(count)]
        run("c++", "-shared", *own, "-o", f"libhalf{half}.so")
    return ["-Wl,--no-as-needed", "libhalf0.so", "libhalf1.so", "-lcudart", "-Wl,-rpath,$ORIGIN"]


def common_symbols(count: int) -> list[str]:
    commons = each(count, "int common#;")
    return [module(), build("a.c", commons, "-fcommon"), archive("b.a", [build("b.c", commons, "-fcommon")])]


def explained_ring(count: int) -> list[str]:
    return ["--explain", *module_ring(count)]


def inspected_ring(count: int) -> list[str]:
    run("cc", "-shared", build("next.c", ""), "-Wl,-soname,libBBBBBB.so", "-o", "next.so")
    user = build("user.c", "int cudaFree(void *); int use(void) { return cudaFree(0); }", "-fPIC")
    run("cudald", "-shared", user, "-Wl,--no-as-needed,-soname,libAAAAAA.so,-rpath,$ORIGIN", "next.so",
        "-lcudart", "-o", "one.so")
    Path("ring").mkdir()
    for i in range(count):
        code = Path("one.so").read_bytes().replace(b"AAAAAA", b"%06d" % i)
        Path(f"ring/lib{i:06}.so").write_bytes(code.replace(b"BBBBBB", b"%06d" % ((i + 1) % count)))
    return ["--inspect", "ring"]


# title: (the usual size, the function)
SHAPES: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "modules in an archive, each calling the next": (500, module_ring),
    "loose modules that share nothing": (200, loose_modules),
    "plain objects in an archive, each calling the next": (2000, plain_ring),
    "-L folders, each with its -l": (40, folders_and_libraries),
    "repeats of one archive, with ten times as many names": (100, repeated_archive),
    "archives in reversed order": (50, reversed_archives),
    "device-link objects": (100, prelinked),
    "device-link objects, one of them faulty": (100, prelinked_with_fault),
    "names bridged from C to C++": (500, bridged_names),
    "undefined device variables": (500, undefined_variables),
    "undefined names, and as many in dead code": (500, dead_names),
    "names from a library's dependency": (2000, names_from_dependency),
    "modules in each of two shared libraries": (200, modules_in_libraries),
    "common symbols": (2000, common_symbols),
    "--explain of modules in an archive": (200, explained_ring),
    "--inspect of libraries that need one another in a ring": (50, inspected_ring),
}
