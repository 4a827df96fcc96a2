// The architectures of a device link.
#pragma once

#include "base/message.h"
#include "device/request.h"

// One that some modules were built for, and that the link goes without.
typedef struct {
  Arch target;
  const Module *lacking; // one that has no code for it; NULL if the toolkit is what lacks it
  const char *advice;
} DroppedTarget;

typedef VEC(DroppedTarget) DroppedTargets;

typedef struct {
  Archs targets;
  DroppedTargets dropped;
  Messages messages; // an error if there is no choice that will do
} TargetChoice;

TargetChoice targets_choose(const DeviceRequest *request);
