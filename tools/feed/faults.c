#include "tools/feed/faults.h"

#include "proto/base/text.h"
#include "proto/limits.h"

#include <stdlib.h>
#include <string.h>

enum kind { JITTER, LOSS, REORDERING, DUPLICATES, FROZEN, SWAPS, BLIPS, RESTARTS, GARBAGE, KIND_COUNT };

/* A name is known by its stem, so that "reorder", "id-swaps" and "frozen-points" will do. */
static const struct {
    const char *name, *stem;
    float chance;
} KINDS[KIND_COUNT] = {
    {"jitter", "jitter", 1},      {"loss", "loss", 0.08f},         {"reordering", "reorder", 0.05f},
    {"duplicates", "dup", 0.05f}, {"frozen", "fr", 0.01f},         {"swaps", "swap", 0.006f},
    {"blips", "blip", 0.02f},     {"restarts", "restart", 0.001f}, {"garbage", "garbage", 0.03f},
};

bool faults_choose(struct faults *faults, const char *list, uint64_t seed, struct error *error)
{
    faults->random.state = hash_u64(seed, KIND_COUNT);
    char names[256];
    text_copy(names, sizeof names, list);
    for (char *rest = names; rest;) {
        const char *name = strsep(&rest, ",");
        struct suggestion suggestion = {.wrong = name};
        unsigned named = 0;
        for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
            suggestion_offer(&suggestion, KINDS[kind].name);
            named |= (unsigned)(strstr(name, KINDS[kind].stem) || strcmp(name, "all") == 0) << kind;
        }
        if (!named)
            return error_set(error, "--faults takes all, or some of " FAULT_NAMES "; not \"%s\"%s", name,
                             suggestion_text(&suggestion, "\"", "\"").text);
        faults->kinds |= named;
    }
    return true;
}

void faults_free(struct faults *faults)
{
    free(faults->distorted.items);
    buffer_free(&faults->held);
}

static bool happens(struct faults *faults, enum kind kind)
{
    return faults->kinds >> kind & 1 && random_chance(&faults->random, KINDS[kind].chance);
}

/* Returns whether the spell is on in this frame. */
static bool cast(struct faults *faults, struct spell *spell, enum kind kind, const struct positions *truth,
                 uint32_t most_frames)
{
    if (spell->frames_left > 0)
        return --spell->frames_left > 0;
    if (!happens(faults, kind) || (truth->count == 0 && kind != BLIPS))
        return false;
    spell->frames_left = 1 + (int)random_below(&faults->random, most_frames);
    if (kind == BLIPS) {
        spell->position.at = random_point(&faults->random, (struct rect){0, 0, 1, 1});
        spell->position.id = (int32_t)(INT32_MAX - random_below(&faults->random, 100000));
    } else {
        spell->position = truth->items[random_below(&faults->random, (uint32_t)truth->count)];
        spell->other_id = truth->items[random_below(&faults->random, (uint32_t)truth->count)].id;
    }
    return true;
}

const struct positions *faults_distort(struct faults *faults, const struct positions *truth,
                                       bool *has_restarted)
{
    if (!faults->kinds)
        return truth;
    if (faults->frames_down == 0 && happens(faults, RESTARTS))
        faults->frames_down = 10 + (int)random_below(&faults->random, 110);
    *has_restarted = faults->frames_down == 1;
    if (faults->frames_down > 0 && --faults->frames_down > 0)
        return NULL;

    bool is_frozen = cast(faults, &faults->frozen, FROZEN, truth, 120);
    bool is_swapped = cast(faults, &faults->swapped, SWAPS, truth, 300);
    faults->distorted.count = 0;
    for (size_t i = 0; i < truth->count; i++) {
        struct position p = truth->items[i];
        if (happens(faults, JITTER))
            p.at = random_point(&faults->random, rect_around(p.at, (vec2){0.008f, 0.008f}));
        if (is_frozen && p.id == faults->frozen.position.id)
            p.at = faults->frozen.position.at;
        if (is_swapped && (p.id == faults->swapped.position.id || p.id == faults->swapped.other_id))
            p.id ^= faults->swapped.position.id ^ faults->swapped.other_id;
        positions_add(&faults->distorted, p.id, p.at);
    }
    if (cast(faults, &faults->blip, BLIPS, truth, 4) && truth->count < MAX_IDS_PER_SENDER)
        positions_add(&faults->distorted, faults->blip.position.id, faults->blip.position.at);
    return &faults->distorted;
}

/* A packet cut short, or with noise in it. */
static void emit_garbage(struct faults *faults, enum packet_format format, const uint8_t *data, size_t size)
{
    struct buffer garbage = {0};
    buffer_bytes(&garbage, data, 1 + random_below(&faults->random, (uint32_t)size - 1));
    for (uint32_t noise = random_below(&faults->random, 4); noise > 0; noise--)
        garbage.data[random_below(&faults->random, (uint32_t)garbage.size)] =
            (uint8_t)random_next(&faults->random);
    faults->emit(faults->context, format, garbage.data, garbage.size);
    buffer_free(&garbage);
}

void faults_pass(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct faults *faults = context;
    if (happens(faults, GARBAGE))
        emit_garbage(faults, format, data, size);
    if (happens(faults, LOSS))
        return;
    if (faults->held.size == 0 && happens(faults, REORDERING)) {
        buffer_bytes(&faults->held, data, size);
        return;
    }
    faults->emit(faults->context, format, data, size);
    if (happens(faults, DUPLICATES))
        faults->emit(faults->context, format, data, size);
    if (faults->held.size > 0 && faults->kinds)
        faults->emit(faults->context, format, faults->held.data, faults->held.size);
    faults->held.size = 0;
}
