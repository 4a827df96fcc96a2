// The plan as shell commands that need no cudald. They keep their files in OUTPUT.link.
#include "base/file.h"
#include "driver_line.h"
#include "line/response.h"
#include "link.h"
#include "target/cpu.h"

typedef struct {
  const Link *link;
  const Plan *plan;
  Strings commands;
  const char *folder;
  unsigned files;
} Recipe;

static const char *new_file(Recipe *recipe, const char *name) {
  if (!recipe->files++)
    vec_push(&recipe->commands, strings_command(STRINGS("mkdir", "-p", recipe->folder)));
  return format("%s/%u-%s", recipe->folder, recipe->files, name);
}

static void add_piped(Recipe *recipe, Strings lines, Strings command) {
  Strings print = STRINGS("printf", "%s\\n");
  vec_append(&print, lines);
  vec_push(&recipe->commands, format("%s | %s", strings_command(print), strings_command(command)));
}

static const char *assemble(Recipe *recipe, const char *name, Strings lines) {
  const char *path = new_file(recipe, name);
  vec_push(&lines, ".section .note.GNU-stack");
  add_piped(recipe, lines, STRINGS("as", "-o", path));
  return path;
}

static const char *copy_bytes(Recipe *recipe, const char *name, const Input *input, uint64_t offset,
                              uint64_t size) {
  const char *path = new_file(recipe, name);
  vec_push(&recipe->commands,
           format("tail -c +%ju < %s | head -c %ju > %s", (uintmax_t)(input->offset + offset + 1),
                  text_quote(input->path), (uintmax_t)size, text_quote(path)));
  return path;
}

static bool has_unique_name(const Input *member) {
  Inputs members = archive_members(member->archive);
  size_t count = 0;
  FOR_EACH (other, members)
    count += text_equal(other->member_name, member->member_name);
  free(members.at);
  return count == 1 && !member->archive->is_thin && text_matches(member->member_name, "[!-]*") &&
         !strchr(member->member_name, '/') && member->archive->path[0] != '-';
}

static const char *extract(Recipe *recipe, const Input *input) {
  if (!input->archive || !has_unique_name(input))
    return copy_bytes(recipe, "object.o", input, 0, input->size);
  const char *path = new_file(recipe, "member.o");
  vec_push(&recipe->commands,
           format("%s > %s",
                  strings_command(STRINGS("ar", "p", input->archive->path, input->member_name)),
                  text_quote(path)));
  return path;
}

// An assembler's string, with every byte that could mean something written as a number.
static const char *assembly_string(const char *text) {
  Strings pieces = {0};
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    vec_push(&pieces, format(*c < ' ' || *c == '"' || *c == '\\' ? "\\%03o" : "%c", *c));
  return format("\"%s\"", strings_join(pieces, ""));
}

// nvcc hands its arguments to a shell, and nvlink splits them at commas and reads one module of a
// file. So any but a plain object is copied first.
static const char *module_file(Recipe *recipe, const Module *module) {
  const Input *input = module->input;
  if (input->cuda->modules.count == 1 && !input->cuda->covered.count) {
    bool is_plain = !input->archive && text_quote(input->path) == input->path &&
                    text_matches(input->path, "[!-]*.o") && !strchr(input->path, ',');
    return is_plain ? input->path : extract(recipe, input);
  }
  const char *fatbin =
      copy_bytes(recipe, "module.fatbin", input, module->fatbin.offset, module->fatbin.size);
  return assemble(recipe, "module.o",
                  STRINGS(".section " MODULE_SECTION, format(".incbin %s", assembly_string(fatbin)),
                          ".section " MODULE_ID_SECTION,
                          format(".asciz %s", assembly_string(module->id)),
                          ".section " WRAPPER_SECTION));
}

static Strings lto_options(Recipe *recipe, const Toolkit *toolkit) {
  if (!toolkit->nvvm || file_is_regular(path_join(toolkit->root, "nvvm/lib64/libnvvm.so")))
    return STRINGS("-dlto");
  // With its own -dlto, nvcc would insist on the place where this toolkit has no libnvvm.
  const char *nvvm = new_file(recipe, "nvvm");
  vec_push(&recipe->commands, strings_command(STRINGS("mkdir", "-p", path_join(nvvm, "lib64"))));
  vec_push(&recipe->commands, strings_command(STRINGS("ln", "-sf", toolkit->nvvm,
                                                      path_join(nvvm, "lib64/libnvvm.so"))));
  if (toolkit->libdevice)
    vec_push(&recipe->commands, strings_command(STRINGS("ln", "-sfn", toolkit->libdevice,
                                                        path_join(nvvm, "libdevice"))));
  return STRINGS("-Xnvlink", format("-dlto,-nvvmpath=%s", nvvm));
}

static const char *device_link_file(Recipe *recipe) {
  const Plan *plan = recipe->plan;
  const Toolkit *toolkit = plan_toolkit(plan);
  DeviceJob job = device_job(plan);
  Strings command = STRINGS(toolkit->nvcc ? toolkit->nvcc : "nvcc", "-dlink", "-Xcompiler",
                            "-fPIC,-fvisibility=hidden");
  bool uses_lto = false;
  FOR_EACH (target, plan->targets) {
    vec_push(&command, arch_option(*target));
    uses_lto |= device_uses_lto(&job, *target);
  }
  if (uses_lto)
    vec_append(&command, lto_options(recipe, toolkit));
  else if (job.is_debug)
    vec_push(&command, "-G");
  if (plan->keeps_kernels_for)
    vec_append(&command, STRINGS("-Xnvlink", "--ignore-host-info"));
  FOR_EACH (flag, job.flags)
    vec_append(&command, STRINGS("-Xnvlink", flag));
  FOR_EACH (module, plan->modules)
    if (!module_id_is_runtime(module->id))
      vec_push(&command, module_file(recipe, module));
  const char *path = new_file(recipe, "dlink.o");
  vec_append(&command, STRINGS("-o", path));
  vec_push(&recipe->commands, strings_command(command));
  return path;
}

static const char *bridge_file(Recipe *recipe) {
  Strings lines = {0};
  FOR_EACH (bridge, recipe->plan->bridges) {
    const char *name = assembly_string(name_text(bridge->missing));
    vec_push(&lines, format(".globl %s; %s: %s %s", name, name, cpu.jump_assembly,
                            assembly_string(name_text(bridge->target))));
  }
  return assemble(recipe, "bridge.o", lines);
}

static const char *stand_in_file(Recipe *recipe, const Input *input) {
  const char *path = extract(recipe, input);
  Strings command = STRINGS("objcopy", path);
  FOR_EACH (name, prelink_weak_names(recipe->plan, input))
    vec_push(&command, format("--weaken-symbol=%s", name_text(name)));
  if (command.count > 2)
    vec_push(&recipe->commands, strings_command(command));
  return path;
}

static void put_in_archive(Recipe *recipe, Item *item) {
  const char *folder = new_file(recipe, "archive");
  const char *archive = path_join(folder, path_name(item->stand_in->archive->path));
  vec_push(&recipe->commands, strings_command(STRINGS("mkdir", "-p", folder)));
  vec_push(&recipe->commands, strings_command(STRINGS("ar", "rc", archive, item->name)));
  item->name = archive;
  item->state.whole_archive = true;
}

static const char *script_file(Recipe *recipe, const Input *script) {
  const char *path = new_file(recipe, "script.ld");
  vec_push(&recipe->commands,
           format("printf %%s %s > %s", text_quote(bytes_to_string(script->script.text)),
                  text_quote(path)));
  return path;
}

static bool is_loose_module(const Item *item) {
  const Input *input = item->kind == ITEM_FILE && !item->stand_in ? input_open(item->name) : NULL;
  return input && input->cuda && input->cuda->modules.count && !item->state.lib;
}

// nvcc's object refers to every module, so the loose ones come forward, before any archive that
// holds a copy of them.
static Line plain_line(Recipe *recipe) {
  const Plan *plan = recipe->plan;
  Line line = plan->line;
  line.items = (Items){0};
  FOR_EACH (planned, plan->line.items) {
    Item *item = XDUP(Item, planned);
    if (planned == plan->registration) {
      item->name = device_link_file(recipe);
      FOR_EACH (other, plan->line.items)
        if (is_loose_module(other))
          vec_push(&line.items, item_file(other->name, item->state));
    } else if (planned == plan->bridge) {
      item->name = bridge_file(recipe);
    } else if (item->stand_in && item->stand_in->kind == INPUT_SCRIPT) {
      item_set_path(item, script_file(recipe, item->stand_in));
    } else if (item->stand_in) {
      item->name = stand_in_file(recipe, item->stand_in);
      if (item->stand_in->archive && line.excludes_libraries)
        put_in_archive(recipe, item);
    }
    if (!plan->registration || !is_loose_module(planned))
      vec_push(&line.items, item);
  }
  return line;
}

Strings link_plain_commands(const Link *link) {
  Recipe recipe = {link, link->plan, {0}, format("%s.link", link->line.output), 0};
  // The folder's name passes through nvcc's shell.
  if (text_quote(recipe.folder) != recipe.folder || strpbrk(recipe.folder, ",") ||
      *recipe.folder == '-')
    recipe.folder = "output.link";
  Line line = link_has_repairs(link) ? plain_line(&recipe) : link->line;
  const char *origin = getenv(ORIGIN_VARIABLE);
  Strings command = origin ? response_expand_for_driver(STRINGS(origin)).words
                           : STRINGS(link->linker.path ? link->linker.path : "ld");
  if (!origin)
    vec_append(&command, line_words(&line));
  else if (link_has_repairs(link))
    command = driver_line_rewrite(command, &link->line, &line);
  vec_push(&recipe.commands, strings_command(command));
  return recipe.commands;
}
