cmake_minimum_required(VERSION 3.21)
set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to build for")
project(counter C CUDA)
find_package(Python REQUIRED COMPONENTS Development.Module)
find_package(cudald REQUIRED)

# NVRTC is not named. cudald adds it, with a run path to where its wheel will be installed.
Python_add_library(_counter MODULE WITH_SOABI module.c count.cu)
target_compile_options(_counter PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-rdc=true>)
cudald_enable(_counter)
install(TARGETS _counter DESTINATION counter)
