// make's jobserver: a pipe with one byte for each job that may start. A process has one job by
// right, takes a byte for each further one, and puts the byte back.
#pragma once

#include <stdbool.h>

bool jobserver_is_present(void);
// Whether one more job may start now. Always true outside a parallel make.
bool jobserver_take(void);
void jobserver_give_back(void);
