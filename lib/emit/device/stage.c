#include "emit/device/stage.h"

#include "base/file.h"
#include "emit/device/cubins.h"
#include "format/elf_writer.h"

typedef struct {
  Mapping mapping;
  VEC(ElfSection) sections;
} Parts;

// The fatbin, and if nvlink is to prune, the host's references. nvlink needs nothing else of an
// object, and the rest changes with every edit to host code.
static Parts read_parts(const DeviceJob *job, const Module *module) {
  Parts parts = {.mapping = input_map(module->input)};
  Bytes fatbin = bytes_slice(parts.mapping.bytes, module->fatbin.offset, module->fatbin.size);
  vec_push(&parts.sections, (ElfSection){.name = MODULE_SECTION, .bytes = fatbin});
  Elf elf;
  elf_open(&elf, parts.mapping.bytes);
  FOR_EACH_SECTION (section, &elf)
    if (job->prunes && text_matches(section.name, HOST_REFERENCE_SECTIONS))
      vec_push(&parts.sections, section);
  return parts;
}

static void release_parts(Parts parts) {
  file_unmap(parts.mapping.file);
  free(parts.sections.at);
}

// nvlink reads one list of each kind from a file.
static Bytes with_references(HostReferences references, const ElfSection *list) {
  VEC(uint8_t) bytes = {0};
  FOR_EACH (reference, references) {
    const char *entry = name_text(reference->entry);
    if (text_equal(name_text(reference->section), list->name))
      vec_extend(&bytes, entry, strlen(entry) + 1);
  }
  if (bytes.count && bytes_number(list->bytes, 0, 1))
    vec_extend(&bytes, list->bytes.data, list->bytes.size);
  return bytes.count ? (Bytes){bytes.at, bytes.count} : list->bytes;
}

// The id plays no part in the image, so the file's name serves as one.
static void write_module(const DeviceJob *job, const Module *module, HostReferences references,
                         const char *path) {
  Parts parts = read_parts(job, module);
  Writer writer = {0};
  FOR_EACH (section, parts.sections)
    writer_section(&writer, section->name, SHF_ALLOC, with_references(references, section));
  const char *id = path_name(path);
  writer_section(&writer, MODULE_ID_SECTION, SHF_ALLOC,
                 (Bytes){(const uint8_t *)id, strlen(id) + 1});
  writer_section(&writer, WRAPPER_SECTION, SHF_ALLOC | SHF_WRITE, (Bytes){0});
  writer_save(&writer, path);
  release_parts(parts);
}

static bool comes_as_library(const DeviceJob *job, const Module *module) {
  return family_of_input(module->input) == family_device_runtime && job->modules.count > 1;
}

// nvlink spends longer on libcudadevrt than on a small program, so it gets it only if a module
// needs it, or under LTO, where it insists.
static const char *runtime_library(const DeviceJob *job) {
  FOR_EACH (module, job->modules)
    if (comes_as_library(job, module))
      return module->input->archive->path;
  const Library *library =
      device_uses_any_lto(job) ? catalog_named(job->catalog, "cudadevrt", true) : NULL;
  return library ? library->path : NULL;
}

Symlinks stage_nvvm_links(const Toolkit *toolkit, const char *nvvm) {
  Symlinks links = {0};
  if (toolkit->nvvm)
    vec_push(&links, (Symlink){toolkit->nvvm, path_join(nvvm, NVVM_LIBRARY)});
  if (toolkit->libdevice)
    vec_push(&links, (Symlink){toolkit->libdevice, path_join(nvvm, "libdevice")});
  return links;
}

Strings stage_inputs(const DeviceJob *job, const char *folder) {
  Strings arguments = {0};
  for (size_t i = 0; i < job->modules.count; i++) {
    const Module *module = job->modules.at[i];
    if (comes_as_library(job, module) || module->is_redundant || !module->has_fatbin)
      continue;
    HostReferences references = arguments.count ? (HostReferences){0} : job->references;
    vec_push(&arguments, nvlink_input_name(i));
    write_module(job, module, references, path_join(folder, vec_last(arguments)));
  }
  const char *runtime = runtime_library(job);
  if (runtime) {
    file_link(runtime, path_join(folder, "libcudadevrt.a"));
    vec_append(&arguments, STRINGS("-L.", "-lcudadevrt"));
  }
  if (device_uses_any_lto(job)) {
    const char *nvvm = path_join(folder, "nvvm");
    file_make_folder(nvvm);
    file_make_folder(path_folder(path_join(nvvm, NVVM_LIBRARY)));
    FOR_EACH (link, stage_nvvm_links(job->catalog->toolkit, nvvm))
      file_link(link->target, link->path);
  }
  return arguments;
}

// With its size, so that no two lists of pieces hash as one.
static void hash_bytes(XXH3_state_t *state, Bytes bytes) {
  XXH3_128bits_update(state, &bytes.size, sizeof bytes.size);
  XXH3_128bits_update(state, bytes.data, bytes.size);
}

static void hash_text(XXH3_state_t *state, const char *text) {
  hash_bytes(state, bytes_of_string(text));
}

static void hash_tool(XXH3_state_t *state, const char *path) {
  struct stat status = {0};
  if (path)
    stat(path, &status);
  hash_text(state, format("%s %jd %jd.%ld", path ? path_real(path) : "", (intmax_t)status.st_size,
                          (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

// An option may name a file as a word of its own, after = or a letter, or in a list. The file may
// hold more options, and a folder may hold the library for a -l.
static void hash_named_files(XXH3_state_t *state, Strings words, Strings *seen) {
  FOR_EACH (word, words) {
    const char *start = strchr(word, '/');
    Strings paths = text_split(start, ",=");
    if (paths.count > 1)
      vec_push(&paths, start);
    FOR_EACH (path, paths) {
      if (strings_contain(*seen, path))
        continue;
      vec_push(seen, path);
      FOR_EACH (library, path_glob(path, "lib*.a"))
        hash_tool(state, library);
      Bytes bytes = file_map(path);
      hash_bytes(state, bytes);
      if (bytes.size && !memchr(bytes.data, 0, bytes.size))
        hash_named_files(state, text_words(bytes_to_string(bytes)), seen);
      file_unmap(bytes);
    }
  }
}

static void hash_parts(XXH3_state_t *state, const DeviceJob *job, const Module *module) {
  Parts parts = read_parts(job, module);
  FOR_EACH (section, parts.sections) {
    hash_text(state, module->is_redundant ? "" : section->name);
    hash_bytes(state, section->bytes);
  }
  release_parts(parts);
}

static void hash_cubins(XXH3_state_t *state, const DeviceJob *job, const Module *module) {
  Mapping mapping = input_map(module->input);
  FOR_EACH (code, cubins_needed(job, module)) {
    hash_text(state, format("%s %u", code_name(code), code->minor));
    hash_bytes(state, bytes_slice(mapping.bytes, module->fatbin.offset + code->offset, code->size));
    if (code->kind == CODE_BITCODE)
      hash_tool(state, cubins_compiler(job, module, code).at[0]);
  }
  file_unmap(mapping.file);
}

CacheKey stage_key(const DeviceJob *job) {
  const Toolkit *toolkit = job->catalog->toolkit;
  XXH3_state_t *state = XXH3_createState();
  XXH3_128bits_reset(state);
  hash_text(state,
            format("%s %d %d %u", CUDALD_VERSION, job->prunes, job->is_debug, job->lto_threads));
  hash_tool(state, toolkit->nvlink);
  hash_tool(state, toolkit->fatbinary);
  hash_tool(state, device_uses_any_lto(job) ? toolkit->nvvm : NULL);
  hash_tool(state, runtime_library(job));
  hash_text(state, strings_command(job->flags));
  hash_named_files(state, job->flags, &(Strings){0});
  FOR_EACH (target, job->targets)
    hash_text(state, format("%s %d", arch_name(*target), device_uses_lto(job, *target)));
  if (job->prunes)
    FOR_EACH (reference, job->references) {
      hash_text(state, name_text(reference->section));
      hash_text(state, name_text(reference->entry));
    }
  FOR_EACH (module, job->modules)
    if (module->has_fatbin)
      hash_parts(state, job, module);
    else
      hash_cubins(state, job, module);
  CacheKey key = XXH3_128bits_digest(state);
  XXH3_freeState(state);
  return key;
}

uint64_t stage_stamp(const DeviceJob *job) {
  uint64_t stamp = 0;
  FOR_EACH (module, job->modules) {
    struct stat status = {0};
    stat(module->input->path, &status);
    uint64_t fields[] = {status.st_ino, (uint64_t)status.st_ctim.tv_sec,
                         (uint64_t)status.st_ctim.tv_nsec};
    stamp = XXH3_64bits_withSeed(fields, sizeof fields, stamp);
  }
  return stamp;
}
