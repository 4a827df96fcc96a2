// An object compiled with -flto holds the compiler's intermediate representation (IR) in place of
// machine code, so an ordinary symbol table would be empty. Both compilers store another table for
// the linker. gcc's object is ELF, with the table in the sections .gnu.lto_.symtab*. clang's is
// LLVM bitcode, with the table in a block of its own.
#include "format/lto.h"

#include "base/text.h"

// Each entry is a name, the name of its COMDAT group, a kind, a visibility, and 12 more bytes.
static void read_gcc_table(Bytes table, Symbols *symbols) {
  static const unsigned kinds[] = {SYMBOL_DEFINED, SYMBOL_DEFINED | SYMBOL_WEAK, 0, SYMBOL_WEAK,
                                   SYMBOL_DEFINED | SYMBOL_COMMON};
  for (const char *name; *(name = bytes_string(table, 0));) {
    table = bytes_from(table, strlen(name) + 1);
    table = bytes_from(table, strlen(bytes_string(table, 0)) + 1);
    size_t kind = bytes_number(table, 0, 1), visibility = bytes_number(table, 1, 1);
    // The table does not tell functions from variables.
    if (kind < COUNT_OF(kinds))
      vec_push(symbols, (Symbol){name_of(name), kinds[kind] | SYMBOL_FUNCTION |
                                                    (visibility > 1 ? SYMBOL_HIDDEN : 0)});
    table = bytes_from(table, 14);
  }
}

bool lto_read_gcc(const Elf *elf, Symbols *symbols) {
  bool found = false;
  FOR_EACH_SECTION (section, elf) {
    if (text_starts(section.name, ".gnu.lto_.symtab")) {
      read_gcc_table(section.bytes, symbols);
      found = true;
    }
  }
  return found;
}

// Bitcode is a stream of bits in nested blocks. A top-level block is two aligned words, its kind
// and its length, so it can be skipped unread. The symbol table and its strings are one block
// each: the definition of an abbreviation, then one record whose only operand is a blob.

enum { STRING_BLOCK = 23, SYMBOL_BLOCK = 25 };

typedef struct {
  Bytes bytes;
  uint64_t bit;
} Bits;

static uint64_t read_fixed(Bits *bits, unsigned width) {
  uint64_t value = 0;
  for (unsigned i = 0; i < width; i++, bits->bit++)
    value |= (bytes_number(bits->bytes, bits->bit / 8, 1) >> bits->bit % 8 & 1) << i;
  return value;
}

// Chunks of `width` bits, the top bit of each saying that another follows.
static uint64_t read_variable(Bits *bits, unsigned width) {
  uint64_t value = 0, more = 1;
  for (unsigned shift = 0; more && shift < 48; shift += width - 1) {
    value |= read_fixed(bits, width - 1) << shift;
    more = read_fixed(bits, 1);
  }
  return value;
}

static Bytes read_blob(Bytes block, unsigned id_width) {
  Bits bits = {block, id_width};
  read_variable(&bits, 5);      // two operands:
  bits.bit += 1;                // a literal,
  read_variable(&bits, 8);      // the record's code,
  bits.bit += 1 + 3 + id_width; // and a blob. Then the record starts.
  uint64_t size = read_variable(&bits, 6);
  return bytes_slice(block, (bits.bit + 31) / 32 * 4, size);
}

static Bytes find_blob(Bytes bytes, uint64_t wanted) {
  for (uint64_t at = 4; at + 8 <= bytes.size;) {
    Bits bits = {bytes, 8 * at + 2};
    uint64_t kind = read_variable(&bits, 8), id_width = read_variable(&bits, 4);
    uint64_t size = 4 * bytes_number(bytes, at + 4, 4);
    if (kind == wanted)
      return read_blob(bytes_slice(bytes, at + 8, size), (unsigned)id_width % 32);
    at += 8 + size;
  }
  return (Bytes){0};
}

bool lto_is_bitcode(Bytes bytes) {
  return bytes_start_with(bytes, "BC\xc0\xde");
}

// The table's header has the offset and count of the symbols at 28. A symbol is six words: the
// offset and size of its name come first and its flags last.
bool lto_read_bitcode(Bytes bytes, Symbols *symbols) {
  enum { ENTRY_SIZE = 24 };
  enum { HIDDEN = 1, UNDEFINED = 8, WEAK = 16, COMMON = 32 };
  enum { GLOBAL = 1 << 10, INTERNAL = 1 << 11, CODE = 1 << 13 };
  Bytes table = find_blob(bytes, SYMBOL_BLOCK), strings = find_blob(bytes, STRING_BLOCK);
  Bytes entries =
      bytes_slice(table, bytes_number(table, 28, 4), ENTRY_SIZE * bytes_number(table, 32, 4));
  for (size_t at = 0; at < entries.size; at += ENTRY_SIZE) {
    Bytes name =
        bytes_slice(strings, bytes_number(entries, at, 4), bytes_number(entries, at + 4, 4));
    uint64_t bits = bytes_number(entries, at + 20, 4);
    unsigned flags = (bits & UNDEFINED ? 0 : SYMBOL_DEFINED) | (bits & WEAK ? SYMBOL_WEAK : 0) |
                     (bits & COMMON ? SYMBOL_COMMON : 0) | (bits & HIDDEN ? SYMBOL_HIDDEN : 0) |
                     (bits & CODE ? SYMBOL_FUNCTION : 0);
    if (bits & GLOBAL && !(bits & INTERNAL) && name.size)
      vec_push(symbols, (Symbol){name_of_bytes(name), flags});
  }
  return entries.data != NULL;
}

// The same header has the offset and size of the writer's version, such as "22.1.0", at 4.
unsigned lto_bitcode_version(Bytes bytes) {
  Bytes table = find_blob(bytes, SYMBOL_BLOCK), strings = find_blob(bytes, STRING_BLOCK);
  char digits[4] = "";
  bytes_read(strings, bytes_number(table, 4, 4), digits, sizeof digits - 1);
  return table.data ? (unsigned)strtoul(digits, NULL, 10) : 0;
}
