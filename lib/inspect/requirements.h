// Whether the users of a wheel will have each library that it needs and does not hold.
#pragma once

#include "inspect/inspection.h"
#include "wheel/layout.h"

// Where the users of a wheel get one of NVIDIA's libraries.
typedef struct {
  const char *name, *source;
} Origin;

typedef VEC(Origin) Origins;

// `files` are those of the wheel that are loaded from outside it.
Origins requirements_check(Remarks *remarks, Inspections files, const WheelLayout *layout,
                           const Destination *destination);
