// Linkers put GPU code among the constants, between the host's code and its data, which must stay
// within reach of each other. Only 64-bit pointers refer to GPU code, so it can lie anywhere.
#include "plan/steps.h"
#include "target/cpu.h"

// Modules are compressed and the linked image is not.
enum { IMAGE_GROWTH = 8 };

static const char placement_script[] =
    "SECTIONS { " IMAGE_SECTION " : { *(" IMAGE_SECTION ") } " MODULE_SECTION
    " : { *(" MODULE_SECTION ") } } INSERT AFTER .bss;\n";

static Item *add_option(Plan *plan, Strings words) {
  Item *item = item_option(words);
  item->added = true;
  vec_push(&plan->line.items, item);
  return item;
}

void repair_placement(Plan *plan) {
  uint64_t size = 0;
  const Input *largest = NULL;
  FOR_EACH (object, plan->resolution->objects) {
    const Cuda *cuda = object->cuda;
    size += cuda ? cuda->size : 0;
    if (cuda && (!largest || cuda->size > largest->cuda->size))
      largest = object;
  }
  FOR_EACH (module, plan->modules)
    size += IMAGE_GROWTH * module->fatbin.size;
  if (!plan->is_unsound || !largest || size < cpu.reach / 2)
    return;

  // gold and mold know no INSERT. Given addresses, lld fills the gap before them with zeros.
  const char *advice = format("link with a script that says %s", placement_script);
  if (plan->facts->flavor == LINKER_LLD) {
    Item *item = add_option(plan, STRINGS("-T", "placement.ld"));
    *item =
        (Item){ITEM_SCRIPT_OPTION,
               item->words,
               vec_last(item->words),
               .added = true,
               .state = plan->line.last_state,
               .stand_in = input_make_script("placement.ld", bytes_of_string(placement_script))};
  } else {
    uintmax_t first = 2 * cpu.reach, second = first + (size / cpu.reach + 1) * cpu.reach;
    Strings words = STRINGS(format("--section-start=" IMAGE_SECTION "=%#jx", first),
                            format("--section-start=" MODULE_SECTION "=%#jx", second));
    add_option(plan, words);
    advice = format("add -Wl,%s", strings_join(words, ","));
  }
  plan_record(plan, (Repair){"place the GPU code after all other code and data", NULL,
                             largest->name, advice});
}
