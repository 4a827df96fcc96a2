// A wheel may hold one library in several builds, such as one for each release of CUDA, and load
// the one that suits the machine. Any one of them will do.
#pragma once

#include "inspect/inspection.h"

// Judges the files by the destination's GPUs and driver, and gives where all of them run.
Reach alternatives_judge(Remarks *remarks, Inspections files, const Destination *destination);
