// The two roles, and how they reach the real tools.
#pragma once

#include "link/link.h"
#include "reply.h"
#include "settings.h"
#include "tools.h"
#include "variables.h"

// `name` is what cudald was called as, less its folder.
_Noreturn void role_driver(const char *name, Strings arguments);
_Noreturn void role_linker(const char *name, Strings arguments);
Linker linker_find(const char *name, const Line *line, const Settings *settings);

// hooks.c: the folder from which drivers call cudald back.
const char *hooks_folder(void);
// Makes drivers that start from now on look there.
void hooks_install(void);
bool folder_has_hooks(const char *folder);
// Takes every cudald's folder out of COMPILER_PATH again.
void hooks_remove(void);
// Puts cudald before each nvcc that starts while this process lives. See catcher.c.
void hooks_catch_nvcc(void);
// Tells a --run above that a link has reached cudald.
void build_note_link(void);
