/* Stands in for libFuzzer in an ordinary build: gives the target every file in the folders named. */
#include "proto/os/file.h"
#include "tests/fuzz/fuzz.h"

#include <glob.h>

int main(int argc, char **argv)
{
    glob_t found = {0};
    struct buffer bytes = {0};
    for (int i = 1; i < argc; i++) {
        bytes.size = 0;
        buffer_printf(&bytes, "%s/*", argv[i]);
        glob(buffer_text(&bytes), i > 1 ? GLOB_APPEND : 0, NULL, &found);
    }
    assert(found.gl_pathc > 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct error error;
        fprintf(stderr, "%s\n", found.gl_pathv[i]);
        bytes.size = 0;
        bool is_read = file_read(found.gl_pathv[i], MAX_SHOW_BYTES, &bytes, &error);
        assert(is_read);
        uint8_t *copy = fuzz_exact_copy(bytes.data, bytes.size);
        LLVMFuzzerTestOneInput(copy, bytes.size);
        free(copy);
    }
    buffer_free(&bytes);
    globfree(&found);
    return EXIT_SUCCESS;
}
