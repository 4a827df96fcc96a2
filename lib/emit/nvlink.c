#include "emit/nvlink.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/jobserver.h"
#include "base/message.h"
#include "base/process.h"
#include "emit/stage.h"
#include "target/cpu.h"

#include <time.h>
#include <unistd.h>

enum { TOKEN_POLL_MS = 10, IDLE_POLL_MS = 500, PATIENCE_SECONDS = 3 };

static char *cubin_name(Arch target) {
  return format("%s.cubin", arch_name(target));
}

static char *list_name(Arch target) {
  return format("%s.modules", arch_name(target));
}

static Strings nvlink_command(const DeviceJob *job, Arch target, Strings inputs) {
  Strings argv =
      STRINGS(job->catalog->toolkit->nvlink, "-m64", format("--arch=%s", arch_name(target)),
              format("-cpu-arch=%s", cpu.nvlink_name), "-o", cubin_name(target),
              format("--register-link-binaries=%s", list_name(target)));
  if (device_uses_lto(job, target))
    vec_append(&argv, STRINGS("-dlto", "-nvvmpath=nvvm"));
  if (job->is_debug)
    vec_push(&argv, "-g");
  if (!job->prunes)
    vec_push(&argv, "--ignore-host-info");
  vec_append(&argv, job->flags);
  vec_append(&argv, inputs);
  return argv;
}

static Strings fatbinary_command(const DeviceJob *job) {
  Strings argv = STRINGS(job->catalog->toolkit->fatbinary, "-64", "-link", "-compress-all",
                         "--create=image.fatbin");
  if (job->is_debug)
    vec_push(&argv, "-g");
  FOR_EACH (target, job->targets)
    vec_push(&argv,
             format("--image3=kind=elf,sm=%s,file=%s", arch_digits(*target), cubin_name(*target)));
  return argv;
}

static void tell_progress(const DeviceJob *job, const Process *links, size_t done) {
  Strings running = {0};
  for (size_t i = 0; i < job->targets.count; i++)
    if (links[i].pid)
      vec_push(&running, arch_name(job->targets.at[i]));
  note("linking the device code of %s for %s (%zu of %s done)",
       text_count(job->modules.count, "module"), strings_summary(running), done,
       text_count(job->targets.count, "target"));
}

// The newest architecture takes longest, so it starts first. After a failure no more are started.
static void run_in_parallel(const DeviceJob *job, size_t jobs, Process *links) {
  size_t count = job->targets.count, waiting = count, running = 0, done = 0, told = SIZE_MAX;
  for (time_t start = time(NULL); waiting || running;) {
    bool has_room = waiting && running < jobs;
    if (has_room && (!running || jobserver_take())) {
      process_start(&links[--waiting]);
      running++;
      continue;
    }
    const Process *ended = process_wait_any(links, count, has_room ? TOKEN_POLL_MS : IDLE_POLL_MS);
    if (ended) {
      jobserver_give_back();
      running--;
      done++;
      waiting = ended->status ? 0 : waiting;
    } else if (told != done && time(NULL) - start >= PATIENCE_SECONDS && isatty(STDERR_FILENO)) {
      tell_progress(job, links, told = done);
    }
  }
}

// Returns how the first tool to fail ended, or NULL.
static const char *run_tools(const DeviceJob *job, size_t jobs, const char *folder, Strings *log) {
  Strings inputs = stage_inputs(job, folder);
  Process *links = XCNEWVEC(Process, job->targets.count);
  for (size_t i = 0; i < job->targets.count; i++)
    links[i] = (Process){.argv = nvlink_command(job, job->targets.at[i], inputs), .folder = folder};
  run_in_parallel(job, jobs, links);

  for (size_t i = job->targets.count; i-- > 0;) {
    Arch target = job->targets.at[i];
    vec_push(log, process_output(&links[i]));
    if (links[i].status)
      return format("nvlink %s for %s", process_ending(&links[i]), arch_name(target));
    const char *list = file_read_text(path_join(folder, list_name(target)));
    if (list && device_uses_lto(job, target))
      vec_push(log, list);
    if (!file_is_regular(path_join(folder, cubin_name(target))))
      return format("nvlink wrote nothing for %s", arch_name(target));
  }
  Process fatbinary = {.argv = fatbinary_command(job), .folder = folder};
  process_start(&fatbinary);
  while (!process_wait_any(&fatbinary, 1, IDLE_POLL_MS))
    continue;
  vec_push(log, process_output(&fatbinary));
  return fatbinary.status ? format("fatbinary %s", process_ending(&fatbinary)) : NULL;
}

// On a full disk, the tools can exit 0 and leave a short file.
static bool image_is_whole(const DeviceJob *job, Bytes image) {
  Fatbin fatbin = {0};
  if (!fatbin_parse(&fatbin, image) || fatbin.codes.count != job->targets.count)
    return false;
  FOR_EACH (code, fatbin.codes) {
    Elf elf;
    if (!code->packing && !elf_open(&elf, bytes_slice(image, code->offset, code->size)))
      return false;
  }
  return true;
}

DeviceResult nvlink_run(const DeviceJob *job, const Settings *settings) {
  Cache cache = {settings->cache, settings->cache_size};
  CacheKey key = cache.folder ? stage_key(job) : (CacheKey){0};
  CacheEntry entry;
  if (cache_load(cache, key, &entry))
    return (DeviceResult){entry.image, NULL,
                          nvlink_log_parse(bytes_to_string(entry.log), job->modules), true};

  const char *folder = cleanup_temporary_folder();
  Strings pieces = {0};
  DeviceResult result = {.failure = run_tools(job, settings->jobs, folder, &pieces)};
  const char *log = strings_join(pieces, "\n");
  result.log = nvlink_log_parse(log, job->modules);
  result.image = file_map(path_join(folder, "image.fatbin"));
  if (!result.failure && result.log.undefined.count)
    result.failure = "nvlink left a name undefined";
  if (!result.failure && result.log.skipped_module)
    result.failure = "nvlink left a module out";
  if (!result.failure && !image_is_whole(job, result.image))
    result.failure =
        format("the image is incomplete; is there room in %s?", path_folder(path_folder(folder)));
  if (!result.failure)
    cache_store(cache, key, (CacheEntry){result.image, bytes_of_string(log)});
  return result;
}
