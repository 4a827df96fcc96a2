// One input of a link: a file, or a member of an archive. Opening one only learns its kind; its
// symbols are read when they are first asked for.
#pragma once

#include "format/dynamic.h"
#include "format/script.h"
#include "input/index.h"

#include <sys/stat.h>

typedef enum { INPUT_UNKNOWN, INPUT_OBJECT, INPUT_SHARED, INPUT_ARCHIVE, INPUT_SCRIPT } InputKind;

typedef struct Input Input;
typedef VEC(Input *) Inputs;

struct Input {
  InputKind kind;
  const char *name;      // for messages: "a.o", "lib.a(member.o)"
  const char *path;      // the file that holds its bytes; NULL for one that cudald makes
  uint64_t offset, size; // where in that file
  struct timespec modified;
  dev_t device;
  ino_t inode;
  bool is_pipe;
  uint16_t machine; // 0 if unknown
  Input *archive;   // of a member
  const char *member_name;

  bool is_loaded;
  const char *damage;          // why it cannot be read, or NULL
  Symbols symbols;             // the global ones; of an archive, its index
  SymbolIndex index;           // see `input_symbol`
  const char *source;          // the file that it was compiled from, or NULL
  bool is_lto;                 // host IR, from which the linker may drop references
  Strings dependent_libraries; // that it asks lld for, with #pragma comment(lib)
  struct Cuda *cuda;           // NULL if it holds nothing from a CUDA compiler

  bool has_read_dynamic;
  Dynamic dynamic; // of a shared library or a program
  Script script;

  bool is_thin; // of an archive
  struct bfd *ar;
  Inputs definers; // for each of its symbols, if it has no index of its own

  bool knows_family;
  const struct Family *family; // see `family_of_input`
  unsigned mark;               // for the resolver
};

// The same path gives the same Input. NULL if there is no such file.
Input *input_open(const char *path);
// For a file that may have changed since it was last opened.
Input *input_open_again(const char *path);
// An object that is not read from a file.
Input *input_make(const char *name);
// A linker script that is not read from a file.
Input *input_make_script(const char *name, Bytes text);
// Learns the kind from the first bytes.
void input_identify(Input *input, Bytes start);
// Whether an executable file is a script or has an entry point, as opposed to a shared library.
bool file_holds_program(const char *path);

typedef struct {
  Bytes file;  // for `file_unmap`
  Bytes bytes; // the input's part of it
} Mapping;

Mapping input_map(const Input *input);
// A text that is the same for every path of one file.
char *input_identity(const Input *file);
// Whether its file has been written or replaced since it was first opened.
bool input_has_changed(const Input *input);
// Maps the input and opens it as ELF. If it is not that, it has no sections.
Mapping input_map_elf(const Input *input, Elf *elf);
// As `index_find` does.
const Symbol *input_symbol(Input *input, Name name);
bool input_defines(Input *input, Name name);
// The name under which a shared library is needed.
const char *input_soname(const Input *shared);
// "a.cu", or else "the source of a.o".
const char *input_source_name(const Input *input);
// The note in which its compiler names itself, such as "GCC: (Debian 12.2.0-14) 12.2.0", or "".
const char *input_compiler(const Input *input);
Strings inputs_names(Inputs inputs);

// Reads the symbols and what goes with them, once.
Input *input_load(Input *input);
// The same for anything but an archive, and for an object whose bytes are in memory.
Input *input_load_file(Input *input);
// Reads only `dynamic`, which is far quicker.
Input *input_load_dynamic(Input *input);
void input_read_object(Input *input, Bytes bytes);

// The member, loaded, that defines the index's symbol number `index`. NULL if it is damaged.
Input *archive_member(Input *archive, size_t index);
// Every member, loaded.
Inputs archive_members(Input *archive);
// The same, but for any other file, that file itself.
Inputs input_parts(Input *input);
// The CPU of its first member, or 0.
uint16_t archive_machine(Input *archive);
// The CPU of an object, a library or an archive, or 0.
uint16_t file_machine(const char *path);
// An archive of one loose object, as --start-lib makes.
Input *archive_around(Input *object);
