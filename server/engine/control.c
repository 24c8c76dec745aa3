#include "server/engine/control.h"

#include "proto/base/text.h"
#include "server/show/trigger.h"
#include "server/world/director.h"
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>

bool control_claims(const struct message *message)
{
    static const char *const others[] = {"node", "nodes", "pointer", "count", "hit"};
    static const char root[] = PATH_ROOT "/";
    if (strncmp(message->address, root, sizeof root - 1) != 0)
        return false;
    const char *rest = message->address + sizeof root - 1;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        size_t length = strlen(others[i]);
        if (strncmp(rest, others[i], length) == 0 && rest[length + (rest[length] == '/')] == '\0')
            return false;
    }
    /* Another Scoot's events are not orders; but its scene is, so that one show can lead another. */
    return strncmp(rest, "visitor/", strlen("visitor/")) != 0 && strncmp(rest, "zone/", strlen("zone/")) != 0;
}

static bool read_switch(const struct message *message, bool *is_on, struct error *error)
{
    static const struct param param = {.name = "on", .type = PARAM_TYPE_SWITCH, .choices = "no|yes"};
    const struct argument *value = message->count ? message->arguments : &(struct argument){0};
    if (value->is_number)
        *is_on = value->number != 0;
    return value->is_number ||
           param_parse(&param, value->text ? value->text : "", is_on, (struct param_store){0}, error) ||
           error_prefix(error, "%s: ", message->address);
}

static bool read_blackout(struct orders *orders, const struct message *message, struct error *error)
{
    return read_switch(message, &orders->is_blacked_out, error);
}

static bool read_test_card(struct orders *orders, const struct message *message, struct error *error)
{
    return read_switch(message, &orders->aids.shows_test_card, error);
}

static bool read_scene(struct orders *orders, const struct message *message, struct error *error)
{
    const char *name = orders->scene = message->count ? message->arguments->text : NULL;
    size_t index;
    if (!name)
        return error_set(error, "%s takes a scene's name, or auto", message->address);
    return strcmp(name, "auto") == 0 || show_find_scene(orders->live->show, name, &index, error) ||
           show_find_scene(orders->edit.show, name, &index, error);
}

/* A controller's button sends 1 when it is pressed, and 0 when it is let go. */
static bool is_release(const struct message *message)
{
    return message->count > 0 && message->arguments->is_number && message->arguments->number == 0;
}

static bool read_next(struct orders *orders, const struct message *message, struct error *error)
{
    orders->cued_scene = is_release(message) ? orders->cued_scene : NEXT_SCENE;
    return true;
}

static bool read_go(struct orders *orders, const struct message *message, struct error *error)
{
    size_t index = 0;
    if (message->count == 0 || !message->arguments->text)
        return error_set(error, "%s takes a scene's name", message->address);
    bool ok = show_find_scene(orders->live->show, message->arguments->text, &index, error);
    orders->cued_scene = (int)index;
    return ok;
}

static bool read_trigger(struct orders *orders, const struct message *message, struct error *error)
{
    const char *name = message->address + strlen(TRIGGER_ROOT "/");
    if (!is_release(message))
        buffer_bytes(&orders->triggers, name, strlen(name) + 1);
    return show_has_trigger(orders->live->show, name, error);
}

static bool read_target(struct orders *orders, const struct message *message, struct error *error)
{
    struct aids *aids = &orders->aids;
    const struct argument *given = message->arguments;
    const char *text = message->count == 1 ? given->text : NULL;
    double at[2] = {HUGE_VAL, HUGE_VAL};
    aids->shows_target = message->count > 0 && !(text && strcmp(text, "off") == 0);
    if (!aids->shows_target)
        return true;
    if (text && text_to_numbers(text, ", ", at, 2) != 2)
        at[0] = HUGE_VAL;
    for (size_t i = 0; i < 2 && message->count == 2 && given[i].is_number; i++)
        at[i] = given[i].number;
    if (!(fabs(at[0]) + fabs(at[1]) <= 2 * MAX_STAGE_SIDE_PX))
        return error_set(error, "%s takes x and y in the stage's pixels, or off", message->address);
    aids->target_px = (vec2){(float)at[0], (float)at[1]};
    return true;
}

static bool read_live(struct orders *orders, const struct message *message, struct error *error)
{
    orders->live_orders = memory_reserve(orders->live_orders, &orders->live_capacity, orders->live_count + 1,
                                         sizeof *orders->live_orders);
    return live_read_order(orders->live, message, &orders->live_orders[orders->live_count++], error);
}

/* Edits are made first, so one that comes later in the packet has to end them here. */
static void drop_live_orders(struct orders *orders, const char *address)
{
    size_t kept = 0;
    for (size_t i = 0; i < orders->live_count; i++) {
        if (strcmp(orders->live_orders[i].address, address) == 0)
            live_order_free(&orders->live_orders[i]);
        else
            orders->live_orders[kept++] = orders->live_orders[i];
    }
    orders->live_count = kept;
}

static bool read_edit(struct orders *orders, const struct message *message, struct error *error)
{
    drop_live_orders(orders, message->address);
    return edit_apply(&orders->edit, message, error);
}

typedef bool order_reader(struct orders *orders, const struct message *message, struct error *error);

static order_reader *reader_for(const char *address)
{
    static const struct {
        const char *name;
        order_reader *read;
    } desk[] = {{"scene", read_scene},       {"next", read_next},          {"go", read_go},
                {"blackout", read_blackout}, {"testcard", read_test_card}, {"target", read_target}};
    for (size_t i = 0; i < COUNT_OF(desk); i++)
        if (strcmp(address + strlen(PATH_ROOT "/"), desk[i].name) == 0)
            return desk[i].read;
    if (strncmp(address, TRIGGER_ROOT "/", strlen(TRIGGER_ROOT "/")) == 0)
        return read_trigger;
    return strncmp(address, LIVE_ROOT "/", strlen(LIVE_ROOT "/")) == 0 ? read_live : read_edit;
}

bool control_only_sets(const struct message *message)
{
    return control_claims(message) && reader_for(message->address) == read_edit &&
           !edit_is_verb(message->address);
}

static bool read_message(struct orders *orders, const struct message *message, struct error *error)
{
    order_reader *read = reader_for(message->address);
    if (read == read_trigger || !path_is_pattern(message->address))
        return read(orders, message, error);
    struct buffer found = {0};
    if (read == read_live)
        path_expand(orders->live->show, LIVE_ROOT, message->address, &found);
    else
        path_expand(orders->edit.show, PATH_ROOT, message->address, &found);
    bool ok = found.size > 0 || error_set(error, "%.120s matches no parameter", message->address);
    for (struct reader in = reader_over(found.data, found.size); ok && in.left > 0;)
        ok = read(orders, &(struct message){reader_text(&in), message->arguments, message->count}, error);
    buffer_free(&found);
    return ok;
}

bool control_read(struct orders *orders, const struct packet *packet, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; i < packet->count && ok; i++)
        ok = !control_claims(&packet->messages[i]) || read_message(orders, &packet->messages[i], error);
    if (!ok || !orders->edit.document)
        return ok;
    orders->changed = edit_read(&orders->edit, LAYER_SCHEMAS, error);
    return orders->changed != NULL;
}

void orders_free(struct orders *orders)
{
    for (size_t i = 0; i < orders->live_count; i++)
        live_order_free(&orders->live_orders[i]);
    free(orders->live_orders);
    buffer_free(&orders->triggers);
    show_release(orders->changed);
    edit_free(&orders->edit);
}
