// The steps of a link, which loop.c puts in order.
#pragma once

#include "emit/trim.h"
#include "link/link.h"

// files.c: finds the inputs, chooses where the linker writes, and refuses to overwrite an input.
void link_find_files(Link *link);
void link_refuse_changed_modules(const Link *link);

// triage.c: sets `needs_plan` if the inputs show CUDA at a glance.
void link_triage_inputs(Link *link);
// Does so if the line as given has failed, or its output shows CUDA. Returns `needs_plan`.
bool link_triage_run(Link *link);

// planner.c
const Plan *planner_make(const Facts *facts, const Settings *settings);
// For a goal other than a final link. Its only repair is the device link.
const Plan *planner_make_standalone(const Facts *facts, const Settings *settings);

// tools.c, compare.c and host.c. Each runs a tool if the plan calls for it, and returns true if
// that has shown a new fact.
bool link_ask_compiler(Link *link);
bool link_compare_prelinks(Link *link);
bool link_device_code(Link *link);
bool link_host_code(Link *link);

// linker.c: runs of the real linker.
void linker_choose_output(Link *link);
// Starts the line as given, if a core is free for that, and does not wait for it.
void linker_start_given(Link *link);
// Runs it again only if another run has overwritten its output.
const Process *linker_run_given(Link *link);
// NULL if the copies without dead code could not be written, which is a new fact.
const Process *linker_run_repaired(Link *link);
void linker_give_up_copies(Link *link, const char *reason);
// What a failed run has printed, in the words that cudald knows. It must be the attempt's run.
const char *linker_log(Link *link, const Process *run);
// Whether the planned line links once these names are defined, so that it has no other fault.
bool linker_accepts_with(Link *link, Names names);
// Links the planned line with undefined names allowed, and reads the output.
Output linker_run_trial(Link *link);
// Copies a temporary output to the stream that the line names.
void linker_deliver_output(const Link *link);

// verdict.c. `interruption` is an error that has cut the loop short, or NULL.
Verdict link_judge(Link *link, Message *interruption);
Verdict link_judge_standalone(Link *link, Message *interruption);
