// It is CSV, with rows such as `pkg/a.so,sha256=DIGEST,4096`. The digest is in the base64 of URLs,
// without padding.
#include "wheel/record.h"

#include "base/file.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>

static const char *describe(const char *path) {
  Bytes bytes = file_map(path);
  struct sha256_ctx hash;
  uint8_t digest[SHA256_DIGEST_SIZE];
  sha256_init(&hash);
  sha256_update(&hash, bytes.size, bytes.data);
  sha256_digest(&hash, sizeof digest, digest);
  file_unmap(bytes);

  struct base64_encode_ctx encoder;
  char text[BASE64_ENCODE_RAW_LENGTH(sizeof digest) + 1] = "";
  base64url_encode_init(&encoder);
  base64_encode_final(&encoder, text + base64_encode_update(&encoder, text, sizeof digest, digest));
  return format("sha256=%s,%zu", text_replace(text, "=", ""), bytes.size);
}

const char *record_update(const char *text, const char *member, const char *path) {
  const char *plain = format("%s,", member);
  const char *quoted = format("\"%s\",", text_replace(member, "\"", "\"\""));
  for (const char *row = text; *row; row += strspn(row, "\r\n")) {
    const char *rest = text_starts(row, plain) ? text_after(row, plain) : text_after(row, quoted);
    if (rest)
      return format("%.*s%s%s", (int)(rest - text), text, describe(path),
                    rest + strcspn(rest, "\r\n"));
    row += strcspn(row, "\r\n");
  }
  return NULL;
}
