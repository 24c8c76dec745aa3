#include "proto/os/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    uint8_t block[1 << 16];
    size_t total = 0;
    size_t size;
    while (total <= max_bytes && (size = fread(block, 1, sizeof block, file)) > 0) {
        buffer_bytes(out, block, size);
        total += size;
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return error_set(error, "cannot read %s: %s", path, strerror(cause));
    if (total > max_bytes)
        return error_set(error, "%s is larger than the limit of %zu MiB", path, max_bytes >> 20);
    return true;
}
