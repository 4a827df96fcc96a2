// The made inputs as shell commands that need no cudald. They keep their files in OUTPUT.link.
#include "base/file.h"
#include "device/choice.h"
#include "emit/cubins.h"
#include "emit/emit.h"
#include "emit/stage.h"
#include "emit/startup.h"
#include "target/cpu.h"

typedef struct {
  const Plan *plan;
  Strings *commands;
  const char *folder;
  unsigned files;
} Recipe;

static void add_command(Recipe *recipe, Strings words) {
  vec_push(recipe->commands, strings_command(words));
}

// Debian's name for a tool that suits the CPU of the link.
static const char *tool(const char *name) {
  return cpu == native_cpu ? name : format("%s-%s", cpu->multiarch, name);
}

static const char *new_file(Recipe *recipe, const char *name) {
  if (!recipe->files++)
    add_command(recipe, STRINGS("mkdir", "-p", recipe->folder));
  return format("%s/%u-%s", recipe->folder, recipe->files, name);
}

static const char *assemble(Recipe *recipe, const char *name, Strings lines) {
  const char *path = new_file(recipe, name);
  vec_push(&lines, ".section .note.GNU-stack");
  vec_push(recipe->commands, format("printf '%%s\\n' %s | %s -o %s", strings_command(lines),
                                    tool("as"), text_quote(path)));
  return path;
}

static void write_text(Recipe *recipe, Bytes text, const char *path) {
  vec_push(recipe->commands,
           format("printf %%s %s > %s", text_quote(bytes_to_string(text)), text_quote(path)));
}

static const char *copy_bytes(Recipe *recipe, const char *name, const Input *input, uint64_t offset,
                              uint64_t size) {
  const char *path = new_file(recipe, name);
  vec_push(recipe->commands,
           format("tail -c +%ju < %s | head -c %ju > %s", (uintmax_t)(input->offset + offset + 1),
                  text_quote(input->path), (uintmax_t)size, text_quote(path)));
  return path;
}

static bool has_unique_name(const Input *member) {
  Inputs members = archive_members(member->archive);
  size_t count = FILTER(other, members, text_equal(other->member_name, member->member_name)).count;
  free(members.at);
  return count == 1 && !member->archive->is_thin && text_matches(member->member_name, "[!-]*") &&
         !strchr(member->member_name, '/') && member->archive->path[0] != '-';
}

static const char *extract(Recipe *recipe, const Input *input) {
  if (!input->archive || !has_unique_name(input))
    return copy_bytes(recipe, "object.o", input, 0, input->size);
  const char *path = new_file(recipe, "member.o");
  vec_push(recipe->commands,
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

// An object with as much of a module as nvlink reads. With no fatbin, it has one that is empty.
static const char *bare_module(Recipe *recipe, const Module *module, const char *fatbin) {
  return assemble(recipe, "module.o",
                  STRINGS(".section " MODULE_SECTION,
                          fatbin ? format(".incbin %s", assembly_string(fatbin))
                                 : ".quad 0x00100001ba55ed50, 0",
                          ".section " MODULE_ID_SECTION,
                          format(".asciz %s", assembly_string(module->id)),
                          ".section " WRAPPER_SECTION));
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
  if (module->is_redundant)
    return bare_module(recipe, module, NULL);
  return bare_module(
      recipe, module,
      copy_bytes(recipe, "module.fatbin", input, module->fatbin.offset, module->fatbin.size));
}

// One of clang's modules is dressed up as one of nvcc's.
static const char *clang_module_file(Recipe *recipe, const DeviceJob *job, const Module *module) {
  Strings command = STRINGS(job->catalog->toolkit->fatbinary, "-64", "--device-c");
  FOR_EACH (code, cubins_needed(job, module)) {
    const char *file = copy_bytes(recipe, code->kind == CODE_BITCODE ? "module.bc" : "module.cubin",
                                  module->input, module->fatbin.offset + code->offset, code->size);
    if (code->kind == CODE_BITCODE) {
      Strings compile = cubins_compiler(job, module, code);
      vec_append(&compile, STRINGS(file, "-o", new_file(recipe, "module.cubin")));
      add_command(recipe, compile);
      file = vec_last(compile);
    }
    vec_push(&command, format("--image3=kind=elf,sm=%s,file=%s", arch_digits(code->arch), file));
  }
  const char *fatbin = new_file(recipe, "module.fatbin");
  vec_push(&command, format("--create=%s", fatbin));
  add_command(recipe, command);
  return bare_module(recipe, module, fatbin);
}

// nvcc's object waits for a call from each module, which those of clang never make.
static Strings walker_files(Recipe *recipe) {
  Modules modules = FILTER(each, recipe->plan->modules, each->is_clangs);
  Strings files = {0};
  const char *source = modules.count ? new_file(recipe, "walker.c") : NULL;
  if (source)
    write_text(recipe, startup_walker().source, source);
  FOR_EACH (module, modules) {
    Strings command = STRINGS(cpu == native_cpu ? "cc" : tool("gcc"));
    vec_append(&command, startup_options());
    vec_push(&files, new_file(recipe, "walker.o"));
    vec_append(&command,
               STRINGS(format("-DMODULE_ID=%s", module->id), "-c", source, "-o", vec_last(files)));
    add_command(recipe, command);
  }
  return files;
}

static Strings lto_options(Recipe *recipe, const Toolkit *toolkit) {
  if (!toolkit->nvvm || file_is_regular(path_join(toolkit->root, "nvvm/" NVVM_LIBRARY)))
    return STRINGS("-dlto");
  // With its own -dlto, nvcc would insist on the place where this toolkit has no libnvvm.
  const char *nvvm = new_file(recipe, "nvvm");
  add_command(recipe, STRINGS("mkdir", "-p", path_folder(path_join(nvvm, NVVM_LIBRARY))));
  FOR_EACH (link, stage_nvvm_links(toolkit, nvvm))
    add_command(recipe, STRINGS("ln", file_is_folder(link->target) ? "-sfn" : "-sf", link->target,
                                link->path));
  return STRINGS("-Xnvlink", format("-dlto,-nvvmpath=%s", nvvm));
}

static const char *device_link_file(Recipe *recipe, DeviceJob job) {
  const Toolkit *toolkit = job.catalog->toolkit;
  Strings command =
      STRINGS(toolkit->nvcc ? toolkit->nvcc : "nvcc", "-dlink", "-Xcompiler",
              recipe->plan->shared_modules.count ? "-fPIC" : "-fPIC,-fvisibility=hidden");
  if (cpu != native_cpu)
    vec_append(&command, STRINGS("-ccbin", tool("g++")));
  FOR_EACH (target, job.targets)
    vec_push(&command, arch_option(*target));
  if (device_uses_any_lto(&job))
    vec_append(&command, lto_options(recipe, toolkit));
  else if (job.is_debug)
    vec_push(&command, "-G");
  if (!job.prunes)
    vec_append(&command, STRINGS("-Xnvlink", "--ignore-host-info"));
  FOR_EACH (flag, job.flags)
    vec_append(&command, STRINGS("-Xnvlink", flag));
  FOR_EACH (module, job.modules)
    if (!module_id_is_runtime(module->id))
      vec_push(&command, module->is_clangs ? clang_module_file(recipe, &job, module)
                                           : module_file(recipe, module));
  const char *path = new_file(recipe, "dlink.o");
  vec_append(&command, STRINGS("-o", path));
  add_command(recipe, command);
  return path;
}

// One nvcc does the work of all the images, unless their constants may not fit into one. It would
// then not know which kernels another image's modules launch.
static Strings device_link_files(Recipe *recipe) {
  DeviceJob job = device_job(recipe->plan);
  bool is_whole = !job.bundles.count || split_constants(job.modules) <= MOST_CONSTANTS;
  job.prunes &= is_whole;
  DeviceJobs parts = is_whole ? (DeviceJobs){&job, 1, 1} : device_job_split(&job);
  Strings files = MAP(Strings, part, parts, device_link_file(recipe, *part));
  vec_append(&files, walker_files(recipe));
  return files;
}

static const char *bridge_file(Recipe *recipe) {
  Strings lines = {0};
  FOR_EACH (bridge, recipe->plan->bridges) {
    const char *name = assembly_string(name_text(bridge->missing));
    vec_push(&lines, format(".globl %s; %s: %s %s", name, name, cpu->jump_assembly,
                            assembly_string(name_text(bridge->target))));
  }
  return assemble(recipe, "bridge.o", lines);
}

static const char *copy_file(Recipe *recipe, const Made *made) {
  const char *path = extract(recipe, made->input);
  Strings command = STRINGS(tool("objcopy"), path);
  FOR_EACH (name, made->weak)
    vec_push(&command, format("--weaken-symbol=%s", name_text(name)));
  if (made->weak.count)
    add_command(recipe, command);
  if (!made->archive)
    return path;
  const char *folder = new_file(recipe, "archive"), *archive = path_join(folder, made->archive);
  add_command(recipe, STRINGS("mkdir", "-p", folder));
  add_command(recipe, STRINGS("ar", "rc", archive, path));
  return archive;
}

static Strings print_made(void *context, const Made *made) {
  Recipe *recipe = context;
  if (made->kind == MADE_COPY)
    return STRINGS(copy_file(recipe, made));
  if (made->kind != MADE_SCRIPT)
    return made->kind == MADE_JUMPS ? STRINGS(bridge_file(recipe)) : device_link_files(recipe);
  const char *path = new_file(recipe, "script.ld");
  write_text(recipe, made->input->script.text, path);
  return STRINGS(path);
}

static bool is_loose_module(const Item *item) {
  return item->kind == ITEM_FILE && !item->stand_in && !item->state.lib &&
         ANY(module, cuda_modules(input_open(item->name)), !module->is_clangs);
}

// nvcc's object refers to every module, so the loose ones come forward, before any archive that
// holds a copy of them.
static Items bring_modules_forward(Items items, const Input *device_link) {
  Items moved = {0};
  FOR_EACH (item, items) {
    FOR_EACH (other, item->stand_in == device_link ? items : (Items){0})
      if (is_loose_module(other))
        vec_push(&moved, item_file(other->name, item->state));
    if (!is_loose_module(item))
      vec_push(&moved, item);
  }
  return moved;
}

Line emit_commands(const Plan *plan, Strings *commands) {
  // The folder's name passes through nvcc's shell.
  const char *folder = format("%s.link", plan->line.output);
  bool is_plain = text_quote(folder) == folder && !strchr(folder, ',') && *folder != '-';
  Recipe recipe = {plan, commands, is_plain ? folder : "output.link", 0};
  Line line = emit_line(plan, print_made, &recipe);
  if (plan->registration)
    line.items = bring_modules_forward(line.items, plan->registration->stand_in);
  return line;
}
