// Linkers put GPU code among the constants, between the host's code and its data, which must stay
// within reach of each other. Only 64-bit pointers refer to GPU code, so it can lie anywhere.
#include "repair/repairs.h"
#include "target/cpu.h"

// The plan is made before the image, whose size is therefore a guess: at most this many times that
// of its modules. nvlink may compile their PTX, and makes a cubin for each target.
enum { IMAGE_GROWTH = 8 };

static const char placement_script[] =
    "SECTIONS { " IMAGE_SECTION " : { *(" IMAGE_SECTION ") } " MODULE_SECTION
    " : { *(" MODULE_SECTION ") } } INSERT AFTER .bss;\n";

bool apply_placement(Plan *plan) {
  uint64_t size = 0;
  const Input *largest = NULL;
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each->cuda)) {
    size += object->cuda->size;
    if (!largest || object->cuda->size > largest->cuda->size)
      largest = object;
  }
  FOR_EACH (module, plan->device.modules)
    size += IMAGE_GROWTH * module->fatbin.size;
  if (!largest || size < cpu->reach / 2)
    return false;

  // gold and mold know no INSERT. Given addresses, lld fills the gap before them with zeros.
  const char *advice = format("link with a script that says %s", placement_script);
  if (plan->facts->flavor == LINKER_LLD) {
    Item *item = plan_add_option(plan, STRINGS("-T", "placement.ld"));
    item->kind = ITEM_SCRIPT_OPTION;
    item->name = vec_last(item->words);
    item->state = plan->line.last_state;
    item->stand_in = input_make_script(item->name, bytes_of_string(placement_script));
  } else {
    uintmax_t first = 2 * cpu->reach, second = first + (size / cpu->reach + 1) * cpu->reach;
    Strings words = STRINGS(format("--section-start=" IMAGE_SECTION "=%#jx", first),
                            format("--section-start=" MODULE_SECTION "=%#jx", second));
    plan_add_option(plan, words);
    advice = format("add -Wl,%s", strings_join(words, ","));
  }
  plan_record(plan, "place the GPU code after all other code and data", NULL, largest->name,
              advice);
  return true;
}
