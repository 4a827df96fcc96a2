// clang's modules reach nvlink as bare cubins. One that is bitcode must first be compiled to that.
#pragma once

#include "device/job.h"
#include "emit/device/tasks.h"

// Writes the cubins into nvlink's folder, and adds a task for each that is yet to be made.
void cubins_stage(const DeviceJob *job, const char *folder, Tasks *compiles);
// Those for a target, as nvlink's arguments.
Strings cubins_for(const DeviceJob *job, Arch target);
// The forms of a module that the job's targets need.
Codes cubins_needed(const DeviceJob *job, const Module *module);
// The clang for some bitcode, with its options. Ends the work with a message if there is none.
Strings cubins_compiler(const DeviceJob *job, const Module *module, const Code *code);
