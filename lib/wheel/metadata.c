// METADATA starts with fields as an e-mail does, up to an empty line. A requirement looks like
//
//   Requires-Dist: cuda-toolkit[cublas,nvrtc] (>=13.0,<14) ; platform_system == "Linux"
#include "wheel/metadata.h"

#include <ctype.h>
#include <strings.h>

static const char *normalise(const char *name) {
  char *joined = strings_join(text_split(name, "-_."), "-");
  for (char *c = joined; *c; c++)
    *c = (char)tolower((unsigned char)*c);
  return joined;
}

static void read_specifier(Requirement *requirement, const char *specifier) {
  const char *version = specifier + strspn(specifier, "<>=!~");
  Strings numbers = text_split(version, ".");
  if (!numbers.count || !text_matches(specifier, ">* ==* ~=*"))
    return;
  bool has_minor = numbers.count > 1 && isdigit((unsigned char)*numbers.at[1]);
  unsigned long major = strtoul(numbers.at[0], NULL, 10) % 10000;
  Release lowest = (Release)RELEASE(major, has_minor ? strtoul(numbers.at[1], NULL, 10) % 100 : 0);
  if (lowest > requirement->lowest)
    requirement->lowest = lowest;
  requirement->is_pinned |=
      has_minor && (*specifier == '=' || (*specifier == '~' && numbers.count > 2));
}

// `condition` has no spaces.
static bool excludes_linux(const char *condition) {
  if (text_matches(condition, "*!=?[Ll]inux*"))
    return true;
  return text_matches(condition, "*==?win32* *==?Windows* *==?[Dd]arwin* *==?nt?") &&
         !strstr(condition, "inux");
}

static void add_requirement(Requirements *list, const char *value) {
  char *condition = strings_join(text_split(value, " \t\r\n()"), "");
  char *text = strsep(&condition, ";");
  if (condition && excludes_linux(condition))
    return;
  size_t length = strcspn(text, "[<>=!~@");
  const char *name = xstrndup(text, length);
  Requirement requirement = {normalise(name),
                             .is_optional = condition && strstr(condition, "extra==")};
  const char *rest = text + length;
  if (*rest == '[') {
    length = strcspn(rest, "]");
    requirement.extras =
        MAP(Strings, extra, text_split(xstrndup(rest, length), "[,"), normalise(extra));
    rest += length + (rest[length] != '\0');
  }
  requirement.text = concat(name, rest, NULL);
  FOR_EACH (specifier, text_split(rest, ","))
    read_specifier(&requirement, specifier);
  vec_push(list, requirement);
}

Requirements metadata_requirements(const char *text) {
  static const char field[] = "Requires-Dist:";
  Requirements list = {0};
  while (*text && !strchr("\r\n", *text)) {
    const char *end = text;
    do {
      end += strcspn(end, "\n");
      end += *end != '\0';
    } while (*end == ' ' || *end == '\t');
    if (strncasecmp(text, field, strlen(field)) == 0)
      add_requirement(&list, xstrndup(text + strlen(field), (size_t)(end - text) - strlen(field)));
    text = end;
  }
  return list;
}
