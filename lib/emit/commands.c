// The made inputs as shell commands that need no cudald. They keep their files in OUTPUT.link.
#include "emit/device/commands.h"
#include "base/file.h"
#include "emit/emit.h"
#include "emit/lazy.h"
#include "format/elf_writer.h"
#include "target/cpu.h"

typedef struct {
  const Plan *plan;
  Recipe recipe;
} Context;

static const char *bridge_file(Recipe *recipe, const Plan *plan) {
  Strings lines = {0};
  FOR_EACH (bridge, plan->bridges) {
    const char *name = assembly_string(name_text(bridge->missing));
    vec_push(&lines, format(".globl %s; %s: %s %s", name, name, cpu->jump_assembly,
                            assembly_string(name_text(bridge->target))));
  }
  vec_push(&lines, ".section " NOTE_GNU_PROPERTY_SECTION_NAME ", \"a\", %note; .balign 8");
  ProtectionNote note = writer_protection_note();
  for (size_t i = 0; i < COUNT_OF(note.words); i++)
    vec_push(&lines, format(".long %#x", note.words[i]));
  return recipe_assemble(recipe, "bridge.o", lines);
}

static const char *copy_file(Recipe *recipe, const Made *made) {
  const char *path = recipe_extract(recipe, made->input);
  Strings command = STRINGS(cross_tool("objcopy"), path);
  FOR_EACH (name, made->weak)
    vec_push(&command, format("--weaken-symbol=%s", name_text(name)));
  if (made->weak.count)
    recipe_add(recipe, command);
  if (!made->archive)
    return path;
  const char *folder = recipe_new_file(recipe, "archive"),
             *archive = path_join(folder, made->archive);
  recipe_add(recipe, STRINGS("mkdir", "-p", folder));
  recipe_add(recipe, STRINGS("ar", "rc", archive, path));
  return archive;
}

static Strings print_made(void *context, const Made *made) {
  const Plan *plan = ((Context *)context)->plan;
  Recipe *recipe = &((Context *)context)->recipe;
  if (made->kind == MADE_DEVICE_LINK)
    return recipe_device_link(recipe, &plan->device_link);
  if (made->kind == MADE_COPY)
    return STRINGS(copy_file(recipe, made));
  if (made->kind == MADE_LAZY_STUBS)
    return lazy_commands(recipe, plan->lazy);
  if (made->kind == MADE_JUMPS)
    return STRINGS(bridge_file(recipe, plan));
  const char *path = recipe_new_file(recipe, "script.ld");
  recipe_write(recipe, made->input->script.text, path);
  return STRINGS(path);
}

static bool is_loose_module(const Item *item) {
  return item->kind == ITEM_FILE && !item->stand_in && !item->state.lib &&
         ANY(module, cuda_modules(input_open(item->name)), module->is_in_output);
}

// nvcc's object refers to every module, so the loose ones come forward, before any archive that
// holds a copy of them.
static Items bring_modules_forward(Items items, const Input *device_link) {
  Items moved = {0};
  FOR_EACH (item, items) {
    if (item->stand_in == device_link)
      FOR_EACH (other, FILTER(each, items, is_loose_module(each)))
        vec_push(&moved, item_file(other->name, item->state));
    if (!is_loose_module(item))
      vec_push(&moved, item);
  }
  return moved;
}

// The folder's name passes through nvcc's shell.
static Recipe start_recipe(const Plan *plan, Strings *commands) {
  const char *folder = format("%s.link", plan->line.output);
  bool is_plain = text_quote(folder) == folder && !strchr(folder, ',') && *folder != '-';
  return (Recipe){commands, .folder = is_plain ? folder : "output.link"};
}

Strings emit_device_link_commands(const Plan *plan) {
  Strings commands = {0}, merge = STRINGS(cross_tool("ld"), "-r", "-o", plan->line.output);
  Recipe recipe = start_recipe(plan, &commands);
  if (plan->device_link.images.count)
    vec_append(&merge, recipe_device_link(&recipe, &plan->device_link));
  else
    vec_push(&merge, recipe_assemble(&recipe, "empty.o", (Strings){0}));
  recipe_add(&recipe, merge);
  return commands;
}

Line emit_commands(const Plan *plan, Strings *commands) {
  Context context = {plan, start_recipe(plan, commands)};
  Line line = emit_line(plan, print_made, &context);
  if (plan->registration)
    line.items = bring_modules_forward(line.items, plan->registration->stand_in);
  return line;
}
