#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

for python in python3 /usr/bin/python3 ''; do
  [[ $python ]] || skip "no Python with setuptools and headers"
  $python -c 'import os, setuptools, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' && break
done
fixtures nested
cat >gpu.c <<'EOF'
#include <Python.h>
int first(void);
static PyObject *call(PyObject *self, PyObject *none) { return PyLong_FromLong(first()); }
static PyMethodDef methods[] = {{"first", call, METH_NOARGS}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "gpu", NULL, -1, methods};
PyMODINIT_FUNC PyInit_gpu(void) { return PyModule_Create(&module); }
EOF
echo 'from setuptools import *; setup(name="gpu", ext_modules=[Extension("gpu", ["gpu.c"], extra_objects=["nested.o"])])' >setup.py
cudald --run "$python" setup.py build_ext --inplace
has_code 90 outer_first
printf '#!/bin/sh\nexec %s -c "import gpu; exit(gpu.first())"\n' "$python" >app
chmod +x app
starts
