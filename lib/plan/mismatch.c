// A function that is compiled as C++ on one side and as C on the other has two names. In the C++
// one, a global function is _Z, the length of its name, the name, and its parameter types.
#include "base/file.h"
#include "input/host_code.h"
#include "plan/query.h"

#include <ctype.h>

// The name of a global function and its parameters, or false for any other symbol.
static bool split_mangled(const char *symbol, Bytes *name, const char **parameters) {
  if (!text_starts(symbol, "_Z") || !isdigit((unsigned char)symbol[2]))
    return false;
  char *start;
  size_t length = strtoul(symbol + 2, &start, 10);
  if (length >= strlen(start))
    return false;
  *name = (Bytes){(const uint8_t *)start, length};
  *parameters = start + length;
  return true;
}

// Lower-case letters are built-in types, a number and a name is a struct or an enum, and S_ repeats
// an earlier type. References (R, O), scopes (N, St), templates (I) and tags (B) are C++ alone.
static bool are_c_types(const char *types) {
  while (*types) {
    char *name;
    size_t length = isdigit((unsigned char)*types) ? strtoul(types, &name, 10) : 0;
    if (length && length <= strlen(name))
      types = name + length;
    else if (*types == 'S' || *types == 'A') {
      types += 1 + strspn(types + 1, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
      if (*types++ != '_')
        return false;
    } else if (!strchr("vwbcahstijlmxynofdegzPKVrFEC", *types++)) {
      return false;
    }
  }
  return true;
}

static bool is_missing(const Plan *plan, Name name) {
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  return referrer && referrer->kind == INPUT_OBJECT && referrer->path &&
         !resolution_definer(plan->resolution, name) && !plan_allows_undefined(plan, name);
}

const char *mismatch_cxx_source(const Mismatch *mismatch) {
  bool cxx_defines = text_starts(name_text(mismatch->target), "_Z");
  return input_source_name(cxx_defines ? mismatch->definer : mismatch->referrer);
}

static void find_obstacle(const Plan *plan, Mismatch *mismatch, Names overloads,
                          const char *parameters) {
  const char *target = text_demangle(name_text(mismatch->target));
  const Symbol *symbol = input_symbol(mismatch->definer, mismatch->target);
  mismatch->fix = "give it a wrapper that is declared extern \"C\", and call that";
  if (overloads.count > 1) {
    Strings names = MAP(Strings, overload, overloads, text_demangle(name_text(overload)));
    mismatch->obstacle = format("the name is overloaded: %s", strings_summary(names));
    mismatch->fix = "declare the one that C means as extern \"C\"";
  } else if (!symbol || !(symbol->flags & SYMBOL_FUNCTION)) {
    mismatch->obstacle = format("%s is a variable", target);
    mismatch->fix = "rename one of the two";
  } else if (host_may_be_device_stub(mismatch->definer, mismatch->target)) {
    mismatch->obstacle = format("%s is a __device__ function, which the host cannot call", target);
    mismatch->fix = "make it __host__ __device__ and extern \"C\"";
  } else if (cuda_has_entity(mismatch->definer, mismatch->target)) {
    mismatch->obstacle = format("%s is a __global__ kernel, which must be launched", target);
    mismatch->fix = "launch it from a host function that is declared extern \"C\", and call that";
  } else if (!are_c_types(parameters)) {
    mismatch->obstacle = "it has parameter types that C lacks";
  } else if (!text_equal(parameters, "v") && !plan->settings->allowed.has[WARN_BRIDGED_NAMES]) {
    // A definition that disagrees with its extern "C" declaration gets a C++ name, too.
    mismatch->obstacle = "nothing shows that both sides give it the same parameters";
    mismatch->fix = format("declare it extern \"C\" in %s, with the parameters that C uses; or, if "
                           "they agree, link with --cudald-allow=bridged-names",
                           mismatch_cxx_source(mismatch));
  }
}

// The system's libraries have headers that serve both languages. A name that matches one of theirs
// is a function of the user's own, such as sync(float *), whose object is missing from the line.
static bool is_systems(const Input *definer) {
  const char *path = definer->archive ? definer->archive->path : definer->path;
  const char *library = library_name_of_file(path);
  return family_of_input(definer) ||
         text_matches(path_real(path), "/lib/* /lib*[0-9]/* /usr/lib*/*") ||
         (library && text_matches(library, "c c_nonshared m m-* mvec dl rt pthread util resolv "
                                           "stdc++ c++ gcc gcc_* gomp omp gfortran"));
}

static void add_mismatch(const Plan *plan, Mismatches *list, Name missing, Name target,
                         Names overloads) {
  Mismatch mismatch = {missing, target,
                       .referrer = resolution_binding(plan->resolution, missing).referrer,
                       .definer = resolution_definer(plan->resolution, target)};
  if (!mismatch.definer || !mismatch.definer->path || is_systems(mismatch.definer) ||
      !(mismatch.definer->cuda || mismatch.referrer->cuda))
    return;
  Bytes name;
  const char *parameters = "";
  split_mangled(name_text(overloads.at[0]), &name, &parameters);
  find_obstacle(plan, &mismatch, overloads, parameters);
  vec_push(list, mismatch);
}

// For each C name, the C++ functions of that name that the link defines or calls.
static NameMap group_overloads(const Plan *plan) {
  NameMap groups = {0};
  for (Name name = 0, count = (Name)name_count(); name < count; name++) {
    Bytes plain;
    const char *parameters;
    Binding binding = resolution_binding(plan->resolution, name);
    if ((!binding.definer && !binding.referrer && !binding.first_offer) ||
        !split_mangled(name_text(name), &plain, &parameters))
      continue;
    Name c_name = name_of_bytes(plain);
    Names *overloads = name_map_obtain(&groups, c_name, sizeof *overloads);
    vec_push(overloads, name);
  }
  return groups;
}

Mismatches plan_mismatches(const Plan *plan) {
  Mismatches list = {0};
  Names missing = FILTER(name, plan->resolution->undefined, is_missing(plan, name));
  if (!missing.count)
    return list;
  NameMap groups = group_overloads(plan);
  FOR_EACH (name, missing) {
    Bytes plain;
    const char *parameters;
    bool is_cxx = split_mangled(name_text(name), &plain, &parameters);
    Name c_name = is_cxx ? name_of_bytes(plain) : name;
    const Names *overloads = name_map_get(&groups, c_name);
    if (overloads)
      add_mismatch(plan, &list, name, is_cxx ? c_name : overloads->at[0], *overloads);
  }
  free(groups.at);
  return list;
}

const char *mismatch_describe(const Mismatch *mismatch) {
  return format("%s calls %s, and %s defines %s", mismatch->referrer->name,
                text_demangle(name_text(mismatch->missing)), mismatch->definer->name,
                text_demangle(name_text(mismatch->target)));
}
