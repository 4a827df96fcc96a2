// What would keep a file's kernels from running at their destination.
#pragma once

#include "inspect/remarks.h"

// What holds on any GPU.
void stops_find_faults(Remarks *remarks, const Inspection *file, const Destination *destination);
// What holds on these GPUs, which are some of the destination's, and with its driver.
void stops_find_misfits(Remarks *remarks, const Inspection *file, Archs gpus,
                        const Destination *destination);
