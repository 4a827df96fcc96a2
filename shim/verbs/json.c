#include "verbs/json.h"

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
