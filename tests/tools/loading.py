"""usage: loading.py SEED ROUNDS

Makes ROUNDS random chains of a program, two libraries and one of NVIDIA's, with copies of each spread
over folders and every way of naming a folder. --inspect must find the copy that the real loader finds.
"""
import json
import os
import pathlib
import random
import shutil
import subprocess
import sys

CHAIN = ["libouter.so", "libinner.so", "libcublas.so.99"]
FOLDERS = ["a", "b", "c"]


def build(output, text, *options):
    subprocess.run(["cc", "-w", "-fPIC", "-xc", "-", "-xnone", *options, "-o", output], input=text, text=True, check=True)


def lib_token():
    """What the real loader takes $LIB for."""
    build("probe", "int main() {}", "-Wl,-rpath,/nowhere/$LIB")
    log = subprocess.run("./probe", env={"LD_DEBUG": "libs"}, stderr=subprocess.PIPE, text=True).stderr
    return min((word.split()[0] for word in log.replace("=", ":").split(":") if word.startswith("/nowhere/")),
               key=len)[len("/nowhere/"):]


def folder_list(chance, top):
    spellings = [f"{top}/%s", "$ORIGIN/../%s", "${ORIGIN}/../%s/", f"{top}/%s/$LIB", "%s", f"{top}/nowhere/%s"]
    return ":".join(chance.choice(spellings) % chance.choice(FOLDERS) for _ in range(chance.randint(1, 4)))


def run_path(chance, top):
    tags = chance.choice(["--enable-new-dtags", "--disable-new-dtags", "--disable-new-dtags"])
    return [f"-Wl,{tags},-rpath,{folder_list(chance, top)}"] if chance.random() < 0.8 else []


def make_library(chance, top, index, path):
    options = ["-shared", f"-Wl,-soname,{CHAIN[index]}"]
    if chance.random() < 0.1:
        build(path, "int narrow;", "-m32", "-nostdlib", *options)
    elif index == 2:
        build(path, f'char *step2() {{ return "{path}"; }}', *options)
    else:
        build(path, f"char *step{index + 1}(); char *step{index}() {{ return step{index + 1}(); }}",
              f"stubs/{CHAIN[index + 1]}", *options, *run_path(chance, top))


def one_round(chance, top, token):
    for folder in FOLDERS:
        for place in top / folder, top / folder / token:
            place.mkdir(parents=True, exist_ok=True)
            for index, name in enumerate(CHAIN):
                if chance.random() < 0.6:
                    make_library(chance, top, index, place / name)
    (top / "bin").mkdir()
    build(top / "bin/app", "char *step0(); int main() { puts(step0()); }", f"stubs/{CHAIN[0]}",
          "-Wl,--allow-shlib-undefined", *run_path(chance, top))
    (top / "link").symlink_to("bin/app")
    program = chance.choice(["bin/app", "./link"])
    environment = {**os.environ, "LD_LIBRARY_PATH": folder_list(chance, top) if chance.random() < 0.5 else ""}

    real = subprocess.run(program, cwd=top, env=environment, capture_output=True, text=True)
    report = subprocess.run(["cudald", "--inspect=json", program], cwd=top, env=environment, stdout=subprocess.PIPE)
    file = json.loads(report.stdout)["files"][0]
    found = [os.path.realpath(top / each["path"]) for each in file["libraries"] if each["path"]]
    if found != real.stdout.split("\n")[:-1] or bool(real.returncode) != bool(report.returncode):
        sys.exit(f"the loader says {real.stdout}{real.stderr}, and cudald {file}")
    return bool(found)


def main(seed, rounds):
    token = lib_token()
    os.mkdir("stubs")
    for index, name in enumerate(CHAIN):
        build(f"stubs/{name}", f"step{index}() {{}}", "-shared", f"-Wl,-soname,{name}")
    started = 0
    for number in range(rounds):
        print("round", number, flush=True)
        top = pathlib.Path("round").absolute()
        started += one_round(random.Random(f"{seed} {number}"), top, token)
        shutil.rmtree(top)
    assert 0 < started < rounds, "the rounds must have both outcomes"
    print(started, "of", rounds, "programs started")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
