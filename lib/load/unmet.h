// Names and versions that no loaded library has.
#pragma once

#include "load/review.h"

void review_bindings(Review *review);
