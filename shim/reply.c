#include "reply.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "variables.h"

#include <unistd.h>

// Unlike the variable, this is not inherited from a cudald further up.
static const char *own_file;

void reply_ask(void) {
  own_file = cleanup_temporary("reply");
  setenv(REPLY_VARIABLE, own_file, 1);
}

Reply reply_take(void) {
  Reply reply = {0};
  if (!own_file)
    return reply;
  Bytes bytes = file_map(own_file);
  bytes_read(bytes, 0, &reply, sizeof reply);
  reply.toolkit[sizeof reply.toolkit - 1] = '\0';
  file_unmap(bytes);
  unlink(own_file);
  return reply;
}

bool reply_send(const Reply *reply) {
  const char *path = getenv(REPLY_VARIABLE);
  if (path)
    file_write(path, (Bytes){(const uint8_t *)reply, sizeof *reply});
  return path != NULL;
}
