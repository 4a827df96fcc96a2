#include "device/nvlink_log.h"

#include "base/table.h"

#include <ctype.h>

static const char file_prefix[] = "cudald-";

static const char noise[] = "*so?doing?partial?LTO* *Info:?no?reference?to*";
static const char after_duplicate[] =
    "*merge_elf?failed* *NVVM_ERROR_COMPILATION* *JIT?compile?failed*";

char *nvlink_input_name(size_t index) {
  return format("%s%zu.o", file_prefix, index);
}

char *nvlink_cubin_name(size_t index, Arch arch) {
  return format("%s.%s.cubin", nvlink_input_name(index), arch_name(arch));
}

// The module whose file name starts at `text`, or NULL. `end` is set past the name.
static Module *module_at(const char *text, Modules modules, const char **end) {
  const char *digits = text_after(text, file_prefix);
  char *suffix = NULL;
  size_t index = digits && isdigit((unsigned char)*digits) ? strtoul(digits, &suffix, 10) : 0;
  if (!suffix || index >= modules.count || !text_starts(suffix, ".o"))
    return NULL;
  *end = suffix + strlen(".o");
  if (text_starts(*end, ".sm_") && strstr(*end, ".cubin"))
    *end = strstr(*end, ".cubin") + strlen(".cubin");
  return modules.at[index];
}

static const char *translate(const char *line, Modules modules) {
  Strings pieces = {0};
  const char *start = line;
  for (const char *at = line; *at;) {
    const char *end = at + 1, *replacement = NULL;
    const Module *module = module_at(at, modules, &end);
    if (module) {
      replacement = module->input->name;
    } else if (text_starts(at, "_Z") && at > line && strchr("' ", at[-1])) {
      end = at + strcspn(at, "' ,:");
      replacement = text_demangle(xmemdup(at, (size_t)(end - at), (size_t)(end - at) + 1));
    }
    if (replacement) {
      vec_push(&pieces, xmemdup(start, (size_t)(at - start), (size_t)(at - start) + 1));
      vec_push(&pieces, replacement);
      start = end;
    }
    at = end;
  }
  vec_push(&pieces, start);
  return strings_join(pieces, "");
}

// nvlink error   : Undefined reference to 'NAME' in 'FILE'
// ptxas warning : Unresolved extern variable 'NAME' in whole program compilation, ...
// ptxas fatal   : Unresolved extern function 'NAME'
//
// The last two come under LTO. After the warning the link goes on, and the variable is zero.
static bool read_undefined(const char *line, Modules modules, NvlinkLog *log) {
  const char *variable = strstr(line, "Unresolved extern variable '");
  const char *lead = strstr(line, "Unresolved extern "), *end;
  lead = lead && strchr(lead, '\'') ? lead : strstr(line, "Undefined reference to '");
  if (!lead)
    return false;
  const char *text = strchr(lead, '\'') + 1;
  size_t length = strcspn(text, "'");
  const char *file = text_after(text + length, "' in '");
  Name name = name_of_bytes((Bytes){(const uint8_t *)text, length});
  Module *caller = file ? module_at(file, modules, &end) : NULL;
  const Symbol *symbol = caller ? module_symbol(caller, name) : NULL;
  bool is_variable = variable || (symbol && !(symbol->flags & SYMBOL_FUNCTION));
  vec_push(&log->undefined, (DeviceReference){name, caller, is_variable});
  return true;
}

// The name in quotes that follows `lead`, or NO_NAME.
static Name name_after(const char *line, const char *lead) {
  const char *start = strstr(line, lead);
  start = start ? start + strlen(lead) : NULL;
  return start ? name_of_bytes((Bytes){(const uint8_t *)start, strcspn(start, "'")}) : NO_NAME;
}

// False if the line lacks `lead`.
static bool read_number(const char *line, const char *lead, int base, unsigned long *number) {
  const char *start = strstr(line, lead);
  if (start)
    *number = strtoul(start + strlen(lead), NULL, base);
  return start;
}

// nvlink error   : Multiple definition of 'NAME' in 'FILE', first defined in 'FILE'
// nvlink info    : FILE: link error: error: Linking globals named 'NAME': symbol multiply defined!
static bool read_duplicate(const char *line, NvlinkLog *log) {
  Name name = name_after(line, strstr(line, "multiply defined") ? "globals named '"
                                                                : "Multiple definition of '");
  if (name != NO_NAME)
    names_add_once(&log->duplicates, name);
  return name != NO_NAME;
}

// nvlink error   : entry function 'NAME' with max regcount of 32 calls function 'NAME' with
//                  regcount of 64
static bool read_clash(const char *line, NvlinkLog *log) {
  RegisterClash clash = {.kernel = name_after(line, "entry function '"),
                         .function = name_after(line, "calls function '")};
  if (clash.kernel == NO_NAME || clash.function == NO_NAME ||
      !read_number(line, "max regcount of ", 10, &clash.limit) ||
      !read_number(line, "with regcount of ", 10, &clash.used))
    return false;
  vec_push(&log->clashes, clash);
  return true;
}

// nvlink error   : Entry function 'NAME' uses too much shared data (0xfa00 bytes, 0xc000 max)
static bool read_excess(const char *line, NvlinkLog *log) {
  SharedExcess excess = {.kernel = name_after(line, "Entry function '")};
  if (excess.kernel == NO_NAME || !read_number(line, "too much shared data (", 16, &excess.used) ||
      !read_number(line, " bytes, ", 16, &excess.limit))
    return false;
  vec_push(&log->excesses, excess);
  return true;
}

// nvlink warning : Stack size for entry function 'NAME' cannot be statically determined
static bool read_unsized_stack(const char *line, NvlinkLog *log) {
  Name kernel = name_after(line, "warning : Stack size for entry function '");
  if (kernel != NO_NAME)
    vec_push(&log->unsized_stacks, kernel);
  return kernel != NO_NAME;
}

NvlinkLog nvlink_log_parse(const char *text, Modules modules) {
  NvlinkLog log = {0};
  Table seen = {0};
  FOR_EACH (line, text_split(text, "\n")) {
    // Each target has its own nvlink, and they mostly say the same.
    if (!table_add(&seen, line))
      continue;
    log.skipped_module |= text_matches(line, "*SM?Arch*not?found?in*");
    log.outgrew_image |= text_matches(line, "*too?much?global?constant?data*");
    log.rejected_ir |= text_matches(line, "*elfLink?nvvm?error*");
    // The list of registered modules is read along with the messages.
    if (text_matches(line, "#define* DEFINE_REGISTER_FUNC*"))
      log.took_runtime |= module_id_may_be_runtime(line);
    else if (!read_undefined(line, modules, &log) && !read_duplicate(line, &log) &&
             !read_clash(line, &log) && !read_excess(line, &log) &&
             !read_unsized_stack(line, &log) && !text_matches(line, noise))
      vec_push(&log.lines, translate(line, modules));
  }
  table_free(&seen);
  if (log.duplicates.count)
    log.lines = FILTER(line, log.lines, !text_matches(line, after_duplicate));
  return log;
}

void nvlink_log_append(NvlinkLog *log, NvlinkLog more) {
  FOR_EACH (line, more.lines)
    strings_add_once(&log->lines, line);
  vec_append(&log->undefined, more.undefined);
  vec_append(&log->duplicates, more.duplicates);
  vec_append(&log->clashes, more.clashes);
  vec_append(&log->excesses, more.excesses);
  vec_append(&log->unsized_stacks, more.unsized_stacks);
  log->skipped_module |= more.skipped_module;
  log->outgrew_image |= more.outgrew_image;
  log->rejected_ir |= more.rejected_ir;
  log->took_runtime |= more.took_runtime;
}
