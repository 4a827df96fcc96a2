// Whether the users of a wheel will have each library that it needs and does not hold.
#pragma once

#include "inspect/survey.h"
#include "wheel/layout.h"

// `files` are those of the wheel that are loaded from outside it.
Origins requirements_check(Remarks *remarks, Inspections files, const WheelLayout *layout,
                           const Destination *destination);
