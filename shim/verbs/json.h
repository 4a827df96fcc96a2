// Building JSON. A NULL text becomes null.
#pragma once

#include "base/message.h"

#include <json-c/json.h>

#define JSON_STYLE                                                                                 \
  (JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE)

void put_text(json_object *object, const char *key, const char *text);
void put_number(json_object *object, const char *key, uint64_t number);
void put_strings(json_object *object, const char *key, Strings strings);
void put_messages(json_object *object, const char *key, Messages messages);
// Each gives what it has added, which is empty.
json_object *put_array(json_object *object, const char *key);
json_object *add_object(json_object *array);
