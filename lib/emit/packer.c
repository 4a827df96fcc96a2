#include "emit/packer.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "emit/device/cache.h"
#include "format/gpu/writer.h"

#include <lz4.h>
#include <stdatomic.h>
#include <zstd.h>

// Drivers read zstd from the first release on, and nvlink from the second.
enum { DRIVER_READS_ZSTD = RELEASE(12, 4), NVLINK_READS_ZSTD = RELEASE(12, 8) };
enum { QUICK_ZSTD = 5, BEST_ZSTD = 19, QUICK_LZ4 = 0, GOOD_LZ4 = 9, BEST_LZ4 = 12 };
// Code that is this much smaller than a quick level makes it has had a slow one.
enum { PERCENT_IF_DONE = 94 };
enum { SMALLEST_CACHED = 32 << 10 };

typedef struct {
  Packing packing;
  int level;
  bool asks_about_zstd;
  Compression mode;
} Method;

typedef struct {
  Refit *refit;
  const Code *code;
  Method method;
  Bytes entry; // nothing if the old one stays
  uint64_t forgone;
} EntryJob;

typedef VEC(EntryJob) EntryJobs;

typedef struct {
  const Packer *packer;
  EntryJobs jobs;
  VEC(EntryJob *) order; // the largest first, so that no core is left to finish one alone
  uint64_t bytes;
  _Atomic uint64_t done;
} Packwork;

static Method choose_method(const Packer *packer, const Stowed *stowed) {
  Compression mode = packer->settings->compress;
  Release driver = packer->settings->driver.release;
  if (mode == COMPRESS_NONE)
    return (Method){PACKING_NONE, .mode = mode};
  bool is_free = packer->release >= RELEASE(13, 0);
  bool can_be_linked = !stowed->is_module || packer->release >= NVLINK_READS_ZSTD;
  bool wants_zstd = mode != COMPRESS_SPEED && can_be_linked;
  if (wants_zstd && (is_free || driver >= DRIVER_READS_ZSTD))
    return (Method){PACKING_ZSTD, mode == COMPRESS_SIZE ? BEST_ZSTD : QUICK_ZSTD, false, mode};
  return (Method){PACKING_LZ4, mode == COMPRESS_SIZE ? BEST_LZ4 : GOOD_LZ4, wants_zstd && !driver,
                  mode};
}

// Code that has zstd already costs no driver by keeping it.
static Method method_for(const Code *code, Method method) {
  if (code->packing == PACKING_ZSTD && method.mode == COMPRESS_SIZE)
    return (Method){PACKING_ZSTD, BEST_ZSTD, .mode = COMPRESS_SIZE};
  return method;
}

// What the headers show to be done already.
static bool is_settled(const Code *code, Method method) {
  if (code->kind == CODE_LTO || code_is_part(code))
    return true;
  if (method.mode == COMPRESS_NONE || method.mode == COMPRESS_SPEED)
    return code->packing == method.packing;
  return code->packing == PACKING_ZSTD && method.level != BEST_ZSTD;
}

static uint64_t size_with(const EntryJob *job, Bytes unpacked, Packing packing, int level) {
  Bytes entry = entry_write(job->refit->stowed->bytes, job->code, unpacked, packing, level);
  free((void *)entry.data);
  return entry.size;
}

// Nothing records the level that code was compressed at. A quick level is many times as fast as a
// slow one, so it is tried to see whether that is due.
static bool has_had_slow_level(const EntryJob *job, Bytes unpacked) {
  const Code *code = job->code;
  if (code->packing != job->method.packing)
    return false;
  uint64_t header = code->offset - code->entry_offset;
  uint64_t quick = size_with(job, unpacked, code->packing,
                             code->packing == PACKING_ZSTD ? QUICK_ZSTD : QUICK_LZ4);
  return 100 * code->size < PERCENT_IF_DONE * (quick - header);
}

static void pack_entry(EntryJob *job, Bytes unpacked) {
  Method method = job->method;
  const Code *code = job->code;
  if (!has_had_slow_level(job, unpacked))
    job->entry =
        entry_write(job->refit->stowed->bytes, code, unpacked, method.packing, method.level);
  bool may_grow = method.mode == COMPRESS_NONE || (method.mode == COMPRESS_SPEED && code->packing);
  if (!may_grow && job->entry.size >= code->entry_size) {
    free((void *)job->entry.data);
    job->entry = (Bytes){0};
  }
  uint64_t size = job->entry.data ? job->entry.size : code->entry_size;
  uint64_t other =
      method.asks_about_zstd ? size_with(job, unpacked, PACKING_ZSTD, QUICK_ZSTD) : size;
  job->forgone = other < size ? size - other : 0;
}

static void run_job(void *context, size_t at) {
  Packwork *work = context;
  EntryJob *job = work->order.at[at];
  Bytes unpacked = fatbin_unpack(job->refit->stowed->bytes, job->code);
  if (unpacked.data && code_can_be_repacked(job->code, unpacked))
    pack_entry(job, unpacked);
  free((void *)unpacked.data);
  uint64_t done = atomic_fetch_add(&work->done, job->code->full_size);
  progress_show(work->packer->title, "compressing", done, work->bytes);
}

static int largest_first(const void *a, const void *b) {
  return numbers_compare(&(*(EntryJob *const *)b)->code->full_size,
                         &(*(EntryJob *const *)a)->code->full_size);
}

static void run_jobs(Packwork *work) {
  FOR_EACH (job, work->jobs) {
    vec_push(&work->order, job);
    work->bytes += job->code->full_size;
  }
  vec_sort(work->order, largest_first);
  parallel_run((Work){work->jobs.count, work->bytes, run_job, NULL, work, true},
               work->packer->settings->jobs);
  progress_clear();
}

static Codes codes_to_pack(const Refit *refit, Method method) {
  if (method.mode == COMPRESS_KEEP)
    return (Codes){0};
  return MAP_IF(Codes, code, refit->stowed->fatbin.codes,
                !is_settled(code, method_for(code, method)) &&
                    !ANY(each, refit->removals, each->offset == code->entry_offset),
                code);
}

static CacheKey key_of(const Refit *refit, Method method) {
  Numbers numbers = MAP(Numbers, each, refit->removals, each->offset);
  const uint64_t more[] = {method.packing, (uint64_t)method.level, method.asks_about_zstd,
                           method.mode,    ZSTD_versionNumber(),   (uint64_t)LZ4_versionNumber()};
  vec_extend(&numbers, more, COUNT_OF(more));
  uint64_t seed = XXH3_64bits(numbers.at, numbers.count * sizeof *numbers.at);
  free(numbers.at);
  return XXH3_128bits_withSeed(refit->stowed->bytes.data, refit->stowed->bytes.size, seed);
}

static bool is_worth_caching(Method method, Codes codes) {
  uint64_t bytes = 0;
  FOR_EACH (code, codes)
    bytes += code->full_size;
  return method.packing && bytes >= SMALLEST_CACHED;
}

// In the cache, the image is empty if the fatbin stays as it is, and the log is what was forgone.
static bool load(Packer *packer, Cache cache, Refit *refit, Method method) {
  CacheEntry entry = cache_load(cache, key_of(refit, method));
  if (entry.image.size)
    refit->stowed->replacement = rope_of(entry.image);
  packer->forgone += bytes_number(entry.log, 0, sizeof packer->forgone);
  return entry.log.data;
}

static void store(Cache cache, const Refit *refit, Method method, uint64_t forgone) {
  Bytes image = rope_flatten(refit->stowed->replacement);
  cache_store(cache, key_of(refit, method),
              (CacheEntry){image, {(const uint8_t *)&forgone, sizeof forgone}});
  free((void *)image.data);
}

// Returns whether the cache has grown.
static bool finish_refit(Packer *packer, Cache cache, EntryJobs jobs) {
  Refit *refit = jobs.at[0].refit;
  Method method = choose_method(packer, refit->stowed);
  Splices entries = {0};
  vec_append(&entries, refit->removals);
  uint64_t forgone = 0;
  FOR_EACH (job, jobs) {
    if (job->entry.data)
      vec_push(&entries,
               (Splice){job->code->entry_offset, job->code->entry_size, rope_of(job->entry)});
    forgone += job->forgone;
  }
  if (entries.count)
    refit->stowed->replacement = fatbin_write(refit->stowed->bytes, entries);
  packer->forgone += forgone;
  bool is_stored = cache.folder && is_worth_caching(method, MAP(Codes, job, jobs, job->code));
  if (is_stored)
    store(cache, refit, method, forgone);
  return is_stored;
}

void packer_run(Packer *packer, Refits refits) {
  Cache cache = packer->settings->compress ? cache_open(packer->settings) : (Cache){0};
  Packwork work = {.packer = packer};
  FOR_EACH (refit, refits) {
    Method method = choose_method(packer, refit->stowed);
    Codes codes = codes_to_pack(refit, method);
    if (!codes.count && refit->removals.count)
      refit->stowed->replacement = fatbin_write(refit->stowed->bytes, refit->removals);
    if (!is_worth_caching(method, codes) || !load(packer, cache, refit, method))
      FOR_EACH (code, codes)
        vec_push(&work.jobs, (EntryJob){refit, code, .method = method_for(code, method)});
    free(codes.at);
  }
  if (!work.jobs.count)
    return;
  run_jobs(&work);
  bool has_stored = false;
  for (size_t first = 0, end = 0; first < work.jobs.count; first = end) {
    while (end < work.jobs.count && work.jobs.at[end].refit == work.jobs.at[first].refit)
      end++;
    has_stored |=
        finish_refit(packer, cache, (EntryJobs){work.jobs.at + first, .count = end - first});
  }
  if (has_stored)
    cache_evict(cache);
}

void packer_advise(uint64_t forgone, const char *output) {
  if (forgone)
    note("zstd would make %s about %s smaller still, but it would then need driver %u; to allow "
         "that, set driver=%u",
         output, text_size(forgone), release_driver(DRIVER_READS_ZSTD),
         release_driver(DRIVER_READS_ZSTD));
}
