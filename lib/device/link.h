// A device link as a value: every decision about it, made by reading files. lib/emit/device carries
// it out.
#pragma once

#include "device/job.h"
#include "device/targets.h"

typedef struct {
  const DeviceRequest *request;
  Archs targets;
  DroppedTargets dropped;
  DeviceJobs images;        // one, unless it is split; none if `messages` has an error
  const char *why_unpruned; // why kernels that nothing launches are kept, or NULL
  const char *why_unsplit;  // what stands in the way of a split that was asked for, or NULL
  // If there are any, they must be run and the link planned again. See survey.h.
  DeviceJobs surveys;
  Messages messages;
} DeviceLink;

DeviceLink device_link_plan(const DeviceRequest *request);
// The job that would make all of it as one image.
DeviceJob device_link_whole(const DeviceLink *link);
// What its object will define and need, for a host link that is planned before there is one.
Symbols device_link_symbols(const DeviceRequest *request);
