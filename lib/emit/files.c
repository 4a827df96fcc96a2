// Writes the made inputs as temporary files.
#include "base/cleanup.h"
#include "base/file.h"
#include "emit/emit.h"
#include "emit/registration.h"
#include "format/ar.h"
#include "format/elf_writer.h"

typedef struct {
  const Plan *plan;
  Bytes image;
  MadeFiles *files;
} Context;

// Linkers record a file's name but not its folder, so each file has a folder of its own.
static const char *new_path(const Context *context, const char *file, const Input *origin) {
  file = path_name(file);
  const char *path =
      path_join(cleanup_temporary_folder(), text_matches(file, "[!.]*") ? file : "member.o");
  vec_push(context->files, (MadeFile){path, origin});
  return path;
}

static const char *write_jumps(const Context *context, const Made *made) {
  const char *path = new_path(context, "cudald-bridge.o", made->input);
  Writer writer = {0};
  FOR_EACH (bridge, context->plan->bridges) {
    uint32_t target = writer_refer(&writer, name_text(bridge->target), STB_GLOBAL, STV_DEFAULT);
    writer_define(&writer, name_text(bridge->missing), STT_FUNC, writer_jump(&writer, target), 0);
  }
  writer_save(&writer, path);
  return path;
}

static const char *write_copy(const Context *context, const Made *made) {
  const Input *input = made->input;
  Mapping mapping = input_map(input);
  if (!mapping.bytes.data)
    fatal("%s changed during the link", input->name);
  Bytes bytes = made->weak.count ? elf_weaken(mapping.bytes, made->weak) : mapping.bytes;
  const char *name = input->archive ? input->member_name : input->path;
  const char *path = made->archive ? new_path(context, made->archive, input->archive)
                                   : new_path(context, name, input);
  if (made->archive)
    ar_write(path, path_name(name), bytes);
  else
    file_write(path, bytes);
  file_unmap(mapping.file);
  return path;
}

static Strings write_device_link(const Context *context, const Made *made) {
  const char *image = new_path(context, "cudald-image.o", made->input);
  const char *routine = new_path(context, "cudald-register.o", made->input);
  registration_write(image, context->plan->modules, &context->plan->pulled, context->image);
  file_write(routine, registration_routine());
  return STRINGS(image, routine);
}

static Strings write_made(void *context, const Made *made) {
  if (made->kind == MADE_DEVICE_LINK)
    return write_device_link(context, made);
  if (made->kind != MADE_SCRIPT)
    return STRINGS((made->kind == MADE_COPY ? write_copy : write_jumps)(context, made));
  const char *path = new_path(context, made->input->name, made->input);
  file_write(path, made->input->script.text);
  return STRINGS(path);
}

Line emit_files(const Plan *plan, Bytes image, MadeFiles *files) {
  return emit_line(plan, write_made, &(Context){plan, image, files});
}

const char *files_rename(const char *text, const void *files) {
  FOR_EACH (file, *(const MadeFiles *)files)
    if (strstr(text, file->path))
      text = text_replace(text, file->path, file->origin->name);
  return text;
}

static const char *escape_for_make(const char *path) {
  return text_replace(text_replace(text_replace(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

// A copy depends on its archive, and what cudald wrote depends on cudald. Only lld escapes names.
void files_mend_dependencies(MadeFiles files, const char *path) {
  char *text = files.count && path && file_is_regular(path) ? file_read_text(path) : NULL;
  if (!text)
    return;
  FOR_EACH (file, files) {
    const Input *origin = file->origin->archive ? file->origin->archive : file->origin;
    const char *source = escape_for_make(origin->path ? origin->path : path_self());
    text =
        text_replace(text_replace(text, escape_for_make(file->path), source), file->path, source);
  }
  file_write(path, bytes_of_string(text));
}
