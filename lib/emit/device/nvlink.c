#include "emit/device/nvlink.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "emit/device/cubins.h"
#include "emit/device/stage.h"
#include "format/gpu/writer.h"

// The making of one image.
typedef struct {
  const DeviceJob *job;
  CacheKey key;
  uint64_t stamp; // of the inputs, from before the key was taken
  CacheEntry entry;
  const char *folder; // NULL if the entry is from the cache
  // Among the tasks, it has a link for each target, and then the packs that make up its image.
  size_t first_task, packs;
  Strings log;
  const char *failure; // how one of its tools has ended, or NULL
  bool is_packed, is_cut_short;
} Build;

typedef VEC(Build) Builds;

static void build_load(Build *build, Cache cache) {
  if (!cache.folder)
    return;
  build->stamp = stage_stamp(build->job);
  build->key = stage_key(build->job);
  build->entry = cache_load(cache, build->key);
}

// An input that changed after the key was taken would put another input's code under that key.
static void build_store(const Build *build, Cache cache, CacheEntry entry) {
  if (cache.folder && XXH128_isEqual(stage_key(build->job), build->key) &&
      stage_stamp(build->job) == build->stamp)
    cache_store(cache, build->key, entry);
}

static char *cubin_name(Arch target) {
  return format("%s.cubin", arch_name(target));
}

static char *list_name(Arch target) {
  return format("%s.modules", arch_name(target));
}

static char *pack_name(size_t number) {
  return format("%zu.fatbin", number);
}

static Strings nvlink_command(const DeviceJob *job, Arch target, Strings inputs) {
  Strings argv =
      STRINGS(job->catalog->toolkit->nvlink, "-m64", format("--arch=%s", arch_name(target)),
              format("-cpu-arch=%s", job->cpu->nvlink_name), "-o", cubin_name(target),
              format("--register-link-binaries=%s", list_name(target)));
  if (device_uses_lto(job, target))
    vec_append(&argv, STRINGS("-dlto", "-nvvmpath=nvvm"));
  if (job->lto_threads && device_uses_lto(job, target))
    vec_push(&argv, format("--split-compile=%u", job->lto_threads));
  if (job->is_debug)
    vec_push(&argv, "-g");
  // The files have no lists then, so nvlink keeps everything even where it is told to use them.
  if (!job->prunes && !ANY(flag, job->flags, text_ends(flag, "-use-host-info")))
    vec_push(&argv, "--ignore-host-info");
  vec_append(&argv, job->flags);
  vec_append(&argv, cubins_for(job, target));
  vec_append(&argv, inputs);
  return argv;
}

static Strings fatbinary_command(const DeviceJob *job, Archs targets, const char *output) {
  Strings argv = STRINGS(job->catalog->toolkit->fatbinary, "-64", "-link", "-compress-all",
                         format("--create=%s", output));
  if (job->is_debug)
    vec_push(&argv, "-g");
  FOR_EACH (target, targets)
    vec_push(&argv,
             format("--image3=kind=elf,sm=%s,file=%s", arch_digits(*target), cubin_name(*target)));
  return argv;
}

static void add_links(Tasks *tasks, Build *build) {
  const DeviceJob *job = build->job;
  build->folder = cleanup_temporary_folder();
  build->first_task = tasks->count;
  Strings inputs = stage_inputs(job, build->folder);
  FOR_EACH (target, job->targets) {
    Task task = {nvlink_command(job, *target, inputs), build->folder, .title = arch_name(*target)};
    FOR_EACH (module, job->modules)
      task.effort += device_effort(job, module, *target);
    task.has_threads = device_uses_lto(job, *target);
    // Under LTO, to fail is how nvlink asks for members. What the other images ask for is wanted
    // too, and those that link need not be linked again.
    task.may_fail = job->is_part && task.has_threads;
    vec_push(tasks, task);
  }
}

// fatbinary compresses one cubin after another. So large ones each get a run of their own, which
// need not wait for the other targets.
static void add_packs(Tasks *tasks, Build *build) {
  enum { LARGE_EFFORT = 2 << 20, LINKING_PER_PACKING = 8 };
  Archs targets = build->job->targets;
  size_t each = tasks->at[build->first_task].effort < LARGE_EFFORT ? targets.count : 1;
  for (size_t i = 0; i < targets.count; i += each) {
    Task link = tasks->at[build->first_task + i];
    Archs own = {&targets.at[i], each, each};
    vec_push(tasks, (Task){fatbinary_command(build->job, own, pack_name(build->packs++)),
                           build->folder, link.title, link.effort / LINKING_PER_PACKING,
                           .first_needed = build->first_task + i, .needed = each});
  }
}

// On a full disk, the tools can exit 0 and leave a short file.
static const char *describe_short(Build *build, const char *what) {
  build->is_cut_short = true;
  return format("%s is incomplete; is there room in %s?", what,
                path_folder(path_folder(build->folder)));
}

// Returns what is wrong with it, or NULL. The tables of sections and of segments come last.
static const char *check_cubin(Build *build, Arch target) {
  const char *path = path_join(build->folder, cubin_name(target));
  if (!file_is_regular(path))
    return format("nvlink wrote nothing for %s", arch_name(target));
  Bytes bytes = file_map(path);
  Elf elf;
  bool is_whole = elf_open(&elf, bytes) && elf_has_all_segments(&elf);
  file_unmap(bytes);
  if (!is_whole)
    return describe_short(build, format("nvlink's code for %s", arch_name(target)));
  return elf.type == ET_REL ? format("nvlink made relocatable code for %s, which a GPU cannot load",
                                     arch_name(target))
                            : NULL;
}

// The list's first line ends with the number of the others.
static bool list_is_whole(const char *list) {
  Strings lines = text_split(list, "\n");
  const char *number = lines.count ? strrchr(lines.at[0], ' ') : NULL;
  return number && text_ends(list, "\n") && strtoul(number, NULL, 10) == lines.count - 1;
}

// `links` has one for each target. Returns how the newest target to fail did so, or NULL.
static const char *read_links(Build *build, const Task *links) {
  const DeviceJob *job = build->job;
  for (size_t i = job->targets.count; i-- > 0;) {
    Arch target = job->targets.at[i];
    if (!links[i].output)
      continue;
    vec_push(&build->log, links[i].output);
    if (links[i].failure)
      return format("nvlink %s for %s", links[i].failure, arch_name(target));
    const char *fault = check_cubin(build, target);
    if (fault)
      return fault;
    if (!device_uses_lto(job, target))
      continue;
    const char *list = file_read_text(path_join(build->folder, list_name(target)));
    if (!list_is_whole(list))
      return describe_short(build, "nvlink's list of modules");
    vec_push(&build->log, list);
  }
  return NULL;
}

static const char *read_packs(Build *build, const Task *packs) {
  for (size_t i = 0; i < build->packs; i++) {
    if (!packs[i].output)
      return NULL;
    vec_push(&build->log, packs[i].output);
    if (packs[i].failure)
      return format("fatbinary %s", packs[i].failure);
    Bytes fatbin = file_map(path_join(build->folder, pack_name(i)));
    build->entry.image = i ? fatbin_join(build->entry.image, fatbin) : fatbin;
  }
  build->is_packed = true;
  return NULL;
}

static void run_step(Tasks tasks, size_t jobs, const char *activity, DeviceResult *result) {
  tasks_run(tasks, jobs, activity);
  result->is_accident |= ANY(task, tasks, task->was_killed);
}

static void run_tools(Builds builds, size_t jobs, DeviceResult *result) {
  typedef VEC(Build *) Pending;
  Pending pending = MAP_IF(Pending, build, builds, !build->entry.log.data, build);
  Tasks compiles = {0}, tasks = {0};
  size_t modules = 0;
  FOR_EACH (build, pending) {
    add_links(&tasks, build);
    add_packs(&tasks, build);
    cubins_stage(build->job, build->folder, &compiles);
    modules += build->job->modules.count;
  }
  run_step(compiles, jobs, "compiling clang's bitcode", result);
  const Task *failed = FIND(task, compiles, task->failure);
  if (failed) {
    vec_push(&pending.at[0]->log, failed->output);
    pending.at[0]->failure =
        format("clang %s for the bitcode in %s", failed->failure, failed->title);
    return;
  }
  run_step(tasks, jobs, format("linking the device code of %s", text_count(modules, "module")),
           result);
  FOR_EACH (build, pending) {
    const Task *links = &tasks.at[build->first_task];
    build->failure = read_links(build, links);
    if (!build->failure)
      build->failure = read_packs(build, links + build->job->targets.count);
  }
}

static bool image_is_whole(const DeviceJob *job, Bytes image) {
  Fatbin fatbin = {0};
  return fatbin_parse(&fatbin, image) && fatbin.codes.count == job->targets.count;
}

static const char *find_fault(Build *build, const NvlinkLog *log) {
  const DeviceJob *job = build->job;
  if (log->undefined.count)
    return "nvlink left a name undefined";
  if (log->skipped_module)
    return "nvlink left a module out";
  if (log->took_runtime && job->is_part && !ANY(module, job->modules, module->is_runtime))
    return "nvlink put libcudadevrt into an image that was to be without it";
  if (build->is_packed && !image_is_whole(job, build->entry.image))
    return describe_short(build, "the image");
  return NULL;
}

DeviceResult nvlink_run(DeviceJobs jobs, const Settings *settings) {
  Cache cache = cache_open(settings);
  Builds builds = MAP(Builds, job, jobs, (Build){.job = job});
  FOR_EACH (build, builds)
    build_load(build, cache);
  DeviceResult result = {.was_cached = true};
  run_tools(builds, settings->jobs, &result);
  FOR_EACH (build, builds) {
    if (build->folder)
      build->entry.log = bytes_of_string(strings_join(build->log, "\n"));
    NvlinkLog log = nvlink_log_parse(bytes_to_string(build->entry.log), build->job->modules);
    nvlink_log_append(&result.log, log);
    const char *failure = build->failure ? build->failure : find_fault(build, &log);
    result.failure = result.failure ? result.failure : failure;
    result.is_accident |= build->is_cut_short;
    result.was_cached &= !build->folder;
    vec_push(&result.images, (Image){build->job->modules, build->entry.image});
    if (!build->folder || result.is_accident)
      continue;
    // Under LTO, to leave names undefined is how nvlink asks for members, on every link.
    if (log.undefined.count && device_uses_any_lto(build->job))
      build_store(build, cache, (CacheEntry){.log = build->entry.log});
    else if (build->is_packed && !failure)
      build_store(build, cache, build->entry);
  }
  if (!result.was_cached)
    cache_evict(cache);
  if (result.failure)
    result.images.count = 0;
  return result;
}

// PTX ends with a line break.
static Bytes read_survey(Build *build, const Task *link) {
  if (link->was_killed)
    fatal("nvlink %s", link->failure);
  if (link->failure || !link->output)
    return bytes_of_string("");
  Bytes ptx = file_map(path_join(build->folder, cubin_name(build->job->targets.at[0])));
  if (bytes_number(ptx, ptx.size - 1, 1) != '\n')
    fatal("%s", describe_short(build, "nvlink's PTX"));
  return ptx;
}

Surveys nvlink_survey(DeviceJobs jobs, const Settings *settings) {
  Cache cache = cache_open(settings);
  Builds builds = MAP(Builds, job, jobs, (Build){.job = job});
  Tasks links = {0};
  FOR_EACH (build, builds) {
    build_load(build, cache);
    if (!build->entry.log.data)
      add_links(&links, build);
  }
  FOR_EACH (link, links) {
    link->has_threads = false;
    link->may_fail = true;
  }
  tasks_run(links, settings->jobs, "reading the LTO code");
  FOR_EACH (build, builds)
    if (build->folder && build->first_task < links.count)
      build->entry.image = read_survey(build, &links.at[build->first_task]);
  FOR_EACH (build, builds)
    if (build->folder && build->entry.image.size)
      build_store(build, cache, build->entry);
  return MAP(Surveys, build, builds, build->entry.image);
}
