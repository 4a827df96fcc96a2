// Questions about a plan that several repairs and diagnoses ask.
#pragma once

#include "plan/plan.h"
#include "toolkit/discover.h"

// supply.c

// Those of a line's run paths that serve wherever the output is run.
Strings run_paths_trusted(Strings run_paths);
// How the loader will meet the output, which is described from the line. The link's own libraries
// are the spares. The load is yet to be started.
Load sources_describe_load(const Line *line, const Sources *sources, Inputs needed);
Load plan_describe_load(const Plan *plan);

// Whether a shared library is neither NVIDIA's nor in one of the system's own folders.
bool library_is_users(const Input *shared);
// The libraries with modules that the user's shared inputs bring along, loaded.
Inputs plan_indirect_libraries(const Plan *plan);

// What the libraries that the shared inputs bring along do for a name. It is unknown if one of them
// cannot be found.
typedef enum { SUPPLY_NONE, SUPPLY_UNKNOWN, SUPPLY_CERTAIN } Supply;
Supply plan_supply(const Plan *plan, Name name);
// An unknown supply is trusted as long as the line may be sound, so that the real linker decides.
bool plan_trusts_supply(const Plan *plan, Name name);
// Whether the line asks the linker to let the name be undefined.
bool plan_allows_undefined(const Plan *plan, Name name);
// Whether the name is undefined and has no supply that will do.
bool plan_lacks(const Plan *plan, Name name);
// The family of a name that cudald may add a library for, or NULL.
const Family *plan_family_of(const Plan *plan, Name name);
// Whether the line has that library, in any form and from any folder.
bool plan_takes_library(const Plan *plan, const Library *library);
// Whether it is a -l for one of NVIDIA's libraries that the linker will not find.
bool source_is_missing_cuda(const Source *source);

// toolkit.c: what a file with GPU code, and a shared library, ask of the toolkit.
void require_for_code(ToolkitRequirements *required, const Input *input);
void require_for_shared(ToolkitRequirements *required, const Input *shared);
// Each gives NULL if there is no toolkit.
Toolkit *plan_toolkit(const Plan *plan);
Catalog *plan_catalog(const Plan *plan);
// The same toolkit, but only if something has needed it.
Toolkit *plan_used_toolkit(const Plan *plan);
// The release of a later one that could be chosen in its place, or 0.
Release plan_later_toolkit(const Plan *plan);
// An error that names the objects that a later release compiled. NULL if there are none.
Message *plan_newer_objects(const Plan *plan);

// runtime.c: a function of the CUDA runtime that a shared input calls and has no library for.
const Symbol *runtime_unmet_call(const Plan *plan, const Input *shared);
// The first shared input that has such a call, or NULL.
const Input *runtime_unmet_caller(const Plan *plan);
// Whether a shared library registers kernels or variables with a runtime that is not inside it.
bool runtime_registers_for(const Input *shared);
// The first that does so for the output's image, or NULL.
const Input *runtime_image_user(const Plan *plan);
// Whether cudald has put a runtime on the line.
bool runtime_is_added(const Plan *plan);
// Whether the link takes the static runtime.
bool runtime_is_static(const Plan *plan);
// One of the static runtime's names that the user's own files define, or NULL.
const Symbol *runtime_users_part(const Plan *plan);
// Which runtime a link without one should get.
bool runtime_should_be_static(const Plan *plan);

// relocation.c: how the output is to reach a library's folder.
typedef struct {
  Strings run_paths;     // in the order in which to try them; none if there is no way
  bool is_for_elsewhere; // the relative ones lead there only once the output is installed
  // If the way from there cannot be known: an example of the run path that the user must give.
  const char *lacked;
} Approach;
Approach plan_approach(const Plan *plan, const char *folder);
// Whether the lazy setting names this shared library.
bool plan_opens_lazily(const Plan *plan, const Input *shared);
// Whether NVRTC and cuDNN are to find their parts through the output's run path, which must then be
// a DT_RPATH. That holds where pip chooses their release, which can be in a part's name, and
// where they are opened lazily.
bool plan_lends_run_path(const Plan *plan);
// Whether the output is a Python extension.
bool plan_is_extension(const Plan *plan);
// A library of NVIDIA's that the run path leads to in a temporary environment, or NULL. CMake and
// Meson replace their run paths when they install, so only what setuptools builds has any.
const Input *plan_temporary_library(const Plan *plan, const char *run_path);

// displaced.c. `folder`, which holds NVIDIA's library `shared`, is to join the line's run paths at
// `place`. It may hold other libraries too.
typedef struct {
  Strings guards;       // the folders that must go before it, for those to be loaded as before
  const char *obstacle; // one that cannot be saved that way, or NULL
} Displacement;
Displacement plan_displacement(const Plan *plan, size_t place, const char *folder,
                               const Input *shared);

// mismatch.c: functions that one side names as C does and the other as C++ does.
typedef struct {
  Name missing, target;
  Input *referrer, *definer;
  const char *obstacle; // why the two cannot be bound, or NULL
  const char *fix;      // for that obstacle
} Mismatch;
typedef VEC(Mismatch) Mismatches;
Mismatches plan_mismatches(const Plan *plan);
// The source file on the C++ side.
const char *mismatch_cxx_source(const Mismatch *mismatch);
// "a.o calls f, and b.o defines f(int)".
const char *mismatch_describe(const Mismatch *mismatch);
