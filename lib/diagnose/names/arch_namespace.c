// Thrust and CUB put their types into a namespace that is named after their version and the
// architectures of the compile, such as thrust::THRUST_300001_SM_800_900_NS.
#include "diagnose/names/twins.h"

// The first such namespace in a demangled name, or NULL.
static const char *find_namespace(const char *name) {
  return FIND(word, text_split(name, ":<>(), "),
              text_matches(word, "THRUST_[0-9]*_NS CUB_[0-9]*_* _V_[0-9]*_*"));
}

static const char *without_namespaces(const char *name) {
  for (const char *word, *before = "";
       !text_equal(name, before) && (word = find_namespace(name));) {
    before = name;
    name = text_replace(name, format("%s::", word), "");
  }
  return name;
}

static unsigned long version_of(const char *word) {
  return strtoul(word + strcspn(word, "0123456789"), NULL, 10);
}

// Only nvcc defines __CUDA_ARCH_LIST__, so another compiler leaves that word in the name.
static const char *advise(const Input *referrer, const char *ours, const Input *definer,
                          const char *theirs) {
  if (!ours || !theirs || version_of(ours) != version_of(theirs))
    return "compile both with the same Thrust and CUB, as from one toolkit";
  if (!strstr(ours, "ARCH_LIST") && !strstr(theirs, "ARCH_LIST"))
    return "compile both with the same -arch or -gencode options";
  return format("compile %s with nvcc -x cu, for the same architectures as the other",
                input_source_name(strstr(ours, "ARCH_LIST") ? referrer : definer));
}

void diagnose_arch_namespace(const Evidence *evidence, Report *report) {
  Twins twins = twins_find(evidence, report, (Likeness){.respell = without_namespaces});
  FOR_EACH (finding, twins.findings) {
    const Input *definer = finding->cause, *referrer = finding_referrer(evidence, finding);
    const char *ours = find_namespace(finding->symbols.at[0]);
    const char *theirs = find_namespace(name_map_get(&twins.spellings, finding->first));
    const char *what = format("%s types from another architecture's namespace in %s",
                              finding_word(finding, "has", "have"), definer->name);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, "%s has %s, and %s has %s", referrer->name, ours ? ours : "none",
                 definer->name, theirs ? theirs : "none");
    message_line(message, "fix: %s", advise(referrer, ours, definer, theirs));
  }
}
