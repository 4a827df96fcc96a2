// A pipe can be read once, and cudald may run a tool several times. So what comes from a pipe is
// first put into a file in memory, which the tools inherit.
#pragma once

// If the word mentions a descriptor, as /dev/stdin and /dev/fd/63 do, and that is the reading end
// of a pipe, the file in memory takes its number. The word then means what it did.
void pipe_hold_mentioned(const char *word);
// The path to use in place of `path`, which is the same unless it is a named pipe.
const char *pipe_hold(const char *path);
// The number of the descriptor that a path names, or -1.
int path_descriptor(const char *path);
