#include "server/logic/live.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/logic/blend.h"
#include "server/show/argument.h"

#include <stdlib.h>
#include <string.h>

enum { LIVE_VERSION = 2 };

struct live_value {
    char *address, *text;
    struct numbers from;
    int64_t fade_ticks, ticks;
    bool is_the_shows;
    bool ends;           /* when its fade does, which leads back to the show's own value */
    int64_t shown_ticks; /* behind `ticks` while the fade passes through values that the show refuses */

    /* While it is laid. */
    struct part part;
    struct numbers to;
    void *covered;      /* the field's bytes from before */
    struct arena arena; /* for those, and for what the field now points to */
};

static void *field_of(struct part part)
{
    return (char *)part.element + part.param->offset;
}

/* Works out again what depends on the parameter: in its element, and in the one around that. Returns the one
 * that objects, or NULL. */
static const struct element *objector(struct show *show, struct part part, struct error *error)
{
    int line;
    const struct element *elements[] = {part.element, part.parent};
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (elements[i] && elements[i]->schema->settle &&
            !elements[i]->schema->settle((struct element *)elements[i], show, &line, error))
            return elements[i];
    return NULL;
}

static bool settle(struct show *show, struct part part, struct error *error)
{
    return !objector(show, part, error);
}

static void show_moment(struct live_value *value, int64_t ticks)
{
    if (value->from.count == value->to.count && value->fade_ticks > 0)
        blend_write(value->part.param, (void *)value->part.element, &value->from, &value->to,
                    (double)ticks / (double)value->fade_ticks);
}

static void lift(struct live_value *value)
{
    if (value->covered)
        memcpy(field_of(value->part), value->covered, value->part.param->size);
    value->covered = NULL;
    arena_free(&value->arena);
}

/* It is not settled yet. */
static bool lay(struct live_value *value, const struct show *show, struct error *error)
{
    if (!path_find_live(show, value->address, &value->part, error))
        return false;
    const struct param *param = value->part.param;
    value->covered = memcpy(arena_array(&value->arena, 1, param->size), field_of(value->part), param->size);
    if (!param_parse(param, value->text, (void *)value->part.element, (struct param_store){&value->arena},
                     error)) {
        lift(value);
        return error_prefix(error, "%.120s: ", value->address);
    }
    blend_read(param, value->part.element, &value->to);
    show_moment(value, value->shown_ticks);
    return true;
}

static void discard(struct live *live, size_t i)
{
    struct live_value *value = live->items[i];
    lift(value);
    free(value->address);
    free(value->text);
    free(value);
    memmove(live->items + i, live->items + i + 1, (--live->count - i) * sizeof(struct live_value *));
    live->changes++;
}

/* Where an element's values do not make sense together, they end, the newest first, until they do. */
static void settle_or_give_up(struct live *live, struct part part)
{
    struct error ignored;
    const struct element *element = objector(live->show, part, &ignored);
    for (size_t i = live->count; element && i-- > 0;) {
        struct part other = live->items[i]->part;
        if (other.element != element && other.parent != element)
            continue;
        discard(live, i);
        settle(live->show, other, &ignored);
        element = objector(live->show, part, &ignored);
    }
}

static void tell(struct live *live, struct part part, bool is_released)
{
    live->changes++;
    live->on_change(live->context, part.root, is_released);
}

static size_t index_of(const struct live *live, struct part part)
{
    size_t i = 0;
    while (i < live->count && field_of(live->items[i]->part) != field_of(part))
        i++;
    return i;
}

/* Tries it where it would lie, and takes it off again. */
static bool accepts(struct live *live, const char *address, const char *text, struct error *error)
{
    struct live_value trial = {(char *)address, (char *)text};
    if (!lay(&trial, live->show, error))
        return false;
    bool ok = settle(live->show, trial.part, error);
    struct error ignored;
    lift(&trial);
    settle(live->show, trial.part, &ignored);
    return ok;
}

/* The seconds are a last number that the value has no use for. */
static bool read_value(struct live *live, const struct param *param, const struct message *message,
                       struct live_order *order, struct error *error)
{
    const struct argument *first = message->arguments;
    const struct argument *last = first + message->count - 1;
    bool ends_in_number = last > first && last->is_number;
    struct buffer text = {0};
    double seconds = 0;
    argument_to_text(param, first, message->count, &text);
    bool ok =
        !(ends_in_number && !first->is_number) && accepts(live, order->address, buffer_text(&text), error);
    const char *last_word = strrchr(buffer_text(&text), ' ');
    if (!ok && last_word && text_to_number(last_word, strlen(last_word), &seconds)) {
        text.size = ends_in_number ? 0 : (size_t)(last_word - buffer_text(&text));
        if (ends_in_number)
            argument_to_text(param, first, message->count - 1, &text);
        ok = accepts(live, order->address, buffer_text(&text), error);
    }
    order->text = buffer_text(&text);
    if (ok && !(seconds >= 0 && seconds <= MAX_FADE_S))
        return error_set(error, "%.120s: a fade takes from 0 to %d seconds", message->address, MAX_FADE_S);
    order->fade_ticks = ok ? seconds_to_ticks((float)seconds) : 0;
    return ok;
}

bool live_read_order(struct live *live, const struct message *message, struct live_order *order,
                     struct error *error)
{
    struct buffer address = {0};
    buffer_printf(&address, PATH_ROOT "%s", message->address + strlen(LIVE_ROOT));
    *order = (struct live_order){buffer_text(&address)};
    struct part part;
    if (!path_find_live(live->show, order->address, &part, error))
        return false;
    const struct argument *first = message->arguments;
    if (message->count == 0 ||
        (message->count == 1 && !first->is_number && (!first->text || !first->text[0])))
        return true;
    if (live->count == MAX_LIVE_VALUES && index_of(live, part) == live->count)
        return error_set(error, "there are more live values than the limit of %d", MAX_LIVE_VALUES);
    return read_value(live, part.param, message, order, error);
}

/* The value in force is the show's own by now. */
static struct live_value *start_value(const struct live_order *order, struct part part,
                                      const struct numbers *from)
{
    struct buffer text = {0};
    if (order->text)
        buffer_printf(&text, "%s", order->text);
    else
        param_format(part.param, part.element, &text);
    struct live_value *value = memory_zeroed(1, sizeof *value);
    *value = (struct live_value){
        memory_text(order->address),         buffer_text(&text),  *from, order->fade_ticks,
        .is_the_shows = order->is_the_shows, .ends = !order->text};
    return value;
}

bool live_obey(struct live *live, const struct live_order *order, struct error *error)
{
    struct part part;
    if (!path_find_live(live->show, order->address, &part, error))
        return false;
    struct numbers now;
    blend_read(part.param, part.element, &now);
    bool was_live = index_of(live, part) < live->count;
    if (was_live)
        discard(live, index_of(live, part));
    bool ok = live->count < MAX_LIVE_VALUES ||
              error_set(error, "there are more live values than the limit of %d", MAX_LIVE_VALUES);
    if (ok && (order->text || (was_live && order->fade_ticks > 0 && now.count > 0))) {
        live->items[live->count++] = start_value(order, part, &now);
        ok = lay(live->items[live->count - 1], live->show, error);
        if (!ok)
            discard(live, live->count - 1);
    }
    ok = ok && settle(live->show, part, error);
    settle_or_give_up(live, part);
    tell(live, part, !order->text);
    return ok || !order->text;
}

static void release(struct live *live, size_t i)
{
    live_obey(live, &(struct live_order){live->items[i]->address}, NULL);
}

void live_order_free(struct live_order *order)
{
    free(order->address);
    free(order->text);
}

void live_release_within(struct live *live, const struct element *root)
{
    for (size_t i = live->count; i-- > 0;)
        if (i < live->count && live->items[i]->part.root == root)
            release(live, i);
}

void live_step(struct live *live)
{
    for (size_t i = 0; i < live->count; i++) {
        struct live_value *value = live->items[i];
        struct error ignored;
        if (value->shown_ticks >= value->fade_ticks)
            continue;
        value->ticks += value->ticks < value->fade_ticks;
        show_moment(value, value->ticks);
        if (settle(live->show, value->part, &ignored)) {
            value->shown_ticks = value->ticks;
            tell(live, value->part, false);
        } else {
            show_moment(value, value->shown_ticks);
            settle(live->show, value->part, &ignored);
        }
    }
    for (size_t i = live->count; i-- > 0;)
        if (i < live->count && live->items[i]->ends && live->items[i]->ticks >= live->items[i]->fade_ticks)
            release(live, i);
}

void live_lift(struct live *live)
{
    struct error ignored;
    for (size_t i = 0; i < live->count && live->show; i++)
        lift(live->items[i]);
    for (size_t i = 0; i < live->count && live->show; i++)
        settle(live->show, live->items[i]->part, &ignored);
    live->show = NULL;
}

void live_lay(struct live *live, struct show *show)
{
    struct error ignored;
    live->show = show;
    for (size_t i = live->count; i-- > 0;)
        if (!lay(live->items[i], show, &ignored))
            discard(live, i);
    for (size_t i = live->count; i-- > 0;)
        if (i < live->count)
            settle_or_give_up(live, live->items[i]->part);
}

static size_t count_children(const struct element *parent)
{
    size_t count = 0;
    for (const struct child *child = parent->schema->children; child && child->max; child++) {
        struct element *only;
        count += schema_children(parent, child, &only).count;
    }
    return count;
}

/* An element without a name goes by its place, which another takes when one before it comes or goes. */
static bool is_another(const struct element *was, const struct element *old_parent, const struct element *now,
                       const struct element *new_parent)
{
    return old_parent && new_parent && was->schema->size > 0 &&
           !(schema_find_param(was->schema, "name") && schema_is_given(was, "name")) &&
           count_children(old_parent) != count_children(new_parent) &&
           schema_fingerprint(was, true) != schema_fingerprint(now, true);
}

static bool is_overruled(const char *address, const struct show *before, const struct show *after,
                         const struct part *touched, size_t touched_count)
{
    struct error ignored;
    struct part was;
    struct part now;
    if (!path_find_live(before, address, &was, &ignored) || !path_find_live(after, address, &now, &ignored))
        return true;
    if (is_another(was.element, was.parent, now.element, now.parent) ||
        (was.root && now.root && is_another(was.root, &before->element, now.root, &after->element)))
        return true;
    struct buffer old_text = {0};
    struct buffer new_text = {0};
    param_format(was.param, was.element, &old_text);
    param_format(now.param, now.element, &new_text);
    bool is_changed = !buffer_equal(&old_text, &new_text);
    buffer_free(&old_text);
    buffer_free(&new_text);
    for (size_t i = 0; i < touched_count; i++)
        is_changed |= field_of(touched[i]) == field_of(was);
    return is_changed;
}

void live_yield(struct live *live, const struct show *before, const struct show *after,
                const struct part *touched, size_t touched_count)
{
    for (size_t i = live->count; i-- > 0;)
        if (is_overruled(live->items[i]->address, before, after, touched, touched_count))
            discard(live, i);
}

struct part live_part(const struct live *live, size_t i, const char **address)
{
    *address = live->items[i]->address;
    return live->items[i]->part;
}

const char *live_first_foreign(const struct live *live, size_t *count)
{
    const char *first = NULL;
    *count = 0;
    for (size_t i = 0; i < live->count; i++)
        if (!live->items[i]->is_the_shows && live->items[i]->part.element->schema != &VARIABLE_SCHEMA &&
            ++*count == 1)
            first = live->items[i]->address;
    return first;
}

uint64_t live_hash(const struct live *live, uint64_t hash)
{
    for (size_t i = 0; i < live->count; i++)
        hash = hash_bytes(hash_u64(hash, (uint64_t)live->items[i]->shown_ticks), live->items[i]->text,
                          strlen(live->items[i]->text));
    return hash;
}

static void archive_value_of(struct live_value *value, struct archive *archive)
{
    archive_text(archive, &value->address);
    archive_text(archive, &value->text);
    archive_ticks(archive, value->fade_ticks);
    archive_ticks(archive, value->ticks);
    archive_ticks(archive, value->shown_ticks);
    value->from.count = archive_index(archive, value->from.count, MAX_BLENDED_NUMBERS + 1);
    archive_array(archive, value->from.items, value->from.count);
    if (archive->version >= 2)
        archive_value(archive, value->ends);
    archive->in.failed |= value->shown_ticks < 0 || value->ticks < 0;
    for (size_t i = 0; i < value->from.count; i++)
        archive->in.failed |= !(fabs(value->from.items[i]) <= 1e15);
}

static bool archive_live(void *owner, struct archive *archive)
{
    struct live *live = owner;
    live->count = archive_index(archive, live->count, MAX_LIVE_VALUES + 1);
    for (size_t i = 0; i < live->count; i++) {
        if (archive_is_loading(archive))
            live->items[i] = memory_zeroed(1, sizeof(struct live_value));
        archive_value_of(live->items[i], archive);
    }
    if (!archive_is_loading(archive))
        return true;
    while (archive->in.failed && live->count > 0)
        discard(live, live->count - 1);
    live_lay(live, live->show);
    for (size_t i = 0; i < live->count; i++)
        tell(live, live->items[i]->part, false);
    return true;
}

void live_snapshot(struct live *live, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "live", LIVE_VERSION, archive_live, live);
}

void live_free(struct live *live)
{
    live_lift(live);
    while (live->count > 0)
        discard(live, live->count - 1);
}
