// What the parts that look for obstacles share.
#pragma once

#include "base/message.h"
#include "load/loader.h"

typedef struct {
  const char *toolkit; // the setting, or NULL
  // The link has just been made, and has said for itself what its own inputs lack. Only trouble
  // that has to do with CUDA is told.
  bool is_link;
  bool has_failed;   // in the linker, which has judged the versions of glibc for itself
  bool is_extension; // of Python
  Names told;        // undefined names that need no further word
} ObstacleScope;

typedef struct {
  Message *message;
  const Loaded *library, *user; // that it is about; either may be NULL
  bool is_doubtful;             // a library that is not here may yet put it right
} Obstacle;

typedef VEC(Obstacle) Obstacles;

typedef struct {
  const Load *load;
  ObstacleScope scope;
  bool is_program;
  Obstacles found;
} Review;

Message *review_add(Review *review, const Loaded *library, const Loaded *user, Message *message);
const char *review_title(const Review *review, const Loaded *loaded);
// Whether this very file will be loaded, whatever the program that loads the root has brought.
bool review_is_certain(const Review *review, const Loaded *library);
// The files that might serve for the library: the link's own, then those of each toolkit.
Inputs review_copies(const Review *review, const Loaded *library);
// One of those with the same soname that has all the names, or NULL.
Input *review_find_copy(const Review *review, const Loaded *library, Strings names);
// How to keep the loader from taking this file.
const char *advise_leaving(const Loaded *library);
const char *library_folder(const Input *file);
