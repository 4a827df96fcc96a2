#include "resolve/source.h"

#include "base/file.h"
#include "base/message.h"
#include "target/cpu.h"

enum { DEEPEST_SCRIPT = 32, MOST_SCRIPT_INPUTS = 200000 };

typedef struct {
  const Line *line;
  Flavor flavor;
  Sources sources;
  Inputs scripts; // those being read, outermost first
  size_t script_inputs;
  unsigned groups;
} Finder;

static const char *under_sysroot(const Line *line, const char *path) {
  const char *rest = *path == '=' ? path + 1 : text_after(path, "$SYSROOT");
  return rest ? concat(line->sysroot, rest, NULL) : path;
}

static bool is_for_another_cpu(const Sources *sources, Input *input) {
  if (input->kind == INPUT_SCRIPT) {
    const char *format = input_load(input)->script.format;
    return sources->machine == cpu->machine && format && text_starts(format, "elf") &&
           !text_equal(format, cpu->bfd_target);
  }
  bool looks_inside = input->kind == INPUT_ARCHIVE && sources->opens_archives;
  uint16_t machine = looks_inside ? archive_machine(input) : input->machine;
  return machine && sources->machine && machine != sources->machine;
}

// A linker passes over a library for another CPU than that of its first object.
static Input *open_compatible(const Sources *sources, const char *folder, const char *name) {
  char *path = path_join(folder, name);
  Input *input = input_open(path);
  free(path);
  return input && !is_for_another_cpu(sources, input) ? input : NULL;
}

Input *sources_find_library(const Sources *sources, const char *name, bool is_static) {
  Strings files = {0};
  if (*name != ':' && !is_static)
    vec_push(&files, format("lib%s.so", name));
  vec_push(&files, *name == ':' ? name + 1 : format("lib%s.a", name));
  Input *input;
  FOR_EACH (folder, *name == ':' ? sources->folders
                                 : folders_to_search(sources->index, sources->folders, name))
    if (ANY(file, files, input = open_compatible(sources, folder, file)))
      return input;
  return NULL;
}

static Input *find_here_or_in_folders(const Finder *finder, const char *name) {
  Input *input = input_open(name);
  return input ? input : sources_find_library(&finder->sources, concat(":", name, NULL), false);
}

// Most linkers look beside the script first. mold looks there last, if at all.
static Input *find_for_script(const Finder *finder, const Input *script, const Source *source) {
  const char *name = under_sysroot(finder->line, source->name), *sysroot = finder->line->sysroot;
  if (text_starts(name, "-l"))
    return sources_find_library(&finder->sources, name + 2, source->state.is_static);
  const char *folder = path_folder(script->path);
  Input *near = NULL;
  if (*name != '/')
    near = input_open(text_equal(folder, ".") ? name : path_join(folder, name));
  else if (*sysroot && text_starts(path_real(script->path), path_real(sysroot)))
    near = input_open(concat(sysroot, name, NULL));
  Input *input = near && (*name == '/' || finder->flavor != LINKER_MOLD)
                     ? near
                     : find_here_or_in_folders(finder, name);
  return input ? input : near;
}

static void add_source(Finder *finder, Source source);

static void check_limits(Finder *finder, const Input *script) {
  FOR_EACH (outer, finder->scripts)
    if (outer->inode == script->inode && outer->device == script->device)
      fatal("linker script %s names itself", script->name);
  if (finder->scripts.count == DEEPEST_SCRIPT)
    fatal("linker script %s is nested more than %d deep", script->name, DEEPEST_SCRIPT);
  if ((finder->script_inputs += script->script.inputs.count) > MOST_SCRIPT_INPUTS)
    fatal("linker script %s takes the link past the limit of %d inputs named by scripts",
          script->name, MOST_SCRIPT_INPUTS);
}

static void add_piece(Finder *finder, const Source *script, Bytes text) {
  if (text.size)
    vec_push(&finder->sources.script_pieces, (ScriptPiece){script->item, script->input, text});
}

static void add_script_input(Finder *finder, const Source *outer, const ScriptInput *named,
                             unsigned groups_before) {
  Source source = {outer->item,  named->name, NULL,
                   outer->state, true,        named->command == SCRIPT_STARTUP};
  source.state.as_needed |= named->as_needed;
  if (named->group && !source.state.group)
    source.state.group = groups_before + named->group;
  bool is_include = named->command == SCRIPT_INCLUDE;
  source.input = is_include ? find_here_or_in_folders(finder, named->name)
                            : find_for_script(finder, outer->input, &source);
  bool is_lost = is_include && (!source.input || source.input->kind != INPUT_SCRIPT);
  add_piece(finder, outer, named->text_before);
  if (is_lost || source.is_startup)
    add_piece(finder, outer, named->text);
  if (!is_lost)
    add_source(finder, source);
}

static void add_script(Finder *finder, Source outer) {
  const Script *script = &input_load(outer.input)->script;
  check_limits(finder, outer.input);
  finder->sources.has_unread |= script->does_more;
  vec_append(&finder->sources.undefined, script->undefined);
  FOR_EACH (folder, script->search_folders)
    strings_add_once(&finder->sources.folders, under_sysroot(finder->line, folder));

  unsigned groups_before = finder->groups;
  finder->groups += (unsigned)script->inputs.count;
  vec_push(&finder->scripts, outer.input);
  // A last line that is a comment must not run on into another script's text.
  add_piece(finder, &outer, bytes_of_string("\n"));
  FOR_EACH (named, script->inputs)
    add_script_input(finder, &outer, named, groups_before);
  add_piece(finder, &outer, script->text_after);
  add_piece(finder, &outer, bytes_of_string("\n"));
  finder->scripts.count--;
}

static void add_source(Finder *finder, Source source) {
  if (source.input && source.input->kind == INPUT_SCRIPT && !source.state.format) {
    add_script(finder, source);
    return;
  }
  finder->sources.has_missing |= !source.input;
  finder->sources.has_unread |= source.input && source.input->kind == INPUT_UNKNOWN;
  vec_push(&finder->sources.list, source);
}

static Input *find_for_item(const Finder *finder, const Item *item) {
  if (item->stand_in)
    return item->stand_in;
  if (item->kind == ITEM_LIBRARY)
    return sources_find_library(&finder->sources, item->name, item->state.is_static);
  Input *input = input_open(under_sysroot(finder->line, item->name));
  if (!input && item->kind == ITEM_SCRIPT_OPTION)
    input = sources_find_library(&finder->sources, concat(":", item->name, NULL), false);
  return input;
}

uint16_t sources_machine(const Line *line) {
  Input *archive = NULL;
  FOR_EACH (item, line->items) {
    Input *input = item->kind == ITEM_FILE && !item->stand_in && !item->state.format
                       ? input_open(item->name)
                       : NULL;
    if (input && input->machine)
      return input->machine;
    archive = !archive && input && input->kind == INPUT_ARCHIVE ? input : archive;
  }
  return archive ? archive_machine(archive) : 0;
}

Sources sources_find(const Line *line, Flavor flavor, bool opens_archives) {
  Finder finder = {.line = line, .flavor = flavor, .groups = line->groups};
  finder.sources.index = XCNEW(FolderIndex);
  finder.sources.has_unread = line->has_unmodelled;
  finder.sources.opens_archives = opens_archives;
  finder.sources.machine = sources_machine(line);
  FOR_EACH (folder, line->search_folders)
    vec_push(&finder.sources.folders, under_sysroot(line, folder));
  if (!flavor_is_like_lld(flavor))
    FOR_EACH (folder, system_library_folders())
      vec_push(&finder.sources.folders, concat(line->sysroot, folder, NULL));
  FOR_EACH (item, line->items) {
    if (item->kind == ITEM_OPTION || item_is_value(item))
      continue;
    const char *name = item->stand_in ? item->stand_in->name : item_spelling(item);
    add_source(&finder, (Source){item, name, find_for_item(&finder, item), .state = item->state});
  }
  return finder.sources;
}

Input *sources_script_remainder(const Sources *sources, const Item *item) {
  const ScriptPiece *outermost = FIND(piece, sources->script_pieces, piece->item == item);
  if (!outermost)
    return NULL;
  Strings pieces = MAP_IF(Strings, piece, sources->script_pieces, piece->item == item,
                          bytes_to_string(piece->text));
  Input *remainder = XDUP(Input, outermost->script);
  remainder->script = script_parse(bytes_of_string(strings_join(pieces, "")));
  return remainder;
}

bool source_is_object(const Source *source) {
  if (!source->input || source->state.format)
    return source->input != NULL;
  return (source->input->kind == INPUT_OBJECT && !source->state.lib) ||
         (source->input->kind == INPUT_ARCHIVE && source->state.whole_archive) ||
         (source->state.lib && source->state.whole_archive);
}

Inputs sources_shared(const Sources *sources) {
  return MAP_IF(Inputs, source, sources->list, source->input && source->input->kind == INPUT_SHARED,
                source->input);
}
