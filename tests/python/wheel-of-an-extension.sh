#!/usr/bin/env bash
# A wheel holds no path of the environment that it was built in, temporary or not.
. "$(dirname "$0")/../common.bash"

use_wheelhouse
needs_cuda_13
mkdir -p project/top/inner
touch project/top/__init__.py project/top/inner/__init__.py
cp "$sources/extension.c" project
cat >project/pyproject.toml <<'END'
[build-system]
requires = ["setuptools", "nvidia-cufile"]
END
cat >project/setup.py <<'END'
import os, nvidia, setuptools
folders = [nvidia.__path__[0] + "/cu13/lib"] if "OWN_PATH" in os.environ else []
extension = setuptools.Extension("top.inner.files", ["extension.c"], library_dirs=folders,
    runtime_library_dirs=folders, libraries=os.environ.get("OWN_PATH", "").split())
setuptools.setup(name="top", version="1", packages=["top", "top.inner"], ext_modules=[extension],
    install_requires=["nvidia-cufile"])
END
build() {
  rm -rf project/build wheels
  cudald --run python3 -m pip "$@" -v --no-deps -w wheels ./project >messages 2>&1
}
ships() {
  rm -rf user
  environment user
  pip_in user install wheels/*.whl
  not contains "$work" < <(run_path "$site"/top/inner/*.so)
  loads "$site"/top/inner/*.so libcufile "$site/nvidia/cu13/lib"
  user/bin/python -c 'import top.inner.files'
}
build wheel
ships
OWN_PATH=:libcufile.so.0 build wheel
says 'will be gone after the build' "-Wl,-rpath,\$ORIGIN/../../nvidia/cu13/lib"
OWN_PATH='' build wheel
ships

environment builder
pip_in builder install setuptools nvidia-cufile
export VIRTUAL_ENV=$work/builder
builder_site=$site
build --python builder/bin/python wheel --no-build-isolation
ships

# Built in place, it is imported from the source folder.
cd project
rm -rf build
cudald --run ../builder/bin/python setup.py -q build_ext --inplace
loads top/inner/*.so libcufile "$builder_site/nvidia/cu13/lib"
