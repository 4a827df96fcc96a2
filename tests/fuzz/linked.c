// What is read of a program or a shared library: its needs, versions, fatbins and clang's table.
#include "format/gpu/linked.h"
#include "format/dynamic.h"
#include "format/gpu/offload.h"
#include "format/ld_cache.h"
#include "fuzz.h"

static void check_fatbins(Bytes file, Fatbins fatbins) {
  FOR_EACH (fatbin, fatbins) {
    require(fatbin->damage || bytes_slice(file, fatbin->offset, fatbin->size).data);
    free(fatbin->codes.at);
  }
  free(fatbins.at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes bytes = {data, size};
  FOR_EACH (path, ld_cache_find(bytes, "libc.so.6", 0x303))
    require(strlen(path) < size);
  Elf elf;
  if (!elf_open(&elf, bytes))
    return 0;
  FOR_EACH (name, dynamic_read(&elf).needed)
    require(strlen(name) < size);
  Versions versions = versions_read(&elf);
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, 0) {
    const Version *version = versions_of_symbol(&versions, symbol.index);
    require(!version || strlen(version->name) < size);
  }
  free(versions.list.at);
  free(offload_read_table(&elf).names.at);
  LinkedFatbins found = linked_fatbins(&elf);
  check_fatbins(bytes, found.programs);
  check_fatbins(bytes, found.images);
  check_fatbins(bytes, found.modules);
  return 0;
}
