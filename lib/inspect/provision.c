#include "inspect/provision.h"

#include "toolkit/family.h"

// For a library whose soname is the same in each, used by a file that shows none.
enum { OLDEST_MAJOR = 11, USUAL_MAJOR = 13 };

Demand demand_make(const char *soname, unsigned major, Release release) {
  unsigned own = pip_major_of(soname);
  bool is_renamed = library_original_name(soname) != soname;
  Demand demand = {soname, is_renamed ? NULL : pip_package_of(soname),
                   own                              ? own
                   : pip_major_suits(soname, major) ? major
                                                    : 0,
                   .is_exact = text_matches(soname, "libnvrtc-builtins.so.* libcupti.so.11.*")};
  if (demand.is_exact)
    demand.release = soname_version(soname);
  else if (release > RELEASE(demand.major, 0))
    demand.release = release;
  return demand;
}

static unsigned likely_major(Demand demand) {
  unsigned major = demand.major ? demand.major : USUAL_MAJOR;
  while (major > OLDEST_MAJOR && !pip_major_suits(demand.soname, major))
    major--;
  return major;
}

const char *demand_text(Demand demand) {
  const PipPackage *package = demand.package;
  unsigned major = likely_major(demand), own = release_major(soname_version(demand.soname));
  const char *name = pip_name(package, major);
  const char *lowest = demand.release ? release_name(demand.release) : format("%u", major);
  if (demand.is_exact)
    return format("%s==%s.*", name, lowest);
  if (package->numbering == VERSION_OF_TOOLKIT)
    return format("%s>=%s,<%u", name, lowest, major + 1);
  if (demand.release && package->extra)
    return format("cuda-toolkit[%s]>=%s,<%u", package->extra, lowest, major + 1);
  return package->numbering == VERSION_OF_SONAME && own ? format("%s>=%u,<%u", name, own, own + 1)
                                                        : name;
}

static bool brings(const PipPackage *package, Demand demand) {
  return package && (package == demand.package ||
                     text_matches(library_name_of_file(demand.soname), package->also_needs));
}

static Provision provide(const Requirement *requirement, Demand demand) {
  unsigned major;
  const PipPackage *named = pip_package_named(requirement->name, &major);
  bool is_toolkit = text_equal(requirement->name, "cuda-toolkit");
  bool counts_releases =
      is_toolkit || (named == demand.package && named->numbering == VERSION_OF_TOOLKIT);
  if (counts_releases && release_major(requirement->lowest) > major)
    major = release_major(requirement->lowest);
  bool is_brought =
      is_toolkit ? ANY(extra, requirement->extras,
                       text_equal(extra, "all") ? demand.package->extra != NULL
                                                : brings(pip_package_of_extra(extra), demand))
                 : brings(named, demand);
  if (!is_brought || !pip_major_suits(demand.soname, major))
    return (Provision){0};
  bool is_too_old = demand.is_exact
                        ? !requirement->is_pinned || requirement->lowest != demand.release
                        : counts_releases && requirement->lowest < demand.release;
  return (Provision){requirement, pip_folders(demand.package, major ? major : likely_major(demand)),
                     is_too_old};
}

static int rate(Provision provision) {
  return !provision.requirement               ? 0
         : provision.requirement->is_optional ? 1
         : provision.is_too_old               ? 2
                                              : 3;
}

Provision provision_find(Requirements requirements, Demand demand) {
  Provision best = {0};
  FOR_EACH (requirement, requirements) {
    Provision provision = demand.package ? provide(requirement, demand) : best;
    if (rate(provision) > rate(best))
      best = provision;
  }
  return best;
}
