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
