// What a diagnosis reads, and where it writes. It changes nothing else.
#pragma once

#include "plan/output.h"
#include "plan/query.h"

typedef enum {
  STAGE_PLAN = 1,        // the plan is finished
  STAGE_DEVICE_LINK = 2, // `device` is set
  STAGE_FAILURE = 4,     // the real linker has failed, and `log` is what it printed
  STAGE_OUTPUT = 8,      // it has succeeded, and `output` is set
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
  bool wants_modules;       // it would help to compile a whole program for a device link
} Report;
