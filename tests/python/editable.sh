#!/usr/bin/env bash
# An editable install is built in isolation, and imported from its source folder.
. "$(dirname "$0")/../common.bash"
use_wheelhouse
needs_cuda_13
mkdir -p project/top
touch project/top/__init__.py
cp "$sources/extension.c" project
cat >project/pyproject.toml <<'END'
[build-system]
requires = ["setuptools", "nvidia-cufile"]
build-backend = "setuptools.build_meta"
[project]
name = "top"
version = "1"
dependencies = ["nvidia-cufile"]
END
echo 'from setuptools import *; setup(packages=["top"], ext_modules=[Extension("top.files", ["extension.c"])])' >project/setup.py
imports() {
  loads project/top/*.so libcufile "$(echo "$1"/lib/python3*/site-packages)/nvidia/cu13/lib"
  "$1/bin/python" -c 'import top.files'
  rm -rf project/top/*.so project/build
}
environment user
export CUDALD_STRICT=on
cudald --run python3 -m pip -q --python "$work/user/bin/python" install -e ./project
imports user

environment tools
pip_in tools install uv || skip "no uv; see scripts/fetch-extras"
(cd project && cudald --run ../tools/bin/uv sync -q --offline --no-index --find-links "$PIP_FIND_LINKS")
imports project/.venv
