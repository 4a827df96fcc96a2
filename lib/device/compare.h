// Whether a device link that the build has made still holds the code of its modules.
#pragma once

#include "device/link.h"

// `job` has the modules, in their order in the earlier link. `is_older` says that one of them was
// written after it. The answer is no unless there is proof.
bool device_link_is_stale(DeviceJob job, const Input *link, bool is_older);
