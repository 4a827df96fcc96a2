// Each generation of GPU has an architecture, written sm_ and a number: 86 is member 6 of family 8.
// A suffix, as in sm_90a, marks code that uses special features. serve.c says what runs where.
#include "format/gpu/arch.h"

#include <ctype.h>

const char *arch_digits(Arch arch) {
  return format("%u%.1s", arch.number, &arch.suffix);
}

const char *arch_name(Arch arch) {
  return format("sm_%s", arch_digits(arch));
}

Strings archs_names(Archs archs) {
  return MAP(Strings, arch, archs, arch_name(*arch));
}

const char *arch_option(Arch arch) {
  return format("-gencode=arch=compute_%s,code=%s", arch_digits(arch), arch_name(arch));
}

bool arch_parse(const char *text, Arch *arch) {
  const char *digits = text_starts(text, "sm_") ? text + strlen("sm_") : text;
  char *end;
  unsigned long number = strtoul(digits, &end, 10);
  *arch = (Arch){(unsigned)number, *end};
  return isdigit((unsigned char)*digits) && number >= 10 && number < 1000 &&
         (!*end || text_matches(end, "[af]"));
}

static int64_t rank(Arch arch) {
  return 256 * (int64_t)arch.number + arch.suffix;
}

void archs_add(Archs *archs, Arch arch) {
  size_t place = 0;
  while (place < archs->count && rank(archs->at[place]) < rank(arch))
    place++;
  if (place == archs->count || !arch_equal(archs->at[place], arch))
    vec_insert(archs, place, arch);
}
