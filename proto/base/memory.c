#include "proto/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    return or_abort(reallocarray(memory, count ? count : 1, size));
}

char *memory_text(const char *text)
{
    return or_abort(strdup(text));
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return memory_resize(items, *capacity, size);
}

void *arena_adopt(struct arena *arena, void *memory)
{
    arena->blocks = memory_reserve(arena->blocks, &arena->capacity, arena->count + 1, sizeof(void *));
    arena->blocks[arena->count++] = memory;
    return memory;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    return arena_adopt(arena, memory_zeroed(count, size));
}

char *arena_text(struct arena *arena, const char *text)
{
    return arena_adopt(arena, memory_text(text));
}

void arena_free(struct arena *arena)
{
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (struct arena){0};
}
