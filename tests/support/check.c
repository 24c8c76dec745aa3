#include "tests/support/check.h"

#include "proto/os/file.h"

#include <ctype.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77 };

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", value, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

const char *sample_path(const char *name)
{
    static char path[4096];
    const char *folder = getenv("SCOOT_SAMPLES");
    if (!folder)
        folder = SCOOT_SOURCE_DIR "/../shared/samples";
    if (access(folder, R_OK) != 0) {
        printf("skipped: there are no samples in %s; SCOOT_SAMPLES names their folder\n", folder);
        fflush(stdout);
        _exit(EXIT_SKIPPED);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

struct buffer read_whole_file(const char *path)
{
    struct buffer contents = {0};
    struct error error;
    if (!file_read(path, SIZE_MAX / 2, &contents, &error))
        fail_msg("%s", error.text);
    buffer_text(&contents);
    return contents;
}

bool next_hex_packet(const char **text, struct buffer *packet)
{
    const char *at = *text;
    while (*at && !isxdigit((unsigned char)*at))
        at += *at == '#' ? strcspn(at, "\n") : 1;
    for (packet->size = 0; isxdigit((unsigned char)*at); at += 2)
        buffer_u8(packet, (uint8_t)strtoul((char[]){at[0], at[1], 0}, NULL, 16));
    *text = at;
    return packet->size > 0;
}
