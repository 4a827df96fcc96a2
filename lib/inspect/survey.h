// All that --inspect finds under one path: a file, a folder or a wheel.
#pragma once

#include "inspect/requirements.h"

typedef enum { SURVEY_OF_FILE, SURVEY_OF_FOLDER, SURVEY_OF_WHEEL } SurveyKind;

typedef struct {
  const char *path;
  SurveyKind kind;
  const char *error; // why a wheel cannot be read, or NULL
  Inspections files; // in a folder or a wheel, those that have to do with CUDA
  const Destination *destination;
  // Of a folder as a whole. A wheel's take in those of its files, which then have none.
  Remarks remarks;
  // Of a wheel.
  Reach reach;
  Origins origins;
} PathSurvey;

typedef VEC(PathSurvey) PathSurveys;

bool path_is_wheel(const char *path);
PathSurvey survey_path(const char *path, const Destination *destination);
bool survey_passes(const PathSurvey *survey);
