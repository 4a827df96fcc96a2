// What would keep a program from starting or a library from loading, as warnings with their fixes.
#pragma once

#include "load/review.h"

Obstacles load_obstacles(const Load *load, ObstacleScope scope);
