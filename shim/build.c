// --run and --check: a whole build with cudald behind every driver in it.
#include "base/cleanup.h"
#include "base/file.h"
#include "base/process.h"
#include "shim.h"

#include <json-c/json.h>
#include <sys/wait.h>
#include <unistd.h>

// A build may call ld itself. Only that name goes on PATH, where ld.mold would pass for installed.
static void enter_build(const char *verb, Strings command) {
  if (!command.count)
    fatal("%s needs a command, as in cudald %s make", verb, verb);
  hooks_install();
  const char *path = getenv("PATH");
  setenv("PATH", format("%s/path:%s", hooks_folder(), path ? path : "/bin:/usr/bin"), 1);
}

void verb_run(Strings command) {
  enter_build("--run", command);
  process_become(command);
}

static json_object *member(json_object *object, const char *key) {
  return json_object_object_get(object, key);
}

static const char *text_of(json_object *object, const char *key) {
  return json_object_get_string(member(object, key));
}

static const char *place_of(json_object *link) {
  const char *output = text_of(link, "output"), *here = path_join(getpwd(), "");
  output = *output == '/' ? output : path_join(text_of(link, "directory"), output);
  return text_starts(output, here) ? output + strlen(here) : output;
}

// The report reads the same in whatever order a parallel build made its links.
static int by_place(const void *a, const void *b) {
  json_object *first = *(json_object *const *)a, *second = *(json_object *const *)b;
  int order = strcmp(place_of(first), place_of(second));
  return order ? order
               : strcmp(json_object_to_json_string(first), json_object_to_json_string(second));
}

static json_object *read_records(const char *folder) {
  json_object *links = json_object_new_array();
  FOR_EACH (path, path_glob(folder, "link-*")) {
    json_object *link = json_object_from_file(path);
    if (link)
      json_object_array_add(links, link);
  }
  json_object_array_sort(links, by_place);
  return links;
}

// A link that fails in the real linker is the build's own business: configure scripts make many.
typedef struct {
  const char *status, *phrase;
  bool shows_repairs;
  size_t count;
} Fault;

static Fault faults[] = {
    {"repaired", "needed repair", true, 0},
    {"unrepaired", "could not be repaired", false, 0},
    {"refused", "was refused", false, 0},
};

static Fault *fault_of(json_object *link) {
  for (size_t i = 0; i < COUNT_OF(faults); i++)
    if (text_equal(text_of(link, "status"), faults[i].status))
      return &faults[i];
  return NULL;
}

static void print_link(json_object *link, const Fault *fault) {
  printf("%s %s:\n", text_printable(place_of(link)), fault->phrase);
  json_object *repairs = member(link, "repairs"), *messages = member(link, "messages");
  for (size_t i = 0; i < json_object_array_length(repairs) && fault->shows_repairs; i++) {
    json_object *repair = json_object_array_get_idx(repairs, i);
    const char *advice = text_of(repair, "advice"), *symbol = text_of(repair, "symbol"),
               *file = text_of(repair, "file");
    if (advice)
      printf("  %s\n",
             text_printable(symbol && file ? format("%s (%s needs %s)", advice, file, symbol)
                                           : advice));
  }
  for (size_t i = 0; i < json_object_array_length(messages) && !fault->shows_repairs; i++) {
    json_object *message = json_object_array_get_idx(messages, i),
                *lines = member(message, "lines");
    printf("  %s: %s\n", text_of(message, "severity"), text_printable(text_of(message, "title")));
    for (size_t j = 0; j < json_object_array_length(lines); j++)
      printf("    %s\n",
             text_printable(json_object_get_string(json_object_array_get_idx(lines, j))));
  }
}

static void print_summary(size_t links) {
  printf("%zu of %s %s", faults[0].count, text_count(links, "link"), faults[0].phrase);
  for (size_t i = 1; i < COUNT_OF(faults); i++)
    if (faults[i].count)
      printf(", and %zu %s", faults[i].count,
             faults[i].count == 1 ? faults[i].phrase
                                  : text_replace(faults[i].phrase, "was", "were"));
  putchar('\n');
}

int verb_check(Strings command, bool as_json) {
  enter_build("--check", command);
  const char *folder = cleanup_temporary_folder();
  setenv(RECORDS_VARIABLE, folder, 1);
  // With JSON, the build's own output goes to stderr.
  int report = dup(STDOUT_FILENO);
  if (as_json)
    dup2(STDERR_FILENO, STDOUT_FILENO);
  Process build = process_run(command, OUTPUT_SHARED);
  dup2(report, STDOUT_FILENO);

  json_object *links = read_records(folder);
  size_t count = json_object_array_length(links), faulty = 0;
  for (size_t i = 0; i < count; i++) {
    json_object *link = json_object_array_get_idx(links, i);
    Fault *fault = fault_of(link);
    if (!fault)
      continue;
    fault->count++;
    faulty++;
    if (!as_json)
      print_link(link, fault);
  }
  if (as_json) {
    json_object *root = json_object_new_object();
    json_object_object_add(root, "build_succeeded", json_object_new_boolean(!build.status));
    json_object_object_add(root, "links", links);
    puts(json_object_to_json_string_ext(root, JSON_STYLE));
  } else if (count) {
    print_summary(count);
  }
  fflush(stdout);

  if (build.status)
    message_print(message_add(NULL, ERROR, "%s %s", command.at[0], process_ending(&build)));
  if (!count) {
    Message *message = message_add(NULL, ERROR, "the build ran no link, so nothing was checked");
    message_line(message, "fix: clean it first, or force it, as with make -B");
    message_print(message);
  }
  return build.status || faulty || !count;
}
