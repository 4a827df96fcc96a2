#pragma once

#include "diagnose/evidence.h"

// Runs the diagnoses of one stage.
Report diagnose(Evidence evidence);
