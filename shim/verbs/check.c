// --check: runs a build as --run does, and then reports on its links.
#include "base/cleanup.h"
#include "base/file.h"
#include "verbs/verbs.h"

#include <unistd.h>

static json_object *member(json_object *object, const char *key) {
  return json_object_object_get(object, key);
}

typedef VEC(json_object *) Objects;

static Objects elements(json_object *array) {
  Objects list = {0};
  for (size_t i = 0; i < json_object_array_length(array); i++)
    vec_push(&list, json_object_array_get_idx(array, i));
  return list;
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

static Outcome outcome_of(json_object *link) {
  Outcome outcome = LINK_SOUND;
  while (outcome < LINK_FAILED &&
         !text_equal(text_of(link, "status"), outcome_words[outcome].status))
    outcome++;
  return outcome;
}

static void print_advice(json_object *link) {
  FOR_EACH (repair, elements(member(link, "repairs"))) {
    const char *advice = text_of(repair, "advice"), *symbol = text_of(repair, "symbol"),
               *file = text_of(repair, "file");
    if (advice && symbol && file)
      advice = format("%s (%s needs %s)", advice, file, symbol);
    if (advice)
      printf("  %s\n", text_printable(advice));
  }
}

static void print_messages(json_object *link) {
  FOR_EACH (message, elements(member(link, "messages"))) {
    printf("  %s: %s\n", text_of(message, "severity"), text_printable(text_of(message, "title")));
    FOR_EACH (line, elements(member(message, "lines")))
      printf("    %s\n", text_printable(json_object_get_string(line)));
  }
}

static void print_report(Objects links) {
  size_t counts[COUNT_OF(outcome_words)] = {0};
  FOR_EACH (link, links) {
    Outcome outcome = outcome_of(link);
    counts[outcome]++;
    if (!outcome_words[outcome].checked)
      continue;
    printf("%s %s:\n", text_printable(place_of(link)), outcome_words[outcome].checked);
    (outcome == LINK_REPAIRED ? print_advice : print_messages)(link);
  }
  printf("%zu of %s %s", counts[LINK_REPAIRED], text_count(links.count, "link"),
         outcome_words[LINK_REPAIRED].checked);
  for (Outcome outcome = LINK_UNREPAIRED; outcome <= LINK_REFUSED; outcome++)
    if (counts[outcome])
      printf(", and %zu %s", counts[outcome],
             counts[outcome] > 1 ? outcome_words[outcome].checked_many
                                 : outcome_words[outcome].checked);
  putchar('\n');
}

static uint64_t number_of(json_object *object, const char *key) {
  return json_object_get_uint64(member(object, key));
}

static void print_offer(Objects links, Strings command) {
  Objects bloated = FILTER(link, links, number_of(link, "dead_bytes"));
  if (!bloated.count)
    return;
  uint64_t dead = 0, all = 0;
  FOR_EACH (link, bloated) {
    dead += number_of(link, "dead_bytes");
    all += number_of(link, "bytes");
  }
  printf("device-link=always would leave %s of dead GPU code out of %s", text_size(dead),
         text_printable(strings_summary(MAP(Strings, link, bloated, place_of(link)))));
  if (all > dead)
    printf(", or %.0f%% of %s", 100.0 * (double)dead / (double)all, text_size(all));
  printf(":\n  cudald --run --cudald-device-link=always %s\n",
         text_printable(strings_command(command)));
}

int verb_check(Strings command, bool as_json) {
  build_enter("--check", command);
  const char *folder = cleanup_temporary_folder();
  setenv(RECORDS_VARIABLE, folder, 1);
  // With JSON, the build's own output goes to stderr.
  int report = dup(STDOUT_FILENO);
  if (as_json)
    dup2(STDERR_FILENO, STDOUT_FILENO);
  Process build = process_run(command, OUTPUT_SHARED);
  dup2(report, STDOUT_FILENO);

  json_object *records = read_records(folder);
  Objects links = elements(records);
  if (as_json) {
    json_object *root = json_object_new_object();
    json_object_object_add(root, "build_succeeded", json_object_new_boolean(!build.status));
    json_object_object_add(root, "links", records);
    json_print(root);
  } else if (links.count) {
    print_report(links);
    print_offer(links, command);
  }
  fflush(stdout);

  if (build.status) {
    message_print(message_add(NULL, ERROR, "%s %s", command.at[0], process_ending(&build)));
  } else if (!links.count) {
    Message *message = message_add(NULL, ERROR, "the build ran no link, so nothing was checked");
    message_line(message, "fix: clean it first, or force it, as with make -B");
    message_print(message);
  }
  return build.status || ANY(link, links, outcome_words[outcome_of(link)].checked) || !links.count;
}
