#!/usr/bin/env python3
"""Times cudald beside its peers, and measures how its own time and memory grow.

usage: scripts/benchmark.py [--prefix build] [--chart docs/internals/performance.svg] [speed] [lto] [scale]

It prints Markdown tables. The inputs are generated once, into build/benchmark. The workloads with
no CUDA need Debian's llvm-dev and mold. The part `lto` runs only if it is named, since it needs a
toolkit in which nvcc -dlto works.
"""
import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from shapes import SHAPES, build, run

ROOT = Path(__file__).resolve().parent.parent
KERNELS = 24
ONE_TARGET = ["-gencode=arch=compute_90,code=sm_90"]
FOUR_TARGETS = [f"-gencode=arch=compute_{n},code=sm_{n}" for n in (80, 90, 100, 120)]
LTO = ["-gencode=arch=compute_90,code=lto_90"]

# Loaded into every process of a link. It reports in the cudald that gcc takes for its linker, and in
# one that is called by that very name, for a verb.
PROBE = r"""
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
__attribute__((destructor)) static void report(void) {
  if (!strstr(program_invocation_name, "/cudald/") && strcmp(program_invocation_name, "cudald"))
    return;
  char line[256];
  double kilobytes = 0;
  for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
    sscanf(line, "VmHWM: %lf", &kilobytes);
  FILE *out = fopen("probe.out", "w");
  fprintf(out, "%f %f", clock() * 1e3 / CLOCKS_PER_SEC, kilobytes / 1e3);
  fclose(out);
}
"""


class Workload(NamedTuple):
    title: str
    peer: str
    runs: int
    ours: list[str]
    theirs: list[str]
    before: list[str] | None = None  # a link that leaves the cache as each run is to find it


def module_source(index: int, launched: int, chain: int) -> str:
    """Kernels with some real arithmetic. The modules call one another in chains of that length."""
    lines = []
    for k in range(KERNELS):
        inner = f"step{index - 1}_{k}(x)" if index % chain else "x"
        lines += [
            f"__device__ float step{max(index - 1, 0)}_{k}(float);",
            f"__device__ float step{index}_{k}(float x) {{",
            f"  while (x > {k}) x = tanf(x) - powf(x, {index}.5f);",
            f"  return {inner};\n}}",
            f"__global__ void kernel{index}_{k}(float *p) {{ *p = step{index}_{k}(*p); }}",
        ]
    launches = "".join(f"kernel{index}_{k}<<<1, 1>>>(p);" for k in range(launched))
    return "\n".join([*lines, f"void launch{index}(float *p) {{ {launches} }}\n"])


def modules(name: str, count: int, launched: int, targets: list[str], chain: int = 4) -> list[str]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda i: build(f"{name}{i}.cu", module_source(i, launched, chain), *targets), range(count)))


def llvm_archives() -> list[str]:
    archives = sorted(str(path) for path in Path("/usr/lib").glob("llvm-*/lib/libLLVM*.a"))
    if not archives:
        sys.exit("This needs the package llvm-dev.")
    return ["-Wl,--whole-archive", *archives, "-Wl,--no-whole-archive,--unresolved-symbols=ignore-all"]


def prelinked_archive(main: str, objects: list[str]) -> Workload:
    if not Path("vendor.a").exists():
        run("nvcc", *FOUR_TARGETS, "-dlink", *objects, "-o", "vendor.o")
        run("ar", "rcs", "vendor.a", *objects, "vendor.o")
    toolkit = Path(shutil.which("nvcc") or "").resolve().parent.parent
    line = [main, "-Wl,-u,_Z7launch0Pf", "vendor.a", f"-L{toolkit}/lib64", f"-L{toolkit}/lib", "-lcudart_static", "-o", "app"]
    return Workload("A sound link of an archive with its own device link", "g++", 15,
                    ["cudald++", "--cudald-cache=off", *line], ["g++", *line])


def workloads(main: str) -> list[Workload]:
    def with_cuda(title: str, runs: int, objects: list[str], targets: list[str], cache: str, *settings: str) -> Workload:
        line = [main, *objects, "-o", "app"]
        ours = ["cudald", f"--cudald-cache={cache}", *settings, *line]
        return Workload(title, "nvcc", runs, ours, ["nvcc", "--threads", "0", *targets, *line])

    def without_cuda(title: str, linker: str, runs: int) -> Workload:
        line = [f"-fuse-ld={linker}", main, *llvm_archives(), "-o", "app"]
        return Workload(title, "g++", runs, ["cudald++", *line], ["g++", *line])

    used = modules("used", 16, KERNELS, FOUR_TARGETS)
    apart = modules("apart", 16, KERNELS, FOUR_TARGETS, chain=1)
    edited = build("edited.cu", module_source(0, KERNELS, 1).replace("tanf", "sinf", 1), *FOUR_TARGETS)
    split = "--cudald-split=auto"
    unedited = with_cuda("", 0, apart, FOUR_TARGETS, "edit-cache", split).ours
    return [
        with_cuda("2 modules, 1 target", 30, modules("small", 2, KERNELS, ONE_TARGET), ONE_TARGET, "off"),
        with_cuda("16 modules, 4 targets", 5, used, FOUR_TARGETS, "off"),
        with_cuda("The same, 1 kernel in 24 used", 5, modules("idle", 16, 1, FOUR_TARGETS), FOUR_TARGETS, "off"),
        with_cuda("Relink, device code unchanged", 5, used, FOUR_TARGETS, "cache"),
        with_cuda("16 independent modules, 4 targets", 5, apart, FOUR_TARGETS, "off"),
        with_cuda("The same, with split=auto", 5, apart, FOUR_TARGETS, "off", split),
        with_cuda("With split=auto, one kernel edited", 5, [edited, *apart[1:]], FOUR_TARGETS, "edit-cache", split)._replace(before=unedited),
        prelinked_archive(main, apart),
        without_cuda("LLVM's archives, GNU ld", "bfd", 5),
        without_cuda("LLVM's archives, mold", "mold", 15),
    ]


def lto_workloads(main: str) -> list[Workload]:
    def against_nvcc(title: str, objects: list[str], *settings: str) -> Workload:
        line = [main, *objects, "-o", "app"]
        peer = ["nvcc", "-arch=sm_90", "-dlto", "--split-compile=0", *line]
        return Workload(title, "nvcc", 3, ["cudald", *settings, *line], peer)

    apart = modules("lto", 16, KERNELS, LTO, chain=1)
    edited = build("lto-edited.cu", module_source(0, KERNELS, 1).replace("tanf", "sinf", 1), *LTO)
    cached = ["--cudald-split=auto", "--cudald-cache=edit-cache"]
    unedited = against_nvcc("", apart, *cached).ours
    return [
        against_nvcc("16 independent modules, 1 target", apart, "--cudald-cache=off"),
        against_nvcc("The same, with split=auto", apart, "--cudald-cache=off", "--cudald-split=auto"),
        against_nvcc("With split=auto, one kernel edited", [edited, *apart[1:]], *cached)._replace(before=unedited),
    ]


def seconds(command: list[str]) -> float:
    start = time.monotonic()
    run(*command)
    return time.monotonic() - start


def time_both(workload: Workload) -> tuple[float, float]:
    if workload.before:
        shutil.rmtree("edit-cache", ignore_errors=True)
        run(*workload.before)
    return seconds(workload.ours), seconds(workload.theirs)


def draw_chart(rows: list[tuple[Workload, float]], path: Path) -> None:
    left, unit, pitch = 230, 360, 30
    height = pitch * len(rows) + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" font-size="13">',
        f'<rect width="700" height="{height}" fill="white"/>',
        f'<text x="{left}" y="20">Time of a link with cudald; the grey bar is its peer\'s</text>',
    ]
    for i, (workload, ratio) in enumerate(rows):
        top = 35 + pitch * i
        parts += [
            f'<text x="{left - 10}" y="{top + 15}" text-anchor="end">{workload.title}</text>',
            f'<rect x="{left}" y="{top}" width="{unit}" height="22" fill="#d8d8d8"/>',
            f'<rect x="{left}" y="{top + 4}" width="{unit * ratio:.0f}" height="14" fill="#2a6fb0"/>',
            f'<text x="{left + unit * max(ratio, 1) + 8:.0f}" y="{top + 15}">{ratio:.2f} of {workload.peer}</text>',
        ]
    path.write_text("\n".join([*parts, "</svg>\n"]))


def measure_speed(chosen: list[Workload], chart: Path | None) -> None:
    print("| Workload | cudald | Peer | Ratio |\n|---|---|---|---|")
    rows = []
    for workload in chosen:
        pairs = [time_both(workload) for _ in range(workload.runs)]
        ours, theirs = (min(times) for times in zip(*pairs))
        rows.append((workload, ours / theirs))
        print(f"| {workload.title} | {ours * 1e3:.0f} ms | {workload.peer}, {theirs * 1e3:.0f} ms | {ours / theirs:.2f} |", flush=True)
    if chart:
        draw_chart(rows, chart)


def own_cost(arguments: list[str]) -> tuple[float, float]:
    """The CPU time in ms and the peak memory in MB of cudald as the linker, without its tools."""
    Path("arguments").write_text("\n".join(arguments))
    environment = {**os.environ, "LD_PRELOAD": str(Path("../probe.so").resolve())}
    link = ["--cudald-cache=cache", "../main.o", "@arguments", "-o", "app"]
    if arguments[0] == "--explain":
        Path("inputs").write_text("\n".join(arguments[1:]))
        link = ["--explain", *(word.replace("@arguments", "@inputs") for word in link)]
    command = ["cudald", *arguments] if arguments[0] == "--inspect" else ["cudald++", *link]
    samples = []
    for _ in range(3):
        subprocess.run(command, env=environment, capture_output=True)
        samples.append([float(word) for word in Path("probe.out").read_text().split()])
    return min(cpu for cpu, _ in samples), max(memory for _, memory in samples)


def measure_scale(pattern: str) -> None:
    run("cc", "-shared", build("probe.c", PROBE, "-fPIC"), "-o", "probe.so")
    print("| Inputs | Usual size | Time | At ten times the size | Peak memory there |\n|---|---|---|---|---|")
    for title, (usual, make) in SHAPES.items():
        if pattern not in title:
            continue
        costs = []
        for size in usual, 10 * usual:
            folder = Path(f"{make.__name__}-{size}")
            if not (folder / "arguments").exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
            with contextlib.chdir(folder):
                saved = Path("arguments")
                costs.append(own_cost(saved.read_text().split() if saved.exists() else make(size)))
        (small, _), (large, memory) = costs
        print(f"| {title} | {usual:,} | {small:.0f} ms | {large:.0f} ms | {memory:.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prefix", type=Path, default=ROOT / "build")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--shape", default="", help="measure only the shapes with this in their title")
    parser.add_argument("parts", nargs="*", default=["speed", "scale"])
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{arguments.prefix.resolve()}/bin:{os.environ['PATH']}"
    chart = arguments.chart.resolve() if arguments.chart else None
    (ROOT / "build/benchmark").mkdir(parents=True, exist_ok=True)
    os.chdir(ROOT / "build/benchmark")
    empty = build("main.c", "int main(void) {}")
    if "speed" in arguments.parts:
        measure_speed(workloads(empty), chart)
    if "lto" in arguments.parts:
        measure_speed(lto_workloads(empty), None)
    if "scale" in arguments.parts:
        measure_scale(arguments.shape)


if __name__ == "__main__":
    main()
