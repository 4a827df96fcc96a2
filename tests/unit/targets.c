// The choice of a device link's targets.
#include "unit.h"

// The targets, then each that was dropped after a minus sign. Or the title of the error.
static const char *outcome(const DeviceRequest *request) {
  TargetChoice choice = targets_choose(request);
  const Message *error = FIND(each, choice.messages, each->severity == ERROR);
  if (error)
    return error->title;
  Strings words = archs_names(choice.targets);
  FOR_EACH (dropped, choice.dropped)
    vec_push(&words, format("-%s", arch_name(dropped->target)));
  return strings_join(words, " ");
}

static DeviceRequest *pair(Release release, const char *first, const char *second) {
  DeviceRequest *request = request_for(release);
  add_module(request, "a.o", first);
  add_module(request, "b.o", second);
  return request;
}

static const char *with_cuda_13(const char *first, const char *second) {
  return outcome(pair(RELEASE(13, 0), first, second));
}

static void from_the_modules(void) {
  const char *nothing = "the objects have no GPU architecture in common";
  expect_text(with_cuda_13("sm_80 sm_90", "sm_80 sm_90"), "sm_80 sm_90");
  expect_text(with_cuda_13("sm_80 sm_90", "sm_90"), "sm_90 -sm_80");
  expect_text(with_cuda_13("sm_80", "sm_86"), "sm_86 -sm_80");
  expect_text(with_cuda_13("sm_90", "compute_75"), "sm_90");
  expect_text(with_cuda_13("compute_80", "compute_90"), "sm_90");
  expect_text(with_cuda_13("sm_90a", "sm_90"), "sm_90a");
  expect_text(with_cuda_13("sm_100 sm_100f", "sm_100"), "sm_100f");
  expect_text(with_cuda_13("lto_80", "sm_80"), "sm_80");
  expect_text(with_cuda_13("sm_80", "sm_90"), nothing);
  expect_text(with_cuda_13("sm_70 sm_90", "sm_70 sm_90"), "sm_90 -sm_70");
}

static void by_the_release(void) {
  const char *nothing = "the objects have no GPU architecture in common";
  expect_text(outcome(pair(RELEASE(13, 1), "sm_87", "sm_80")), nothing);
  expect_text(outcome(pair(RELEASE(13, 2), "sm_87", "sm_80")), "sm_87 -sm_80");
  expect_text(outcome(pair(RELEASE(12, 9), "sm_90 sm_101", "sm_90 sm_101")), "sm_90 sm_101");
  expect_text(outcome(pair(RELEASE(13, 1), "sm_90 sm_101", "sm_90 sm_101")), "sm_90 -sm_101");
  expect_text(outcome(pair(RELEASE(13, 2), "sm_90 sm_101", "sm_90 sm_110")), "sm_90 sm_110");
}

static void archives_ask_for_nothing(void) {
  DeviceRequest *request = pair(RELEASE(13, 0), "sm_90", "sm_80 sm_90");
  request->modules.at[1]->input->archive = input_make("libb.a");
  expect_text(outcome(request), "sm_90");
}

static void the_device_runtime_counts_only_if_it_is_called(void) {
  DeviceRequest *request = pair(RELEASE(13, 0), "sm_87", "sm_90");
  request->modules.at[1]->is_runtime = true;
  request->options.archs = archs_of("87");
  expect_text(outcome(request), "sm_87");
  request->calls_device_runtime = true;
  expect_text(outcome(request), "kernels cannot launch kernels on sm_87");
}

static void from_the_options(void) {
  DeviceRequest *request = pair(RELEASE(13, 0), "sm_80 sm_90a", "sm_80 sm_90");
  request->options.gpus = archs_of("86 90");
  expect_text(outcome(request), "sm_86 sm_90a");
  request->options.archs = archs_of("80");
  expect_text(outcome(request), "sm_80");
  request->options.archs = archs_of("100");
  expect_text(outcome(request), "sm_100 was asked for, but not every object has code for it");
}

int main(void) {
  from_the_modules();
  by_the_release();
  archives_ask_for_nothing();
  the_device_runtime_counts_only_if_it_is_called();
  from_the_options();
  return failures > 0;
}
