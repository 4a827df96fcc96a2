#include <nvrtc.h>

__device__ int total;

__global__ void count_self() {
  atomicAdd(&total, 1);
}

// Returns -1 if there is no GPU.
extern "C" int count_threads(int threads) {
  int count = 0;
  if (cudaMemcpyToSymbol(total, &count, sizeof count) != cudaSuccess)
    return -1;
  count_self<<<1, threads>>>();
  cudaMemcpyFromSymbol(&count, total, sizeof count);
  return count;
}

extern "C" int compiler_major(void) {
  int major = 0, minor = 0;
  nvrtcVersion(&major, &minor);
  return major;
}
