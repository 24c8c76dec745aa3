/* What the fuzzers share. Each NAME_fuzzer.c defines the one function below, which libFuzzer calls, or
 * replay.c in an ordinary build. A finding is a crash, a sanitizer's report, or a failed assert(). */
#pragma once

#include "server/engine/inside.h"
#include "server/world/script/script.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define FIXTURES SCOOT_SOURCE_DIR "/tests/fixtures"

/* Divides the parts of an input. Unlike a length in front, it survives insertions. */
#define FUZZ_DIVIDER "\n~~\n"

/* In a record, this word and a byte stand for that many rows of zeros. A snapshot is mostly zeros, and
 * mutations would be lost among them. */
#define FUZZ_ZEROS "ZERO"
enum { FUZZ_ROW_BYTES = 64 };

/* Takes the next part off `in`. Returns false if nothing is left. */
bool fuzz_next_part(struct reader *in, struct reader *part);

/* A copy with no slack behind it, so that ASan sees a read past its end. The caller frees it. */
uint8_t *fuzz_exact_copy(const void *data, size_t size);

/* The path of a file with these contents, valid until the next call. */
const char *fuzz_file(const void *data, size_t size);
/* A stream for remarks that nobody reads. */
FILE *fuzz_silence(void);

/* Every image that it names is `image`, or a fixture if that is empty. */
struct show *fuzz_read_show(struct reader xml, struct reader image);
/* Whether it runs fast enough to be worth fuzzing. The limits test has the large ones. */
bool fuzz_is_small(const struct show *show);
/* The same, of the show that a packet would make: a controller may ask for millions of objects. */
bool fuzz_stays_small(struct engine *engine, const struct arrival *arrival);

/* A show of that script alone, with a visitor; or NULL. */
struct engine *fuzz_start_script(struct reader source);
struct script *fuzz_script_of(const struct engine *engine);

/* Asserts what must hold of the nodes after any input. */
void fuzz_check_nodes(const struct engine *engine);

/* The first byte of a part for the dialects' fuzzer; the second is how many ticks follow it. */
enum { FUZZ_FORMAT_MASK = 0x03, FUZZ_HOST_SHIFT = 2, FUZZ_PORT_SHIFT = 4 };

/* The first byte of a part for the web's fuzzer. On a WebSocket, a post is a binary message. */
enum { FUZZ_WEB_POST = 1, FUZZ_WEB_SOCKET = 2, FUZZ_WEB_REMOTE = 4, FUZZ_WEB_HTML = 8, FUZZ_WEB_LINK = 16 };
#define FUZZ_TOKEN "0123456789abcdef0123456789abcdef"
