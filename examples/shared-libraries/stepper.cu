__device__ float acceleration(float speed);
cudaError_t set_gravity(float value);

static __device__ float speed;

__global__ void advance(int steps, float seconds) {
  for (int i = 0; i < steps; i++)
    speed += seconds * acceleration(speed);
}

// Returns what went wrong, or nothing.
extern "C" const char *fall(float gravity, float *final_speed) {
  cudaError_t error = set_gravity(gravity);
  if (error == cudaSuccess) {
    advance<<<1, 1>>>(1000, 0.1f);
    error = cudaGetLastError();
  }
  if (error == cudaSuccess)
    error = cudaMemcpyFromSymbol(final_speed, speed, sizeof speed);
  return error == cudaSuccess ? nullptr : cudaGetErrorName(error);
}
