# cudald --run pip wheel --no-build-isolation --no-deps .
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

# No dlink=True and no libraries: cudald makes the device link, and adds libcudadevrt.
extension = CUDAExtension(
    "squares._C",
    ["module.cpp", "rows.cu", "square.cu"],
    extra_compile_args={"nvcc": ["-rdc=true"]},
)
setup(
    name="squares",
    version="1.0",
    packages=["squares"],
    install_requires=["torch"],
    ext_modules=[extension],
    cmdclass={"build_ext": BuildExtension},
)
