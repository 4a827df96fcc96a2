# cmake -B build -DCMAKE_PREFIX_PATH=<where cudald is installed>
cmake_minimum_required(VERSION 3.21)
set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to build for")
project(shared-libraries C CUDA)
find_package(cudald REQUIRED)

# A kernel in one shared library calls a function and reads a variable in another.
add_library(forces SHARED forces.cu)
add_library(stepper SHARED stepper.cu)
target_link_libraries(stepper PRIVATE forces)

# Both leave their device link to the program, and so must share its runtime.
set_target_properties(forces stepper PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS OFF CUDA_RUNTIME_LIBRARY Shared)

add_executable(fall main.c)
target_link_libraries(fall PRIVATE stepper)
cudald_enable(fall)
