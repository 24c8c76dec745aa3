#include "server/world/script/slate.h"

#include "proto/base/maths.h"

#include <stdlib.h>
#include <string.h>

/* A text's place depends on how wide it turns out, so it keeps its anchor apart. */
enum { X, Y, LEVEL, ANGLE, SIZE, RED, GREEN, BLUE, FRAME, ANCHOR_X, ANCHOR_Y, COLUMNS };
/* A batch's room is sent once and for all, so it grows in large steps. The sum is within a layer's share. */
enum { LEAST_CAPACITY = 64, MOST_CAPACITY = 160000, WIDEST_TEXT_PX = 6000 };

/* The size column has steps of 1/256 of this. */
static const float UNIT_PX = 4;

static float *column(const struct pile *pile, size_t which)
{
    return pile->columns + which * pile->capacity;
}

void slate_raise(struct slate *slate)
{
    memset(slate->sites, 0, sizeof slate->sites);
}

void slate_clear(struct slate *slate)
{
    for (size_t i = 0; i < slate->count; i++)
        slate->piles[i].count = 0;
    slate->count = slate->points = slate->hash = 0;
    slate_raise(slate);
}

void slate_free(struct slate *slate)
{
    for (size_t i = 0; i < slate->most; i++)
        free(slate->piles[i].columns);
}

static void resize(struct pile *pile, size_t needed)
{
    struct pile old = *pile;
    for (pile->capacity = LEAST_CAPACITY; pile->capacity < needed;)
        pile->capacity *= 2;
    pile->columns = memory_zeroed((size_t)COLUMNS * pile->capacity, sizeof(float));
    for (size_t which = 0; which < COLUMNS && pile->count > 0; which++)
        memcpy(column(pile, which), column(&old, which), pile->count * sizeof(float));
    free(old.columns);
}

static void make_room(struct slate *slate, struct pile *pile, size_t needed)
{
    resize(pile, needed);
    size_t total = 0;
    for (size_t i = 0; i < slate->most; i++)
        total += slate->piles[i].capacity;
    for (struct pile *other = slate->piles; other < slate->piles + slate->most && total > MOST_CAPACITY;
         other++)
        if (other != pile)
            resize(other, other->count);
}

static bool is_of_kind(const struct pile *pile, const struct kind *kind)
{
    return memcmp(&pile->kind, kind, sizeof *kind) == 0;
}

/* Half of the piles are kept for new kinds. */
static struct pile *latest_or_new(struct slate *slate, const struct kind *kind)
{
    size_t oldest = slate->count >= SLATE_BATCHES / 2 ? 0 : slate->count - (slate->count > 0);
    for (size_t i = slate->count; i-- > oldest;)
        if (is_of_kind(&slate->piles[i], kind))
            return &slate->piles[i];
    if (slate->count == SLATE_BATCHES)
        return NULL;
    slate->piles[slate->count].kind = *kind;
    slate->hash = hash_bytes(slate->hash, kind, sizeof *kind);
    slate->most += slate->count == slate->most;
    return &slate->piles[slate->count++];
}

/* Sites are kept in the order in which they come, since their addresses differ from run to run. */
struct pile *slate_pile(struct slate *slate, const struct kind *kind, const void *site, size_t points)
{
    size_t i = 0;
    while (i + 1 < SLATE_SITES && slate->sites[i].pile &&
           !(slate->sites[i].site == site && is_of_kind(slate->sites[i].pile, kind)))
        i++;
    if (i + 1 == SLATE_SITES || !slate->sites[i].pile) {
        slate->sites[i].site = site;
        slate->sites[i].pile = latest_or_new(slate, kind);
    }
    struct pile *pile = slate->sites[i].pile;
    slate->points += points;
    if (!pile || slate->points > SLATE_POINTS)
        return NULL;
    if (pile->count + points > pile->capacity)
        make_room(slate, pile, pile->count + points);
    return pile;
}

void slate_put(struct slate *slate, struct pile *pile, const struct dab *dab)
{
    const float values[] = {dab->at.x,           dab->at.y,    dab->color.a, dab->angle,
                            dab->size / UNIT_PX, dab->color.r, dab->color.g, dab->color.b,
                            dab->frame,          dab->at.x,    dab->at.y};
    for (size_t which = 0; which < (pile->kind.words ? COLUMNS : ANCHOR_X); which++)
        column(pile, which)[pile->count] = values[which];
    pile->count++;
    uint64_t words[4];
    memcpy(words, values, sizeof words);
    slate->hash =
        hash_u64(slate->hash, words[0] + 3 * words[1] + 5 * words[2] + 7 * words[3] + (uint64_t)dab->frame);
}

static struct wording wording_of(const struct words *words)
{
    return (struct wording){words->text,    words->font, words->font_id, words->size_px, WIDEST_TEXT_PX,
                            WIDEST_TEXT_PX, 100,         words->align,   0xffffffff};
}

static bool take_same_caption(struct slate *slate, struct pile *pile)
{
    struct buffer name = {0};
    struct wording wording = wording_of(&pile->words);
    wording_name(&wording, &name);
    size_t i = 0;
    while (i < SLATE_BATCHES && !buffer_equal(&slate->captions[i].wanted, &name))
        i++;
    buffer_free(&name);
    if (i < SLATE_BATCHES)
        slate->caption_used[pile->caption = i] = slate->dressings;
    return i < SLATE_BATCHES;
}

/* What was in its place a tick ago, such as the last score, stands in until its own picture comes. */
static void take_other_caption(struct slate *slate, struct pile *pile)
{
    if (slate->caption_used[pile->caption] + 1 != slate->dressings) {
        for (size_t i = 0; i < SLATE_BATCHES; i++)
            pile->caption = slate->caption_used[i] < slate->caption_used[pile->caption] ? i : pile->caption;
        caption_free(&slate->captions[pile->caption]);
    }
    struct wording wording = wording_of(&pile->words);
    caption_want(&slate->captions[pile->caption], &wording);
    slate->caption_used[pile->caption] = slate->dressings;
}

/* Words that blink or take turns need not be set again. */
enum { CAPTION_KEPT_TICKS = 10 * TICKS_PER_SECOND };

static void deal_captions(struct slate *slate)
{
    bool has_one[SLATE_BATCHES];
    slate->dressings++;
    for (size_t i = 0; i < slate->count; i++)
        has_one[i] = !slate->piles[i].kind.words || take_same_caption(slate, &slate->piles[i]);
    for (size_t i = 0; i < slate->count; i++)
        if (!has_one[i] && !take_same_caption(slate, &slate->piles[i]))
            take_other_caption(slate, &slate->piles[i]);
    for (size_t i = 0; i < SLATE_BATCHES; i++)
        if (slate->dressings - slate->caption_used[i] > CAPTION_KEPT_TICKS)
            caption_free(&slate->captions[i]);
}

static void dress_words(const struct slate *slate, const struct pile *pile, struct batch *batch)
{
    const struct asset *picture = caption_picture(&slate->captions[pile->caption]);
    if (!picture) {
        batch->points.count = 0;
        return;
    }
    struct wording wording = wording_of(&pile->words);
    vec2 size = image_proportions(&picture->image);
    float reach =
        (size.x / 2 - (float)wording_margin_px(&wording)) * (float)(ALIGN_CENTER - (int)wording.align);
    batch->image = &picture->image;
    batch->style.fit = FIT_COVER;
    batch->style.size_px = vec2_scale(size, UNIT_PX / (float)wording.size_px);
    for (size_t i = 0; i < pile->count; i++) {
        vec2 shift = vec2_scale(maths_direction((double)column(pile, ANGLE)[i]),
                                reach * column(pile, SIZE)[i] * UNIT_PX / (float)wording.size_px);
        column(pile, X)[i] = column(pile, ANCHOR_X)[i] + shift.x;
        column(pile, Y)[i] = column(pile, ANCHOR_Y)[i] + shift.y;
    }
}

static struct batch batch_of(const struct pile *pile)
{
    const struct kind *kind = &pile->kind;
    /* All of a batch's lines are one strip, with unseen links between them. */
    uint32_t run = kind->shape == SHAPE_STRIPS ? pile->count : kind->run;
    return (struct batch){
        {kind->shape, kind->brush, kind->blend, run, {UNIT_PX, UNIT_PX}, .frames_across = kind->frames},
        {pile->count, column(pile, X), column(pile, Y), column(pile, LEVEL), column(pile, ANGLE),
         column(pile, SIZE), column(pile, RED), column(pile, GREEN), column(pile, BLUE), column(pile, FRAME)},
        .capacity = pile->capacity,
        .swaps_image = true,
        .is_loose = true};
}

void slate_dress(struct slate *slate, struct layer *layer, const struct asset *const *files)
{
    deal_captions(slate);
    for (const struct pile *pile = slate->piles; pile < slate->piles + slate->most; pile++) {
        struct batch batch = batch_of(pile);
        if (pile->kind.picture && files[pile->kind.picture - 1]) {
            batch.image = &files[pile->kind.picture - 1]->image;
            batch.style.fit = FIT_CONTAIN;
        } else if (pile->kind.words && pile->count > 0) {
            dress_words(slate, pile, &batch);
        }
        if (pile->capacity > 0)
            layer_draw(layer, batch);
    }
}
