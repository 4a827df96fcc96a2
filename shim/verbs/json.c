#include "verbs/json.h"

#include <stdio.h>
#include <unistr.h>

void json_print(json_object *root) {
  int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
  Bytes text = bytes_of_string(json_object_to_json_string_ext(root, style));
  while (text.size) {
    ucs4_t character;
    uint8_t encoded[4];
    text = bytes_from(text, (size_t)u8_mbtouc(&character, text.data, text.size));
    fwrite(encoded, 1, (size_t)u8_uctomb(encoded, character, sizeof encoded), stdout);
  }
  putchar('\n');
}

void put_text(json_object *object, const char *key, const char *text) {
  json_object_object_add(object, key, text ? json_object_new_string(text) : NULL);
}

json_object *put_array(json_object *object, const char *key) {
  json_object *array = json_object_new_array();
  json_object_object_add(object, key, array);
  return array;
}

void put_strings(json_object *object, const char *key, Strings strings) {
  json_object *array = put_array(object, key);
  FOR_EACH (text, strings)
    json_object_array_add(array, json_object_new_string(text));
}

json_object *add_object(json_object *array) {
  json_object *object = json_object_new_object();
  json_object_array_add(array, object);
  return object;
}

void put_number(json_object *object, const char *key, uint64_t number) {
  json_object_object_add(object, key, json_object_new_uint64(number));
}

void put_messages(json_object *object, const char *key, Messages messages) {
  json_object *array = put_array(object, key);
  FOR_EACH (message, messages) {
    json_object *each = add_object(array);
    put_text(each, "severity", message_severity_name(message->severity));
    put_text(each, "name", warning_name(message->kind));
    put_text(each, "title", message->title);
    put_strings(each, "lines", message->lines);
  }
}
