// What would keep a program from starting or a library from loading, as warnings with their fixes.
#pragma once

#include "base/message.h"
#include "load/loader.h"

typedef struct {
  const char *toolkit; // the setting, or NULL
  // The link has just been made, and has said for itself what its own inputs lack. Only trouble
  // that has to do with CUDA is told.
  bool is_link;
  bool is_extension; // of Python
  Names told;        // undefined names that need no further word
} ObstacleScope;

typedef struct {
  Message *message;
  const Loaded *library, *user; // that it is about; either may be NULL
  bool is_doubtful;             // a library that is not here may yet put it right
} Obstacle;

typedef VEC(Obstacle) Obstacles;

Obstacles load_obstacles(const Load *load, ObstacleScope scope);
