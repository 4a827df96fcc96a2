// An object is for another CPU than the rest, in a link that has needed nothing of the toolkit.
#include "diagnose/finding.h"
#include "plan/cpus.h"

void diagnose_odd_cpu(const Evidence *evidence, Report *report) {
  Message *message = plan_involves_cuda(evidence->plan) ? cpus_check_mixture(evidence->plan) : NULL;
  if (message)
    vec_push(&report->messages, message);
}
