// What --doctor has found: rows under headings, and problems.
#pragma once

#include "base/message.h"

typedef struct {
  const char *heading, *label, *text;
  bool is_listed; // the label may come any number of times
} CheckupRow;

typedef struct {
  const char *heading; // of the rows to come
  VEC(CheckupRow) rows;
  Messages problems;
} Checkup;

void checkup_row(Checkup *checkup, const char *label, const char *text);
void checkup_list(Checkup *checkup, const char *label, const char *text);
void checkup_problem(Checkup *checkup, Severity severity, const char *title, const char *fix);
void checkup_print_text(const Checkup *checkup);
void checkup_print_json(const Checkup *checkup);
