// One of NVIDIA's libraries was built for a later glibc than the link has. With conda's compilers,
// that is the one in their sysroot, and not the machine's.
#include "base/file.h"
#include "diagnose/finding.h"

static const char prefix[] = "GLIBC_";

// The latest version that the library asks for and the linker has named, or NULL.
static const char *find_lacked(const Input *library, const char *log) {
  Elf elf;
  Mapping mapping = input_map_elf(library, &elf);
  Strings named = text_split(log, "@`' \n");
  const char *latest = NULL;
  FOR_EACH (version, versions_read(&elf).list)
    if (version->library && text_starts(version->name, prefix) &&
        strings_contain(named, version->name) && (!latest || strverscmp(version->name, latest) > 0))
      latest = xstrdup(version->name);
  file_unmap(mapping.file);
  return latest ? text_after(latest, prefix) : NULL;
}

// The log has the libraries that those on the line need, too.
void diagnose_newer_glibc(const Evidence *evidence, Report *report) {
  if (!strstr(evidence->log, prefix))
    return;
  Table told = {0};
  FOR_EACH (word, text_split(evidence->log, ":\n")) {
    const char *path =
        strstr(word, "referenced by ") ? strstr(word, " by ") + strlen(" by ") : word;
    path += strspn(path, " ");
    const Input *library = family_of_file(path) && table_add(&told, path) ? input_open(path) : NULL;
    const char *version = library ? find_lacked(library, evidence->log) : NULL;
    if (!version)
      continue;
    Message *message =
        report_error(report, "%s needs glibc %s, and the link has an older one", path, version);
    const char *sysroot = evidence->plan->line.sysroot;
    if (strlen(sysroot) > 1)
      message_line(message,
                   "fix: link with a later sysroot than %s (conda-forge: sysroot_linux-64>=%s)",
                   sysroot, version);
    else
      message_line(message, "fix: take an older release of %s, or build on a system with glibc %s",
                   family_of_file(path)->title, version);
  }
}
