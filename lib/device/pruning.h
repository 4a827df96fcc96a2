// nvlink can drop the kernels and variables that no host code names, which makes the link much
// faster. It learns what is named from the lists in its own inputs. In a split link, each nvlink
// must also get those entries of the other images' lists that are about its own modules.
#pragma once

#include "device/job.h"

// Sets each image's `references`. There may be more than nvlink would find, and never fewer.
void pruning_share_references(DeviceJobs images, HostReferences listed);
