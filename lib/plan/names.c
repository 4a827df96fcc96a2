// A function that is compiled as C++ on one side and as C on the other has two names. In the C++
// one, a global function is _Z, the length of its name, the name, and its parameter types.
#include "base/file.h"
#include "plan/steps.h"

#include <ctype.h>

enum { MOST_LISTED = 8 };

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
         !resolution_definer(plan->resolution, name);
}

static void find_obstacle(Mismatch *mismatch, Names overloads, const char *parameters) {
  const char *target = text_demangle(name_text(mismatch->target));
  const Symbol *symbol = symbols_find(mismatch->definer->symbols, mismatch->target);
  mismatch->fix = "give it a wrapper that is declared extern \"C\", and call that";
  if (overloads.count > 1) {
    Strings names = {0};
    FOR_EACH (overload, overloads)
      vec_push(&names, text_demangle(name_text(overload)));
    mismatch->obstacle = format("the name is overloaded: %s", strings_summary(names));
    mismatch->fix = "declare the one that C means as extern \"C\"";
  } else if (!symbol || !(symbol->flags & SYMBOL_FUNCTION)) {
    mismatch->obstacle = format("%s is a variable", target);
    mismatch->fix = "rename one of the two";
  } else if (cuda_has_device_stub(mismatch->definer, mismatch->target)) {
    mismatch->obstacle = format("%s is a __device__ function, which the host cannot call", target);
    mismatch->fix = "make it __host__ __device__ and extern \"C\"";
  } else if (cuda_has_entity(mismatch->definer, mismatch->target)) {
    mismatch->obstacle = format("%s is a __global__ kernel, which must be launched", target);
    mismatch->fix = "launch it from a host function that is declared extern \"C\", and call that";
  } else if (!are_c_types(parameters)) {
    mismatch->obstacle = "it has parameter types that C lacks";
  } else {
    mismatch->fix = "declare it extern \"C\" on the C++ side";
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
  Mismatch mismatch = {missing,
                       target,
                       resolution_binding(plan->resolution, missing).referrer,
                       resolution_definer(plan->resolution, target),
                       NULL,
                       NULL};
  if (!mismatch.definer || !mismatch.definer->path || is_systems(mismatch.definer) ||
      !(mismatch.definer->cuda || mismatch.referrer->cuda))
    return;
  Bytes name;
  const char *parameters = "";
  split_mangled(name_text(overloads.at[0]), &name, &parameters);
  find_obstacle(&mismatch, overloads, parameters);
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
    if (!name_map_get(&groups, c_name))
      name_map_set(&groups, c_name, XCNEW(Names));
    vec_push((Names *)name_map_get(&groups, c_name), name);
  }
  return groups;
}

Mismatches find_mismatches(const Plan *plan) {
  Mismatches list = {0};
  NameMap groups = {0};
  bool grouped = false;
  FOR_EACH (name, plan->resolution->undefined) {
    if (!is_missing(plan, name))
      continue;
    groups = grouped ? groups : group_overloads(plan);
    grouped = true;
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

static void add_bridge(Plan *plan, const Mismatch *mismatch) {
  if (!plan->bridge)
    plan->bridge = plan_add_first(plan, NULL, input_make("the bridge between C and C++"));
  Symbols *symbols = &plan->bridge->stand_in->symbols;
  vec_push(symbols, (Symbol){mismatch->missing, SYMBOL_DEFINED | SYMBOL_HIDDEN});
  vec_push(symbols, (Symbol){mismatch->target, 0});
  vec_push(&plan->bridges, (Bridge){mismatch->missing, mismatch->target});
  const char *target = text_demangle(name_text(mismatch->target));
  bool cxx_defines = text_starts(name_text(mismatch->target), "_Z");
  const char *function = cxx_defines ? target : text_demangle(name_text(mismatch->missing));
  plan_record(plan, (Repair){format("bind the name to %s in %s", target, mismatch->definer->name),
                             name_text(mismatch->missing), mismatch->referrer->name,
                             format("declare %s as extern \"C\" in %s", function,
                                    input_source_name(cxx_defines ? mismatch->definer
                                                                  : mismatch->referrer))});
}

bool repair_names(Plan *plan) {
  if (!plan_must_be_complete(plan) || plan->resolution->sources.has_missing)
    return false;
  Mismatches mismatches = find_mismatches(plan);
  Message *message = NULL;
  size_t count = 0;
  FOR_EACH (mismatch, mismatches) {
    if (mismatch->obstacle)
      continue;
    add_bridge(plan, mismatch);
    message = message ? message : plan_warn(plan, "bridged a mismatch between C and C++ names");
    if (count++ < MOST_LISTED)
      message_line(message, "%s calls %s, and %s defines %s", mismatch->referrer->name,
                   text_demangle(name_text(mismatch->missing)), mismatch->definer->name,
                   text_demangle(name_text(mismatch->target)));
  }
  if (!message)
    return false;
  if (count > MOST_LISTED)
    message_line(message, "and %zu more", count - MOST_LISTED);
  message_line(message, "the return type cannot be checked");
  message_line(message, "fix: %s",
               count == 1 ? vec_last(plan->repairs).advice
                          : "declare them extern \"C\" on the C++ side");
  return true;
}
