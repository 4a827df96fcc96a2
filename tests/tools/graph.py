"""usage: graph.py SEED ROUNDS LINKER...

Makes a random graph of host and device references among modules, then links it ROUNDS times, spread
over objects and archives in random order. The output must hold just what the graph says is needed.
Split, it must have one image for each set of modules that share something, and the same results.
"""
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gpu_code

COUNT = 12
DEVICE_USES = {
    "call": ("__device__ int function{j}();", "function{j}()"),
    "variable": ("extern __device__ int variable{j};", "variable{j}"),
    "template": ("template <int> __device__ int instance();", "instance<{j}>()"),
}
# Ways for module i to pass a 7 to module j, where {e} names the edge: what both declare, what i's
# kernel does, what its host code does, and what j's kernel does.
SHARING = {
    "inline": ("inline __device__ int v{e};", "v{e} = 7", "", "*cell = v{e}"),
    "static-local": ("inline __device__ int &v{e}() {{ static int kept; return kept; }}", "v{e}() = 7", "", "*cell = v{e}()"),
    "host-copy": ("inline __device__ int v{e};", "", "cudaMemcpyToSymbol(v{e}, &seven, 4)", "*cell = v{e}"),
    "constant": ("template <int> __constant__ int v{e};", "", "cudaMemcpyToSymbol(v{e}<1>, &seven, 4)", "*cell = v{e}<1>"),
    "managed": ("inline __managed__ int v{e};", "", "v{e} = 7", "*cell = v{e}"),
    "pointer": ("static __device__ int f{e}() {{ return 7; }}", "*slot = (void *)f{e}", "", "*cell = ((int (*)())*slot)()"),
    "virtual": ("struct B{e} {{ __device__ virtual int get() = 0; }}; struct D{e} : B{e} {{ __device__ int get() {{ return 7; }} }};",
                "*slot = (B{e} *)new D{e}", "", "*cell = ((B{e} *)*slot)->get()"),
    "runtime": ("static __global__ void c{e}(int *to, int n) {{ *to = n; }}", "c{e}<<<1, 1>>>((int *)slot, 7)", "",
                "c{e}<<<1, 1>>>(cell, *(int *)slot)"),
    "heap": ("", "*slot = new int(7)", "", "*cell = *(int *)*slot; delete (int *)*slot"),
    "function": ("inline __device__ __noinline__ int f{e}(int n) {{ __shared__ int tile[2]; tile[n & 1] = n; __syncthreads(); return tile[1]; }}",
                 "*(int *)slot = f{e}(7)", "", "*cell = f{e}(*(int *)slot)"),
    "unused": ("inline __device__ int v{e};", "v{e} = 7; *slot = &v{e}", "", "*cell = *(int *)*slot"),
}
LEAVE_APART = {"host", "heap", "function", "unused"}
ALL_TOGETHER = {"pointer", "virtual", "runtime"}


def shared_parts(graph, module):
    """The module's declarations and kernels for what it shares, and its host code. That launches the
    kernel of the other side too."""
    text, steps = "", ""
    for i, edges in enumerate(graph):
        for j, kind in edges:
            if kind not in SHARING or module not in (i, j):
                continue
            e = f"{i}_{j}"
            common, give, on_host, take = (part.format(e=e) for part in SHARING[kind])
            text += f"{common}\n__global__ void take{e}(void **slot, int *cell)"
            if module == j:
                text += f"{{ {take}; }}\n"
                continue
            text += f";\n__global__ void give{e}(void **slot) {{ {give}; }}\n"
            steps += f"""give{e}<<<1, 1>>>(slot); cudaDeviceSynchronize(); {on_host}; take{e}<<<1, 1>>>(slot, cell);
                wrong |= check("{kind} {e}", cell, 7);\n"""
    return text, steps


def source(graph, i):
    on_device = [[part.format(j=j) for part in DEVICE_USES[kind]] for j, kind in graph[i] if kind in DEVICE_USES]
    on_host = [j for j, kind in graph[i] if kind not in DEVICE_USES]
    shared, steps = shared_parts(graph, i)
    return f"""
#include <cstdio>
static int check(const char *what, int *cell, int expected) {{
  int value = 0;
  cudaMemcpy(&value, cell, sizeof value, cudaMemcpyDeviceToHost);
  cudaMemset(cell, 0, sizeof value);
  printf("%s: %d, %s\\n", what, value, cudaGetErrorName(cudaGetLastError()));
  return value != expected;
}}
{shared}
{" ".join(declaration for declaration, _ in on_device)}
{" ".join(f'extern "C" int host{j}();' for j in on_host)}
__device__ int variable{i} = 1;
template <int N> __device__ int instance();
template <> __device__ int instance<{i}>() {{ return 1; }}
__device__ int function{i}() {{ return 1 {"".join(" * " + use for _, use in on_device)}; }}
__global__ void launched{i}_(int *cell) {{ *cell = function{i}(); }}
__global__ void idle{i}_() {{}}
extern "C" int host{i}() {{
  int *cell, seven = 7;
  void **slot;
  if (cudaMalloc(&cell, sizeof *cell) != cudaSuccess || cudaMalloc(&slot, sizeof *slot) != cudaSuccess) return 77;
  launched{i}_<<<1, 1>>>(cell);
  int wrong = check("module {i}", cell, 1);
  {steps}
  return wrong {"".join(f" | host{j}()" for j in on_host)};
}}"""


def compile_module(graph, i):
    with open(f"m{i}.cu", "w") as file:
        file.write(source(graph, i))
    subprocess.run(["nvcc", "-w", "-std=c++17", "-arch=sm_90", "-dc", f"m{i}.cu"], check=True)


def groups(graph, needed):
    """A module that receives a pointer or launches a child does so whether or not the giver is there."""
    ties = [{i, j} for i in needed for j, kind in graph[i] if kind not in LEAVE_APART]
    ties.append({k for i in range(COUNT) for j, kind in graph[i] for k in (i, j) if kind in ALL_TOGETHER} & needed)
    found = [{i} for i in needed]
    for tie in filter(None, ties):
        found = [each for each in found if not each & tie] + [set().union(*(each for each in found if each & tie))]
    return sorted(map(sorted, found))


def link_and_run(command, story):
    link = subprocess.run(command, capture_output=True, text=True)
    assert (link.returncode, link.stderr) == (0, ""), f"{story}: {link.stderr}"
    ran = subprocess.run(["./app"], capture_output=True, text=True)
    assert ran.returncode == int(os.environ["EXPECTED_STATUS"]), f"{story}: {ran.stdout}"
    return ran.stdout


def exports_variable():
    """gold exports each inline variable that is not hidden, as those of CUDA 12 are not."""
    return " u " in subprocess.check_output(["nm", "-D", "--defined-only", "app"], text=True)


def reachable(graph, roots):
    needed = set(roots)
    for i in range(COUNT):
        if i in needed:
            needed.update(j for j, _ in graph[i])
    return needed


def one_round(rng, graph, linker):
    roots = rng.sample(range(COUNT), rng.randint(1, 2))
    loose = rng.sample(range(COUNT), rng.randint(0, 2))
    with open("main.c", "w") as file:
        file.write("".join(f"int host{i}(void);" for i in roots))
        file.write(f"int main(void) {{ return {' | '.join(f'host{i}()' for i in roots)}; }}")
    archives = {}
    for i in rng.sample(range(COUNT), COUNT):
        if i not in loose:
            archives.setdefault(f"{rng.randrange(4)}.a", []).append(f"m{i}.o")
    for name, members in archives.items():
        if os.path.exists(name):
            os.remove(name)
        subprocess.run(["ar", rng.choice(["rcs", "rcsT"]), name, *members], check=True)
    inputs = ["main.c", *archives, *(f"m{i}.o" for i in loose)]
    rng.shuffle(inputs)
    command = ["cudald", f"-fuse-ld={linker}", *inputs, "-o", "app"]
    story = f"{' '.join(command)} with roots {roots} and {archives}"
    needed = reachable(graph, roots + loose)
    results = set()
    for split, expected in ("off", [sorted(needed)]), ("always", groups(graph, needed)):
        results.add(link_and_run([*command, f"--cudald-split={split}"], f"split={split}: {story}"))
        assert gpu_code.module_ids("app") >= set().union(*(gpu_code.module_ids(f"m{i}.o") for i in needed)), story
        assert sum("device_runtime" not in each for each in gpu_code.module_ids("app")) == len(needed), story
        images = [" ".join(names) for names in gpu_code.functions_by_cubin("app")]
        found = sorted([i for i in range(COUNT) if f"launched{i}_" in names] for names in images)
        assert found == expected, f"{found} and not {expected}: {story} of {graph}"
        assert exports_variable() or "idle" not in " ".join(images), f"nothing was pruned: {story} of {graph}"
    assert len(results) == 1, story


def main(seed, rounds, *linkers):
    rng = random.Random(int(seed))
    kinds = ["host", *DEVICE_USES, *SHARING]
    pairs = rng.sample([(i, j) for j in range(COUNT) for i in range(j)], len(kinds))
    graph = [[(j, kind) for (start, j), kind in zip(pairs, kinds) if start == i] for i in range(COUNT)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_module, [graph] * COUNT, range(COUNT)))
    for turn in range(int(rounds)):
        one_round(rng, graph, linkers[turn % len(linkers)])


main(*sys.argv[1:])
