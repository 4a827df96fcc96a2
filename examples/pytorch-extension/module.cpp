#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/csrc/utils/pybind.h>

// More launches than this from one kernel would overflow the device runtime's default queue.
constexpr int most_rows = 2048;

cudaError_t launch_square_rows(float *matrix, int rows, int columns, cudaStream_t stream);

static at::Tensor square(const at::Tensor &matrix) {
  TORCH_CHECK(matrix.is_cuda() && matrix.dim() == 2 && matrix.size(0) <= most_rows,
              "square takes a matrix on the GPU, of at most ", most_rows, " rows");
  c10::cuda::CUDAGuard guard(matrix.device());
  at::Tensor result = matrix.clone(at::MemoryFormat::Contiguous);
  if (result.numel())
    C10_CUDA_CHECK(launch_square_rows(result.data_ptr<float>(), result.size(0), result.size(1),
                                      c10::cuda::getCurrentCUDAStream()));
  return result;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("square", &square);
}
