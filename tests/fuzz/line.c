// A line that is written out and read again has the same inputs under the same states.
#include "line/line.h"
#include "fuzz.h"

static Strings describe(const Line *line) {
  Strings inputs = {0};
  FOR_EACH (item, line->items) {
    State state = item->state;
    if (item_is_input(item))
      vec_push(&inputs, format("%s %d%d%d%d%d", item_spelling(item), state.is_static,
                               state.whole_archive, state.as_needed, !state.group, !state.lib));
  }
  return inputs;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // The last word gives a value to an option that lacks one.
  Strings words = text_words(bytes_to_string((Bytes){data, size}));
  vec_push(&words, "last.o");
  Line line = line_parse(words);
  Line again = line_parse(line_words(&line));
  require(text_equal(strings_command(describe(&line)), strings_command(describe(&again))));
  return 0;
}
