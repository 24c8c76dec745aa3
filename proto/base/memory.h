/* Allocation that does not fail, and arenas for things that live and die together.
 *
 * Every size that reaches these functions is bounded by proto/limits.h, so running out of memory is a fault
 * of the machine, not of the input: the process says so and aborts. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Release with free(). */
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_text(const char *text);

/* Returns `items` with room for `needed` elements, doubling *capacity when it has to move. */
__attribute__((returns_nonnull)) void *memory_reserve(void *items, size_t *capacity, size_t needed,
                                                      size_t size);

/* A zeroed arena is empty. What it hands out is zeroed, and valid until arena_free(). */
struct arena {
    void **blocks;
    size_t count, capacity;
};

__attribute__((returns_nonnull)) void *arena_array(struct arena *arena, size_t count, size_t size);
char *arena_text(struct arena *arena, const char *text);
/* Takes over memory that came from malloc(), and returns it. */
void *arena_adopt(struct arena *arena, void *memory);
void arena_free(struct arena *arena);

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}
