#include "render/media/films.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/process.h"
#include "render/media/film_cache.h"
#include "render/media/reel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { QUEUED_SHOTS = 4, MAX_WAITING_FILMS = 4, LATE_TICKS = 10 * TICKS_PER_SECOND };

/* Further behind than the first, it seeks. Further than the second, it is late, and shows only a frame so
 * often. */
static const double SEEK_S = 2, LATE_S = 0.2;

struct shot {
    struct bitmap picture;
    vec2 proportions;
    struct span span;
};

struct screening {
    uint64_t id;
    bool is_cued, was_used; /* until it is cued, it waits at its start */
    int64_t cue;
    uint32_t punctual_age; /* the latest at which it was not late */
    bool is_late;
    struct span span; /* of the picture in `chain` */
    struct texture_chain chain;
    struct screening *next;

    /* Shared with its thread, under the lock. */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_news;
    double wanted_s; /* it never falls */
    struct shot queue[QUEUED_SHOTS];
    size_t queued;
    struct bitmap spare;
    bool may_be_late;
    atomic_bool must_stop, has_stopped;
    struct error problem; /* once it has */
};

/* Waits for room in the queue. Returns false if it should stop. */
static bool await_order(struct screening *s, double *wanted_s)
{
    pthread_mutex_lock(&s->lock);
    while (s->queued == QUEUED_SHOTS && !s->must_stop)
        pthread_cond_wait(&s->has_news, &s->lock);
    bool goes_on = !s->must_stop;
    *wanted_s = s->wanted_s;
    pthread_mutex_unlock(&s->lock);
    return goes_on;
}

static void deliver(struct screening *s, struct reel *reel)
{
    pthread_mutex_lock(&s->lock);
    struct bitmap spare = s->spare;
    s->spare = (struct bitmap){0};
    pthread_mutex_unlock(&s->lock);
    struct shot shot = {reel_print(reel, spare), reel_proportions(reel), reel_span(reel)};
    pthread_mutex_lock(&s->lock);
    s->queue[s->queued++] = shot;
    pthread_cond_broadcast(&s->has_news);
    pthread_mutex_unlock(&s->lock);
}

static void play(struct screening *s, struct reel *reel)
{
    double sought_s = 0;
    double delivered_s = 0;
    bool ok = true;
    for (double wanted_s; ok && await_order(s, &wanted_s);) {
        struct span span = reel_span(reel);
        bool has_arrived = span.end_s > sought_s;
        if (span.end_s > wanted_s || (s->may_be_late && has_arrived && span.start_s > delivered_s + LATE_S)) {
            deliver(s, reel);
            delivered_s = span.start_s;
        }
        bool seeks = has_arrived && wanted_s > span.end_s + SEEK_S;
        sought_s = seeks ? wanted_s : sought_s;
        ok = seeks ? reel_seek(reel, wanted_s, &s->problem) : reel_advance(reel, &s->problem);
    }
}

static void *work(void *context)
{
    struct screening *s = context;
    struct buffer path = film_cache_path(s->id);
    struct reel *reel = reel_open(buffer_text(&path), &s->problem);
    buffer_free(&path);
    if (reel) {
        play(s, reel);
        reel_close(reel);
    }
    bool was_damaged = s->problem.text[0] && film_cache_drop_if_damaged(s->id);
    pthread_mutex_lock(&s->lock);
    s->must_stop |= was_damaged;
    s->has_stopped = true;
    pthread_cond_broadcast(&s->has_news);
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

static struct screening *start(struct films *films, uint64_t id, double wanted_s)
{
    if (!film_cache_use(id))
        return NULL;
    struct screening *s = memory_zeroed(1, sizeof *s);
    *s =
        (struct screening){id, .next = films->first, .wanted_s = wanted_s, .may_be_late = films->works_ahead};
    pthread_mutex_init(&s->lock, NULL);
    pthread_cond_init(&s->has_news, NULL);
    s->thread = thread_start(work, s);
    return films->first = s;
}

static void stop(struct screening *s)
{
    pthread_mutex_lock(&s->lock);
    s->must_stop = true;
    pthread_cond_broadcast(&s->has_news);
    pthread_mutex_unlock(&s->lock);
}

static void remove_screening(struct screening **link)
{
    struct screening *s = *link;
    *link = s->next;
    pthread_join(s->thread, NULL);
    while (s->queued > 0)
        bitmap_free(&s->queue[--s->queued].picture);
    bitmap_free(&s->spare);
    levels_free(&s->chain.levels);
    free(s);
}

/* With no cue, the one that waits. */
static struct screening *find(const struct films *films, uint64_t id, const int64_t *cue)
{
    for (struct screening *s = films->first; s; s = s->next)
        if (s->id == id && !s->must_stop && (cue ? s->is_cued && s->cue == *cue : !s->is_cued))
            return s;
    return NULL;
}

static bool is_in_hand(const struct films *films, uint64_t id)
{
    const struct screening *s = films->first;
    while (s && s->id != id)
        s = s->next;
    return s != NULL;
}

void films_follow(struct films *films, const struct stock *stock)
{
    for (struct screening **link = &films->first; *link;) {
        struct screening *s = *link;
        if (s->is_cued ? !s->was_used : !stock_has_film(stock, s->id))
            stop(s);
        s->was_used = false;
        if (s->must_stop && s->has_stopped)
            remove_screening(link);
        else
            link = &s->next;
    }
    size_t waiting = 0;
    for (const struct screening *s = films->first; s; s = s->next)
        waiting += !s->is_cued;
    for (size_t i = 0; i < stock->count && films->works_ahead && waiting < MAX_WAITING_FILMS; i++) {
        const struct image *image = &stock->items[i]->image;
        waiting += image->encoding == IMAGE_FILM && !image_is_sound(image) && !is_in_hand(films, image->id) &&
                   start(films, image->id, 0);
    }
}

/* Under the lock. */
static void take_due_shots(struct screening *s)
{
    for (; s->queued > 0 && s->queue->span.start_s <= s->wanted_s;
         memmove(s->queue, s->queue + 1, --s->queued * sizeof *s->queue)) {
        struct texture *shown = s->chain.levels.items;
        bitmap_free(&s->spare);
        s->spare = shown->bitmap;
        s->span = s->queue->span;
        *shown = (struct texture){hash_bytes(s->id, &s->span, sizeof s->span), s->queue->picture};
        s->chain.levels.count = 1;
        s->chain.proportions = s->queue->proportions;
    }
    pthread_cond_broadcast(&s->has_news);
}

struct texture_chain *films_get(struct films *films, const struct stock *stock, uint64_t id, int64_t cue,
                                uint32_t age)
{
    /* A little into the tick, since a file may round its times to milliseconds. */
    double time_s = (age + 0.25) / TICKS_PER_SECOND;
    struct screening *s = find(films, id, &cue);
    /* A daemon that has started again counts from the same tick. */
    if (s && time_s < s->wanted_s) {
        stop(s);
        s = NULL;
    }
    if (!s && stock_has_film(stock, id)) {
        s = find(films, id, NULL);
        s = s ? s : start(films, id, time_s);
    }
    if (!s)
        return NULL;
    pthread_mutex_lock(&s->lock);
    s->wanted_s = time_s;
    for (take_due_shots(s); !films->works_ahead && s->span.end_s <= time_s && !s->has_stopped;
         take_due_shots(s))
        pthread_cond_wait(&s->has_news, &s->lock);
    pthread_mutex_unlock(&s->lock);
    s->punctual_age = !s->is_cued || s->span.end_s + LATE_S > time_s ? age : s->punctual_age;
    s->is_late = age - s->punctual_age > LATE_TICKS;
    s->is_cued = s->was_used = true;
    s->cue = cue;
    return s->chain.levels.count > 0 ? &s->chain : NULL;
}

uint64_t films_problem(const struct films *films, struct error *problem)
{
    for (const struct screening *s = films->first; s; s = s->next) {
        if (s->must_stop || !(s->has_stopped || s->is_late))
            continue;
        error_set(problem, "%s",
                  s->has_stopped ? s->problem.text
                                 : "this machine decodes it too slowly. Make it smaller, or use HAP");
        return s->id;
    }
    return 0;
}

void films_free(struct films *films)
{
    while (films->first) {
        stop(films->first);
        remove_screening(&films->first);
    }
}
