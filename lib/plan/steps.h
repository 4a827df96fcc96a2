// The steps of making a plan, and what they share.
#pragma once

#include "plan/plan.h"

// Questions about the line as given.
bool line_is_unsound(Plan *plan);
bool modules_are_open(Plan *plan);
bool prelink_is_faulty(Plan *plan);
bool runtime_is_hidden_from_library(Plan *plan);
bool source_is_missing_cuda(const Source *source);
bool source_is_stray_cuda(Plan *plan, const Source *source);

// Each of these returns true if it changed the line, which is then resolved again.
bool repair_missing_libraries(Plan *plan);
bool repair_order(Plan *plan);
bool repair_prelinks(Plan *plan);
bool repair_modules(Plan *plan);
bool repair_runtime(Plan *plan);
bool repair_libraries(Plan *plan);
bool repair_shared_needs(Plan *plan);
bool repair_support(Plan *plan);
bool repair_names(Plan *plan);

// These run once, on the settled line.
void diagnose_inputs(Plan *plan);
void choose_targets(Plan *plan);
void choose_pruning(Plan *plan);
void find_suspects(Plan *plan);
void repair_run_path(Plan *plan);
void repair_placement(Plan *plan);
void remark_on_prelinks(Plan *plan);
void remark_on_shared_inputs(Plan *plan);

void plan_record(Plan *plan, Repair repair);
Message *plan_warn(Plan *plan, const char *title);
Message *plan_refuse(Plan *plan, const char *title);

bool plan_involves_cuda(const Plan *plan);
bool plan_is_static(const Plan *plan);
// Whether an undefined name would fail the link.
bool plan_must_be_complete(const Plan *plan);

// What the libraries that the shared inputs bring along do for a name. It is unknown if one of them
// cannot be found.
typedef enum { SUPPLY_NONE, SUPPLY_UNKNOWN, SUPPLY_CERTAIN } Supply;
Supply plan_supply(const Plan *plan, Name name);
// An unknown supply is trusted as long as the line may be sound, so that the real linker decides.
bool plan_trusts_supply(const Plan *plan, Name name);
// Whether the name is undefined and has no supply that will do.
bool plan_lacks(const Plan *plan, Name name);
// The family of a name that cudald may add a library for, or NULL.
const Family *plan_family_of(Plan *plan, Name name);

// The toolkit's libraries, or NULL after an error that gives `need` as the reason.
Catalog *plan_catalog(Plan *plan, const char *need);
// The same with no error.
Catalog *plan_find_catalog(Plan *plan);
Message *diagnose_damage(Severity severity, const Input *input, const char *damage);
// Names the objects that a newer toolkit compiled. NULL if there are none.
Message *diagnose_newer_objects(Plan *plan, Release newer_than);

// Editing the line.
bool item_is_end_file(const Item *item);
// Puts an input before the others, after the start files and the registration object.
Item *plan_add_first(Plan *plan, const char *path, Input *stand_in);
// Puts a library after the user's inputs, before the C library.
void plan_add_last(Plan *plan, Item *item);
void plan_add_library(Plan *plan, const Library *library, const char *symbol, const Input *file);
void plan_replace_source(Plan *plan, const Source *source, Items replacements);
void plan_replace_with_library(Plan *plan, const Source *source, const Library *library);
// An item that names what a script names.
Item *item_of_source(const Source *source);
Item *item_standing_for(Input *input, State state);

// The runtime that a link without one should get.
bool runtime_should_be_static(Plan *plan);
// The major version in a name such as libcudart.so.12, or 0.
unsigned runtime_major(const char *soname);

// For each registrar, the earlier device link that defines it.
NameMap prelink_coverage(const Plan *plan);
void prelinks_replace(Plan *plan, const Input *link, const char *reason);

// A reference from host code to a kernel or device variable that another object defines.
typedef struct {
  Name name;
  Input *referrer, *definer;
} EntityUse;
typedef VEC(EntityUse) EntityUses;
EntityUses entity_uses(const Plan *plan);

// A function that one side names as C does and the other as C++ does.
typedef struct {
  Name missing, target;
  Input *referrer, *definer;
  const char *obstacle; // why the two cannot be bound, or NULL
  const char *fix;
} Mismatch;
typedef VEC(Mismatch) Mismatches;
Mismatches find_mismatches(const Plan *plan);
