// Finding the real tools, without ever finding cudald.
#pragma once

#include "base/text.h"

bool name_is_linkers(const char *name);
// Whether the path leads to this or any other cudald.
bool tool_is_cudald(const char *path);
// The first real tool of that name in the folders, or NULL. A name with a slash is only checked.
const char *tool_find_in(Strings folders, const char *name);
const char *tool_find(const char *name);
// The same for a question, which a tool that is marked as used may be asked too.
const char *tool_find_to_ask(const char *name);
// A real tool as the first words of a command. Ends the process if there is none.
Strings tool_command(const char *name, const char *setting);
// Tells every cudald below this process to pass over the tool. A wrapper that calls cudald then
// reaches the next tool of its name, and not itself again.
void tool_mark_used(const char *path);
