#include "emit/recipe.h"

#include "emit/device/startup.h"
#include "target/cpu.h"

void recipe_add(Recipe *recipe, Strings words) {
  vec_push(recipe->commands, strings_command(words));
}

const char *cross_tool(const char *name) {
  return cpu == native_cpu ? name : format("%s-%s", cpu->multiarch, name);
}

const char *recipe_new_file(Recipe *recipe, const char *name) {
  if (!recipe->files++)
    recipe_add(recipe, STRINGS("mkdir", "-p", recipe->folder));
  return format("%s/%u-%s", recipe->folder, recipe->files, name);
}

const char *recipe_assemble(Recipe *recipe, const char *name, Strings lines) {
  const char *path = recipe_new_file(recipe, name);
  vec_push(&lines, ".section .note.GNU-stack");
  vec_push(recipe->commands, format("printf '%%s\\n' %s | %s -o %s", strings_command(lines),
                                    cross_tool("as"), text_quote(path)));
  return path;
}

void recipe_write(Recipe *recipe, Bytes text, const char *path) {
  vec_push(recipe->commands,
           format("printf %%s %s > %s", text_quote(bytes_to_string(text)), text_quote(path)));
}

const char *recipe_copy(Recipe *recipe, const char *name, const Input *input, uint64_t offset,
                        uint64_t size) {
  const char *path = recipe_new_file(recipe, name);
  vec_push(recipe->commands,
           format("tail -c +%ju < %s | head -c %ju > %s", (uintmax_t)(input->offset + offset + 1),
                  text_quote(input->path), (uintmax_t)size, text_quote(path)));
  return path;
}

static size_t count_namesakes(Recipe *recipe, const Input *member) {
  Table *counts = table_obtain(&recipe->member_counts, member->archive->path, sizeof *counts);
  if (!counts->entries)
    FOR_EACH (each, archive_members(member->archive))
      ++*(size_t *)table_obtain(counts, each->member_name, sizeof(size_t));
  const size_t *count = table_get(counts, member->member_name);
  return count ? *count : 0;
}

// Whether ar can be asked for the member by its name.
static bool has_unique_name(Recipe *recipe, const Input *member) {
  return !member->archive->is_thin && text_matches(member->member_name, "[!-]*") &&
         !strchr(member->member_name, '/') && member->archive->path[0] != '-' &&
         count_namesakes(recipe, member) == 1;
}

const char *recipe_extract(Recipe *recipe, const Input *input) {
  if (!input->archive || !has_unique_name(recipe, input))
    return recipe_copy(recipe, "object.o", input, 0, input->size);
  const char *path = recipe_new_file(recipe, "member.o");
  vec_push(recipe->commands,
           format("%s > %s",
                  strings_command(STRINGS("ar", "p", input->archive->path, input->member_name)),
                  text_quote(path)));
  return path;
}

const char *assembly_string(const char *text) {
  Strings pieces = {0};
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    vec_push(&pieces, format(*c < ' ' || *c == '"' || *c == '\\' ? "\\%03o" : "%c", *c));
  return format("\"%s\"", strings_join(pieces, ""));
}

Strings recipe_startup_compiler(void) {
  Strings command = STRINGS(cpu == native_cpu ? "cc" : cross_tool("gcc"));
  vec_append(&command, startup_options());
  return command;
}
