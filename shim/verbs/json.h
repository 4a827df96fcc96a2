// Building JSON. A NULL text becomes null.
#pragma once

#include "base/bytes.h"
#include "base/message.h"

#include <json-c/json.h>

// JSON is UTF-8, and a file's name need not be. Each byte that is not becomes U+FFFD.
void json_print(json_object *root);

void put_text(json_object *object, const char *key, const char *text);
void put_number(json_object *object, const char *key, uint64_t number);
void put_strings(json_object *object, const char *key, Strings strings);
void put_messages(json_object *object, const char *key, Messages messages);
// Each gives what it has added, which is empty.
json_object *put_array(json_object *object, const char *key);
json_object *add_object(json_object *array);
