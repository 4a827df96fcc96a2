// Changes to a plan that is being made.
#pragma once

#include "plan/query.h"

// Notes a repair, given the fields of a Repair.
#define plan_record(plan, ...) vec_push(&(plan)->repairs, (Repair){__VA_ARGS__})
#define plan_warn(plan, kind, ...) warning_add(&(plan)->messages, kind, __VA_ARGS__)
#define plan_refuse(plan, ...) message_add(&(plan)->messages, ERROR, __VA_ARGS__)

// Chooses the toolkit for good. If none will do, refuses the plan with `need` as the reason.
bool plan_require_toolkit(Plan *plan, const char *need);
// The path of one of the compiler's own files. NULL if it has none, or has yet to be asked.
const char *plan_compiler_file(Plan *plan, const char *name);

Item *plan_add_option(Plan *plan, Strings words);
// Puts an input before the others, after the start files and the registration object.
Item *plan_add_first(Plan *plan, const char *path, Input *stand_in);
// Puts a library after the user's inputs, before the C library.
void plan_add_last(Plan *plan, Item *item);
void plan_add_library(Plan *plan, const Library *library, const char *symbol, const Input *file);
bool plan_has_added(const Plan *plan, const char *path);
void plan_replace_source(Plan *plan, const Source *source, Items replacements);
void plan_replace_with_library(Plan *plan, const Source *source, const Library *library);

bool item_is_end_file(const Item *item);
// An item that names what a script names.
Item *item_of_source(const Source *source);
Item *item_standing_for(Input *input, State state);
