// The files that a repaired line needs and the user does not have.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/program.h"
#include "emit/registration.h"
#include "format/ar.h"
#include "format/elf_writer.h"
#include "link.h"

// Linkers record a file's name but not its folder, so each file has a folder of its own.
static const char *make_path(Link *link, const char *file, const Input *origin) {
  file = path_name(file);
  const char *path =
      path_join(cleanup_temporary_folder(), text_matches(file, "[!.]*") ? file : "member.o");
  vec_push(&link->made_files, (MadeFile){path, origin});
  return path;
}

static void write_bridges(const Plan *plan, const char *path) {
  Writer writer = {0};
  FOR_EACH (bridge, plan->bridges) {
    uint32_t target = writer_refer(&writer, name_text(bridge->target), STB_GLOBAL, STV_DEFAULT);
    writer_define(&writer, name_text(bridge->missing), STT_FUNC, writer_jump(&writer, target), 0);
  }
  writer_save(&writer, path);
}

// --exclude-libs hides the names of an archive's members, so a copy of one goes into an archive of
// the same name.
static void write_copy(Link *link, Item *item) {
  const Input *input = item->stand_in;
  Mapping mapping = input_map(input);
  if (!mapping.bytes.data)
    fatal("%s changed during the link", input->name);
  Names weak = prelink_weak_names(link->plan, input);
  Bytes bytes = weak.count ? elf_weaken(mapping.bytes, weak) : mapping.bytes;
  if (input->archive && link->line.excludes_libraries) {
    item->name = make_path(link, input->archive->path, input->archive);
    item->state.whole_archive = true;
    ar_write(item->name, path_name(input->member_name), bytes);
  } else {
    item->name = make_path(link, input->archive ? input->member_name : input->path, input);
    file_write(item->name, bytes);
  }
  file_unmap(mapping.file);
}

static void write_registration(Link *link, Line *line, Item *item) {
  const Plan *plan = link->plan;
  item->name = make_path(link, "cudald-image.o", item->stand_in);
  registration_write(item->name, plan->modules, &plan->pulled, link->device.image);
  Item *pair[] = {item,
                  item_file(make_path(link, "cudald-register.o", item->stand_in), item->state)};
  file_write(pair[1]->name, registration_routine());
  line_replace(line, item, (Items){pair, COUNT_OF(pair), COUNT_OF(pair)});
}

Line link_write_files(Link *link) {
  const Plan *plan = link->plan;
  Line line = line_copy(&plan->line);
  Item *registration = NULL;
  for (size_t i = 0; i < line.items.count; i++) {
    const Item *planned = plan->line.items.at[i];
    Item *item = line.items.at[i];
    if (planned == plan->registration) {
      registration = item;
    } else if (planned == plan->bridge) {
      item->name = make_path(link, "cudald-bridge.o", item->stand_in);
      write_bridges(plan, item->name);
    } else if (item->stand_in && item->stand_in->kind == INPUT_SCRIPT) {
      item_set_path(item, make_path(link, item->stand_in->name, item->stand_in));
      file_write(item->name, item->stand_in->script.text);
    } else if (item->stand_in) {
      write_copy(link, item);
    }
  }
  if (registration)
    write_registration(link, &line, registration);
  return line;
}

const char *link_rename_files(const char *text, const void *link) {
  FOR_EACH (file, ((const Link *)link)->made_files)
    if (strstr(text, file->path))
      text = text_replace(text, file->path, file->origin->name);
  return text;
}

static const char *escape_for_make(const char *path) {
  return text_replace(text_replace(text_replace(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

// A copy depends on its archive, and what cudald wrote depends on cudald. Only lld escapes names.
void link_mend_dependencies(const Link *link) {
  const char *path = link->made_files.count ? link->line.dependency_file : NULL;
  char *text = path && file_is_regular(path) ? file_read_text(path) : NULL;
  if (!text)
    return;
  FOR_EACH (file, link->made_files) {
    const Input *origin = file->origin->archive ? file->origin->archive : file->origin;
    const char *source = escape_for_make(origin->path ? origin->path : program_self());
    text =
        text_replace(text_replace(text, escape_for_make(file->path), source), file->path, source);
  }
  file_write(path, bytes_of_string(text));
}
