__constant__ float gravity;

__device__ float acceleration(float speed) {
  const float drag = 0.25f;
  return gravity - drag * speed;
}

cudaError_t set_gravity(float value) {
  return cudaMemcpyToSymbol(gravity, &value, sizeof value);
}
