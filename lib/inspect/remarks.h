// Sorts what is found into stops and notes.
#pragma once

#include "inspect/inspection.h"

typedef enum { ONLY_NOTE, STOP_IF_STRICT, STOP } Weight;

// Drops a message that is allowed, or is there already. Lines may be added to it afterwards.
Message *remarks_add(Remarks *remarks, const Destination *destination, Weight weight,
                     Message *message);
void remarks_merge(Remarks *remarks, Remarks more);
