// One thread for each row launches a grid for that row, which calls a function of another file.
__device__ float square(float x);

__global__ void square_row(float *row, int columns) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (column < columns)
    row[column] = square(row[column]);
}

__global__ void square_rows(float *matrix, int columns) {
  square_row<<<(columns + 127) / 128, 128>>>(matrix + (size_t)blockIdx.x * columns, columns);
}

cudaError_t launch_square_rows(float *matrix, int rows, int columns, cudaStream_t stream) {
  square_rows<<<rows, 1, 0, stream>>>(matrix, columns);
  return cudaGetLastError();
}
