// What the parts that look for obstacles share.
#pragma once

#include "load/obstacles.h"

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

// Adds the obstacles that lie in names and versions.
void review_bindings(Review *review);
