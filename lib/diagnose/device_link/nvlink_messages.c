// What else nvlink has said, or how it failed. Objects that are too new for it explain a failure
// better than its own words do.
#include "diagnose/finding.h"

enum { MOST_LINES = 20 };

void diagnose_nvlink_messages(const Evidence *evidence, Report *report) {
  const DeviceResult *device = evidence->device;
  Strings lines = device->log.lines;
  if (!device->failure && lines.count) {
    Message *message = message_add(&report->messages, NOTE, "the device link says:");
    message_as_warning(message,
                       ANY(line, lines, strstr(line, "warning")) ? WARN_NVLINK : WARN_NONE);
    message->lines = lines;
  }
  const Facts *facts = evidence->plan->facts;
  if (!device->failure && facts->split_failure &&
      modules_equal(facts->unsplittable, evidence->plan->device.modules)) {
    Message *message = report_warning(report, WARN_UNMET_SETTING, "made one image, and no split");
    message_line(message, "in the split link, %s", facts->split_failure);
    message_line(message, "fix: if that happens again, link with --cudald-split=off");
  }
  const NvlinkLog *log = &device->log;
  bool is_explained =
      log->undefined.count || log->duplicates.count || log->clashes.count || log->excesses.count;
  if (!device->failure || (is_explained && !lines.count))
    return;
  Message *message = plan_newer_objects(evidence->plan);
  if (message) {
    vec_push(&report->messages, message);
    return;
  }
  message = report_error(report, "the device link failed: %s", device->failure);
  for (size_t i = 0; i < lines.count && i < MOST_LINES; i++)
    message_line(message, "%s", lines.at[i]);
  if (lines.count > MOST_LINES)
    message_line(message, "and %s", text_count(lines.count - MOST_LINES, "more line"));
  if (log->outgrew_image && evidence->plan->device_link.why_unsplit)
    message_line(message, "the modules must stay in one image: %s",
                 evidence->plan->device_link.why_unsplit);
  if (log->rejected_ir) {
    message_line(message, "%s could not read the LTO IR, as when a later release has made it",
                 toolkit_title(plan_toolkit(evidence->plan)));
    message_line(message, "fix: name the toolkit that compiled it with --cudald-toolkit=DIR");
  }
}
