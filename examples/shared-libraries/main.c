#include <stdio.h>
#include <string.h>

const char *fall(float gravity, float *final_speed);

int main(void) {
  float speed = 0;
  const char *error = fall(10, &speed);
  if (error) {
    fprintf(stderr, "%s\n", error);
    // 77 is the usual status for a test that cannot run.
    return strstr(error, "NoDevice") || strstr(error, "InsufficientDriver") ? 77 : 1;
  }
  printf("The terminal speed is %.1f m/s.\n", (double)speed);
  return speed < 39.9F || speed > 40.1F;
}
