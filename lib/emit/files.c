// Writes the made inputs as temporary files.
#include "base/file.h"
#include "emit/device/registration.h"
#include "emit/emit.h"
#include "emit/lazy.h"
#include "emit/trim.h"
#include "format/ar.h"
#include "format/elf_writer.h"

typedef struct {
  const Plan *plan;
  Images images;
  Packer *packer;
  MadeFiles *files;
} Context;

static const char *write_jumps(const Context *context, const Made *made) {
  const char *path = files_add(context->files, "cudald-bridge.o", made->input);
  Writer writer = {0};
  FOR_EACH (bridge, context->plan->bridges) {
    uint32_t target = writer_refer(&writer, name_text(bridge->target), STB_GLOBAL, STV_DEFAULT);
    uint64_t offset = writer_jump(&writer, target, NULL);
    writer_define(&writer, name_text(bridge->missing), STT_FUNC, writer.text, offset);
  }
  writer_save(&writer, path);
  return path;
}

static const char *write_copy(const Context *context, const Made *made) {
  const Input *input = made->input;
  Mapping mapping = input_map(input);
  if (!mapping.bytes.data)
    fatal("%s changed during the link", input->name);
  Bytes bytes = trim_bytes(context->plan, context->packer, input, mapping.bytes);
  if (made->weak.count)
    bytes = elf_weaken(bytes, made->weak);
  const char *name = input->archive ? input->member_name : input->path;
  const char *path = made->archive ? files_add(context->files, made->archive, input->archive)
                                   : files_add(context->files, name, input);
  if (made->archive)
    ar_write(path, path_name(name), bytes);
  else
    file_write(path, bytes);
  file_unmap(mapping.file);
  return path;
}

static const char *write_script(const Context *context, const Made *made) {
  const char *path = files_add(context->files, made->input->name, made->input);
  file_write(path, made->input->script.text);
  return path;
}

static const char *write_device_link(const Context *context, const Made *made) {
  const char *path = files_add(context->files, "cudald-image.o", made->input);
  registration_write(path, &context->plan->device_link, context->images);
  return path;
}

static const char *write_lazy_stubs(const Context *context, const Made *made) {
  const char *path = files_add(context->files, "cudald-lazy.o", made->input);
  lazy_write(path, context->plan->lazy, context->plan->settings->cc);
  return path;
}

static Strings write_made(void *context, const Made *made) {
  if (made->kind == MADE_DEVICE_LINK)
    return STRINGS(write_device_link(context, made));
  if (made->kind == MADE_COPY)
    return STRINGS(write_copy(context, made));
  if (made->kind == MADE_LAZY_STUBS)
    return STRINGS(write_lazy_stubs(context, made));
  if (made->kind == MADE_JUMPS)
    return STRINGS(write_jumps(context, made));
  return STRINGS(write_script(context, made));
}

Line emit_files(const Plan *plan, Images images, Packer *packer, MadeFiles *files) {
  Plan trimmed = plan->trims.count ? trim_inputs(plan, packer, files) : *plan;
  return emit_line(&trimmed, write_made, &(Context){plan, images, packer, files});
}
