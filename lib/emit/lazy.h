// The object whose hidden functions open their library at the first call.
#pragma once

#include "emit/recipe.h"
#include "plan/plan.h"

void lazy_write(const char *path, LazyLibraries libraries, const char *cc);
// The same as commands. Gives the objects that they make.
Strings lazy_commands(Recipe *recipe, LazyLibraries libraries);
