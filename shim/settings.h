// Each setting is --cudald-NAME[=VALUE] on a line or CUDALD_NAME in the environment. One from the
// line is put into the environment, which is how it reaches the cudald that the driver calls back.
#pragma once

#include "plan/settings.h"

// The words that are not settings.
Strings settings_remove(Strings words);
// Puts those that are into the environment. This and `settings_read` end the process with a message
// on a wrong name or value.
void settings_export(Strings words);
Settings settings_read(void);
// Sets one for the processes below.
void settings_set(const char *name, const char *value);
// The same, unless the user has set it.
void settings_suggest(const char *name, const char *value);
// Those that have a value, as they would be typed.
Strings settings_given(void);
// Warns of variables that are nearly settings.
void settings_check_environment(const Settings *settings);
void settings_print_help(void);
// "--cudald-gpus=sm_90" for "--gpus=sm_90". A word that is no long option stays as it is.
const char *settings_spell_out(const char *word);
