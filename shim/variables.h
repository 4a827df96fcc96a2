// Every variable by which one cudald speaks to those below it. The settings travel the same way,
// but are the user's to set; see settings.def.
#pragma once

// The tools that have been started already, and that a cudald below them must pass over.
#define USED_VARIABLE "_CUDALD_USED"
// Set for the real linker: a link is repaired once.
#define INSIDE_VARIABLE "_CUDALD_INSIDE"
// The linker that clang would have run.
#define LINKER_VARIABLE "_CUDALD_LINKER"
// "text" or "json", under --explain.
#define EXPLAIN_VARIABLE "_CUDALD_EXPLAIN"
// A response file with the driver's command, under --explain.
#define ORIGIN_VARIABLE "_CUDALD_ORIGIN"
// The file for a failed link's reply; see reply.h.
#define REPLY_VARIABLE "_CUDALD_REPLY"
// Set when nvcc has refused the user's line, so that there is no line as given to fall back on.
#define RETRY_VARIABLE "_CUDALD_RETRY"
// The major version of the CUDA headers that the compiler finds by itself, where it has sources.
#define HEADERS_VARIABLE "_CUDALD_HEADERS"
// The folder for the record of each link, under --check.
#define RECORDS_VARIABLE "_CUDALD_RECORDS"
// What --run is running: one of the three below.
#define BUILD_VARIABLE "_CUDALD_BUILD"
#define WHOLE_BUILD "--run"
#define PROGRAM_RULE "--run=program" // a command by which CMake links a program
#define LIBRARY_RULE "--run=library" // the same for a library
// The file that a link makes, to show --run that there has been one.
#define SEEN_VARIABLE "_CUDALD_SEEN"
// The cudald that catcher.c hands an nvcc to. It is unset for an nvcc that a cudald has started.
#define CATCHER_VARIABLE "_CUDALD_CATCHER"
// The first argument of that cudald.
#define CAUGHT_VERB "--caught"
// Lets a program with AddressSanitizer start although the catcher is loaded before that.
#define ASAN_TOLERANCE "verify_asan_link_order=0"
