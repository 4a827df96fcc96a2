#include "format/impostor.h"

#include "base/text.h"

#define MAGIC(text)                                                                                \
  { (const uint8_t *)(text), sizeof(text) - 1 }

static const char rebuild[] = "build it again on Linux, or get its build for Linux";
static const Impostor coff = {"an object for Windows (COFF)", rebuild};
static const Impostor dll = {"a program or a DLL for Windows", rebuild};
static const Impostor mach_o = {"a file for macOS (Mach-O)", rebuild};
static const Impostor pointer = {"a Git LFS pointer, which stands for a file that was not fetched",
                                 "run git lfs pull in its repository"};
static const Impostor link_as_text = {"a symbolic link that has been saved as text",
                                      "make it a link again, or name the file that it names"};

static const struct {
  Bytes start;
  const Impostor *impostor;
} signs[] = {
    {MAGIC("\x64\x86"), &coff},     // x86-64
    {MAGIC("\x64\xaa"), &coff},     // aarch64
    {MAGIC("\x4c\x01"), &coff},     // x86
    {MAGIC("\0\0\xff\xff"), &coff}, // with many sections, or in an import library
    {MAGIC("MZ"), &dll},
    {MAGIC("\xcf\xfa\xed\xfe"), &mach_o},
    {MAGIC("\xca\xfe\xba\xbe"), &mach_o}, // for several CPUs
    {MAGIC("version https://git-lfs"), &pointer},
};

const Impostor *impostor_of(Bytes file) {
  enum { LONGEST_LINK = 255 };
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    if (bytes_find(bytes_slice(file, 0, signs[i].start.size), signs[i].start).data)
      return signs[i].impostor;
  const char *text = file.size <= LONGEST_LINK ? bytes_to_string(file) : "";
  return !strchr(text, '(') && text_matches(text, "*lib*.so*") ? &link_as_text : NULL;
}
