// Copies of the user's files, without their dead GPU code and compressed as the setting asks.
#pragma once

#include "emit/packer.h"
#include "emit/temporary.h"
#include "plan/plan.h"

Packer packer_for(const Plan *plan);
// Writes them, and gives a copy of the plan whose line names them.
Plan trim_inputs(const Plan *plan, Packer *packer, MadeFiles *files);
// The same for the bytes of one object or member, and for the images of a device link.
Bytes trim_bytes(const Plan *plan, Packer *packer, const Input *input, Bytes bytes);
Images trim_images(Packer *packer, Images images);
