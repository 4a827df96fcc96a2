// What a diagnosis reads, and where it writes. It changes nothing else.
#pragma once

#include "device/job.h"
#include "device/output.h"

typedef enum {
  STAGE_FILES = 1,       // the inputs have been read, whatever came of the repairs
  STAGE_INPUTS = 2,      // the repairs have settled which inputs the link takes
  STAGE_PLAN = 4,        // the plan is finished
  STAGE_DEVICE_LINK = 8, // `device` is set
  STAGE_FAILURE = 16,    // the real linker has failed, and `log` is what it printed
  STAGE_OUTPUT = 32,     // it has succeeded, and `output` is set
} Stage;

typedef struct {
  Stage stage;
  const Plan *plan;
  const DeviceResult *device;
  const char *log;
  const Output *output;
} Evidence;

typedef struct {
  Messages messages;
  Names names, unexplained; // that the real linker found undefined
  bool is_complete;         // the messages say all that the linker's own would
} Report;
