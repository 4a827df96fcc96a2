#include <Python.h>

int count_threads(int threads);
int compiler_major(void);

static PyObject *count(PyObject *self, PyObject *arguments) {
  (void)self;
  int threads;
  return PyArg_ParseTuple(arguments, "i", &threads) ? PyLong_FromLong(count_threads(threads))
                                                    : NULL;
}

static PyMethodDef methods[] = {{"count", count, METH_VARARGS, NULL}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_counter", .m_methods = methods};

PyMODINIT_FUNC PyInit__counter(void) {
  PyObject *module = PyModule_Create(&definition);
  if (module && PyModule_AddIntConstant(module, "nvrtc_major", compiler_major()) < 0)
    Py_CLEAR(module);
  return module;
}
