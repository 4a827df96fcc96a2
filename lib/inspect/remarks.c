#include "inspect/remarks.h"

static void add_once(Messages *list, Message *message) {
  if (!ANY(each, *list, text_equal(each->title, message->title)))
    vec_push(list, message);
}

Message *remarks_add(Remarks *remarks, const Destination *destination, Weight weight,
                     Message *message) {
  bool stops = weight == STOP || (weight == STOP_IF_STRICT && destination->is_strict);
  if (!destination->allowed.has[message->kind])
    add_once(stops ? &remarks->stops : &remarks->notes, message);
  return message;
}

void remarks_merge(Remarks *remarks, Remarks more) {
  FOR_EACH (message, more.stops)
    add_once(&remarks->stops, message);
  FOR_EACH (message, more.notes)
    add_once(&remarks->notes, message);
}
