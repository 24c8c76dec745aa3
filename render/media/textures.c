#include "render/media/textures.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/process.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_EXACT_SIDE_PX = 4096,
    QUICK_PIXELS = 256 * 256, /* so few take less time than the wait for a thread's result */
    WORKER_NICENESS = 10,
};

static const float FORESEEN_BYTES = 0x1p29f;

/* The levels of a chain, or one exact size of it. The chain is kept, and its levels stay, until this is
 * collected. */
struct preparation {
    struct texture_chain *chain;
    float greatest_width_px;
    const struct texture *source; /* of an exact size; NULL for the levels */
    int width, height;

    struct levels levels;
    struct texture exact;
    pthread_t thread;
    atomic_bool is_done;
};

static void prepare(struct preparation *job)
{
    if (job->source)
        job->exact =
            (struct texture){hash_u64(hash_u64(job->source->id, (uint64_t)job->width), (uint64_t)job->height),
                             bitmap_resized(&job->source->bitmap, job->width, job->height)};
    else
        job->levels = levels_make(&job->chain->asset->image, job->greatest_width_px);
}

static void *work(void *context)
{
    struct preparation *job = context;
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS);
    prepare(job);
    job->is_done = true;
    return NULL;
}

static void forget_exact_size(struct exact_size *size)
{
    bitmap_free(&size->texture.bitmap);
    *size = (struct exact_size){0};
}

static void deliver(struct preparation *job)
{
    struct texture_chain *chain = job->chain;
    for (struct exact_size *size = chain->exact; size < chain->exact + MAX_EXACT_SIZES; size++) {
        if (!job->source) {
            forget_exact_size(size);
        } else if (size->width == job->width && size->height == job->height && !size->texture.bitmap.pixels) {
            size->texture = job->exact;
            return;
        }
    }
    bitmap_free(&job->exact.bitmap);
    if (job->source)
        return;
    levels_free(&chain->levels);
    chain->levels = job->levels;
    chain->is_prepared = true;
}

static void collect(struct textures *textures)
{
    pthread_join(textures->job->thread, NULL);
    deliver(textures->job);
    free(textures->job);
    textures->job = NULL;
}

static bool is_in_work(const struct texture_chain *chain)
{
    return chain->owner->job && chain->owner->job->chain == chain;
}

static void prepare_now_if_quick(struct preparation *job, int pixels)
{
    if (job->chain->owner->works_ahead && (pixels > QUICK_PIXELS || is_in_work(job->chain)))
        return;
    prepare(job);
    deliver(job);
}

const struct texture *texture_near(struct texture_chain *chain, float width_px)
{
    size_t i = 0;
    while (i + 1 < chain->levels.count && level_is_excess(chain->levels.items[i].bitmap.width, width_px))
        i++;
    chain->greatest_width_px = greater(chain->greatest_width_px, width_px);
    return &chain->levels.items[i];
}

static struct preparation order_for(struct texture_chain *chain, const struct exact_size *size)
{
    return (struct preparation){chain, 0, texture_near(chain, (float)size->width), size->width, size->height};
}

const struct texture *texture_exact(struct texture_chain *chain, vec2 size_px)
{
    const struct texture *nearest = texture_near(chain, size_px.x);
    if (!chain->owner || greater(size_px.x, size_px.y) > MAX_EXACT_SIDE_PX)
        return nearest;
    int width = (int)size_px.x;
    int height = (int)size_px.y;
    struct exact_size *found = NULL;
    for (struct exact_size *size = chain->exact; size < chain->exact + MAX_EXACT_SIZES; size++)
        if (size->width ? size->width == width && size->height == height : !found)
            found = size;
    if (!found || (nearest->bitmap.width == width && nearest->bitmap.height == height))
        return nearest;
    *found = (struct exact_size){width, height, found->texture, true};
    struct preparation job = order_for(chain, found);
    if (!found->texture.bitmap.pixels)
        prepare_now_if_quick(&job, width * height);
    return found->texture.bitmap.pixels ? &found->texture : nearest;
}

static struct texture_chain *find_chain(const struct textures *textures, uint64_t id)
{
    struct texture_chain *chain = textures->first;
    while (chain && chain->asset->image.id != id)
        chain = chain->next;
    return chain;
}

static struct texture_chain *chain_for(struct textures *textures, struct stocked *asset)
{
    struct texture_chain *chain = find_chain(textures, asset->image.id);
    if (chain)
        return chain;
    chain = memory_zeroed(1, sizeof *chain);
    *chain = (struct texture_chain){.proportions = image_proportions(&asset->image),
                                    .owner = textures,
                                    .asset = stocked_hold(asset),
                                    .next = textures->first};
    return textures->first = chain;
}

struct texture_chain *textures_get(struct textures *textures, uint64_t id)
{
    struct stocked *asset = stock_find(textures->stock, id);
    struct texture_chain *chain = asset ? chain_for(textures, asset) : find_chain(textures, id);
    if (!chain)
        return NULL;
    chain->was_used = true;
    if (!chain->is_prepared)
        prepare_now_if_quick(&(struct preparation){chain, HUGE_VALF},
                             chain->asset->image.width * chain->asset->image.height);
    return chain->levels.count > 0 ? chain : NULL;
}

/* Each is made large enough to cover the stage, for as many of those needed soonest as there is memory for.
 */
static void foresee(struct textures *textures, vec2 stage_px)
{
    float bytes = 0;
    for (size_t i = 0; i < textures->stock->count; i++) {
        struct stocked *asset = textures->stock->items[i];
        if (asset->image.encoding > IMAGE_FILE)
            continue;
        vec2 size = image_proportions(&asset->image);
        float width_px = greater(stage_px.x, stage_px.y * size.x / size.y);
        while (level_is_excess((int)size.x, width_px))
            size = vec2_scale(size, 0.5f);
        bytes += 4 * size.x * size.y * 4 / 3;
        struct texture_chain *chain = asset->image.data && bytes <= FORESEEN_BYTES
                                          ? chain_for(textures, asset)
                                          : find_chain(textures, asset->image.id);
        if (!chain)
            continue;
        chain->is_foreseen = bytes <= FORESEEN_BYTES;
        chain->greatest_width_px = greater(chain->greatest_width_px, width_px);
    }
}

static bool find_order(struct texture_chain *chain, struct preparation *job)
{
    int dropped_width = chain->levels.dropped_width;
    *job = (struct preparation){chain, chain->greatest_width_px};
    if (!chain->is_prepared || (dropped_width && !level_is_excess(dropped_width, chain->greatest_width_px)))
        return true;
    for (const struct exact_size *size = chain->exact; size < chain->exact + MAX_EXACT_SIZES && !job->source;
         size++)
        if (size->width && !size->texture.bitmap.pixels)
            *job = order_for(chain, size);
    return job->source != NULL;
}

/* What is on show comes first, and then the stock's order. */
static void start_job(struct textures *textures)
{
    struct preparation job;
    bool is_found = false;
    for (struct texture_chain *chain = textures->first; chain && !is_found; chain = chain->next)
        is_found = chain->was_used && find_order(chain, &job);
    for (size_t i = 0; i < textures->stock->count && !is_found; i++) {
        struct texture_chain *chain = find_chain(textures, textures->stock->items[i]->image.id);
        is_found = chain && chain->is_foreseen && find_order(chain, &job);
    }
    if (!is_found)
        return;
    textures->job = memory_zeroed(1, sizeof job);
    *textures->job = job;
    textures->job->thread = thread_start(work, textures->job);
}

/* It clears the marks that it goes by. */
static void prune(struct textures *textures)
{
    for (struct texture_chain **link = &textures->first; *link;) {
        struct texture_chain *chain = *link;
        bool is_kept = chain->was_used || chain->is_foreseen || is_in_work(chain);
        chain->was_used = chain->is_foreseen = false;
        for (struct exact_size *size = chain->exact; size < chain->exact + MAX_EXACT_SIZES; size++) {
            if (!size->was_used || !is_kept)
                forget_exact_size(size);
            size->was_used = false;
        }
        if (is_kept) {
            link = &chain->next;
            continue;
        }
        *link = chain->next;
        levels_free(&chain->levels);
        stocked_release(chain->asset);
        free(chain);
    }
}

void textures_follow(struct textures *textures, const struct stock *stock, vec2 stage_px)
{
    textures->stock = stock;
    if (textures->job && textures->job->is_done)
        collect(textures);
    if (textures->works_ahead)
        foresee(textures, stage_px);
    if (textures->works_ahead && !textures->job)
        start_job(textures);
    prune(textures);
}

void textures_free(struct textures *textures)
{
    if (textures->job)
        collect(textures);
    while (textures->first)
        prune(textures);
}
