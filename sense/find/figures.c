#include "sense/find/figures.h"

#include "proto/base/memory.h"
#include "sense/find/backdrop.h"
#include "sense/find/blobs.h"
#include "sense/find/likeness.h"
#include "sense/find/stature.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BLOB_AREA = 8, LEAST_FIGURE_AREA = 40, SHARED = 255 };

/* What has never moved for the first time, or has stood for the second, becomes the backdrop. */
static const float LIFELESS_S = 3, FURNITURE_S = 600;

static const float STRAY_COST = 0.1f; /* at the edge of the search */
static const float LEAST_SCORE = 0.15f;
static const float CLAIMED_WIDTH = 0.77f;    /* as a share of its box; arms and legs overlap a neighbour's */
static const float LEAST_SEEN_SHARE = 0.17f; /* of its box */
static const float LEAST_NEW_SHARE = 0.33f;
static const float MOST_HEIGHT = 1.3f; /* of one person, against the usual */
static const float MOST_WIDTH = 1.7f;
static const float MOST_FILL = 0.8f;
static const float LEAST_HEIGHT = 0.8f;
static const float LEAST_WALK = 0.35f; /* in widths, to become a visitor */
static const float LEAST_SEEN_S = 0.15f;
static const float HIDDEN_SHOWN_S = 0.35f;
static const float HIDDEN_KEPT_S = 2;

struct figure {
    int32_t id; /* 0 until it has shown itself to be somebody */
    vec2 at, size, velocity;
    vec2 expected, rest;
    struct likeness likeness;
    float score, seen_s, unseen_s, still_s, hollow_s;
    struct bounds bounds; /* of its pixels in this picture */
    int area;
    bool is_alone;
};

struct figures {
    struct backdrop backdrop;
    struct blobs blobs;
    uint8_t holders[MAX_BLOBS]; /* of each blob: its one owner, or SHARED, or nobody */
    struct stature stature;
    uint8_t *owners;
    struct figure items[MAX_PEOPLE];
    size_t count;
    struct view view;
    float step_s;
};

struct figures *figures_create(const struct picture *picture)
{
    struct figures *figures = memory_zeroed(1, sizeof *figures);
    figures->backdrop = backdrop_make(picture);
    figures->owners = memory_zeroed((size_t)picture->width, (size_t)picture->height);
    return figures;
}

void figures_destroy(struct figures *figures)
{
    if (!figures)
        return;
    backdrop_free(&figures->backdrop);
    blobs_free(&figures->blobs);
    free(figures->owners);
    free(figures);
}

bool figures_fit(const struct figures *figures, const struct picture *picture)
{
    return picture->width == figures->backdrop.width && picture->height == figures->backdrop.height;
}

static uint8_t owner_of(const struct figures *all, const struct figure *f)
{
    return (uint8_t)(FIRST_OWNER + (f - all->items));
}

static struct rect rect_of(struct bounds b)
{
    return (struct rect){(float)b.left, (float)b.top, (float)(b.right - b.left), (float)(b.bottom - b.top)};
}

static struct bounds bounds_of(const struct figures *all, struct rect r)
{
    float width = (float)all->backdrop.width;
    float height = (float)all->backdrop.height;
    return (struct bounds){(int)clamp(r.x + 0.5f, 0, width), (int)clamp(r.y + 0.5f, 0, height),
                           (int)clamp(r.x + r.width + 0.5f, 0, width),
                           (int)clamp(r.y + r.height + 0.5f, 0, height)};
}

static bool is_cut_off(const struct figures *all, struct bounds b)
{
    return b.left == 0 || b.top == 0 || b.right == all->backdrop.width || b.bottom == all->backdrop.height;
}

#define FOR_EACH_PIXEL(at, bounds, all)                              \
    for (int row_ = (bounds).top; row_ < (bounds).bottom; row_++)    \
        for (int(at) = row_ * (all)->backdrop.width + (bounds).left, \
            end_ = (at) + (bounds).right - (bounds).left;            \
             (at) < end_; (at)++)

/* Returns how many pixels it has got. With a label, only those of that blob. */
static int claim(struct figures *all, struct figure *f, struct bounds within, uint16_t label)
{
    int before = f->area;
    int width = all->backdrop.width;
    FOR_EACH_PIXEL(at, within, all)
    {
        if (all->owners[at] != OWNED_BY_NOBODY || (label && all->blobs.labels[at] != label))
            continue;
        struct bounds pixel = {at % width, at / width, at % width + 1, at / width + 1};
        f->bounds = f->area++ ? bounds_union(f->bounds, pixel) : pixel;
        all->owners[at] = owner_of(all, f);
    }
    return f->area - before;
}

/* On a coarse grid, and then on ever finer ones round the best place. */
static void look_for(struct figures *all, struct figure *f)
{
    float dt = all->step_s;
    float breadth = sqrtf(f->size.x * f->size.y);
    float reach = breadth * lesser(0.2f + (f->seen_s < 0.25f ? 6.0f : 2.0f) * dt + 0.8f * f->unseen_s, 1.5f);
    float best = -INFINITY;
    f->at = f->expected = vec2_add_scaled(f->at, f->velocity, dt);
    for (int round = 0, cells = 4; round < 3; round++, cells = 1) {
        vec2 middle = f->at;
        float step = reach / (float)(4 << round);
        for (int i = 0; i < (2 * cells + 1) * (2 * cells + 1); i++) {
            int row = i / (2 * cells + 1);
            vec2 at = vec2_add_scaled(
                middle, (vec2){(float)(i % (2 * cells + 1) - cells), (float)(row - cells)}, step);
            float stray = vec2_distance(at, f->expected) / reach;
            float score = likeness_score(&f->likeness, all->view, rect_around(at, f->size));
            if (score - STRAY_COST * stray * stray <= best)
                continue;
            best = score - STRAY_COST * stray * stray;
            f->at = at;
            f->score = score;
        }
    }
    f->area = 0;
    if (f->score > LEAST_SCORE)
        claim(all, f, bounds_of(all, rect_around(f->at, (vec2){f->size.x * CLAIMED_WIDTH, f->size.y * 1.1f})),
              0);
}

/* A blob is held by whoever has a fair part of their own pixels in it. */
static void find_holders(struct figures *all)
{
    static int counts[MAX_BLOBS];
    memset(all->holders, OWNED_BY_NOBODY, sizeof all->holders);
    for (struct figure *f = all->items; f < all->items + all->count; f++) {
        memset(counts, 0, all->blobs.count * sizeof *counts);
        if (f->area > 0)
            FOR_EACH_PIXEL(at, f->bounds, all)
        counts[all->blobs.labels[at]] += all->owners[at] == owner_of(all, f);
        for (size_t label = 1; label < all->blobs.count; label++)
            if (counts[label] > 0 &&
                (4 * counts[label] > f->area || 2 * counts[label] > all->blobs.items[label].area))
                all->holders[label] = all->holders[label] == OWNED_BY_NOBODY ? owner_of(all, f) : SHARED;
    }
}

static bool could_be_one(const struct figures *all, struct bounds bounds, int area)
{
    struct rect box = rect_of(bounds);
    vec2 usual = stature_size(&all->stature, rect_centre(box).y);
    return !stature_is_known(&all->stature) ||
           (box.height < MOST_HEIGHT * usual.y &&
            (box.width < MOST_WIDTH * usual.x || (float)area < MOST_FILL * usual.x * usual.y));
}

/* It takes the whole of the blobs that it alone holds: the largest, and those above and below that or small.
 */
static void take_whole_blobs(struct figures *all, struct figure *f)
{
    const struct blob *blobs = all->blobs.items;
    size_t main = 0;
    for (size_t label = 1; label < all->blobs.count; label++)
        main = all->holders[label] == owner_of(all, f) && (!main || blobs[label].area > blobs[main].area)
                   ? label
                   : main;
    f->is_alone =
        main && 2 * blobs[main].area > f->area / 2 && could_be_one(all, blobs[main].bounds, blobs[main].area);
    for (size_t label = 1; label < all->blobs.count && f->is_alone; label++) {
        if (all->holders[label] != owner_of(all, f))
            continue;
        bool is_beside = blobs[label].bounds.left >= blobs[main].bounds.right ||
                         blobs[label].bounds.right <= blobs[main].bounds.left;
        if (!is_beside || 3 * blobs[label].area < blobs[main].area || stature_is_known(&all->stature)) {
            claim(all, f, blobs[label].bounds, (uint16_t)label);
            continue;
        }
        FOR_EACH_PIXEL(at, blobs[label].bounds, all)
        all->owners[at] = all->blobs.labels[at] == label ? OWNED_BY_NOBODY : all->owners[at];
        all->holders[label] = OWNED_BY_NOBODY;
        f->bounds = blobs[main].bounds;
        f->area = blobs[main].area;
    }
}

/* A whole figure is where its pixels are. One that is partly hidden is where its likeness fits. */
static void measure(struct figures *all, struct figure *f)
{
    float dt = all->step_s;
    struct rect box = rect_of(f->bounds);
    vec2 usual = stature_size(&all->stature, f->at.y);
    bool has_rule = stature_is_known(&all->stature);
    bool is_cut = is_cut_off(all, f->bounds);
    if (f->is_alone && (!has_rule || (box.height > LEAST_HEIGHT * usual.y && box.width > 0.6f * usual.x))) {
        f->at = vec2_lerp(f->at, rect_centre(box), has_rule ? 0.6f : 1);
        f->size =
            vec2_lerp(f->size, (vec2){box.width, box.height}, lesser(3 * dt * (has_rule ? 1.0f : 4.0f), 1));
    } else if (has_rule) {
        f->size = vec2_lerp(f->size, usual, lesser(2 * dt, 1));
    }
    if (f->is_alone && f->id && !is_cut && f->still_s < 1)
        stature_learn(&all->stature, rect_centre(box).y, (vec2){box.width, box.height}, dt);
    likeness_learn(&f->likeness, all->view, rect_around(f->at, f->size), owner_of(all, f),
                   lesser((f->is_alone ? 2 : 0.5f) * dt, 1));
}

static void follow(struct figures *all, struct figure *f)
{
    float dt = all->step_s;
    bool is_seen = (float)f->area > LEAST_SEEN_SHARE * f->size.x * f->size.y ||
                   (f->is_alone && !stature_is_known(&all->stature));
    if (is_seen) {
        measure(all, f);
        float share = greater(lesser((f->is_alone ? 3 : 1.5f) * dt, 0.6f), dt / (f->seen_s + dt));
        f->velocity = vec2_add_scaled(f->velocity, vec2_sub(f->at, f->expected), share / (dt + f->unseen_s));
    } else {
        f->at = f->expected;
        f->velocity = vec2_scale(f->velocity, 1 - 0.3f * dt);
    }
    f->seen_s += is_seen ? dt : 0;
    f->unseen_s = is_seen ? 0 : f->unseen_s + dt;
}

static void add_figure(struct figures *all, struct rect box, struct bounds within, uint16_t label)
{
    struct figure *f = &all->items[all->count++];
    *f = (struct figure){.at = rect_centre(box), {box.width, box.height}, .rest = rect_centre(box)};
    claim(all, f, within, label);
    likeness_learn(&f->likeness, all->view, box, owner_of(all, f), 1);
}

static int count_free(const struct figures *all, struct bounds within)
{
    int count = 0;
    FOR_EACH_PIXEL(at, within, all)
    count += all->owners[at] == OWNED_BY_NOBODY;
    return count;
}

/* The box of a person's size, about that blob, that is fullest of pixels that nobody has. */
static bool add_by_size(struct figures *all, const struct blob *blob)
{
    enum { PLACES = 8 };
    struct rect around = rect_of(blob->bounds);
    struct rect best = {0};
    float fullest = LEAST_NEW_SHARE;
    for (int i = 0; i < PLACES * PLACES; i++) {
        int row = i / PLACES;
        vec2 at = rect_at(around, ((float)(i % PLACES) + 0.5f) / PLACES, ((float)row + 0.5f) / PLACES);
        struct rect box = rect_around(at, stature_size(&all->stature, at.y));
        float share = (float)count_free(all, bounds_of(all, box)) / (box.width * box.height);
        best = share > fullest ? box : best;
        fullest = greater(fullest, share);
    }
    if (best.width > 0)
        add_figure(all, best, bounds_of(all, best), 0);
    return best.width > 0;
}

static void add_newcomers(struct figures *all)
{
    for (size_t label = 1; label < all->blobs.count && all->count < MAX_PEOPLE; label++) {
        const struct blob *blob = &all->blobs.items[label];
        vec2 usual = stature_size(&all->stature, rect_centre(rect_of(blob->bounds)).y);
        int free_area = count_free(all, blob->bounds);
        /* A crowd is not so solid. This is somebody much nearer, or a change of light. */
        bool is_vast = (float)blob->area > 8 * usual.x * usual.y && all->holders[label] == OWNED_BY_NOBODY;
        if (stature_is_known(&all->stature) && !is_vast) {
            for (bool may_have_more = (float)free_area > 0.15f * usual.x * usual.y;
                 may_have_more && all->count < MAX_PEOPLE;)
                may_have_more = add_by_size(all, blob);
        } else if (all->holders[label] == OWNED_BY_NOBODY && blob->area >= LEAST_FIGURE_AREA &&
                   2 * free_area > blob->area) {
            add_figure(all, rect_of(blob->bounds), blob->bounds, (uint16_t)label);
        }
    }
}

/* Where somebody has been learned and has left, the edge is in the backdrop and not in the picture. */
static bool is_hollow(const struct figures *all, const struct figure *f)
{
    const uint8_t *now = all->view.picture->planes[0];
    const float *known = all->backdrop.planes[0];
    struct bounds inner =
        bounds_of(all, (struct rect){2, 2, (float)all->backdrop.width - 4, (float)all->backdrop.height - 4});
    float lead = 0;
    FOR_EACH_PIXEL(at, f->bounds, all)
    {
        int x = at % all->backdrop.width;
        if (all->owners[at] != owner_of(all, f) || x < inner.left || x >= inner.right)
            continue;
        for (int side = -1; side <= 1; side += 2)
            if (all->owners[at + side] == OWNED_BY_BACKDROP)
                lead += fabsf(known[at - side] - known[at + 2 * side]) -
                        1.5f * (float)abs(now[at - side] - now[at + 2 * side]);
    }
    return lead > 0;
}

static void teach(struct figures *all, const struct figure *f, enum lesson lesson)
{
    struct bounds wider = bounds_of(all, rect_inset(rect_of(f->bounds), -2));
    FOR_EACH_PIXEL(at, wider, all)
    if (all->owners[at] == owner_of(all, f) ||
        (lesson == LEARN_AT_ONCE && all->owners[at] == OWNED_BY_BACKDROP))
        all->backdrop.lessons[at] = (uint8_t)lesson;
}

/* Returns false if it is to be forgotten. */
static bool review(struct figures *all, struct figure *f, struct people *people)
{
    float dt = all->step_s;
    bool has_moved = vec2_distance(f->at, f->rest) > lesser(LEAST_WALK * f->size.x, 12);
    f->still_s = has_moved ? 0 : f->still_s + dt;
    f->hollow_s = f->area > 0 && f->still_s > 0.2f && is_hollow(all, f) ? f->hollow_s + dt : 0;
    if (!f->id && has_moved && f->unseen_s == 0 && f->seen_s > LEAST_SEEN_S)
        f->id = ++people->last_id;
    f->rest = has_moved && f->id ? f->at : f->rest;
    bool is_lifeless = f->hollow_s > (f->id ? 1 : 0.3f) || f->still_s > (f->id ? FURNITURE_S : LIFELESS_S);
    if (f->area > 0 && (f->id || is_lifeless))
        teach(all, f, is_lifeless ? LEARN_AT_ONCE : LEARN_NOTHING);
    bool is_in_picture =
        rect_contains((struct rect){0, 0, (float)all->backdrop.width, (float)all->backdrop.height}, f->at);
    return !is_lifeless && f->unseen_s < (f->id && is_in_picture ? HIDDEN_KEPT_S : 0.12f);
}

static void tell_of(const struct figures *all, const struct figure *f, struct people *people)
{
    const struct backdrop *b = &all->backdrop;
    struct somebody *person = &people->items[people->count++];
    *person = (struct somebody){
        f->id, {clamp(f->at.x / (float)b->width, 0, 1), clamp(f->at.y / (float)b->height, 0, 1)}};
    if (f->unseen_s == 0)
        blobs_trace(all->owners, owner_of(all, f), b->width, b->height, f->bounds, &person->body);
}

/* Those who are known and in sight come first; and of those the lowest, who are in front. */
static int compare_figures(const void *first, const void *second)
{
    float ranks[2];
    for (size_t i = 0; i < 2; i++) {
        const struct figure *f = i ? second : first;
        ranks[i] = f->at.y + f->size.y / 2 + (f->id ? 1e4f : 0) + (f->id && f->unseen_s == 0 ? 2e4f : 0);
    }
    return (ranks[0] < ranks[1]) - (ranks[0] > ranks[1]);
}

void figures_take(struct figures *all, const struct picture *picture, float step_s, struct people *people)
{
    struct backdrop *backdrop = &all->backdrop;
    all->view = (struct view){picture, all->owners};
    all->step_s = step_s;
    if (!backdrop_compare(backdrop, picture, step_s))
        all->count = 0;
    blobs_find(&all->blobs, backdrop->mask, picture->width, picture->height, LEAST_BLOB_AREA);
    memcpy(all->owners, backdrop->mask, (size_t)picture->width * (size_t)picture->height);

    qsort(all->items, all->count, sizeof *all->items, compare_figures);
    for (size_t i = 0; i < all->count; i++)
        look_for(all, &all->items[i]);
    find_holders(all);
    for (size_t i = 0; i < all->count; i++) {
        take_whole_blobs(all, &all->items[i]);
        follow(all, &all->items[i]);
    }
    add_newcomers(all);

    size_t kept = 0;
    for (struct figure *f = all->items; f < all->items + all->count; f++) {
        if (!review(all, f, people))
            continue;
        if (f->id && f->unseen_s < HIDDEN_SHOWN_S)
            tell_of(all, f, people);
        all->items[kept++] = *f;
    }
    all->count = kept;
    backdrop_learn(backdrop, picture, step_s);
}
